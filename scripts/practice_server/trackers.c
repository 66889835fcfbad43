// The contracts that a character holds, and what the client is told about them.
#include <stdlib.h>

#include "scripts/practice_server/visitor.h"

enum { TABLE_BUCKETS = 32 };

// .NET's longest time span. ACE sends it for "never again", and its negative for a wait that is over.
static const double longest_span = 922337203685.4775;

static quest_id quest_of(const realm *r, const dat_contract *contract) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++)
        if (r->quest_contracts[id] == contract) return id;
    return NO_QUEST;
}

static bool counts_steps(const dat_contract *contract) { return strstr(contract->progress, "%d"); }

// How much of the quest's course the client would show under this contract.
static int fitness(const dat_contract *contract, const quest *q) {
    return 8 * (counts_steps(contract) == (q->goal > 0)) + 4 * (!*contract->flag_timer == !q->time_limit) +
           2 * (*contract->flag_repeat_time != '\0') + (*contract->name != '\0');
}

void trackers_choose(realm *r) {
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const dat_contract *own = dat_contract_find(r->contracts, id);
        if (own && strcmp(own->name, quests[id].name) == 0) r->quest_contracts[id] = own;
    }
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const dat_contract *best = NULL;
        if (r->quest_contracts[id]) continue;
        EACH (const dat_contract, contract, *r->contracts)
            if (!quest_of(r, contract) &&
                (!best || fitness(contract, &quests[id]) > fitness(best, &quests[id])))
                best = contract;
        r->quest_contracts[id] = best;
    }
}

static double as_ace_sends(seconds left) {
    return left <= 0 ? -longest_span : left == NEVER ? longest_span : ceil(left);
}

static tracker tracker_of(const visitor *v, const dat_contract *contract) {
    tracker t = {.id = contract->id, .version = contract->version, .stage = STAGE_AVAILABLE};
    quest_id id = quest_of(v->realm, contract);
    if (!id) { // granted by command, and at whatever stage makes for a varied list
        if (contract->id % 3) t.stage = counts_steps(contract) ? STAGE_COUNTER + 1 : STAGE_IN_PROGRESS;
        return t;
    }
    const quest_record *record = &v->self->quests[id];
    if (record->finished) t.repeats_in = as_ace_sends(quest_wait_left(v, id));
    if (record->under_way && quests[id].time_limit) t.done_in = as_ace_sends(quest_time_left(v, id));
    if (record->under_way)
        t.stage = record->steps ? STAGE_COUNTER + record->steps : STAGE_IN_PROGRESS;
    else if (t.repeats_in > 0)
        t.stage = STAGE_DONE;
    return t;
}

static void send_tracker(visitor *v, const dat_contract *contract, bool removed) {
    tracker t = tracker_of(v, contract);
    send_event(v, contract_update, .id = t.id, .version = t.version, .stage = t.stage, .done_in = t.done_in,
               .repeats_in = t.repeats_in, .removed = removed);
}

static int in_bucket_order(const void *a, const void *b) {
    uint32_t x = ((const tracker *)a)->id, y = ((const tracker *)b)->id;
    if (x % TABLE_BUCKETS != y % TABLE_BUCKETS) return x % TABLE_BUCKETS < y % TABLE_BUCKETS ? -1 : 1;
    return (x > y) - (x < y);
}

// Ids that came from other game data stay in the save file, for when that data is used again.
void trackers_send_table(visitor *v) {
    tracker table[CONTRACT_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < v->self->contracts.count; i++) {
        const dat_contract *contract = dat_contract_find(v->realm->contracts, v->self->contracts.items[i]);
        if (contract) table[count++] = tracker_of(v, contract);
    }
    qsort(table, count, sizeof *table, in_bucket_order);
    if (count) send_event(v, contract_table, .contracts = {table, count});
}

static uint32_t *held(const visitor *v, const dat_contract *contract) {
    for (size_t i = 0; contract && i < v->self->contracts.count; i++)
        if (v->self->contracts.items[i] == contract->id) return &v->self->contracts.items[i];
    return NULL;
}

bool tracker_add(visitor *v, const dat_contract *contract) {
    resident *who = v->self;
    if (!contract || held(v, contract)) return true;
    if (who->contracts.count == CONTRACT_LIMIT) {
        send_line(v, LINE_BROADCAST, "You hold the maximum of %d contracts. Abandon one to make room for %s.",
                  CONTRACT_LIMIT, contract->name);
        return false;
    }
    who->contracts.items[who->contracts.count++] = contract->id;
    census_touch(&v->realm->census, who);
    send_tracker(v, contract, false);
    return true;
}

void tracker_update(visitor *v, quest_id id) {
    const dat_contract *contract = v->realm->quest_contracts[id];
    if (held(v, contract)) send_tracker(v, contract, false);
}

void tracker_abandon(visitor *v, uint32_t contract_id) {
    resident *who = v->self;
    const dat_contract *contract = dat_contract_find(v->realm->contracts, contract_id);
    uint32_t *slot = held(v, contract);
    if (!slot) return;
    *slot = who->contracts.items[--who->contracts.count];
    send_tracker(v, contract, true);
    who->quests[quest_of(v->realm, contract)].under_way = false;
    census_touch(&v->realm->census, who);
}

// The village's own come last, so that its quests stay to be found.
void trackers_grant(visitor *v, uint32_t count) {
    for (int villages_own = false; villages_own <= true; villages_own++)
        EACH (const dat_contract, contract, *v->realm->contracts) {
            if (held(v, contract) || (quest_of(v->realm, contract) != NO_QUEST) != villages_own) continue;
            if (!count-- || !tracker_add(v, contract)) return;
        }
}
