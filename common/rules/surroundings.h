// The nearby and carried objects, as sorted lists.
#pragma once

#include "common/rules/place.h"
#include "proto/bus/state.h"

typedef struct {
    const world_object *object;
    offset offset; // from the player; zero when carried
    double distance;
} seen_object;

typedef struct {
    seen_object *items;
    size_t count;
} seen_objects;

bool surroundings_is_carried(const app_state *s, const world_object *object);
bool surroundings_is_in_sight(const app_state *s, const world_object *object);

// Nearest first, without what is hidden or has been left behind.
seen_objects surroundings_nearby(const app_state *s, arena *memory);
seen_objects surroundings_filtered(const app_state *s, const nearby_filter *filter, arena *memory);

seen_objects surroundings_carried(const app_state *s, arena *memory); // by name
