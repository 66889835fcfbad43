// Prints the open shop, a container, the examination and what is being read: as text, or as --json asks.
#pragma once

#include "common/dat/set.h"
#include "scripts/cli/invocation.h"

// The game data of the session on inv->bus, or NULL, which only leaves some things unnamed. Release it with
// dat_set_close.
dat_set *item_print_open_data(invocation *inv);

void item_print_wares(invocation *inv, const shop_filter *filter); // all of them when `filter` is NULL
void item_print_contents(invocation *inv, uint32_t container);
void item_print_examination(invocation *inv);
void item_print_reading(invocation *inv);
