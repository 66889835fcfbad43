#include "common/rules/surroundings.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/item_text.h"
#include "proto/bus/codes.h"

static bool is_held_by(const world_object *object, uint32_t holder) {
    return holder && (object->container == holder || object->wielder == holder);
}

bool surroundings_is_carried(const app_state *s, const world_object *object) {
    if (is_held_by(object, s->player->id)) return true;
    const world_object *pack = object->container ? state_find(s, PART_objects, object->container) : NULL;
    return pack && is_held_by(pack, s->player->id);
}

static int by_distance_then_name(const void *first, const void *second) {
    const seen_object *a = first, *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    int order = text_compare_folded(a->object->name, b->object->name);
    return order ? order : (a->object->id > b->object->id) - (a->object->id < b->object->id);
}

static seen_objects sorted(seen_objects list) {
    qsort(list.items, list.count, sizeof *list.items, by_distance_then_name);
    return list;
}

bool surroundings_is_in_sight(const app_state *s, const world_object *object) {
    const place *here = &s->player->place;
    if (!object->place.cell || object->container || object->wielder) return false;
    if (object->description & OBJECT_DESCRIPTION_HIDDEN || object->physics & PHYSICS_STATE_MISSILE)
        return false;
    return !here->cell || place_is_near_landblock(here, &object->place);
}

static bool is_of_kind(const world_object *object, const nearby_filter *filter) {
    bool door = object->description & OBJECT_DESCRIPTION_DOOR;
    switch (filter->kind) {
    case NEARBY_ALL: return !(door && filter->no_doors);
    case NEARBY_NPCS: return object->kind == OBJECT_NPC;
    case NEARBY_VENDORS: return object->description & OBJECT_DESCRIPTION_VENDOR;
    case NEARBY_PLAYERS: return object->kind == OBJECT_PLAYER;
    case NEARBY_CREATURES: return object->kind == OBJECT_CREATURE;
    case NEARBY_PORTALS: return object->kind == OBJECT_PORTAL;
    case NEARBY_DOORS: return door;
    case NEARBY_CONTAINERS: return item_is_container(object);
    case NEARBY_ITEMS: return item_is_portable(object);
    }
    return true;
}

seen_objects surroundings_nearby(const app_state *s, arena *memory) {
    return surroundings_filtered(s, &(nearby_filter){0}, memory);
}

seen_objects surroundings_filtered(const app_state *s, const nearby_filter *filter, arena *memory) {
    const double unknown_distance = 1e9; // metres, for a place that is not a number
    const place *here = &s->player->place;
    seen_objects found = {.items = arena_take(memory, s->objects.count, sizeof *found.items)};
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *object = s->objects.rows[i];
        if (!surroundings_is_in_sight(s, object) || !is_of_kind(object, filter)) continue;
        if (!item_matches(object, filter->search)) continue;
        offset way = here->cell ? place_offset(here, &object->place) : (offset){0};
        double distance = sqrt(way.east * way.east + way.north * way.north);
        if (!(distance < unknown_distance)) distance = unknown_distance;
        found.items[found.count] = (seen_object){.object = object, .offset = way, .distance = distance};
        found.count++;
    }
    return sorted(found);
}

seen_objects surroundings_carried(const app_state *s, arena *memory) {
    seen_objects found = {.items = arena_take(memory, s->objects.count, sizeof *found.items)};
    for (size_t i = 0; i < s->objects.count; i++) {
        if (!surroundings_is_carried(s, s->objects.rows[i])) continue;
        found.items[found.count].object = s->objects.rows[i];
        found.count++;
    }
    return sorted(found);
}
