// Prices as ACE works them out, and the open shop's rows.
#pragma once

#include "common/dat/contracts.h"
#include "proto/bus/state.h"

// The open shop's ware with this id, or NULL.
const ware *shop_find_ware(const app_state *s, uint32_t id);

// What buying `amount` costs, in the shop's currency. Each stack is rounded by itself.
uint64_t shop_price(const shop_terms *terms, const ware *w, uint32_t amount);

// What the vendor pays for the whole stack, in pyreals.
uint32_t shop_payout(const shop_terms *terms, const world_object *item);

// How much of the open shop's currency is carried.
uint64_t shop_purse(const app_state *s);

// "1 pyreal", "1,500 pyreals" or "3 Colosseum Coins". `terms` is NULL for pyreals.
const char *shop_money_text(const shop_terms *terms, uint64_t amount, arena *memory);

// Why the open shop will not sell or buy this, as a clause; NULL when it will.
const char *shop_buy_problem(const app_state *s, const ware *w, uint32_t amount, arena *memory);
const char *shop_sell_problem(const app_state *s, const world_object *item, arena *memory);

typedef struct {
    const world_object *item;
    const ware *ware;             // NULL on the sell page
    uint64_t price;               // of one ware, or paid for the whole of a carried stack
    bool affordable;              // always, on the sell page
    const dat_contract *contract; // the one that it gives, when that is certain
    const held_contract *held;    // if the character holds that one; contract_describe has its status
    const char *sort_name;        // set when the rows are sorted
} shop_row;

typedef struct {
    shop_row *items;
    size_t count;
} shop_rows;

// The wares, or on the sell page the carried items that the vendor buys, as `filter` has them; all wares when
// it is NULL. `table` may be NULL. The rows point into the state. They stay right, and may be kept, for as
// long as shop_version and `table` are the same.
shop_rows shop_list(const app_state *s, const shop_filter *filter, const dat_contract_table *table,
                    arena *memory);
uint64_t shop_version(const app_state *s);
