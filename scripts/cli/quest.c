#include "scripts/cli/quest.h"

#include "common/base/text.h"
#include "common/rules/surroundings.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/walking.h"

// The protocol does not mark the end of an action's effects: an NPC's lines, its question and a contract's
// change all follow UseDone, or nothing does. So wait a while for the first effect, then for a quiet period.
static const seconds FIRST_EFFECT_TIMEOUT = 1.5, QUIET_PERIOD = 0.1, EFFECTS_TIMEOUT = 3;
static const seconds NAME_TIMEOUT = 2, QUESTION_TIMEOUT = 5;

// A message's later lines are indented, so that none can be mistaken for another message.
void quest_print_chat_after(const app_state *s, uint32_t last_number_seen) {
    for (size_t i = 0; i < s->chat.count; i++)
        if (s->chat.rows[i]->number > last_number_seen) print_lines(stdout, "", "  ", s->chat.rows[i]->text);
}

// The parts of the state that an action can change. The sections' versions would not do for comparing, since
// they also rise when statesvc restarts.
typedef struct {
    uint32_t generation, last_line, last_toast;
    uint64_t question; // 0 when none is open
    size_t objects, contracts;
    seconds last_contract_change;
} state_summary;

static state_summary summarize(const app_state *s) {
    state_summary now = {.generation = s->connection->generation,
                         .last_line = s->chat.count ? s->chat.rows[s->chat.count - 1]->number : 0,
                         .last_toast = s->toasts.count ? s->toasts.rows[s->toasts.count - 1]->number : 0,
                         .question = s->question->open ? (uint64_t)s->question->context + 1 : 0,
                         .objects = s->objects.count,
                         .contracts = s->contracts.count};
    for (size_t i = 0; i < s->contracts.count; i++)
        now.last_contract_change = fmax(now.last_contract_change, s->contracts.rows[i]->arrived);
    return now;
}

static bool has_changed(const app_state *s, const void *since) {
    state_summary now = summarize(s);
    state_summary then = *(const state_summary *)since;
    return now.generation != then.generation || now.last_line != then.last_line ||
           now.last_toast != then.last_toast || (now.question && now.question != then.question) ||
           now.objects != then.objects || now.contracts != then.contracts ||
           now.last_contract_change != then.last_contract_change;
}

// Like remote_wait, for something that may never happen. Returns whether it did.
static bool wait_briefly(invocation *inv, state_test *test, const void *context, seconds longest) {
    seconds until = fmin(inv->deadline, clock_now() + longest);
    while (!test(bus_state(inv->bus), context) && bus_state(inv->bus)->connection->live)
        if (!bus_wait(inv->bus, until)) break;
    return test(bus_state(inv->bus), context);
}

static bool is_idle(const app_state *s, const void *unused) {
    (void)unused;
    return s->connection->phase != PHASE_WORLD ||
           (s->player->activity == ACTIVITY_NONE && remote_has_arrived(s));
}

static bool report_effects(invocation *inv, const state_summary *before, failure *why) {
    const app_state *s = bus_state(inv->bus);
    state_summary seen = *before;
    seconds stop_at = clock_now() + EFFECTS_TIMEOUT;
    seconds timeout = FIRST_EFFECT_TIMEOUT;
    while (clock_now() < stop_at) {
        if (!wait_briefly(inv, has_changed, &seen, timeout)) break;
        seen = summarize(s);
        timeout = QUIET_PERIOD;
    }
    if (!remote_wait(inv, is_idle, NULL, "the teleport to end", why)) return false;
    if (s->connection->generation != before->generation)
        return failed(why, "%s",
                      s->connection->error[0] ? s->connection->error : "the character left the world");
    quest_print_chat_after(s, before->last_line);
    if (s->question->open) print_line("%s (yes or no)", s->question->text);
    return true;
}

static bool perform_action(invocation *inv, const message *action, failure *why) {
    state_summary before = summarize(bus_state(inv->bus));
    if (!walking_call(inv, action, NULL, why)) return false;
    if (!remote_wait(inv, is_idle, NULL, "the server's answer", why)) return false;
    const char *error = bus_state(inv->bus)->player->error;
    if (error[0]) return failed(why, "%s", error);
    return report_effects(inv, &before, why);
}

typedef struct {
    const char *name;
    bool nearby, carried;
    const world_object **found;
    const world_object **other_match; // one with a different name, if `name` is ambiguous
} object_search;

static bool search_objects(const app_state *s, const void *context) {
    const object_search *wanted = context;
    arena memory = {0};
    seen_objects lists[] = {wanted->nearby ? surroundings_nearby(s, &memory) : (seen_objects){0},
                            wanted->carried ? surroundings_carried(s, &memory) : (seen_objects){0}};
    uint32_t id;
    bool numeric = text_to_u32(wanted->name, &id);
    const world_object *exact = NULL, *partial = NULL, *other_match = NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        EACH (const seen_object, seen, lists[i]) {
            const world_object *object = seen->object;
            if (!exact &&
                (text_compare_folded(object->name, wanted->name) == 0 || (numeric && object->id == id)))
                exact = object;
            if (!wanted->name[0] || !text_contains_folded(object->name, wanted->name)) continue;
            if (!partial) partial = object;
            if (strcmp(partial->name, object->name) != 0) other_match = object;
        }
    arena_free(&memory);
    *wanted->found = exact ? exact : partial;
    *wanted->other_match = exact ? NULL : other_match;
    return *wanted->found != NULL;
}

// An action that is still walking to its target is stopped by the next.
static bool can_act(const app_state *s, const void *unused) { return s->player->walk || is_idle(s, unused); }

static bool require_world(invocation *inv, failure *why) {
    if (!remote_wait(inv, can_act, NULL, "the character's last action", why)) return false;
    if (bus_state(inv->bus)->connection->phase == PHASE_WORLD) return true;
    return failed(why, "no character is in the world; `arwic enter NAME` enters it");
}

static const char *places_searched(const object_search *search) {
    if (!search->nearby) return "carried";
    return search->carried ? "nearby or carried" : "nearby";
}

static bool find_object(invocation *inv, object_search wanted, uint32_t *id, failure *why) {
    const world_object *found, *other_match;
    wanted.found = &found;
    wanted.other_match = &other_match;
    if (!wait_briefly(inv, search_objects, &wanted, NAME_TIMEOUT))
        return failed(why, "nothing %s is called '%s'; `arwic %s` lists what is", places_searched(&wanted),
                      wanted.name, wanted.nearby ? "nearby" : "inventory");
    *id = found->id;
    return !other_match || failed(why, "'%s' could be %s or %s", wanted.name, found->name, other_match->name);
}

bool quest_find_nearby(invocation *inv, const char *name, uint32_t *id, failure *why) {
    const world_object *found, *other_match;
    object_search wanted = {.name = name, .nearby = true, .found = &found, .other_match = &other_match};
    *id = 0;
    if (!require_world(inv, why)) return false;
    return !search_objects(bus_state(inv->bus), &wanted) || find_object(inv, wanted, id, why);
}

bool quest_use(invocation *inv, const char *name, failure *why) {
    uint32_t id;
    if (!require_world(inv, why)) return false;
    if (!find_object(inv, (object_search){.name = name, .nearby = true, .carried = true}, &id, why))
        return false;
    return perform_action(inv, command_of(use, .id = id), why);
}

// A gift cannot be taken back, so the item must be named in full.
bool quest_give(invocation *inv, const char *item, const char *receiver, uint32_t amount, failure *why) {
    give_command give = {.amount = amount, .confirmed = true};
    if (!require_world(inv, why)) return false;
    if (!find_object(inv, (object_search){.name = item, .carried = true}, &give.item, why)) return false;
    const world_object *found = state_find(bus_state(inv->bus), PART_objects, give.item);
    if (text_compare_folded(found->name, item) != 0 && text_contains_folded(found->name, item))
        return failed(why, "nothing carried is called '%s'; to give %s, write its whole name", item,
                      found->name);
    if (!find_object(inv, (object_search){.name = receiver, .nearby = true}, &give.receiver, why))
        return false;
    return perform_action(inv, &(message){.type = COMMAND_give, .body = &give}, why);
}

bool quest_has_question(const app_state *s, const void *unused) {
    (void)unused;
    return s->question->open;
}

bool quest_answer(invocation *inv, bool yes, failure *why) {
    if (bus_state(inv->bus)->connection->phase == PHASE_WORLD)
        wait_briefly(inv, quest_has_question, NULL, QUESTION_TIMEOUT);
    state_summary before = summarize(bus_state(inv->bus));
    if (!remote_call(inv, command_of(answer, .yes = yes), why)) return false;
    return report_effects(inv, &before, why);
}

static bool has_new_line(const app_state *s, const void *since) {
    state_summary now = summarize(s);
    state_summary then = *(const state_summary *)since;
    return now.last_line != then.last_line || now.generation != then.generation;
}

// The server repeats speech to the speaker, but need not answer a command.
bool quest_say(invocation *inv, const char *text, failure *why) {
    state_summary before = summarize(bus_state(inv->bus));
    if (!remote_call(inv, command_of(say, .text = text), why)) return false;
    bool is_command = text[0] == '@' || text[0] == '/';
    if (!is_command && !remote_wait(inv, has_new_line, &before, "the server's answer", why)) return false;
    return report_effects(inv, &before, why);
}
