#include "common/rules/inventory.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/item_text.h"
#include "common/rules/surroundings.h"
#include "proto/bus/codes.h"

enum { USUAL_ITEM_CAPACITY = 102, USUAL_PACK_CAPACITY = 7 }; // of the main pack

// Versions only rise, so the sum does too.
uint64_t inventory_version(const app_state *s) {
    return s->versions[PART_objects] + s->versions[PART_inventory_view] + s->versions[PART_container];
}

static int compare_numbers(uint32_t a, uint32_t b) { return (a > b) - (a < b); }

static int compare_items(const void *first, const void *second, void *context) {
    const world_object *a = *(const world_object *const *)first, *b = *(const world_object *const *)second;
    item_order by = *(const item_order *)context;
    int order = 0;
    if (by == ITEMS_BY_VALUE) order = compare_numbers(b->traits.value, a->traits.value);
    if (by == ITEMS_BY_BURDEN) order = compare_numbers(b->traits.burden, a->traits.burden);
    if (!order) order = text_compare_folded(a->name, b->name);
    return order ? order : compare_numbers(a->id, b->id);
}

static item_list room_for_all(const app_state *s, arena *memory) {
    return (item_list){.items = (const world_object **)arena_take(memory, s->objects.count, sizeof(void *))};
}

static void add(item_list *list, const world_object *item) {
    list->items[list->count] = item;
    list->count++;
}

static item_list sorted(item_list list, item_order by) {
    qsort_r((void *)list.items, list.count, sizeof(void *), compare_items, &by);
    return list;
}

item_list inventory_list(const app_state *s, const inventory_filter *filter, arena *memory) {
    inventory_filter wanted = filter ? *filter : (inventory_filter){0};
    item_list found = room_for_all(s, memory);
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *item = s->objects.rows[i];
        if ((wanted.pack && item->container != wanted.pack) || (wanted.worn && !item->wielder)) continue;
        if (surroundings_is_carried(s, item) && item_matches(item, wanted.search)) add(&found, item);
    }
    return sorted(found, wanted.order);
}

item_list inventory_contents(const app_state *s, uint32_t container, arena *memory) {
    item_list found = room_for_all(s, memory);
    for (size_t i = 0; container && i < s->objects.count; i++)
        if (s->objects.rows[i]->container == container) add(&found, s->objects.rows[i]);
    return sorted(found, ITEMS_BY_NAME);
}

bool inventory_needs_pack_slot(const world_object *item) {
    return item_is_container(item) || item->description & OBJECT_DESCRIPTION_REQUIRES_PACK_SLOT;
}

static uint32_t slots_used(const app_state *s, uint32_t container, bool for_packs) {
    uint32_t used = 0;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *item = s->objects.rows[i];
        if (item->container == container && inventory_needs_pack_slot(item) == for_packs) used++;
    }
    return used;
}

static uint32_t slots_of(const app_state *s, uint32_t container, bool for_packs) {
    const player_state *p = s->player;
    if (container == p->id && for_packs) return p->pack_capacity ? p->pack_capacity : USUAL_PACK_CAPACITY;
    if (container == p->id) return p->item_capacity ? p->item_capacity : USUAL_ITEM_CAPACITY;
    const world_object *pack = state_find(s, PART_objects, container);
    if (!pack) return 0;
    return for_packs ? pack->traits.pack_capacity : pack->traits.item_capacity;
}

static bool is_side_pack(const app_state *s, const world_object *item) {
    return item->container && item->container == s->player->id && item_is_container(item);
}

static pack_row describe_pack(const app_state *s, uint32_t id, const char *name, uint32_t icon) {
    return (pack_row){.id = id,
                      .name = name,
                      .icon = icon,
                      .used = slots_used(s, id, false),
                      .capacity = slots_of(s, id, false)};
}

pack_rows inventory_packs(const app_state *s, arena *memory) {
    if (!s->player->id) return (pack_rows){0};
    pack_rows packs = {
        .items = arena_take(memory, slots_used(s, s->player->id, true) + 1, sizeof *packs.items), .count = 1};
    packs.items[0] = describe_pack(s, s->player->id, "Main pack", 0);
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *pack = s->objects.rows[i];
        if (!is_side_pack(s, pack)) continue;
        packs.items[packs.count] = describe_pack(s, pack->id, pack->name, pack->icon);
        packs.count++;
    }
    return packs;
}

bool inventory_has_room(const app_state *s, uint32_t container, const world_object *item) {
    bool for_packs = inventory_needs_pack_slot(item);
    return slots_used(s, container, for_packs) < slots_of(s, container, for_packs);
}

uint32_t inventory_find_room(const app_state *s, const world_object *item) {
    if (inventory_has_room(s, s->player->id, item)) return s->player->id;
    if (inventory_needs_pack_slot(item)) return 0;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *pack = s->objects.rows[i];
        if (is_side_pack(s, pack) && inventory_has_room(s, pack->id, item)) return pack->id;
    }
    return 0;
}

uint32_t inventory_merge_amount(const world_object *item, const world_object *target) {
    if (item->id == target->id || item->class_id != target->class_id) return 0;
    if (target->stack >= target->traits.max_stack) return 0;
    uint32_t room = target->traits.max_stack - target->stack;
    return item->stack < room ? item->stack : room;
}

const world_object *inventory_merge_target(const app_state *s, const world_object *item) {
    const world_object *best = NULL;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *other = s->objects.rows[i];
        if (!inventory_merge_amount(item, other) || !surroundings_is_carried(s, other)) continue;
        if (!best || other->stack > best->stack) best = other;
    }
    return best;
}

uint64_t inventory_count_of_class(const app_state *s, uint32_t class_id) {
    uint64_t count = 0;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *item = s->objects.rows[i];
        if (item->class_id == class_id && item->container && surroundings_is_carried(s, item))
            count += item->stack;
    }
    return count;
}
