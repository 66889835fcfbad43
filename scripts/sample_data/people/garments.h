// The shape of each garment.
#pragma once

#include "scripts/sample_data/people/body.h"

typedef enum { BRIGHT = 1, EARTHY = 2 } dye_family;

typedef struct {
    const char *name;
    uint32_t item_class; // what a server hands out for it
    dye_family dyes;
    piece pieces[11];
    tube extras[5];
} garment;

// Each list ends at a garment without a name.
extern const garment hats[], shirts[], trousers[], footwear[];
