// Layouts for vendors.
#include "proto/ace/object_codec.h"

// A ware's first word is its stock in 24 bits, under a mark for the form of its description.
enum { STOCK_BITS = 0xFFFFFF, SMALLEST_WARE = 28 };
static const uint32_t WEENIE_DESC_MARK = 0xFF000000;

static void code_terms(codec *c, shop_terms *terms) {
    code_u32(c, &terms->item_types);
    code_u32(c, &terms->least_value);
    code_u32(c, &terms->greatest_value);
    code_bool(c, &terms->deals_in_magic);
    code_f32(c, &terms->pays_rate);
    code_f32(c, &terms->charges_rate);
    code_u32(c, &terms->currency);
    code_u32(c, &terms->currency_held);
    code_text(c, &terms->currency_name);
}

// The fields that a WeenieDesc fills, and the id, for an object_created_event or a world_object.
#define DESCRIPTION_OF(from)                                                                                 \
    .id = (from).id, .name = (from).name, .class_id = (from).class_id, .icon = (from).icon,                  \
    .item_type = (from).item_type, .description = (from).description, .use_radius = (from).use_radius,       \
    .stack = (from).stack, .container = (from).container, .wielder = (from).wielder, .traits = (from).traits

static void code_ware(codec *c, ware *w) {
    uint32_t stock = code_word(c, WEENIE_DESC_MARK | (uint32_t)w->stock) & STOCK_BITS;
    object_created_event described = {DESCRIPTION_OF(w->item)};
    code_u32(c, &described.id);
    code_weenie_desc(c, &described);
    if (c->out) return;
    w->stock = stock == STOCK_BITS ? WARE_STOCK_ENDLESS : (int32_t)stock;
    w->item = (world_object){DESCRIPTION_OF(described)};
}

static void shop_opened(codec *c, void *body) {
    shop_opened_event *e = body;
    code_u32(c, &e->vendor);
    code_terms(c, &e->terms);
    code_list(c, e->wares, code_word(c, (uint32_t)e->wares.count), SMALLEST_WARE);
    for (size_t i = 0; i < e->wares.count; i++) code_ware(c, (ware *)&e->wares.items[i]);
}

static void code_trade_lines(codec *c, const trade_line *lines, size_t count) {
    for (size_t i = 0; i < count; i++) {
        trade_line *line = (trade_line *)&lines[i];
        code_i32(c, &line->amount);
        code_u32(c, &line->id);
    }
}

static void buy_sent(codec *c, void *body) {
    buy_sent_event *e = body;
    code_u32(c, &e->vendor);
    code_list(c, e->lines, code_word(c, (uint32_t)e->lines.count), 8);
    code_trade_lines(c, e->lines.items, e->lines.count);
    if (code_more(c, true)) code_u32(c, &e->currency);
}

static void sell_sent(codec *c, void *body) {
    sell_sent_event *e = body;
    code_u32(c, &e->vendor);
    code_list(c, e->lines, code_word(c, (uint32_t)e->lines.count), 8);
    code_trade_lines(c, e->lines.items, e->lines.count);
}

const layout shop_layouts[] = {
    GAME_EVENT(0x0062, shop_opened, shop_opened), // ApproachVendor
    GAME_ACTION(0x005F, buy_sent, buy_sent),      // Buy
    GAME_ACTION(0x0060, sell_sent, sell_sent),    // Sell
    {0},
};
