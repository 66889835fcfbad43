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

bool places_are_neighbours(const place *a, const place *b) {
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

bearing bearing_text(const place *from, const place *to) {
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

bool object_is_carried(const app_state *s, const world_object *object) {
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

static seen_objects list_objects(const app_state *s, bool carried, arena *memory) {
    seen_objects list = {.items = arena_take(memory, s->objects.count, sizeof *list.items)};
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *object = s->objects.rows[i];
        bool on_the_ground = object->place.cell && !object->container && !object->wielder;
        if (carried ? !object_is_carried(s, object) : !on_the_ground) continue;
        offset way =
            carried || !s->player->place.cell ? (offset){0} : place_offset(&s->player->place, &object->place);
        list.items[list.count++] = (seen_object){object, way, fmin(hypot(way.east, way.north), 1e9)};
    }
    qsort(list.items, list.count, sizeof *list.items, by_distance_then_name);
    return list;
}

seen_objects nearby_objects(const app_state *s, arena *memory) { return list_objects(s, false, memory); }
seen_objects carried_objects(const app_state *s, arena *memory) { return list_objects(s, true, memory); }
