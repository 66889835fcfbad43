// Owns the kill tasks and the timers that the server tells of in plain lines, which name no flag or contract.
#include "common/base/text.h"
#include "common/rules/quest_lines.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

enum { ROWS_KEPT = 100, NAME_LIMIT = 100 };
static const seconds SOURCE_LASTS = 30; // a walk, and an NPC's pauses, may come between a use and its answer

static void take_kill(machine *m, kill_task task) {
    app_state *s = m->state;
    task.arrived = m->entry->at;
    task.number = s->kill_tasks.count ? s->kill_tasks.rows[s->kill_tasks.count - 1]->number + 1 : 1;
    for (size_t i = 0; i < s->kill_tasks.count; i++) {
        const kill_task *known = s->kill_tasks.rows[i];
        // One kill can count for two tasks, which only their goals tell apart.
        if (known->goal == task.goal && strcmp(known->creatures, task.creatures) == 0)
            task.number = known->number;
    }
    state_put(s, PART_kill_tasks, &task);
    if (s->kill_tasks.count > ROWS_KEPT) state_remove(s, PART_kill_tasks, s->kill_tasks.rows[0]->number);
}

static void note_source(machine *m, const char *name) {
    STATE_EDIT(m->state, quests, next.source = text_clipped(&m->scratch, name, NAME_LIMIT),
               next.source_at = m->entry->at);
}

// An object that is not known still ends the last one's claim.
static void note_object(machine *m, uint32_t id) {
    const world_object *object = world_find_object(m, id);
    note_source(m, object ? object->name : "");
}

// A teller's new wait replaces its last. Unnamed waits have no teller in common, so one that is running gives
// way only to itself.
static const quest_timer *replaced_by(const app_state *s, const quest_timer *timer) {
    bool named = strcmp(timer->name, UNNAMED_TIMER) != 0;
    const quest_timer *replaced = NULL;
    for (size_t i = 0; i < s->timers.count; i++) {
        const quest_timer *known = s->timers.rows[i];
        if (strcmp(known->name, timer->name) != 0) continue;
        seconds left = known->arrived + known->ready_in - timer->arrived;
        if (named || fabs(left - timer->ready_in) < SAME_TIMER) return known;
        if (left <= 0) replaced = known;
    }
    return replaced;
}

static void take_wait(machine *m, seconds wait) {
    app_state *s = m->state;
    bool has_source = s->quests->source[0] && m->entry->at < s->quests->source_at + SOURCE_LASTS;
    quest_timer timer = {.number = s->timers.count ? s->timers.rows[s->timers.count - 1]->number + 1 : 1,
                         .name = has_source ? s->quests->source : UNNAMED_TIMER,
                         .ready_in = wait,
                         .arrived = m->entry->at};
    const quest_timer *replaced = replaced_by(s, &timer);
    if (replaced) timer.number = replaced->number;
    state_put(s, PART_timers, &timer);
    if (s->timers.count > ROWS_KEPT) state_remove(s, PART_timers, s->timers.rows[0]->number);
}

static void take_system_line(machine *m, const system_chat_event *line) {
    if (line->channel != CHAT_TYPE_BROADCAST) return;
    quest_flag flag;
    kill_task task;
    seconds wait;
    if (quest_lines_read_flag(line->text, &flag, &m->scratch)) return; // its description may say anything
    if (quest_lines_read_kill(line->text, &task, &m->scratch))
        take_kill(m, task);
    else if (quest_lines_read_wait(line->text, &wait))
        take_wait(m, wait);
}

// A player could say anything, and an NPC that speaks aloud may mean somebody else.
static void take_tell(machine *m, const tell_event *tell) {
    if (!guid_is_world_object(tell->speaker_id)) return;
    note_source(m, tell->speaker);
    seconds wait;
    if (quest_lines_read_wait(tell->text, &wait)) take_wait(m, wait);
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    switch (entry->type) {
    case EVENT_system_chat: take_system_line(m, entry->system_chat); break;
    case EVENT_tell: take_tell(m, entry->tell); break;
    case EVENT_use_sent: note_object(m, entry->use_sent->id); break;
    case EVENT_give_sent: note_object(m, entry->give_sent->receiver); break;
    case EVENT_pickup_sent: note_object(m, entry->pickup_sent->item); break;
    default: break;
    }
}

static void reset(machine *m) {
    state_clear(m->state, PART_kill_tasks);
    state_clear(m->state, PART_timers);
}

const owner quest_progress_owner = {.apply = apply, .reset = reset};
