#include "common/rules/surroundings.h"

#include <stdlib.h>

#include "common/base/text.h"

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

seen_objects surroundings_nearby(const app_state *s, arena *memory) {
    const double unknown_distance = 1e9; // metres, for a place that is not a number
    const place *here = &s->player->place;
    seen_objects found = {.items = arena_take(memory, s->objects.count, sizeof *found.items)};
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *object = s->objects.rows[i];
        if (!object->place.cell || object->container || object->wielder) continue;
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
