// Setups, and the animations that move them.
#pragma once

#include "scripts/sample_data/people/figure.h"

// How a body is stretched from the size at which it was modelled.
typedef struct {
    float girth, head_girth, height;
} build;

typedef enum { HUMAN_GAIT, OLTHOI_GAIT, ACID_OLTHOI_GAIT, GAIT_COUNT } gait;

#define ACID_OLTHOI_SIZE 1.49f // which puts its head before its close camera

// Adds the idle loops and the rest pose, and gives the MotionTable of each gait.
void make_motions(archive *portal, uint32_t tables[GAIT_COUNT]);

// A Setup of parts that were all modelled in place.
uint32_t setup_keep(archive *portal, const uint32_t *meshes, size_t count, build b);
