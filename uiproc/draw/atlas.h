// Rendered glyphs, packed into pages. It takes another page rather than overflow.
#pragma once

#include "uiproc/draw/glyph.h"

enum { ATLAS_PAGE_SIDE = 1024 };

typedef struct atlas_page {
    uint64_t serial;                  // from the same series as images'
    uint32_t glyph_count;             // rises with each change
    uint32_t settled_rows, used_rows; // rows above settled_rows never change again
    uint32_t pen;
    struct atlas_page *previous;
    uint8_t alpha[ATLAS_PAGE_SIDE * ATLAS_PAGE_SIDE];
} atlas_page;

typedef struct {
    const atlas_page *page; // NULL for a blank glyph
    rect source;
    point offset; // pixels from the pen on the baseline
} atlas_glyph;

// A zeroed atlas is empty and ready.
typedef struct {
    atlas_page *newest;
    size_t page_count;
    struct atlas_entry *entries;
    arena memory, scratch;
} atlas;

const atlas_glyph *atlas_find(atlas *a, glyph_request request);

// Call between frames: an atlas that has grown large starts again.
void atlas_trim(atlas *a);
void atlas_free(atlas *a);
