// The graph that the route guide searches, read from the game data as it is asked for. An area is a square of
// the land or an indoor cell; a gate is the edge or the portal between two. Both are numbered from 1.
#pragma once

#include "common/world/route_legs.h"

typedef struct {
    dat_vec3 point; // the middle of an edge, or of a portal's sill
    float cost;     // in metres, for an opening that a body is unlikely to get through
    uint32_t areas[2];
    uint32_t links[2]; // the next gate of each of those areas
    bool on_land;      // between two squares
    bool steep;        // the land is, on one side or both, and nothing is built near that could bridge it
} route_gate;

typedef struct {
    uint32_t cell, first_gate;
    bool read; // it has all of its gates
} route_area;

// Set `world` and `problem`, and leave the rest zero.
typedef struct {
    world *world;
    failure *problem; // for the first file that is missing or damaged
    bool incomplete;  // there was one

    VECTOR(route_gate) gates;
    VECTOR(route_area) areas;
    VECTOR(struct route_land) lands;
    VECTOR(struct route_opening) openings;
    route_map area_of_cell, land_of_block, opening_of_polygon, environments_read;
} route_areas;

void route_areas_free(route_areas *a); // leaves it ready for use

uint32_t route_areas_find(route_areas *a, uint32_t cell);

// An area's gates, until 0. The first call may add areas and gates, and so move them.
uint32_t route_areas_first_gate(route_areas *a, uint32_t area);

static inline uint32_t route_areas_next_gate(const route_areas *a, uint32_t area, uint32_t gate) {
    const route_gate *g = &a->gates.items[gate];
    return g->links[g->areas[1] == area];
}
