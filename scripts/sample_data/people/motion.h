// Setups, and the animations that move them.
#pragma once

#include "scripts/sample_data/people/figure.h"

// How a body is stretched from the size at which it was modelled.
typedef struct {
    float girth, head_girth, height;
} body_scale;

typedef enum { HUMAN_RIG, OLTHOI_RIG, ACID_OLTHOI_RIG, RIG_COUNT } rig;

#define ACID_OLTHOI_SIZE 1.49f // which puts its head before its close camera

// Adds the idle loops, the gaits and the rest pose, and gives the MotionTable of each rig.
void motion_write_animations(archive *portal, uint32_t tables[RIG_COUNT]);

// A Setup of parts that were all modelled in place. An id of 0 means a new one.
uint32_t motion_write_setup(archive *portal, uint32_t id, const uint32_t *meshes, size_t count,
                            body_scale scale);
