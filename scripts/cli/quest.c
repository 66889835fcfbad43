#include "scripts/cli/quest.h"

#include "common/base/text.h"
#include "common/rules/surroundings.h"
#include "scripts/cli/follow.h"

static const seconds NAME_TIMEOUT = 2, QUESTION_TIMEOUT = 5;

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
static bool can_act(const app_state *s, const void *unused) {
    return s->player->walk || follow_is_idle(s, unused);
}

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
    if (!follow_wait_briefly(inv, search_objects, &wanted, NAME_TIMEOUT))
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
    return follow_activity(inv, command_of(use, .id = id), why);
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
    return follow_activity(inv, &(message){.type = COMMAND_give, .body = &give}, why);
}

bool quest_has_question(const app_state *s, const void *unused) {
    (void)unused;
    return s->question->open;
}

bool quest_answer(invocation *inv, bool yes, failure *why) {
    if (bus_state(inv->bus)->connection->phase == PHASE_WORLD)
        follow_wait_briefly(inv, quest_has_question, NULL, QUESTION_TIMEOUT);
    return follow_action(inv, command_of(answer, .yes = yes), &(follow_desc){.has_effects = true}, why);
}

static bool has_answer(const app_state *s, const void *unused) {
    (void)unused;
    for (size_t i = s->chat.count; i > 0 && s->chat.rows[i - 1]->number > s->chat_marks->searched; i--)
        if (!s->chat.rows[i - 1]->unrelated) return true;
    return false;
}

static bool has_no_new_recall(const app_state *s, const void *was_recalling) {
    return *(const bool *)was_recalling || !s->recall->active;
}

// The server repeats speech to the speaker, but need not answer a command.
bool quest_say(invocation *inv, const char *text, failure *why) {
    text += strspn(text, " ");
    bool is_command = text[0] == '@' || text[0] == '/';
    bool was_recalling = bus_state(inv->bus)->recall->active;
    follow_desc desc = {.is_over = is_command ? has_no_new_recall : has_answer,
                        .context = &was_recalling,
                        .awaited = "the server's answer",
                        .has_effects = true,
                        .fails_by_line = true};
    return follow_action(inv, command_of(say, .text = text), &desc, why);
}
