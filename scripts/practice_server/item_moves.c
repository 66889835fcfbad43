#include "scripts/practice_server/item_moves.h"

#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/item_descriptions.h"
#include "scripts/practice_server/piles.h"

enum { PROPERTY_INSTANCE_ID_CONTAINER = 2, PROPERTY_INSTANCE_ID_WIELDER, PROPERTY_INT_WIELDED_LOCATION = 10 };
enum { HAND_RIGHT = 1, HAND_SHIELD = 3 }; // ParentLocation

void item_moves_refuse(client *c, uint32_t item, const char *text) {
    client_send_event(c, transient_text, .text = text);
    client_send_event(c, item_refused, .id = item);
}

static void send_link(client *c, uint32_t item, uint32_t key, uint32_t to) {
    client_send_event(c, property_set, .object = item,
                      .property = {.type = PROPERTY_INSTANCE_ID, .key = key, .id = to});
}

// ACE says this when an item is taken off, and also when it is put on.
static void send_not_wielded(client *c, uint32_t item) {
    send_link(c, item, PROPERTY_INSTANCE_ID_WIELDER, 0);
    client_send_event(c, property_set, .object = item,
                      .property = {.type = PROPERTY_INT, .key = PROPERTY_INT_WIELDED_LOCATION});
}

static possession *require_carried(client *c, uint32_t guid) {
    possession *one = inventory_find(c, guid);
    if (!one) item_moves_refuse(c, guid, "Item not found!");
    return one;
}

// Nor may a pack that holds something attuned.
static bool may_part_with(client *c, uint32_t guid) {
    EACH (const possession, one, c->character->items) {
        if ((one->guid != guid && one->pack != guid) || !item_kinds[one->kind].appraisal.attuned) continue;
        client_send_event(c, item_refused, .id = guid, .code = WEENIE_ERROR_ATTUNED_ITEM);
        return false;
    }
    return true;
}

static uint32_t pack_meant_by(const client *c, uint32_t container) {
    return container == c->character->id ? 0 : container;
}

static bool require_room(client *c, const possession *one, uint32_t container) {
    if (container && possessions_room(&c->character->items, pack_meant_by(c, container), one->kind))
        return true;
    item_moves_refuse(c, one->guid, "There is no room for it there.");
    return false;
}

static void put_in_chest(client *c, const possession *one, pile *chest) {
    uint32_t guid = one->guid;
    if (!may_part_with(c, guid)) return;
    if (!chest->chest || chest->items.count >= CHEST_CAPACITY) {
        item_moves_refuse(c, guid, "There is no room for it there.");
        return;
    }
    if (one->location) send_not_wielded(c, guid);
    send_link(c, guid, PROPERTY_INSTANCE_ID_CONTAINER, chest->guid);
    client_send_event(c, item_contained, .id = guid, .container = chest->guid,
                      .kind = item_kind_is_pack(one->kind));
    possessions_move(&c->character->items, guid, &chest->items);
    inventory_changed(c);
}

static void put_in_pack(client *c, possessions *from, uint32_t guid, uint32_t container) {
    possession *moved = possessions_move(from, guid, &c->character->items);
    moved->pack = pack_meant_by(c, container);
    send_link(c, guid, PROPERTY_INSTANCE_ID_CONTAINER, container);
    inventory_send_contained(c, moved);
    inventory_changed(c);
}

static void move_carried(client *c, const possession *one, uint32_t container) {
    pile *open = piles_find(c->realm, container);
    if (open && open->viewer == c) {
        put_in_chest(c, one, open);
        return;
    }
    bool stays = !one->location && container && one->pack == pack_meant_by(c, container);
    if (!stays && !require_room(c, one, container)) return;
    if (one->location) {
        send_not_wielded(c, one->guid);
        client_send_event(c, object_picked_up, .id = one->guid);
    }
    put_in_pack(c, &c->character->items, one->guid, container);
}

static void pick_up(client *c, pile *from, uint32_t guid, uint32_t container) {
    possession one = *possessions_find(&from->items, guid);
    if (!inventory_can_lift(c, possessions_burden_of(&from->items, &one))) {
        item_moves_refuse(c, guid, "You are too encumbered to carry that!");
        return;
    }
    if (!require_room(c, &one, container)) return;
    put_in_pack(c, &from->items, guid, container);
    if (from->guid == guid) piles_lift(c, from);
    if (!item_kind_is_pack(one.kind)) return;
    item_descriptions_send_contents(c, &c->character->items, guid, guid);
    EACH (const possession, inside, c->character->items)
        if (inside->pack == guid) item_descriptions_send(c, inside, guid);
}

void item_moves_put(client *c, uint32_t item, uint32_t container) {
    const possession *carried = inventory_find(c, item);
    pile *from = piles_holding(c, item);
    if (carried)
        move_carried(c, carried, container);
    else if (from)
        pick_up(c, from, item, container);
    else
        item_moves_refuse(c, item, "Source item not found!");
}

static bool is_taken(const client *c, uint32_t location) {
    EACH (const possession, worn, c->character->items)
        if (worn->location & location) return true;
    return false;
}

static bool is_too_low_a_level(const client *c, const appraisal *needs) {
    return needs->wield_kinds[0] == WIELD_LEVEL && c->character->sheet.level < needs->wield_amounts[0];
}

void item_moves_equip(client *c, const equip_sent_event *request) {
    possession *one = require_carried(c, request->item);
    if (!one) return;
    const item_kind *kind = &item_kinds[one->kind];
    if (is_too_low_a_level(c, &kind->appraisal)) {
        client_send_event(c, item_refused, .id = one->guid, .code = WEENIE_ERROR_LEVEL_TOO_LOW);
        return;
    }
    uint32_t location = kind->traits.valid_locations;
    if (!(request->location & location) || is_taken(c, location)) {
        client_send_event(c, item_refused, .id = one->guid);
        return;
    }
    one->pack = 0;
    one->location = location;
    send_not_wielded(c, one->guid);
    client_send_event(c, item_wielded, .id = one->guid, .location = location);
    if (kind->traits.combat_use)
        client_send_event(c, item_held, .holder = c->character->id, .id = one->guid,
                          .hand = location == EQUIP_SHIELD ? HAND_SHIELD : HAND_RIGHT, .placement = 1);
    inventory_changed(c);
}

void item_moves_drop(client *c, uint32_t item) {
    const possession *one = require_carried(c, item);
    if (!one || !may_part_with(c, item)) return;
    if (one->location) send_not_wielded(c, item);
    send_link(c, item, PROPERTY_INSTANCE_ID_CONTAINER, 0);
    client_send_event(c, item_dropped, .id = item);
    piles_drop(c, &c->character->items, item);
    inventory_changed(c);
}

// The stack, if the amount leaves some of it.
static possession *require_divisible(client *c, uint32_t guid, int32_t amount) {
    possession *stack = require_carried(c, guid);
    if (!stack || (amount > 0 && (uint32_t)amount < stack->count)) return stack;
    item_moves_refuse(c, guid, "Split amount not valid!");
    return NULL;
}

void item_moves_drop_part(client *c, const drop_part_sent_event *request) {
    possession *stack = require_divisible(c, request->item, request->amount);
    if (!stack) return;
    possession part = possessions_make(stack->kind, realm_new_guid(c->realm), (uint32_t)request->amount);
    inventory_set_count(c, stack, stack->count - part.count);
    piles_drop(c, &(possessions){.items = &part, .count = 1}, part.guid);
}

void item_moves_split(client *c, const split_sent_event *request) {
    const possession *stack = require_divisible(c, request->item, request->amount);
    if (!stack || !require_room(c, stack, request->container)) return;
    possession part = possessions_make(stack->kind, realm_new_guid(c->realm), (uint32_t)request->amount);
    uint32_t rest = stack->count - part.count;
    part.pack = pack_meant_by(c, request->container);
    vector_push(&c->character->items, part);
    inventory_announce(c, &part);
    inventory_set_count(c, inventory_find(c, request->item), rest);
}

void item_moves_merge(client *c, const merge_sent_event *request) {
    possession *from = require_carried(c, request->item), *onto = inventory_find(c, request->target);
    uint32_t amount = (uint32_t)request->amount;
    if (!from) return;
    if (!onto || onto == from || onto->kind != from->kind || request->amount < 1 || amount > from->count ||
        onto->count + amount > item_kind_max_stack(onto->kind)) {
        item_moves_refuse(c, request->item, "Those cannot be merged.");
        return;
    }
    onto->count += amount;
    inventory_set_count(c, from, from->count - amount);
    onto = inventory_find(c, request->target);
    inventory_set_count(c, onto, onto->count);
}
