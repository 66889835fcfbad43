#include "scripts/practice_server/vendor.h"

#include "scripts/practice_server/chat.h"
#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/item_descriptions.h"
#include "scripts/practice_server/item_moves.h"

enum { GREATEST_VALUE = 100000 };
enum {
    NEVER_BOUGHT =
        ITEM_TYPE_MONEY | ITEM_TYPE_CONTAINER | ITEM_TYPE_WRITABLE | ITEM_TYPE_KEY | ITEM_TYPE_JEWELRY
};

static const float pays_rate = 0.9f, charges_rate = 1.5f;
static const seconds turn_time = 0.1;

static bool is_on_sale(const realm *r, item_id kind) {
    quest_id contract = item_kinds[kind].contract;
    return !contract || r->quest_contracts[contract];
}

item_id vendor_ware_kind(const realm *r, uint32_t guid) {
    for (const item_stock *stock = village_objects[BROKER].stock; stock->kind; stock++)
        if (guid == FIRST_WARE_GUID + stock->kind && is_on_sale(r, stock->kind)) return stock->kind;
    return NO_ITEM;
}

static ware ware_of(realm *r, item_id kind) {
    possession one = possessions_make(kind, FIRST_WARE_GUID + kind, 1);
    object_created_event e = item_descriptions_of(r, &one, village_guid(BROKER));
    return (ware){.stock = WARE_STOCK_ENDLESS,
                  .item = {.id = e.id,
                           .name = e.name,
                           .class_id = e.class_id,
                           .icon = e.icon,
                           .item_type = e.item_type,
                           .description = e.description,
                           .stack = e.stack,
                           .container = e.container,
                           .traits = e.traits}};
}

static void show_wares(client *c, const char *remark) {
    ware wares[ITEM_COUNT];
    size_t count = 0;
    for (const item_stock *stock = village_objects[BROKER].stock; stock->kind; stock++) {
        if (!is_on_sale(c->realm, stock->kind)) continue;
        wares[count] = ware_of(c->realm, stock->kind);
        count++;
    }
    client_send_event(c, shop_opened, .vendor = village_guid(BROKER), .wares = {wares, count},
                      .terms = {.item_types = ~(uint32_t)NEVER_BOUGHT,
                                .greatest_value = GREATEST_VALUE,
                                .deals_in_magic = true,
                                .pays_rate = pays_rate,
                                .charges_rate = charges_rate});
    chat_tell(c, BROKER, remark);
}

void vendor_approach(client *c) { client_set_timer(c, TIMER_WARES, turn_time); }

void vendor_greet(client *c) { show_wares(c, village_objects[BROKER].idle); }

// ACE multiplies in 32 bits.
static uint32_t cost_of_stack(item_id kind, uint32_t count) {
    float product = charges_rate * (float)(item_kinds[kind].traits.value * count);
    return (uint32_t)fmax(ceil(product - 0.1), 1);
}

static uint32_t payout_for(const possession *stack) {
    float product = pays_rate * (float)(item_kinds[stack->kind].traits.value * stack->count);
    return (uint32_t)fmax(floor(product + 0.1), 1);
}

typedef struct {
    uint64_t cost, burden, stacks, packs;
} order_totals;

static void add_to_order(order_totals *totals, item_id kind, uint32_t amount) {
    uint32_t most = item_kind_max_stack(kind), full = amount / most, rest = amount % most;
    totals->cost += (uint64_t)full * cost_of_stack(kind, most) + (rest ? cost_of_stack(kind, rest) : 0);
    totals->burden += (uint64_t)amount * item_kinds[kind].traits.burden;
    if (item_kind_is_pack(kind))
        totals->packs += amount;
    else
        totals->stacks += full + (rest > 0);
}

// Too little money is the one refusal that has no words.
static bool can_take(client *c, const order_totals *totals) {
    const saved_character *who = c->character;
    if (totals->stacks > possessions_room(&who->items, 0, ITEM_PYREAL) ||
        totals->packs > possessions_room(&who->items, 0, ITEM_SACK))
        item_moves_refuse(c, who->id, "You do not have enough pack space to buy that!");
    else if (!inventory_can_lift(c, (uint32_t)totals->burden))
        item_moves_refuse(c, who->id, "You are too encumbered to buy that!");
    else if (totals->cost > inventory_count(c, ITEM_PYREAL))
        client_send_event(c, item_refused, .id = who->id);
    else
        return true;
    return false;
}

// An unknown ware is passed over, so the deal may succeed with nothing bought.
static item_id kind_ordered(const client *c, const trade_line *line) {
    return line->amount > 0 ? vendor_ware_kind(c->realm, line->id) : NO_ITEM;
}

void vendor_buy(client *c, const buy_sent_event *request) {
    order_totals totals = {0};
    EACH (const trade_line, line, request->lines)
        if (kind_ordered(c, line)) add_to_order(&totals, kind_ordered(c, line), (uint32_t)line->amount);
    if (request->vendor == village_guid(BROKER) && can_take(c, &totals)) {
        inventory_spend(c, ITEM_PYREAL, (uint32_t)totals.cost);
        EACH (const trade_line, line, request->lines)
            if (kind_ordered(c, line)) inventory_add_stacks(c, kind_ordered(c, line), (uint32_t)line->amount);
        show_wares(c, "A sound choice.");
    }
    client_send_event(c, use_done, .code = 0);
}

static bool is_bought(const possession *one) {
    const item_kind *kind = &item_kinds[one->kind];
    return !(kind->type & NEVER_BOUGHT) && kind->traits.value && !kind->appraisal.unsellable;
}

// The whole stack goes, whatever the amount. Gives what is owed for it.
static uint32_t take_stack(client *c, uint32_t guid) {
    const possession *one = inventory_find(c, guid);
    if (!one) return 0;
    if (!is_bought(one)) {
        client_send_event(c, transient_text, .text = "The broker has no use for that.");
        return 0;
    }
    uint32_t payout = payout_for(one);
    possessions_remove(&c->character->items, guid);
    inventory_changed(c);
    client_send_event(c, item_contained, .id = guid, .container = village_guid(BROKER));
    return payout;
}

void vendor_sell(client *c, const sell_sent_event *request) {
    uint32_t owed = 0;
    EACH (const trade_line, line, request->lines)
        if (request->vendor == village_guid(BROKER)) owed += take_stack(c, line->id);
    if (!owed) {
        client_send_event(c, item_refused, .id = c->character->id);
    } else {
        show_wares(c, "I can find a home for that.");
        if (possessions_room(&c->character->items, 0, ITEM_PYREAL))
            inventory_add_stacks(c, ITEM_PYREAL, owed);
        else
            inventory_add(c, ITEM_PYREAL, owed);
    }
    client_send_event(c, use_done, .code = 0);
}
