#include "common/rules/surroundings.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"

enum { BLOCK_METRES = 192, CELL_METRES = 24, CELLS_ACROSS = 8, LAST_BLOCK = 0xFE };

static int block_east(const place *p) { return (int)(p->cell >> 24); }
static int block_north(const place *p) { return (int)(p->cell >> 16 & 0xFF); }

offset place_offset(const place *from, const place *to) {
    return (offset){(block_east(to) - block_east(from)) * BLOCK_METRES + to->x - from->x,
                    (block_north(to) - block_north(from)) * BLOCK_METRES + to->y - from->y, to->z - from->z};
}

double place_distance(const place *from, const place *to) {
    offset way = place_offset(from, to);
    return hypot(way.east, way.north);
}

static double degrees(double radians) { return fmod(radians * 180 / M_PI + 720, 360); }

double place_heading(const place *p) { return degrees(-2 * atan2(p->qz, p->qw)); }

bool place_is_outdoors(const place *p) {
    uint32_t cell = p->cell & 0xFFFF;
    return cell >= 1 && cell <= CELLS_ACROSS * CELLS_ACROSS && block_east(p) <= LAST_BLOCK &&
           block_north(p) <= LAST_BLOCK;
}

bool place_is_near_landblock(const place *a, const place *b) {
    return abs(block_east(a) - block_east(b)) <= 1 && abs(block_north(a) - block_north(b)) <= 1;
}

// Brings a coordinate within its landblock, and returns its landblock and cell along that axis as one number.
static uint32_t settle(int block, double *metres) {
    double world = fmin(fmax(block * BLOCK_METRES + *metres, 0), (LAST_BLOCK + 1) * BLOCK_METRES - 0.01);
    *metres = fmod(world, BLOCK_METRES);
    return (uint32_t)(world / CELL_METRES);
}

place place_step(const place *from, offset by) {
    double half_turn = -atan2(by.east, by.north) / 2;
    place to = {from->cell,      from->x + by.east,    from->y + by.north,
                from->z + by.up, .qw = cos(half_turn), .qz = sin(half_turn)};
    if (!place_is_outdoors(from)) return to;
    uint32_t column = settle(block_east(from), &to.x), row = settle(block_north(from), &to.y);
    to.cell = column / CELLS_ACROSS << 24 | row / CELLS_ACROSS << 16 |
              (column % CELLS_ACROSS * CELLS_ACROSS + row % CELLS_ACROSS + 1);
    return to;
}

bearing place_bearing_text(const place *from, const place *to) {
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    bearing out = {""};
    bool comparable =
        (place_is_outdoors(from) && place_is_outdoors(to)) || from->cell >> 16 == to->cell >> 16;
    double metres = place_distance(from, to);
    if (!from->cell || !to->cell || !comparable || !(metres < 1e6)) return out;

    offset way = place_offset(from, to);
    const char *point = points[(int)((degrees(atan2(way.east, way.north)) + 22.5) / 45) % 8];
    if (metres < 0.5)
        snprintf(out.text, sizeof out.text, "here");
    else if (metres < 999.5)
        snprintf(out.text, sizeof out.text, "%.0f m %s", metres, point);
    else
        snprintf(out.text, sizeof out.text, "%.1f km %s", metres / 1000, point);
    return out;
}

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

// Deals the objects into as many bands of distance, and sorts within each: walking does this at every step.
static seen_objects nearest_first(seen_objects found, double farthest, arena *memory) {
    const double bands_a_metre = (double)found.count / (fmin(farthest, 3 * BLOCK_METRES) + 1);
    uint32_t *bands = arena_take(memory, found.count, sizeof *bands),
             *starts = arena_take(memory, found.count + 1, sizeof *starts);
    for (size_t i = 0; i < found.count; i++) {
        double band = found.items[i].distance * bands_a_metre;
        bands[i] = (uint32_t)(band < (double)found.count ? band : (double)found.count - 1);
        starts[bands[i]]++;
    }
    for (size_t band = 1; band <= found.count; band++) starts[band] += starts[band - 1];
    seen_object *sorted = arena_take(memory, found.count, sizeof *sorted);
    for (size_t i = 0; i < found.count; i++) sorted[--starts[bands[i]]] = found.items[i];
    for (size_t band = 0; band < found.count; band++) {
        size_t count = starts[band + 1] - starts[band];
        if (count > 1) qsort(sorted + starts[band], count, sizeof *sorted, by_distance_then_name);
    }
    return (seen_objects){sorted, found.count};
}

seen_objects surroundings_nearby(const app_state *s, arena *memory) {
    const double unknowable = 1e9; // metres, for a place that is not a number
    const place *here = &s->player->place;
    seen_objects found = {.items = arena_take(memory, s->objects.count, sizeof *found.items)};
    double farthest = 0;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *object = s->objects.rows[i];
        if (!object->place.cell || object->container || object->wielder) continue;
        offset way = here->cell ? place_offset(here, &object->place) : (offset){0};
        double distance = sqrt(way.east * way.east + way.north * way.north);
        if (!(distance < unknowable)) distance = unknowable;
        if (distance > farthest) farthest = distance;
        found.items[found.count++] = (seen_object){object, way, distance};
    }
    return nearest_first(found, farthest, memory);
}

seen_objects surroundings_carried(const app_state *s, arena *memory) {
    buffer found = {0};
    for (size_t i = 0; i < s->objects.count; i++)
        if (surroundings_is_carried(s, s->objects.rows[i]))
            buffer_add(&found, &(seen_object){s->objects.rows[i]}, sizeof(seen_object));
    seen_objects list =
        nearest_first((seen_objects){(seen_object *)found.data, found.size / sizeof(seen_object)}, 0, memory);
    buffer_free(&found);
    return list;
}
