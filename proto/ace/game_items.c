// Layouts for items: where they are, and what the player does with them.
#include "proto/ace/object_codec.h"

static void pack_contents(codec *c, void *body) {
    pack_contents_event *e = body;
    code_u32(c, &e->container);
    code_list(c, e->contents, code_word(c, (uint32_t)e->contents.count), 8);
    for (size_t i = 0; i < e->contents.count; i++) {
        packed_item *item = (packed_item *)&e->contents.items[i];
        code_u32(c, &item->id);
        code_u32(c, &item->kind);
    }
}

static void item_contained(codec *c, void *body) {
    item_contained_event *e = body;
    code_u32(c, &e->id);
    code_u32(c, &e->container);
    code_u32(c, &e->placement);
    code_u32(c, &e->kind);
}

static void item_wielded(codec *c, void *body) {
    item_wielded_event *e = body;
    code_u32(c, &e->id);
    code_u32(c, &e->location);
}

static void item_held(codec *c, void *body) {
    item_held_event *e = body;
    code_u32(c, &e->holder);
    code_u32(c, &e->id);
    code_u32(c, &e->hand);
    code_u32(c, &e->placement);
    code_skip(c, 4); // counters
}

static void stack_changed(codec *c, void *body) {
    stack_changed_event *e = body;
    code_skip(c, 1); // a counter, after which nothing is aligned
    code_u32(c, &e->id);
    code_u32(c, &e->stack);
    code_u32(c, &e->value);
}

static void item_refused(codec *c, void *body) {
    item_refused_event *e = body;
    code_u32(c, &e->id);
    if (code_more(c, true)) code_u32(c, &e->code);
}

static void give_sent(codec *c, void *body) {
    give_sent_event *e = body;
    code_u32(c, &e->receiver);
    code_u32(c, &e->item);
    code_i32(c, &e->amount);
}

static void pickup_sent(codec *c, void *body) {
    pickup_sent_event *e = body;
    code_u32(c, &e->item);
    code_u32(c, &e->container);
    code_u32(c, &e->placement);
}

static void use_on_sent(codec *c, void *body) {
    use_on_sent_event *e = body;
    code_u32(c, &e->item);
    code_u32(c, &e->target);
}

static void equip_sent(codec *c, void *body) {
    equip_sent_event *e = body;
    code_u32(c, &e->item);
    code_u32(c, &e->location);
}

static void drop_part_sent(codec *c, void *body) {
    drop_part_sent_event *e = body;
    code_u32(c, &e->item);
    code_i32(c, &e->amount);
}

static void split_sent(codec *c, void *body) {
    split_sent_event *e = body;
    code_u32(c, &e->item);
    code_u32(c, &e->container);
    code_u32(c, &e->placement);
    code_i32(c, &e->amount);
}

static void merge_sent(codec *c, void *body) {
    merge_sent_event *e = body;
    code_u32(c, &e->item);
    code_u32(c, &e->target);
    code_i32(c, &e->amount);
}

const layout item_layouts[] = {
    GAME_EVENT(0x0196, pack_contents, pack_contents),               // ViewContents
    GAME_ACTION(0x0195, close_container_sent, code_first_u32),      // NoLongerViewingContents
    GAME_EVENT(0x0052, container_closed, code_first_u32),           // CloseGroundContainer
    GAME_EVENT(0x0022, item_contained, item_contained),             // InventoryPutObjInContainer
    GAME_EVENT(0x0023, item_wielded, item_wielded),                 // WieldObject
    SERVER_MESSAGE(0xF749, QUEUE_SMARTBOX, item_held, item_held),   // ParentEvent
    GAME_EVENT(0x019A, item_dropped, code_first_u32),               // InventoryPutObjectIn3D
    SERVER_MESSAGE(0x0024, QUEUE_UI, item_removed, code_first_u32), // InventoryRemoveObject
    SERVER_MESSAGE(0x0197, QUEUE_UI, stack_changed, stack_changed), // SetStackSize
    GAME_EVENT(0x00A0, item_refused, item_refused),                 // InventoryServerSaveFailed
    GAME_ACTION(0x0036, use_sent, code_first_u32),                  // Use
    GAME_ACTION(0x0035, use_on_sent, use_on_sent),                  // UseWithTarget
    GAME_EVENT(0x01C7, use_done, code_first_u32),                   // UseDone
    GAME_ACTION(0x00CD, give_sent, give_sent),                      // GiveObjectRequest
    GAME_ACTION(0x0019, pickup_sent, pickup_sent),                  // PutItemInContainer
    GAME_ACTION(0x001A, equip_sent, equip_sent),                    // GetAndWieldItem
    GAME_ACTION(0x001B, drop_sent, code_first_u32),                 // DropItem
    GAME_ACTION(0x0054, merge_sent, merge_sent),                    // StackableMerge
    GAME_ACTION(0x0055, split_sent, split_sent),                    // StackableSplitToContainer
    GAME_ACTION(0x0056, drop_part_sent, drop_part_sent),            // StackableSplitTo3D
    {0},
};
