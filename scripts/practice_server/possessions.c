#include "scripts/practice_server/possessions.h"

possession *possessions_find(const possessions *all, uint32_t guid) {
    EACH (possession, one, *all)
        if (one->guid == guid) return one;
    return NULL;
}

possession *possessions_first(const possessions *all, item_id kind) {
    EACH (possession, one, *all)
        if (one->kind == kind) return one;
    return NULL;
}

possession possessions_make(item_id kind, uint32_t guid, uint32_t count) {
    return (possession){
        .kind = kind, .guid = guid, .count = count, .uses = item_kinds[kind].traits.structure};
}

static bool is_part_of(const possession *one, uint32_t guid) {
    return one->guid == guid || one->pack == guid;
}

void possessions_remove(possessions *all, uint32_t guid) {
    for (size_t i = all->count; i > 0; i--)
        if (is_part_of(&all->items[i - 1], guid)) vector_remove(all, i - 1, 1);
}

possession *possessions_move(possessions *from, uint32_t guid, possessions *to) {
    if (from != to) {
        EACH (const possession, one, *from)
            if (is_part_of(one, guid)) vector_push(to, *one);
        possessions_remove(from, guid);
    }
    possession *moved = possessions_find(to, guid);
    moved->pack = 0;
    moved->location = 0;
    return moved;
}

uint32_t possessions_count(const possessions *all, item_id kind) {
    uint32_t count = 0;
    EACH (const possession, one, *all)
        if (one->kind == kind) count += one->count;
    return count;
}

static uint32_t burden_of_stack(const possession *one) {
    return item_kinds[one->kind].traits.burden * one->count;
}

uint32_t possessions_burden(const possessions *all) {
    uint32_t burden = 0;
    EACH (const possession, one, *all) burden += burden_of_stack(one);
    return burden;
}

uint32_t possessions_burden_of(const possessions *all, const possession *one) {
    uint32_t burden = burden_of_stack(one);
    EACH (const possession, inside, *all)
        if (inside->pack == one->guid) burden += burden_of_stack(inside);
    return burden;
}

uint32_t possessions_room(const possessions *all, uint32_t pack, item_id kind) {
    const possession *side = pack ? possessions_find(all, pack) : NULL;
    bool is_pack = item_kind_is_pack(kind);
    if (pack && (!side || is_pack)) return 0;
    uint32_t room = is_pack ? SIDE_PACK_LIMIT : MAIN_PACK_CAPACITY;
    if (side) room = item_kinds[side->kind].traits.item_capacity;
    EACH (const possession, one, *all)
        if (room && one->pack == pack && !one->location && item_kind_is_pack(one->kind) == is_pack) room--;
    return room;
}

void possessions_renumber(possessions *all, uint32_t *next) {
    EACH (possession, one, *all) {
        const possession *pack = one->pack ? possessions_find(all, one->pack) : NULL;
        one->pack = pack ? *next + (uint32_t)(pack - all->items) : 0;
    }
    EACH (possession, one, *all) {
        one->guid = *next;
        (*next)++;
    }
}

void possessions_outfit(possessions *all, item_id kind, uint32_t count) {
    while (count) {
        uint32_t most = item_kind_max_stack(kind);
        possession added = possessions_make(kind, (uint32_t)all->count + 1, count < most ? count : most);
        const possession *sack = possessions_first(all, ITEM_SACK);
        if (kind == ITEM_APPLE && sack) added.pack = sack->guid;
        if (!possessions_first(all, kind)) added.location = item_kinds[kind].traits.valid_locations;
        vector_push(all, added);
        count -= added.count;
    }
}
