#include "scripts/cli/quest.h"

#include "common/base/text.h"
#include "scripts/cli/follow.h"
#include "scripts/cli/item_actions.h"
#include "scripts/cli/object_search.h"

static const seconds QUESTION_TIMEOUT = 5;

static bool find_id(invocation *inv, object_search wanted, uint32_t *id, failure *why) {
    const world_object *found = object_search_find(inv, wanted, why);
    *id = found ? found->id : 0;
    return found != NULL;
}

bool quest_find_nearby(invocation *inv, const char *name, bool patient, uint32_t *id, failure *why) {
    object_search wanted = {.name = name, .places = SEARCH_NEARBY};
    *id = 0;
    if (!object_search_require_world(inv, why)) return false;
    if (patient && find_id(inv, wanted, id, NULL)) return true;
    return !object_search_matches(bus_state(inv->bus), wanted) || find_id(inv, wanted, id, why);
}

bool quest_use(invocation *inv, const char *name, failure *why) {
    object_search wanted = {.name = name, .places = SEARCH_CARRIED | SEARCH_CONTAINER | SEARCH_NEARBY};
    uint32_t id;
    if (!object_search_require_world(inv, why) || !find_id(inv, wanted, &id, why)) return false;
    return item_actions_use(inv, id, invocation_has_option(inv, "--force"), why);
}

bool quest_use_on(invocation *inv, const char *item, const char *target, failure *why) {
    use_command use = {0};
    if (!object_search_require_world(inv, why)) return false;
    if (!find_id(inv, (object_search){.name = item, .places = SEARCH_CARRIED}, &use.id, why)) return false;
    const app_state *s = bus_state(inv->bus);
    object_search wanted = {.name = target, .places = SEARCH_CARRIED | SEARCH_NEARBY, .except = use.id};
    if (text_compare_folded(target, "me") == 0 ||
        text_compare_folded(target, s->connection->character_name) == 0)
        use.target = s->player->id;
    else if (!find_id(inv, wanted, &use.target, why))
        return false;
    return follow_activity(inv, &(message){.type = COMMAND_use, .body = &use}, why);
}

bool quest_give(invocation *inv, const char *item, const char *receiver, uint32_t amount, failure *why) {
    give_command give = {.amount = amount, .confirmed = true};
    object_search gift = {.name = item, .places = SEARCH_CARRIED, .to_lose = "give"};
    if (!object_search_require_world(inv, why) || !find_id(inv, gift, &give.item, why)) return false;
    if (!find_id(inv, (object_search){.name = receiver, .places = SEARCH_NEARBY}, &give.receiver, why))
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

typedef struct {
    bool was_active; // before the command, which then cannot have started it
    bool *started;
} recall_watch;

static bool has_no_new_recall(const app_state *s, const void *context) {
    const recall_watch *watch = context;
    bool under_way = s->recall->active && !watch->was_active;
    if (under_way) *watch->started = true;
    return !under_way;
}

// The server repeats speech to the speaker, but need not answer a command.
bool quest_say(invocation *inv, const char *text, failure *why) {
    text += strspn(text, " ");
    bool is_command = text[0] == '@' || text[0] == '/';
    bool recalled = false;
    recall_watch watch = {.was_active = bus_state(inv->bus)->recall->active, .started = &recalled};
    follow_desc desc = {.is_over = is_command ? has_no_new_recall : has_answer,
                        .context = &watch,
                        .awaited = "the server's answer",
                        .has_effects = true,
                        .fails_by_line = true};
    if (!follow_action(inv, command_of(say, .text = text), &desc, why)) return false;
    const char *error = recalled ? bus_state(inv->bus)->recall->error : "";
    return !error[0] || failed(why, "%s", error);
}
