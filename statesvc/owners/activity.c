// Owns what the player is doing: it walks there, sends each step, and waits for the step's effect.
#include "statesvc/owners/activity.h"

#include "common/rules/item_use.h"
#include "common/rules/shop.h"
#include "statesvc/owners/activity_progress.h"
#include "statesvc/owners/activity_steps.h"
#include "statesvc/owners/conversation.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/walk.h"
#include "statesvc/owners/world.h"

static const seconds ANSWER_WAIT = 20; // ACE itself gives up after 15 s
// After UseDone: a vendor first turns to face the player, and other effects may be in a later packet.
static const seconds WARES_WAIT = 5, LATE_EFFECT_WAIT = 2;
static const seconds LATE_REASON_WAIT = 0.3; // the words for a refusal may follow it
// The character stays busy for the rest of an animation, and an NPC for as long as it speaks.
static const seconds RETRY_DELAY = 0.5, LONGEST_GESTURE = 5;
enum { RETRY_LIMIT = 8, GIFT_RETRY_LIMIT = 30, REPLY_RETRY_LIMIT = 18 };

bool activity_require_idle(machine *m) {
    if (!require_phase(m, PHASE_WORLD) || !require_no_pending(m) || !require_server(m)) return false;
    const player_state *p = m->state->player;
    if (p->activity == ACTIVITY_NONE) return true;
    const ware *w = p->activity == ACTIVITY_BUYING ? shop_find_ware(m->state, p->subject) : NULL;
    return entry_refuse(m, REFUSAL_BUSY, "you are still %s %s", activity_text(p->activity),
                        w ? w->item.name : world_object_name(m, p->subject));
}

// `error` is empty for a success.
static void finish(machine *m, const char *error) {
    STATE_EDIT(m->state, player, next.activity = ACTIVITY_NONE, next.subject = 0, next.walk = 0,
               next.deadline = 0, next.error = error);
    state_set(m->state, PART_task, &(task_state){.outcome = m->state->task->outcome});
    walk_drop_order(m);
}

// The server's own reason has been shown already.
static void fail(machine *m, const char *otherwise) {
    const char *notice = m->state->task->progress.notice;
    if (!notice[0]) dialog_raise_toast(m, true, "%s", otherwise);
    finish(m, notice[0] ? notice : otherwise);
}

// An NPC silently ignores a use while it makes a gesture. This is when to stop waiting for that to end, or 0.
static seconds gesture_deadline(const app_state *s) {
    const world_object *npc = state_find(s, PART_objects, s->task->step.object);
    const object_motion *doing = npc && npc->kind == OBJECT_NPC ? state_find(s, PART_motions, npc->id) : NULL;
    if (!doing || doing->motion != MOTION_OTHER) return 0;
    return fmin(doing->since + LONGEST_GESTURE, s->player->deadline - LONGEST_GESTURE);
}

static bool may_retry(const task_state *task) {
    if (task->step.awaited == AWAIT_REPLY) return task->progress.retries < REPLY_RETRY_LIMIT;
    return task->progress.retries < (task->step.awaited == AWAIT_GIFT ? GIFT_RETRY_LIMIT : RETRY_LIMIT);
}

static void send_when_ready(machine *m) {
    const task_state *task = m->state->task;
    if (m->entry->at < task->progress.retry_at) return;
    if (task->progress.retry_at != 0) STATE_EDIT(m->state, task, next.progress.retry_at = 0);
    const world_object *object = world_find_object(m, task->step.object);
    if (object && step_is_use(&task->step) && item_cooldown(m->state, object)) return;
    if (m->entry->at < gesture_deadline(m->state)) return;
    if (object && object->kind == OBJECT_NPC) conversation_begin(m, object->id);
    step_send(m, &task->step);
    STATE_EDIT(m->state, task, next.progress.sent = true);
    STATE_EDIT(m->state, player, next.deadline = m->entry->at + ANSWER_WAIT);
}

static void start_step(machine *m) {
    STATE_EDIT(m->state, player, next.walk = 0, next.deadline = m->entry->at + ANSWER_WAIT);
    send_when_ready(m);
}

void activity_begin(machine *m, activity what, uint32_t subject, const task_state *task) {
    uint32_t destination = step_destination(m, &task->step);
    bool far = destination && !walk_is_within_reach(m, destination);
    if (far && !walk_to_object(m, destination)) return;
    state_set(m->state, PART_task, task);
    STATE_EDIT(m->state, player, next.activity = what, next.subject = subject,
               next.walk = far ? m->state->walk->number : 0, next.error = "");
    if (m->state->inventory_view->aiming) STATE_EDIT(m->state, inventory_view, next.aiming = 0);
    if (!far) start_step(m);
}

static void record_success(machine *m) {
    const task_state *task = m->state->task;
    const char *told = task->step.success;
    if (!told[0]) return;
    if (step_is_deal(&task->step)) dialog_raise_toast(m, false, "%s", told);
    if (task->outcome[0]) told = arena_format(&m->scratch, "%s\n%s", task->outcome, told);
    STATE_EDIT(m->state, task, next.outcome = told);
}

static void succeed(machine *m) {
    task_step following;
    failure why;
    record_success(m);
    bool possible = step_plan_next(m, &following, &why);
    STATE_EDIT(m->state, task, next.step = following, next.progress = (task_progress){0});
    if (!possible) {
        fail(m, why.text);
    } else if (following.awaited == AWAIT_NOTHING) {
        finish(m, "");
    } else {
        walk_drop_order(m);
        start_step(m);
    }
}

static void fail_or_retry(machine *m) {
    const task_state *task = m->state->task;
    bool ignored = task->step.awaited == AWAIT_REPLY && task->progress.answered && !task->progress.notice[0];
    if (!(task->progress.busy || ignored) || !may_retry(task)) {
        fail(m, task->step.failure);
        return;
    }
    task_progress again = {.retry_at = m->entry->at + RETRY_DELAY, .retries = task->progress.retries + 1};
    STATE_EDIT(m->state, task, next.progress = again);
    STATE_EDIT(m->state, player, next.deadline = m->entry->at + ANSWER_WAIT);
}

static void time_out(machine *m) {
    const task_state *task = m->state->task;
    if (task->progress.effect)
        succeed(m);
    else if (task->step.awaited == AWAIT_REPLY && task->progress.answered)
        fail_or_retry(m);
    else if (!task->progress.sent)
        fail(m, "Its cooldown did not end.");
    else
        fail(m, task->progress.answered ? task->step.failure : "The server did not answer.");
}

static void await_effect(machine *m, const message *entry) {
    bool was_answered = m->state->task->progress.answered;
    step_status status = progress_observe(m, entry);
    const task_state *task = m->state->task;
    if (progress_is_too_busy(entry) && may_retry(task)) m->hidden_from_chat = true;
    if (status == STEP_SUCCEEDED) {
        succeed(m);
    } else if (status == STEP_FAILED) {
        fail_or_retry(m);
    } else if (task->progress.answered && !was_answered) {
        seconds wait = task->step.awaited == AWAIT_WARES ? WARES_WAIT : LATE_EFFECT_WAIT;
        if (task->step.awaited == AWAIT_REPLY) wait = CONVERSATION_TURN_WAIT;
        if (entry->type == EVENT_item_refused) wait = LATE_REASON_WAIT;
        STATE_EDIT(m->state, player, next.deadline = entry->at + wait);
    }
}

// The walk has already told the player why it failed.
static void follow_walk(machine *m) {
    walk_result walked = walk_result_of(m->state, m->state->player->walk);
    if (walked.arrived)
        start_step(m);
    else if (!walked.under_way)
        finish(m, walked.reason);
}

static void apply(machine *m, const message *entry) {
    const player_state *p = m->state->player;
    if (p->activity == ACTIVITY_NONE) return;
    if (p->walk)
        follow_walk(m);
    else if (entry->type == EVENT_request_failed)
        fail(m, entry->request_failed->reason);
    else if (entry->type == EVENT_tick && entry->at >= p->deadline)
        time_out(m);
    else if (m->state->task->progress.sent)
        await_effect(m, entry);
    else
        send_when_ready(m);
}

static void reset(machine *m) { state_clear(m->state, PART_task); }

static seconds timeout(const app_state *s) {
    if (s->player->activity == ACTIVITY_NONE) return NEVER;
    if (s->player->walk) return walk_result_of(s, s->player->walk).under_way ? NEVER : 0;
    const task_progress *progress = &s->task->progress;
    if (progress->sent) return s->player->deadline;
    return fmin(s->player->deadline,
                stamp_or_never(progress->retry_at != 0 ? progress->retry_at : gesture_deadline(s)));
}

const owner activity_owner = {.apply = apply, .reset = reset, .timeout = timeout};
