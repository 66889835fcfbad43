// Timber-framed houses: a shell, and the cells inside it.
#pragma once

#include "scripts/sample_data/world/rooms.h"

typedef enum {
    HOUSE_COTTAGE, // 8 m by 6, of 6 cells
    HOUSE_SHOP,    // the same, with other furniture
    HOUSE_BARN,
    HOUSE_HALL, // 12 m by 8, of 18 cells, with an upper floor and a cellar
} house_kind;

// The door is in the middle of the side that it faces. A house must lie within one square of the land, since
// a server tests it only from there.
typedef struct {
    house_kind kind;
    placing at;
    paint walls, roof, shutters;
} house;

void houses_write(const paint_set *paints, archive *cells, uint32_t block, const house *h,
                  landblock_info_spec *info);
