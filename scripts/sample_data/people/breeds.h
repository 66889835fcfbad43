// What sets each heritage apart.
#pragma once

#include "scripts/sample_data/people/motion.h"
#include "scripts/sample_data/people/people.h"
#include "scripts/sample_data/people/scenery.h"

typedef enum { LIVING, UNDEAD, GEAR_KNIGHT, OLTHOI, ACID_OLTHOI, STOCK_COUNT } stock;

enum { MOST_SWATCHES = 9 };

typedef struct {
    stock stock;
    build build;
    complexion complexion;
    uint32_t hair[MOST_SWATCHES + 1], eyes[MOST_SWATCHES + 1]; // 0xRRGGBB; each ends at a 0
    scene scene;
    strand features[7], tail[3];
} breed;

extern const breed breeds[HERITAGE_COUNT]; // by heritage, from 1
