// Which contract an item gives. The server never says, so it is told from the item's name.
#pragma once

#include "common/dat/contracts.h"
#include "proto/bus/messages.h"

// Whether the item is one that gives a contract when used.
bool ware_is_contract(const world_object *item);

// The catalogue's names, made ready for looking up many items. It lives in `memory`.
typedef struct {
    struct contract_name *items;
    size_t count;
} contract_names;

contract_names ware_contract_names(const dat_contract_table *table, arena *memory); // `table` may be NULL

// NULL unless the item is a contract and just one entry has its name, letter case and punctuation aside.
const dat_contract *ware_contract_find(const contract_names *names, const world_object *item);

// The same for a single item.
const dat_contract *ware_contract_of(const dat_contract_table *table, const world_object *item);
