#include "scripts/cli/quest.h"

#include "common/base/text.h"
#include "common/rules/surroundings.h"
#include "scripts/cli/output.h"
#include "scripts/cli/session.h"

// The protocol marks no end to what an action causes: an NPC's lines, its question and the contract's change
// all follow UseDone, or nothing does. So we wait a while for the first of them, then for a lull.
static const seconds FIRST_NEWS = 1.5, LULL = 0.1, LONGEST_NEWS = 3;
static const seconds NAME_GRACE = 2, QUESTION_GRACE = 5;

// A message's further lines are indented, so that none can pass for a message of its own.
void print_chat_after(const app_state *s, uint32_t last_number_seen) {
    for (size_t i = 0; i < s->chat.count; i++)
        if (s->chat.rows[i]->number > last_number_seen) print_lines(stdout, "", "  ", s->chat.rows[i]->text);
}

// What an action can change. It is read from the contents, as the versions also rise when statesvc restarts.
typedef struct {
    uint32_t generation, last_line, last_toast;
    uint64_t question; // 0 when none is open
    size_t objects, contracts;
    seconds last_contract_change;
} scene;

static scene scene_of(const app_state *s) {
    scene now = {.generation = s->connection->generation,
                 .last_line = s->chat.count ? s->chat.rows[s->chat.count - 1]->number : 0,
                 .last_toast = s->toasts.count ? s->toasts.rows[s->toasts.count - 1]->number : 0,
                 .question = s->question->open ? (uint64_t)s->question->context + 1 : 0,
                 .objects = s->objects.count,
                 .contracts = s->contracts.count};
    for (size_t i = 0; i < s->contracts.count; i++)
        now.last_contract_change = fmax(now.last_contract_change, s->contracts.rows[i]->arrived);
    return now;
}

static bool has_news(const app_state *s, const void *since) {
    scene now = scene_of(s), then = *(const scene *)since;
    return now.generation != then.generation || now.last_line != then.last_line ||
           now.last_toast != then.last_toast || (now.question && now.question != then.question) ||
           now.objects != then.objects || now.contracts != then.contracts ||
           now.last_contract_change != then.last_contract_change;
}

// Like await, for something that need not come.
static bool linger(call *c, state_test *test, const void *context, seconds longest) {
    seconds until = fmin(c->deadline, clock_now() + longest);
    while (!test(bus_state(c->bus), context) && bus_state(c->bus)->connection->live &&
           bus_wait(c->bus, until))
        continue;
    return test(bus_state(c->bus), context);
}

static bool is_at_rest(const app_state *s, const void *unused) {
    (void)unused;
    return s->connection->phase != PHASE_WORLD || (s->player->activity == ACTIVITY_NONE && has_arrived(s));
}

static bool conclude(call *c, const scene *before, failure *why) {
    const app_state *s = bus_state(c->bus);
    scene seen = *before;
    seconds stop_at = clock_now() + LONGEST_NEWS;
    for (seconds wait = FIRST_NEWS; clock_now() < stop_at && linger(c, has_news, &seen, wait); wait = LULL)
        seen = scene_of(s);
    if (!await(c, is_at_rest, NULL, "the teleport to end", why)) return false;
    if (s->connection->generation != before->generation)
        return failed(why, "%s",
                      s->connection->error[0] ? s->connection->error : "the character left the world");
    print_chat_after(s, before->last_line);
    if (s->question->open) print_line("%s (yes or no)", s->question->text);
    return true;
}

static bool carry_out(call *c, const message *action, failure *why) {
    scene before = scene_of(bus_state(c->bus));
    if (!ask(c, action, why) || !await(c, is_at_rest, NULL, "the server's answer", why)) return false;
    const char *error = bus_state(c->bus)->player->error;
    return error[0] ? failed(why, "%s", error) : conclude(c, &before, why);
}

typedef struct {
    const char *name;
    bool nearby, carried;
    const world_object **found, **rival; // the rival's name also holds `name`, and differs
} search;

static bool is_named(const app_state *s, const void *context) {
    const search *wanted = context;
    arena memory = {0};
    seen_objects lists[] = {wanted->nearby ? surroundings_nearby(s, &memory) : (seen_objects){0},
                            wanted->carried ? surroundings_carried(s, &memory) : (seen_objects){0}};
    uint32_t id;
    bool numeric = text_to_u32(wanted->name, &id);
    const world_object *whole = NULL, *part = NULL, *rival = NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        EACH (const seen_object, seen, lists[i]) {
            const world_object *object = seen->object;
            if (!whole &&
                (text_compare_folded(object->name, wanted->name) == 0 || (numeric && object->id == id)))
                whole = object;
            if (!wanted->name[0] || !text_contains_folded(object->name, wanted->name)) continue;
            if (!part) part = object;
            if (strcmp(part->name, object->name) != 0) rival = object;
        }
    arena_free(&memory);
    *wanted->found = whole ? whole : part;
    *wanted->rival = whole ? NULL : rival;
    return *wanted->found != NULL;
}

static bool require_world(call *c, failure *why) {
    if (!await(c, is_at_rest, NULL, "the character's last action", why)) return false;
    return bus_state(c->bus)->connection->phase == PHASE_WORLD ||
           failed(why, "no character is in the world; `arwic enter NAME` enters it");
}

static bool find_object(call *c, search wanted, uint32_t *id, failure *why) {
    const world_object *found, *rival;
    wanted.found = &found;
    wanted.rival = &rival;
    if (!linger(c, is_named, &wanted, NAME_GRACE))
        return failed(why, "nothing %s is called '%s'; `arwic %s` lists what is",
                      !wanted.nearby   ? "carried"
                      : wanted.carried ? "nearby or carried"
                                       : "nearby",
                      wanted.name, wanted.nearby ? "nearby" : "inventory");
    *id = found->id;
    return !rival || failed(why, "'%s' could be %s or %s", wanted.name, found->name, rival->name);
}

bool quest_use(call *c, const char *name, failure *why) {
    uint32_t id;
    return require_world(c, why) &&
           find_object(c, (search){name, .nearby = true, .carried = true}, &id, why) &&
           carry_out(c, command_of(use, .id = id), why);
}

// A gift cannot be taken back, so the item goes by its whole name.
bool quest_give(call *c, const char *item, const char *receiver, uint32_t amount, failure *why) {
    give_command give = {.amount = amount, .confirmed = true};
    if (!require_world(c, why) || !find_object(c, (search){item, .carried = true}, &give.item, why))
        return false;
    const world_object *found = state_find(bus_state(c->bus), PART_objects, give.item);
    if (text_compare_folded(found->name, item) != 0 && text_contains_folded(found->name, item))
        return failed(why, "nothing carried is called '%s'; to give %s, write its whole name", item,
                      found->name);
    return find_object(c, (search){receiver, .nearby = true}, &give.receiver, why) &&
           carry_out(c, &(message){COMMAND_give, .body = &give}, why);
}

bool has_question(const app_state *s, const void *unused) {
    (void)unused;
    return s->question->open;
}

bool quest_answer(call *c, bool yes, failure *why) {
    if (bus_state(c->bus)->connection->phase == PHASE_WORLD) linger(c, has_question, NULL, QUESTION_GRACE);
    scene before = scene_of(bus_state(c->bus));
    return ask(c, command_of(answer, .yes = yes), why) && conclude(c, &before, why);
}

static bool has_new_line(const app_state *s, const void *since) {
    scene now = scene_of(s), then = *(const scene *)since;
    return now.last_line != then.last_line || now.generation != then.generation;
}

// The server repeats speech to the speaker, but need not answer a command.
bool quest_say(call *c, const char *text, failure *why) {
    scene before = scene_of(bus_state(c->bus));
    return ask(c, command_of(say, .text = text), why) &&
           (text[0] == '@' || text[0] == '/' ||
            await(c, has_new_line, &before, "the server's answer", why)) &&
           conclude(c, &before, why);
}
