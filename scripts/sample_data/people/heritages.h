// What sets each heritage apart.
#pragma once

#include "scripts/sample_data/people/backdrop.h"
#include "scripts/sample_data/people/motion.h"

typedef enum { LIVING, UNDEAD, GEAR_KNIGHT, OLTHOI, ACID_OLTHOI, BODY_TYPE_COUNT } body_type;

enum { HERITAGE_COUNT = 13, MAX_SWATCHES = 9 };

typedef struct {
    body_type body_type;
    body_scale scale;
    complexion complexion;
    uint32_t hair[MAX_SWATCHES + 1], eyes[MAX_SWATCHES + 1]; // 0xRRGGBB; each ends at a 0
    landscape landscape;
    tube features[7], tail[3];
} heritage_design;

extern const heritage_design heritage_designs[HERITAGE_COUNT]; // by heritage, from 1
