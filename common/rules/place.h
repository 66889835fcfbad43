// Distances and directions between places in the world.
#pragma once

#include "common/world/position.h"
#include "proto/bus/messages.h"

typedef struct {
    double east, north, up; // metres
} offset;

world_position place_position(const place *p);
place place_of_waypoint(const waypoint *point);    // with no rotation
place place_at(world_position at, double heading); // facing that many degrees clockwise from north

offset place_offset(const place *from, const place *to);
double place_distance_3d(const place *from, const place *to);
double place_distance(const place *from, const place *to);  // over the ground
double place_heading(const place *p);                       // degrees clockwise from north
double place_direction(const place *from, const place *to); // the same, of the way there
double place_distance_to_line(const place *p, const place *from,
                              const place *to); // to its nearest point, in 3D
bool place_is_outdoors(const place *p);
bool place_is_within_landblock(const place *p);               // as a building is, and a dungeon seldom
bool place_is_near_landblock(const place *a, const place *b); // in the same landblock or adjoining ones

// Whether the way between them means anything. It does not when either is nowhere, or indoors in another
// landblock, because dungeons overlap the land on paper.
bool place_can_compare(const place *a, const place *b);

typedef struct {
    char text[32];
} bearing;

bearing place_length_text(double metres); // "240 m" or "1.2 km"

// "240 m NE" or "here", between places that are known to be joined.
bearing place_way_text(const place *from, const place *to);

// The same, but empty when the places cannot be compared.
bearing place_bearing_text(const place *from, const place *to);
