#include "common/rules/place.h"

#include <stdio.h>
#include <stdlib.h>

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

double place_direction(const place *from, const place *to) {
    offset way = place_offset(from, to);
    return degrees(atan2(way.east, way.north));
}

bool place_is_outdoors(const place *p) {
    uint32_t cell = p->cell & 0xFFFF;
    return cell >= 1 && cell <= CELLS_ACROSS * CELLS_ACROSS && block_east(p) <= LAST_BLOCK &&
           block_north(p) <= LAST_BLOCK;
}

bool place_is_near_landblock(const place *a, const place *b) {
    return abs(block_east(a) - block_east(b)) <= 1 && abs(block_north(a) - block_north(b)) <= 1;
}

bool place_can_compare(const place *a, const place *b) {
    bool same_space = (place_is_outdoors(a) && place_is_outdoors(b)) || a->cell >> 16 == b->cell >> 16;
    return a->cell && b->cell && same_space && place_distance(a, b) < 1e6;
}

// Along one axis: makes *metres relative to the landblock that it now falls in, and returns how many cells
// from the edge of the world that is.
static uint32_t normalize_axis(int block, double *metres) {
    double world = fmin(fmax(block * BLOCK_METRES + *metres, 0), (LAST_BLOCK + 1) * BLOCK_METRES - 0.01);
    *metres = fmod(world, BLOCK_METRES);
    return (uint32_t)(world / CELL_METRES);
}

place place_step(const place *from, offset by) {
    double half_angle = -atan2(by.east, by.north) / 2;
    place to = {.cell = from->cell,
                .x = from->x + by.east,
                .y = from->y + by.north,
                .z = from->z + by.up,
                .qw = cos(half_angle),
                .qz = sin(half_angle)};
    if (!place_is_outdoors(from)) return to;
    uint32_t column = normalize_axis(block_east(from), &to.x);
    uint32_t row = normalize_axis(block_north(from), &to.y);
    to.cell = column / CELLS_ACROSS << 24 | row / CELLS_ACROSS << 16 |
              (column % CELLS_ACROSS * CELLS_ACROSS + row % CELLS_ACROSS + 1);
    return to;
}

bearing place_bearing_text(const place *from, const place *to) {
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    bearing out = {""};
    if (!place_can_compare(from, to)) return out;

    double metres = place_distance(from, to);
    const char *point = points[(int)((place_direction(from, to) + 22.5) / 45) % 8];
    if (metres < 0.5)
        snprintf(out.text, sizeof out.text, "here");
    else if (metres < 999.5)
        snprintf(out.text, sizeof out.text, "%.0f m %s", metres, point);
    else
        snprintf(out.text, sizeof out.text, "%.1f km %s", metres / 1000, point);
    return out;
}
