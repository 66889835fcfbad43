// The places that a search has walked to, and the steps on a grid that lead on from them.
#pragma once

#include "common/world/route_legs.h"

enum { ROUTE_DIRECTIONS = 8 };

typedef struct {
    world_stance stance;
    uint32_t parent;      // 0 for a root
    uint32_t same_square; // the node before it in its square of the grid, on another floor
    float walked;         // metres from the root
    bool gaps_tried;
    bool at_gate; // it came by a straight walk to a gate
} route_node;

// Nodes are numbered from 1. A zeroed tree is empty and ready.
typedef struct {
    VECTOR(route_node) nodes;
    route_map squares;
    bool reversible; // take only steps that can be walked back
} route_tree;

void route_tree_free(route_tree *t);

// The node in that square of the grid at about that height, or 0.
uint32_t route_tree_at(const route_tree *t, world_vec point);

// Returns the new node's number. It covers its square.
uint32_t route_tree_add(route_tree *t, uint32_t parent, const world_stance *stance);

// The same for a node that is only passed through, and covers nothing.
uint32_t route_tree_pass(route_tree *t, uint32_t parent, const world_stance *stance);

// The place for a node in the next square of the grid, at the height of `from`.
world_vec route_tree_neighbour(world_vec from, int direction);

// Adds what one step from a node leads to, if that is new. Where the step is blocked, it adds what the narrow
// gaps nearby lead to.
void route_tree_step(route_tree *t, route_legs *l, uint32_t from, int direction);
