// The contracts that a character holds, and what the client is told about them.
#include "scripts/practice_server/trackers.h"

#include <stdlib.h>

#include "scripts/practice_server/progress.h"

enum { TABLE_BUCKETS = 32 };

// .NET's longest time span. ACE sends it for "never again", and its negative for a wait that is over.
static const double longest_span = 922337203685.4775;

static quest_id quest_of(const realm *r, const dat_contract *contract) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++)
        if (r->quest_contracts[id] == contract) return id;
    return NO_QUEST;
}

static bool counts_steps(const dat_contract *contract) {
    return strstr(contract->progress, "%d") && *contract->flag_progress;
}

// Scores how well the contract can show the quest. That it is under way matters most, then its counter, then
// its timer, then its wait.
static int fitness(const dat_contract *contract, const quest *q) {
    bool shows_start = *contract->flag_started || *contract->flag_stamped ||
                       (q->goal && *contract->flag_progress) || (q->time_limit && *contract->flag_timer);
    return 16 * shows_start + 8 * (counts_steps(contract) == (q->goal > 0)) +
           4 * (!*contract->flag_timer == !q->time_limit) + 2 * (*contract->flag_repeat_time != '\0') +
           (*contract->name != '\0');
}

void trackers_choose(realm *r) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const dat_contract *own = dat_contract_find(r->contracts, village_contract_id(id));
        if (own && strcmp(own->name, village_quests[id].name) == 0) r->quest_contracts[id] = own;
    }
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const dat_contract *best = NULL;
        if (r->quest_contracts[id] || !r->objects[village_quests[id].giver].place.cell) continue;
        EACH (const dat_contract, contract, *r->contracts)
            if (!quest_of(r, contract) &&
                (!best || fitness(contract, &village_quests[id]) > fitness(best, &village_quests[id])))
                best = contract;
        r->quest_contracts[id] = best;
    }
}

static const held_flag *flag_of(const client *c, const dat_contract *contract, flag_role role) {
    const flag_definition *definition = flag_table_find(&c->realm->flags, contract, role);
    return definition ? registry_find(&c->character->flags, definition->kept_as.text) : NULL;
}

static double time_left(const client *c, const dat_contract *contract, flag_role role) {
    seconds left = flag_table_time_left(flag_table_find(&c->realm->flags, contract, role),
                                        &c->character->flags, realm_unix_second(c->realm));
    if (left <= 0) return -longest_span;
    return left == NEVER ? longest_span : left;
}

// The stage is not stored. Each flag that is held sets it in turn, so a later role overrules an earlier one.
static tracker tracker_of(const client *c, const dat_contract *contract) {
    tracker t = {.id = contract->id, .version = contract->version, .stage = STAGE_AVAILABLE};
    uint32_t unfinished = STAGE_AVAILABLE;
    for (flag_role role = 0; role < FLAG_ROLE_COUNT; role++) {
        const held_flag *flag = flag_of(c, contract, role);
        if (!flag) continue;
        if (role == FLAG_TIMER) t.done_in = time_left(c, contract, role);
        if (role == FLAG_WAIT) {
            t.repeats_in = time_left(c, contract, role);
            t.stage = t.repeats_in > 0 ? STAGE_DONE : unfinished;
        } else if (role == FLAG_FINISHED) {
            t.stage = STAGE_DONE;
        } else {
            bool counted = role == FLAG_PROGRESS && flag->count > 0;
            unfinished = counted ? STAGE_COUNTER + (uint32_t)flag->count : STAGE_IN_PROGRESS;
            t.stage = unfinished;
        }
    }
    return t;
}

// Two in three of the contracts that no villager offers come already begun, which makes for a varied list.
static void begin_if_granted(client *c, const dat_contract *contract) {
    if (quest_of(c->realm, contract) || contract->id % 3 == 0) return;
    for (flag_role role = 0; role < FLAG_ROLE_COUNT; role++)
        if (flag_of(c, contract, role)) return;
    const flag_definition *definition =
        flag_table_find(&c->realm->flags, contract, counts_steps(contract) ? FLAG_PROGRESS : FLAG_STARTED);
    if (!definition || definition->quest) return;
    registry_set(&c->character->flags, definition->kept_as.text, 1, realm_unix_second(c->realm));
    store_mark_changed(&c->realm->store, c->character);
}

static void send_tracker(client *c, const dat_contract *contract, bool removed) {
    tracker t = tracker_of(c, contract);
    client_send_event(c, contract_update, .id = t.id, .version = t.version, .stage = t.stage,
                      .done_in = t.done_in, .repeats_in = t.repeats_in, .removed = removed);
}

static int in_bucket_order(const void *a, const void *b) {
    uint32_t x = ((const tracker *)a)->id, y = ((const tracker *)b)->id;
    if (x % TABLE_BUCKETS != y % TABLE_BUCKETS) return x % TABLE_BUCKETS < y % TABLE_BUCKETS ? -1 : 1;
    return (x > y) - (x < y);
}

// Ids that came from other game data stay in the save file, for when that data is used again.
void trackers_send_table(client *c) {
    EACH (const uint32_t, id, c->character->contracts) {
        const dat_contract *contract = dat_contract_find(c->realm->contracts, *id);
        if (contract) begin_if_granted(c, contract);
    }
    tracker table[CONTRACT_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < c->character->contracts.count; i++) {
        const dat_contract *contract =
            dat_contract_find(c->realm->contracts, c->character->contracts.items[i]);
        if (!contract) continue;
        table[count] = tracker_of(c, contract);
        count++;
    }
    qsort(table, count, sizeof *table, in_bucket_order);
    if (count) client_send_event(c, contract_table, .contracts = {table, count});
}

static uint32_t *held(const client *c, const dat_contract *contract) {
    for (size_t i = 0; contract && i < c->character->contracts.count; i++)
        if (c->character->contracts.items[i] == contract->id) return &c->character->contracts.items[i];
    return NULL;
}

bool trackers_add(client *c, const dat_contract *contract) {
    saved_character *who = c->character;
    if (!contract || held(c, contract)) return true;
    if (who->contracts.count == CONTRACT_LIMIT) {
        client_send_chat(c, CHAT_TYPE_BROADCAST,
                         "You hold the maximum of %d contracts. Abandon one to make room for %s.",
                         CONTRACT_LIMIT, contract->name);
        return false;
    }
    who->contracts.items[who->contracts.count] = contract->id;
    who->contracts.count++;
    store_mark_changed(&c->realm->store, who);
    begin_if_granted(c, contract);
    send_tracker(c, contract, false);
    return true;
}

static bool names_flag_of(const realm *r, const dat_contract *contract, quest_id id) {
    for (flag_role role = 0; role < FLAG_ROLE_COUNT; role++) {
        const flag_definition *definition = flag_table_find(&r->flags, contract, role);
        if (definition && definition->quest == id) return true;
    }
    return false;
}

void trackers_update(client *c, quest_id id) {
    EACH (const uint32_t, held_id, c->character->contracts) {
        const dat_contract *contract = dat_contract_find(c->realm->contracts, *held_id);
        if (contract && names_flag_of(c->realm, contract, id)) send_tracker(c, contract, false);
    }
}

void trackers_abandon(client *c, uint32_t contract_id) {
    saved_character *who = c->character;
    const dat_contract *contract = dat_contract_find(c->realm->contracts, contract_id);
    uint32_t *slot = held(c, contract);
    if (!slot) return;
    who->contracts.count--;
    *slot = who->contracts.items[who->contracts.count];
    send_tracker(c, contract, true);
    quest_id dropped = quest_of(c->realm, contract);
    if (dropped) progress_drop(c, dropped);
    store_mark_changed(&c->realm->store, who);
}

// The village's own come last, so that its quests stay to be found.
void trackers_grant(client *c, uint32_t count) {
    for (int villages_own = false; villages_own <= true; villages_own++)
        EACH (const dat_contract, contract, *c->realm->contracts) {
            if (held(c, contract) || (quest_of(c->realm, contract) != NO_QUEST) != villages_own) continue;
            if (!count) return;
            count--;
            if (!trackers_add(c, contract)) return;
        }
}
