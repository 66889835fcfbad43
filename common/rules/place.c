#include "common/rules/place.h"

#include <stdio.h>
#include <stdlib.h>

world_position place_position(const place *p) {
    return (world_position){.cell = p->cell, .x = p->x, .y = p->y, .z = p->z};
}

place place_of_waypoint(const waypoint *point) {
    return (place){.cell = point->cell, .x = point->x, .y = point->y, .z = point->z};
}

place place_at(world_position at, double heading) {
    double half_angle = -heading * M_PI / 360;
    return (place){
        .cell = at.cell, .x = at.x, .y = at.y, .z = at.z, .qw = cos(half_angle), .qz = sin(half_angle)};
}

offset place_offset(const place *from, const place *to) {
    world_vec way = world_offset(place_position(from), place_position(to));
    return (offset){.east = way.x, .north = way.y, .up = way.z};
}

double place_distance_3d(const place *from, const place *to) {
    return vec_length(world_offset(place_position(from), place_position(to)));
}

double place_distance(const place *from, const place *to) {
    offset way = place_offset(from, to);
    return sqrt(way.east * way.east + way.north * way.north); // hypot is much slower
}

static double degrees(double radians) { return fmod(radians * 180 / M_PI + 720, 360); }

double place_heading(const place *p) { return degrees(-2 * atan2(p->qz, p->qw)); }

double place_direction(const place *from, const place *to) {
    offset way = place_offset(from, to);
    return degrees(atan2(way.east, way.north));
}

bool place_is_outdoors(const place *p) {
    uint32_t cell = p->cell & 0xFFFF;
    return cell >= 1 && cell <= WORLD_SQUARES * WORLD_SQUARES && world_block_x(p->cell) < WORLD_BLOCKS &&
           world_block_y(p->cell) < WORLD_BLOCKS;
}

bool place_is_within_landblock(const place *p) {
    return p->x >= 0 && p->x < WORLD_BLOCK_SIZE && p->y > 0 && p->y < WORLD_BLOCK_SIZE;
}

bool place_is_near_landblock(const place *a, const place *b) {
    return abs(world_block_x(a->cell) - world_block_x(b->cell)) <= 1 &&
           abs(world_block_y(a->cell) - world_block_y(b->cell)) <= 1;
}

bool place_can_compare(const place *a, const place *b) {
    bool same_space =
        (place_is_outdoors(a) && place_is_outdoors(b)) || world_block_of(a->cell) == world_block_of(b->cell);
    return a->cell && b->cell && same_space && place_distance(a, b) < 1e6;
}

double place_distance_to_line(const place *p, const place *from, const place *to) {
    world_vec along = world_offset(place_position(from), place_position(to));
    world_vec aside = world_offset(place_position(from), place_position(p));
    double share = fmin(fmax(vec_dot(aside, along) / vec_dot(along, along), 0), 1); // fmax passes over a NaN
    return vec_length(vec_sub(aside, vec_scale(along, share)));
}

bearing place_length_text(double metres) {
    bearing out;
    if (metres < 999.5)
        snprintf(out.text, sizeof out.text, "%.0f m", metres);
    else
        snprintf(out.text, sizeof out.text, "%.1f km", metres / 1000);
    return out;
}

bearing place_way_text(const place *from, const place *to) {
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    double metres = place_distance(from, to);
    if (!isfinite(metres)) return (bearing){""};
    if (metres < 0.5) return (bearing){"here"};
    bearing out;
    snprintf(out.text, sizeof out.text, "%s %s", place_length_text(metres).text,
             points[(int)((place_direction(from, to) + 22.5) / 45) % 8]);
    return out;
}

bearing place_bearing_text(const place *from, const place *to) {
    return place_can_compare(from, to) ? place_way_text(from, to) : (bearing){""};
}
