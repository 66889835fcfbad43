// The ground that the realm stands on, which is whatever its game data has, and the bodies on it.
#pragma once

#include "common/world/body.h"
#include "scripts/practice_server/realm_state.h"

// Reads the geometry, if there is any, and places the objects. Other data than the sample set gets only those
// that stand outdoors in the village or on the hill.
void ground_open(realm *r);

place ground_place_of(realm *r, sample_site site); // on the floor there
world_position ground_position_of(const place *p);
place ground_beside(realm *r, object_id id); // where a player can stand within reach of it

// A place from the save file, set on the floor; or the green, if the character cannot stand there.
place ground_settled(realm *r, const saved_character *who, place stored);

// Models and icons that the game data lacks are 0.
object_model ground_model_of_object(realm *r, object_id id);
object_model ground_model_of_player(realm *r, const saved_character *who);
uint32_t ground_if_present(const realm *r, dat_id id);

// What ACE measures reach by.
typedef struct {
    place at;
    double radius, height;
} cylinder;

cylinder ground_cylinder(realm *r, place at, object_model model);
cylinder ground_cylinder_of_object(realm *r, object_id id);
cylinder ground_cylinder_of_player(realm *r, const saved_character *who);
double ground_gap(cylinder a, cylinder b); // negative when they overlap

// The body of a player, `slimmer` metres less in radius. These two need the geometry.
world_body ground_body_of(realm *r, const saved_character *who, double slimmer);
world_obstacle ground_obstacle_of(realm *r, object_id id);
