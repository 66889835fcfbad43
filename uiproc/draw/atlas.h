// Rendered glyphs, packed into pages. A page is added when the last one is full.
#pragma once

#include "uiproc/draw/glyph.h"

enum { ATLAS_PAGE_SIDE = 1024 };

typedef struct atlas_page {
    uint64_t serial;                   // from draw_image_next_serial
    uint32_t glyph_count;              // rises with each change
    uint32_t finished_rows, used_rows; // rows above finished_rows never change again
    uint32_t next_x;                   // where the next glyph goes in the current row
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

// Call between frames: empties an atlas that has grown past its limits.
void atlas_trim(atlas *a);
void atlas_free(atlas *a);
