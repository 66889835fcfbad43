// The world's table of quest flags: what each one means, how far it counts and how long it waits.
#pragma once

#include "common/dat/contracts.h"
#include "scripts/practice_server/village.h"

enum { NO_MAXIMUM = -1 };

typedef struct {
    flag_name name;    // as contracts and players know it
    flag_name kept_as; // in a registry: a borrowed contract's flags stand for its quest's own
    quest_id quest;    // NO_QUEST for a flag of any other contract
    const char *description;
    int32_t maximum;
    uint32_t wait; // seconds
} flag_definition;

typedef struct {
    VECTOR(flag_definition) definitions;
    arena texts;
} flag_table;

// The village's quests come first, since the first definition of a name stands. `contract` may be NULL.
void flag_table_add_quest(flag_table *table, quest_id id, const dat_contract *contract, uint32_t wait);
void flag_table_add_contract(flag_table *table, const dat_contract *contract);
void flag_table_free(flag_table *table);

// The flag that a contract names in this role, as the game data writes it; NULL if it names none.
const flag_definition *flag_table_find(const flag_table *table, const dat_contract *contract, flag_role role);
const flag_definition *flag_table_find_own(const flag_table *table, quest_id id, flag_role role);

// Until the flag can change again: 0 or less if it can now, or NEVER.
seconds flag_table_time_left(const flag_definition *definition, const registry *flags, uint32_t now);
