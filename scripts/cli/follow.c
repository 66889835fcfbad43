#include "scripts/cli/follow.h"

#include "common/rules/chat_channels.h"
#include "common/rules/inventory.h"
#include "common/rules/walk_text.h"
#include "scripts/cli/print.h"
#include "scripts/cli/walking.h"

// The protocol does not mark the end of an action's effects: an NPC's lines, its question and a contract's
// change all follow UseDone, or nothing does. So wait a while for the first effect, then for a quiet period.
static const seconds FIRST_EFFECT_TIMEOUT = 1.5, QUIET_PERIOD = 0.1, EFFECTS_TIMEOUT = 3;

// ACE's NPCs turn to the player first, which takes up to 2.1 s, and many then pause for a second.
static const seconds NPC_ANSWER_TIMEOUT = 4;

// An answer of many packets can pause for one that was lost, and goes on for as long as it takes.
enum { LONG_ANSWER_LINES = 20 };
static const seconds LONG_ANSWER_QUIET_PERIOD = 1;

// The parts of the state that an action can change. The sections' versions would not do for comparing, since
// they also rise when statesvc restarts.
typedef struct {
    uint32_t generation, last_toast;
    uint32_t question; // 0 when none is open
    size_t answer_lines, carried, contracts;
    seconds last_contract_change;
} effects;

typedef struct {
    const follow_desc *desc;
    uint32_t generation;
    uint32_t last_line; // that has been dealt with
    bool started, printed;
    FILE *out; // for the action's own lines
    size_t answer_lines, missed_lines;
    uint64_t task_version; // from before the action
    size_t outcome_length; // of what has been printed of the task's outcome
    failure error;         // the first in the chat, if that fails the action
    effects seen;
} follower;

// A message's later lines are indented, so that none can be mistaken for another message.
void follow_print_line(const chat_line *line) { print_lines(stdout, "", "  ", line->text); }

static size_t first_after(const app_state *s, uint32_t number) {
    size_t index = s->chat.count;
    while (index && s->chat.rows[index - 1]->number > number) index--;
    return index;
}

void follow_print_lines(const app_state *s, uint32_t after, uint32_t last) {
    for (size_t i = first_after(s, after); i < s->chat.count && s->chat.rows[i]->number <= last; i++)
        follow_print_line(s->chat.rows[i]);
    fflush(stdout);
}

void follow_print_question(const app_state *s) {
    if (s->question->open) print_line("%s (yes or no)", s->question->text);
}

// The failure is printed once, as the command ends.
static void take_line(follower *f, const app_state *s, const chat_line *line) {
    if (line->unrelated) {
        fflush(stdout);
        print_lines(stderr, "meanwhile: ", "  ", line->text);
        return;
    }
    f->answer_lines++;
    if (f->desc->fails_by_line && line->kind == CHAT_ERROR && !f->error.text[0])
        failure_set(&f->error, "%s", line->text);
    else if (!f->desc->error || strcmp(line->text, f->desc->error(s)) != 0)
        print_lines(f->out, "", "  ", line->text);
}

// The outcome grows by a line with each step.
static void take_new_steps(follower *f, const app_state *s) {
    size_t length = strlen(s->task->outcome);
    if (s->versions[PART_task] == f->task_version || length <= f->outcome_length) return;
    print_lines(stdout, "", "", s->task->outcome + (f->outcome_length ? f->outcome_length + 1 : 0));
    f->outcome_length = length;
}

// statesvc marks the last line before the action, so one that came while the command was on its way is not
// taken for the answer.
static void take_new_lines(void *user, const app_state *s) {
    follower *f = user;
    if (s->connection->generation != f->generation) return;
    if (!f->started && s->chat_marks->searched > f->last_line) f->last_line = s->chat_marks->searched;
    f->started = true;
    if (f->desc->prints_steps) take_new_steps(f, s);
    for (size_t i = first_after(s, f->last_line); i < s->chat.count; i++) {
        const chat_line *line = s->chat.rows[i];
        if (line->number > s->chat_view->cleared + 1) f->missed_lines += line->number - f->last_line - 1;
        f->last_line = line->number;
        f->printed = true;
        take_line(f, s, line);
    }
    fflush(stdout);
}

// Other objects come and go by themselves.
static size_t count_carried(const app_state *s) {
    arena memory = {0};
    size_t count = inventory_list(s, NULL, &memory).count;
    arena_free(&memory);
    return count;
}

static effects effects_so_far(const follower *f, const app_state *s) {
    effects now = {.generation = s->connection->generation,
                   .last_toast = s->toasts.count ? s->toasts.rows[s->toasts.count - 1]->number : 0,
                   .question = s->question->open ? s->question->number : 0,
                   .answer_lines = f->answer_lines,
                   .carried = count_carried(s),
                   .contracts = s->contracts.count};
    for (size_t i = 0; i < s->contracts.count; i++)
        now.last_contract_change = fmax(now.last_contract_change, s->contracts.rows[i]->arrived);
    return now;
}

// What happens on the way to the target is no effect of the action.
static void watch_walk(void *user, const app_state *s) {
    follower *f = user;
    take_new_lines(f, s);
    if (walk_is_under_way(s)) f->seen = effects_so_far(f, s);
}

// The three tests that follow also print what has come, so their context points to a follower that changes.

static bool has_new_effect(const app_state *s, const void *context) {
    follower *f = *(follower *const *)context;
    take_new_lines(f, s);
    effects now = effects_so_far(f, s);
    effects then = f->seen;
    return now.generation != then.generation || now.answer_lines != then.answer_lines ||
           now.last_toast != then.last_toast || (now.question && now.question != then.question) ||
           now.carried != then.carried || now.contracts != then.contracts ||
           now.last_contract_change != then.last_contract_change;
}

static bool is_over(const app_state *s, const void *context) {
    follower *f = *(follower *const *)context;
    take_new_lines(f, s);
    return s->connection->generation != f->generation || !f->desc->is_over ||
           f->desc->is_over(s, f->desc->context);
}

static bool has_landed(const app_state *s, const void *context) {
    take_new_lines(*(follower *const *)context, s);
    return s->connection->phase != PHASE_WORLD || remote_has_arrived(s);
}

bool follow_wait_briefly(invocation *inv, state_test *test, const void *context, seconds longest) {
    seconds until = fmin(inv->deadline, clock_now() + longest);
    while (!test(bus_state(inv->bus), context) && bus_state(inv->bus)->connection->live)
        if (!bus_wait(inv->bus, until)) break;
    return test(bus_state(inv->bus), context);
}

static bool wait_for_effects(invocation *inv, follower *f, failure *why) {
    seconds timeout = f->desc->talks_to_npc ? NPC_ANSWER_TIMEOUT : FIRST_EFFECT_TIMEOUT;
    seconds stop_at = clock_now() + EFFECTS_TIMEOUT + (timeout - FIRST_EFFECT_TIMEOUT);
    bool unanswered = f->desc->talks_to_npc && bus_state(inv->bus)->connection->live;
    while (clock_now() < stop_at && follow_wait_briefly(inv, has_new_effect, &f, timeout)) {
        unanswered = false;
        bool long_answer = f->answer_lines >= LONG_ANSWER_LINES && f->answer_lines > f->seen.answer_lines;
        if (long_answer && clock_now() >= inv->deadline)
            return failed(why, "gave up after %g s, with the answer still coming", inv->timeout);
        if (long_answer) stop_at = clock_now() + EFFECTS_TIMEOUT;
        timeout = long_answer ? LONG_ANSWER_QUIET_PERIOD : QUIET_PERIOD;
        f->seen = effects_so_far(f, bus_state(inv->bus));
    }
    if (unanswered)
        print_lines(stderr, "", "", "No answer yet. A busy NPC ignores a use, so you may have to repeat it.");
    return remote_wait(inv, has_landed, &f, "the teleport to end", why);
}

static bool check_outcome(const follower *f, const app_state *s, failure *why) {
    if (s->connection->generation != f->generation)
        return failed(why, "%s",
                      s->connection->error[0] ? s->connection->error : "the character left the world");
    const char *error = f->desc->error ? f->desc->error(s) : "";
    if (!error[0]) error = f->error.text;
    if (error[0]) return failed(why, "%s", error);
    if (!f->missed_lines) return true;
    return failed(why, "%zu lines came faster than they were read, and are missing above", f->missed_lines);
}

static bool follow_to_end(invocation *inv, follower *f, failure *why) {
    if (!remote_wait(inv, is_over, &f, f->desc->awaited, why)) return false;
    if (!check_outcome(f, bus_state(inv->bus), why)) return false;
    if (!f->desc->has_effects) return true;
    if (!wait_for_effects(inv, f, why) || !check_outcome(f, bus_state(inv->bus), why)) return false;
    follow_print_question(bus_state(inv->bus));
    return true;
}

bool follow_action(invocation *inv, const message *action, const follow_desc *desc, failure *why) {
    const app_state *s = bus_state(inv->bus);
    follower f = {.desc = desc, .generation = s->connection->generation, .last_line = chat_last_number(s)};
    f.out = invocation_has_option(inv, "--json") || invocation_has_option(inv, "--csv") ? stderr : stdout;
    f.seen = effects_so_far(&f, s);
    f.task_version = s->versions[PART_task];
    walking_observer printer = {.look = watch_walk, .user = &f};
    bool done = walking_call_observed(inv, action, NULL, printer, why) && follow_to_end(inv, &f, why);
    if (f.printed && bus_connected(inv->bus) && bus_state(inv->bus)->connection->generation == f.generation)
        remote_call(inv, command_of(mark_chat, .printed = f.last_line), &(failure){0});
    return done;
}

bool follow_is_idle(const app_state *s, const void *unused) {
    (void)unused;
    return s->connection->phase != PHASE_WORLD ||
           (s->player->activity == ACTIVITY_NONE && remote_has_arrived(s));
}

static const char *activity_error(const app_state *s) { return s->player->error; }

static bool is_use_of_npc(const app_state *s, const message *action) {
    const world_object *used =
        action->type == COMMAND_use ? state_find(s, PART_objects, action->use->id) : NULL;
    return used && used->kind == OBJECT_NPC;
}

bool follow_activity(invocation *inv, const message *action, failure *why) {
    follow_desc desc = {.is_over = follow_is_idle,
                        .awaited = "the server's answer",
                        .error = activity_error,
                        .has_effects = true,
                        .talks_to_npc = is_use_of_npc(bus_state(inv->bus), action)};
    return follow_action(inv, action, &desc, why);
}
