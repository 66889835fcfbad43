#include "common/rules/shop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/rules/inventory.h"
#include "common/rules/item_text.h"
#include "common/rules/surroundings.h"
#include "common/rules/ware_contract.h"
#include "proto/bus/codes.h"

static const double TRADE_NOTE_CHARGE = 1.15, TRADE_NOTE_PAY = 1;
static const double ROUNDING_SLACK = 0.1;

const ware *shop_find_ware(const app_state *s, uint32_t id) {
    EACH (const ware, w, s->shop->wares)
        if (w->item.id == id) return w;
    return NULL;
}

// ACE multiplies in single precision, so 0.9 times 21 is under 18.9.
static double times_rate(double rate, uint64_t value) { return (float)rate * (float)value; }

static uint32_t at_least_one(double amount) { return (uint32_t)fmin(fmax(amount, 1), UINT32_MAX); }

static uint32_t unit_value(const world_object *item) {
    return item->traits.value / (item->stack ? item->stack : 1);
}

static uint64_t stack_price(const shop_terms *terms, const world_object *item, uint32_t size) {
    double rate = item->item_type == ITEM_TYPE_PROMISSORY_NOTE ? TRADE_NOTE_CHARGE : terms->charges_rate;
    return at_least_one(ceil(times_rate(rate, (uint64_t)unit_value(item) * size) - ROUNDING_SLACK));
}

uint64_t shop_price(const shop_terms *terms, const ware *w, uint32_t amount) {
    uint32_t full = w->item.traits.max_stack ? w->item.traits.max_stack : 1;
    uint64_t price = amount / full * stack_price(terms, &w->item, full);
    return amount % full ? price + stack_price(terms, &w->item, amount % full) : price;
}

uint32_t shop_payout(const shop_terms *terms, const world_object *item) {
    double rate = item->item_type == ITEM_TYPE_PROMISSORY_NOTE ? TRADE_NOTE_PAY : terms->pays_rate;
    return at_least_one(floor(times_rate(rate, item->traits.value) + ROUNDING_SLACK));
}

uint64_t shop_purse(const app_state *s) {
    uint32_t currency = s->shop->terms.currency;
    return currency ? inventory_count_of_class(s, currency) : s->sheet->coins;
}

const char *shop_money_text(const shop_terms *terms, uint64_t amount, arena *memory) {
    const char *plural = terms && terms->currency ? terms->currency_name : "pyreals";
    size_t length = strlen(plural);
    if (amount == 1 && length && plural[length - 1] == 's') length--; // the server sends no singular
    return arena_format(memory, "%s %.*s", text_grouped(memory, amount), (int)length, plural);
}

const char *shop_buy_problem(const app_state *s, const ware *w, uint32_t amount, arena *memory) {
    const shop_terms *terms = &s->shop->terms;
    if (amount > PURCHASE_LIMIT)
        return arena_format(memory, "at most %s are bought at a time", text_grouped(memory, PURCHASE_LIMIT));
    if (w->stock > 0 && amount > (uint32_t)w->stock)
        return arena_format(memory, "%s has only %d of %s", s->shop->name, w->stock, w->item.name);
    uint64_t price = shop_price(terms, w, amount), purse = shop_purse(s);
    if (price > purse)
        return arena_format(memory, "%s would cost %s, and you have %s",
                            item_counted(&w->item, amount, memory), shop_money_text(terms, price, memory),
                            text_grouped(memory, purse));
    if (w->item.item_type != ITEM_TYPE_SERVICE && !inventory_find_room(s, &w->item))
        return arena_format(memory, "your packs have no room for %s", w->item.name);
    return NULL;
}

// What follows the item's name in the reason, or NULL.
static const char *unsellable_because(const app_state *s, const world_object *item, arena *memory) {
    const shop_terms *terms = &s->shop->terms;
    uint32_t value = unit_value(item);
    if (!(item->item_type & terms->item_types)) return "it deals in other things";
    if (!item->traits.value) return "it has no value";
    if (item->description & OBJECT_DESCRIPTION_RETAINED) return "it is marked as retained";
    if (item_is_container(item) && inventory_contents(s, item->id, memory).count) return "it is not empty";
    if (item->item_type == ITEM_TYPE_PROMISSORY_NOTE) return NULL;
    if ((int32_t)terms->least_value > 0 && value < terms->least_value) return "it is worth too little";
    return terms->greatest_value && value > terms->greatest_value ? "it is worth too much" : NULL;
}

const char *shop_sell_problem(const app_state *s, const world_object *item, arena *memory) {
    if (!surroundings_is_carried(s, item)) return arena_format(memory, "you do not carry %s", item->name);
    const char *cause = unsellable_because(s, item, memory);
    return cause ? arena_format(memory, "%s does not buy %s: %s", s->shop->name, item->name, cause) : NULL;
}

static void add_row(shop_rows *rows, shop_row row) {
    rows->items[rows->count] = row;
    rows->count++;
}

static bool is_of_kind(const shop_row *row, ware_kind kind) {
    switch (kind) {
    case WARES_ALL: break;
    case WARES_AFFORDABLE: return row->affordable;
    case WARES_CONTRACTS: return ware_is_contract(row->item);
    case WARES_NEW_CONTRACTS: return ware_is_contract(row->item) && !row->held;
    }
    return true;
}

static shop_rows list_wares(const app_state *s, const shop_filter *filter, const dat_contract_table *table,
                            arena *memory) {
    shop_rows rows = {.items = arena_take(memory, s->shop->wares.count, sizeof *rows.items)};
    contract_names names = ware_contract_names(table, memory);
    uint64_t purse = shop_purse(s);
    EACH (const ware, w, s->shop->wares) {
        if (!item_matches(&w->item, filter->search)) continue;
        shop_row row = {.item = &w->item,
                        .ware = w,
                        .price = shop_price(&s->shop->terms, w, 1),
                        .contract = ware_contract_find(&names, &w->item)};
        row.affordable = row.price <= purse;
        if (row.contract) row.held = state_find(s, PART_contracts, row.contract->id);
        if (is_of_kind(&row, filter->kind)) add_row(&rows, row);
    }
    return rows;
}

static shop_rows list_sellable(const app_state *s, const shop_filter *filter, arena *memory) {
    item_list carried = inventory_list(s, &(inventory_filter){.search = filter->search}, memory);
    shop_rows rows = {.items = arena_take(memory, carried.count, sizeof *rows.items)};
    for (size_t i = 0; i < carried.count; i++) {
        const world_object *item = carried.items[i];
        if (unsellable_because(s, item, memory)) continue;
        add_row(&rows,
                (shop_row){.item = item, .price = shop_payout(&s->shop->terms, item), .affordable = true});
    }
    return rows;
}

static int compare_rows(const void *first, const void *second, void *context) {
    const shop_row *a = first, *b = second;
    bool by_price = *(const ware_order *)context == WARES_BY_PRICE;
    if (by_price && a->price != b->price) return a->price < b->price ? -1 : 1;
    int order = strcmp(a->sort_name, b->sort_name);
    return order ? order : (a->item->id > b->item->id) - (a->item->id < b->item->id);
}

shop_rows shop_list(const app_state *s, const shop_filter *filter, const dat_contract_table *table,
                    arena *memory) {
    shop_filter wanted = filter ? *filter : (shop_filter){0};
    shop_rows rows = wanted.tab == SHOP_TAB_SELL ? list_sellable(s, &wanted, memory)
                                                 : list_wares(s, &wanted, table, memory);
    if (wanted.order == WARES_AS_LISTED) return rows;
    EACH (shop_row, row, rows) row->sort_name = text_folded(memory, row->item->name);
    qsort_r(rows.items, rows.count, sizeof *rows.items, compare_rows, &wanted.order);
    return rows;
}

// Versions only rise, so the sum does too. The objects change whenever a creature moves, and so count only
// while the rows depend on them.
uint64_t shop_version(const app_state *s) {
    bool needs_objects = s->shop_view->filter.tab == SHOP_TAB_SELL || s->shop->terms.currency;
    uint64_t version = s->versions[PART_shop] + s->versions[PART_shop_view] + s->versions[PART_contracts] +
                       s->versions[PART_sheet];
    return needs_objects ? ~(version + s->versions[PART_objects]) : version;
}
