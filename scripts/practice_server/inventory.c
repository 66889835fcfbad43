// What a character carries, and the messages that keep the client up to date with it.
#include "scripts/practice_server/inventory.h"

#include "scripts/practice_server/appearances.h"

#define FIRST_ITEM_GUID 0x80000000u

uint32_t inventory_guid_of(const client *c, item_id id) {
    return FIRST_ITEM_GUID + (c->character->id - GUID_PLAYER_MIN) * ITEM_COUNT + id;
}

item_id inventory_find(const client *c, uint32_t guid) {
    uint32_t id = guid - inventory_guid_of(c, NO_ITEM);
    return id < ITEM_COUNT && c->character->carried[id] ? id : NO_ITEM;
}

static uint32_t container_of(const client *c, item_id id) {
    return village_items[id].worn      ? 0
           : village_items[id].in_sack ? inventory_guid_of(c, ITEM_SACK)
                                       : c->character->id;
}

static void show_item(client *c, item_id id) {
    const item *kind = &village_items[id];
    client_send_event(c, object_created, .id = inventory_guid_of(c, id), .name = kind->name,
                      .item_type = kind->type, .description = OBJECT_DESCRIPTION_ATTACKABLE,
                      .stack = kind->stacks ? c->character->carried[id] : 0, .container = container_of(c, id),
                      .wielder = kind->worn ? c->character->id : 0);
}

// The notice of a new item is in an earlier queue than the item itself, and overtakes it.
void inventory_set_count(client *c, item_id id, uint32_t count) {
    uint32_t before = c->character->carried[id];
    c->character->carried[id] = count;
    store_mark_changed(&c->realm->store, c->character);
    if (count == before) return;
    if (village_items[id].worn) appearances_show_change(c);
    if (!count) {
        client_send_event(c, item_removed, .id = inventory_guid_of(c, id));
    } else if (before) {
        client_send_event(c, stack_changed, .id = inventory_guid_of(c, id), .stack = count);
    } else {
        show_item(c, id);
        client_send_event(c, item_contained, .id = inventory_guid_of(c, id),
                          .container = container_of(c, id));
    }
}

void inventory_send_all(client *c) {
    packed_item packed[ITEM_COUNT];
    size_t count = 0;
    for (item_id id = NO_ITEM + 1; id < ITEM_COUNT; id++) {
        if (!c->character->carried[id]) continue;
        show_item(c, id);
        if (!village_items[id].in_sack) continue;
        packed[count] = (packed_item){.id = inventory_guid_of(c, id)};
        count++;
    }
    client_send_event(c, pack_contents, .container = inventory_guid_of(c, ITEM_SACK),
                      .contents = {packed, count});
}
