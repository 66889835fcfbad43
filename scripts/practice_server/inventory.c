#include "scripts/practice_server/inventory.h"

#include "common/rules/character_values.h"
#include "scripts/practice_server/appearances.h"
#include "scripts/practice_server/item_descriptions.h"
#include "scripts/practice_server/sheet.h"

void inventory_outfit(saved_character *who) {
    static const item_stock outfit[] = {{ITEM_SHIRT, 1}, {ITEM_SACK, 1},   {ITEM_PYREAL, 500},
                                        {ITEM_APPLE, 1}, {ITEM_LETTER, 1}, {ITEM_BEACON_CONTRACT, 1}};
    for (size_t i = 0; i < COUNT_OF(outfit); i++)
        possessions_outfit(&who->items, outfit[i].kind, outfit[i].count);
}

static uint32_t locations_worn(const client *c) {
    uint32_t worn = 0;
    EACH (const possession, one, c->character->items) worn |= one->location;
    return worn;
}

void inventory_send_all(client *c) {
    const possessions *all = &c->character->items;
    EACH (const possession, one, *all) item_descriptions_send(c, one, c->character->id);
    EACH (const possession, one, *all)
        if (item_kind_is_pack(one->kind)) item_descriptions_send_contents(c, all, one->guid, one->guid);
    c->told_worn = locations_worn(c);
    c->told_burden = possessions_burden(all);
    c->told_coins = inventory_count(c, ITEM_PYREAL);
}

possession *inventory_find(const client *c, uint32_t guid) {
    return possessions_find(&c->character->items, guid);
}

uint32_t inventory_count(const client *c, item_id kind) {
    return possessions_count(&c->character->items, kind);
}

bool inventory_can_lift(const client *c, uint32_t burden) {
    return (uint64_t)possessions_burden(&c->character->items) + burden <=
           (uint64_t)CHARACTER_MAX_LOAD * sheet_capacity(c);
}

void inventory_changed(client *c) {
    uint32_t burden = possessions_burden(&c->character->items), coins = inventory_count(c, ITEM_PYREAL);
    if (burden != c->told_burden) sheet_send_int(c, PROPERTY_INT_ENCUMBRANCE_VAL, burden);
    if (coins != c->told_coins) sheet_send_int(c, PROPERTY_INT_COIN_VALUE, coins);
    if (locations_worn(c) != c->told_worn) appearances_show_change(c);
    c->told_worn = locations_worn(c);
    c->told_burden = burden;
    c->told_coins = coins;
    client_mark_changed(c);
}

void inventory_send_contained(client *c, const possession *one) {
    client_send_event(c, item_contained, .id = one->guid,
                      .container = one->pack ? one->pack : c->character->id,
                      .kind = item_kind_is_pack(one->kind));
}

// The notice of a new item is in an earlier queue than the item itself, and overtakes it.
void inventory_announce(client *c, const possession *one) {
    item_descriptions_send(c, one, c->character->id);
    inventory_send_contained(c, one);
}

void inventory_add_stacks(client *c, item_id kind, uint32_t count) {
    uint32_t most = item_kind_max_stack(kind);
    while (count) {
        possession added = possessions_make(kind, realm_new_guid(c->realm), count < most ? count : most);
        vector_push(&c->character->items, added);
        inventory_announce(c, &added);
        count -= added.count;
    }
    inventory_changed(c);
}

void inventory_add(client *c, item_id kind, uint32_t count) {
    EACH (possession, stack, c->character->items) {
        uint32_t room = stack->kind == kind ? item_kind_max_stack(kind) - stack->count : 0;
        uint32_t added = count < room ? count : room;
        if (added) inventory_set_count(c, stack, stack->count + added);
        count -= added;
    }
    inventory_add_stacks(c, kind, count);
}

void inventory_set_count(client *c, possession *stack, uint32_t count) {
    if (count) {
        stack->count = count;
        client_send_event(c, stack_changed, .id = stack->guid, .stack = count,
                          .value = count * item_kinds[stack->kind].traits.value);
    } else {
        client_send_event(c, item_removed, .id = stack->guid);
        possessions_remove(&c->character->items, stack->guid);
    }
    inventory_changed(c);
}

void inventory_spend(client *c, item_id kind, uint32_t count) {
    while (count) {
        possession *stack = possessions_first(&c->character->items, kind);
        if (!stack) return;
        uint32_t spent = count < stack->count ? count : stack->count;
        inventory_set_count(c, stack, stack->count - spent);
        count -= spent;
    }
}
