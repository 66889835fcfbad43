// Makes indoor cells from boxes. Wherever two boxes touch, there is a portal between them.
#pragma once

#include "scripts/sample_data/world/sculpt.h"
#include "scripts/sample_data/writer/cells.h"

typedef struct {
    vec3s low, high;
} extent;

typedef VECTOR(extent) extent_list;

typedef struct {
    paint floor, walls, ceiling, beams;
    paint risers; // of its stairs; UNPAINTED is as the walls
} room_style;

typedef enum { NO_STAIRS, STAIRS_UP_EAST, STAIRS_UP_NORTH } stairs_kind;

typedef struct {
    const room_style *style;
    extent box;
    stairs_kind stairs; // which fill the room from wall to wall
    float rise;
} room;

// A list of rooms ends at one with no style, and a list of furniture at a model of 0.
typedef struct {
    const room *rooms;
    const object_spec *furniture; // in the rooms' coordinates
    placing at;
    const extent *outside; // a building's outer walls; a room that reaches one opens to the outdoors
} room_plan;

// Writes the Environment and the cells, numbered on from those that `info` counts already. A building's
// entrances go to the last of info's buildings.
void rooms_write(const paint_set *paints, archive *cells, uint32_t block, const room_plan *plan,
                 landblock_info_spec *info);

// A building's four outer walls, with their openings.
void rooms_add_outer_walls(sculpture *s, const room_plan *plan, paint walls);

// An initialiser for a room: its style, its range along each axis, and then any stairs.
#define ROOM(look, x0, x1, y0, y1, z0, z1, ...)                                                              \
    { .box = {{{x0, y0, z0}}, {{x1, y1, z1}}}, .style = (look), __VA_ARGS__ }
