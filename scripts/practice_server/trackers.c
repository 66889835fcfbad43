// The contracts that a character holds, and what the client is told about them.
#include "scripts/practice_server/trackers.h"

#include <stdlib.h>

#include "scripts/practice_server/quest_times.h"

enum { TABLE_BUCKETS = 32 };

// .NET's longest time span. ACE sends it for "never again", and its negative for a wait that is over.
static const double longest_span = 922337203685.4775;

static quest_id quest_of(const realm *r, const dat_contract *contract) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++)
        if (r->quest_contracts[id] == contract) return id;
    return NO_QUEST;
}

static bool counts_steps(const dat_contract *contract) { return strstr(contract->progress, "%d"); }

// Scores how well the contract can show the quest: its counter matters most, then its timer, then its wait.
static int fitness(const dat_contract *contract, const quest *q) {
    return 8 * (counts_steps(contract) == (q->goal > 0)) + 4 * (!*contract->flag_timer == !q->time_limit) +
           2 * (*contract->flag_repeat_time != '\0') + (*contract->name != '\0');
}

void trackers_choose(realm *r) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const dat_contract *own = dat_contract_find(r->contracts, id);
        if (own && strcmp(own->name, village_quests[id].name) == 0) r->quest_contracts[id] = own;
    }
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const dat_contract *best = NULL;
        if (r->quest_contracts[id]) continue;
        EACH (const dat_contract, contract, *r->contracts)
            if (!quest_of(r, contract) &&
                (!best || fitness(contract, &village_quests[id]) > fitness(best, &village_quests[id])))
                best = contract;
        r->quest_contracts[id] = best;
    }
}

static double as_ace_sends(seconds left) {
    return left <= 0 ? -longest_span : left == NEVER ? longest_span : ceil(left);
}

static tracker tracker_of(const client *c, const dat_contract *contract) {
    tracker t = {.id = contract->id, .version = contract->version, .stage = STAGE_AVAILABLE};
    quest_id id = quest_of(c->realm, contract);
    if (!id) { // granted by command, and at whatever stage makes for a varied list
        if (contract->id % 3) t.stage = counts_steps(contract) ? STAGE_COUNTER + 1 : STAGE_IN_PROGRESS;
        return t;
    }
    const quest_record *record = &c->character->quests[id];
    if (record->finished) t.repeats_in = as_ace_sends(quest_times_wait_left(c, id));
    if (record->under_way && village_quests[id].time_limit)
        t.done_in = as_ace_sends(quest_times_limit_left(c, id));
    if (record->under_way)
        t.stage = record->steps ? STAGE_COUNTER + record->steps : STAGE_IN_PROGRESS;
    else if (t.repeats_in > 0)
        t.stage = STAGE_DONE;
    return t;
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
    send_tracker(c, contract, false);
    return true;
}

void trackers_update(client *c, quest_id id) {
    const dat_contract *contract = c->realm->quest_contracts[id];
    if (held(c, contract)) send_tracker(c, contract, false);
}

void trackers_abandon(client *c, uint32_t contract_id) {
    saved_character *who = c->character;
    const dat_contract *contract = dat_contract_find(c->realm->contracts, contract_id);
    uint32_t *slot = held(c, contract);
    if (!slot) return;
    who->contracts.count--;
    *slot = who->contracts.items[who->contracts.count];
    send_tracker(c, contract, true);
    who->quests[quest_of(c->realm, contract)].under_way = false;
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
