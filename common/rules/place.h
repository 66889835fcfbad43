// Distances and directions between places in the world.
#pragma once

#include "proto/bus/messages.h"

typedef struct {
    double east, north, up; // metres
} offset;

offset place_offset(const place *from, const place *to);
double place_distance(const place *from, const place *to);  // over the ground
double place_heading(const place *p);                       // degrees clockwise from north
double place_direction(const place *from, const place *to); // the same, of the way there
bool place_is_outdoors(const place *p);
bool place_is_near_landblock(const place *a, const place *b); // in the same landblock or adjoining ones

// Whether the way between them means anything. It does not when either is nowhere, or indoors in another
// landblock, because dungeons overlap the land on paper.
bool place_can_compare(const place *a, const place *b);

// `from` moved by `by` and facing that way. Outdoors, its landblock and cell are worked out anew.
place place_step(const place *from, offset by);

typedef struct {
    char text[32];
} bearing;

// "240 m NE" or "1.2 km S". Empty when the places cannot be compared.
bearing place_bearing_text(const place *from, const place *to);
