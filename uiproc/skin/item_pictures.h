// The game's icons for objects, decoded on first use. Only the most recently used are kept.
#pragma once

#include "common/dat/set.h"
#include "uiproc/draw/image.h"

enum { ITEM_PICTURES_KEPT = 1024 }; // far more than one frame shows

typedef struct {
    dat_id id;
    draw_image *image; // NULL when the data lacks it
    uint64_t last_use;
} item_picture;

// A zeroed one is empty.
typedef struct {
    item_picture items[ITEM_PICTURES_KEPT];
    size_t count;
    uint64_t uses;
} item_pictures;

// NULL if `data` is, or lacks that icon. Ask again for each frame.
const draw_image *item_pictures_get(item_pictures *pictures, dat_set *data, dat_id id);
void item_pictures_free(item_pictures *pictures);
