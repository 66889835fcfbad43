// Inside common/world: how a body rests on solids and runs into them. Heights here are of the lower sphere's
// centre.
#pragma once

#include "common/world/body.h"

// In steps down: how far the server lowers a body to feel for a floor.
#define CONTACT_PROBE (0.75 / 0.55)

// What is around one spot.
typedef struct {
    const world_body *body;
    const world_solid *const *solids;
    size_t count;
    bool outdoors;       // whether the terrain and the shells count
    world_ground ground; // under the spot, if so
} contact_scene;

typedef struct {
    world_vec center;
    world_vec normal; // of the floor
} contact_rest;

typedef struct {
    world_blocker blocker;
    const world_solid *solid; // or NULL
} contact_verdict;

// How far from its lower sphere's centre a solid can matter to a body, over the map and up or down.
double contact_reach(const world_body *body);
double contact_depth(const world_body *body);

// Moves a body that rests at `from` to the scene's spot, x and y, which is a fraction of its radius away.
contact_verdict contact_move(const contact_scene *scene, const contact_rest *from, double x, double y,
                             contact_rest *out);

// Rests a body on the floor that is nearest to `center`, at most `above` higher and `below` lower.
bool contact_land(const contact_scene *scene, world_vec center, double above, double below,
                  contact_rest *out);
