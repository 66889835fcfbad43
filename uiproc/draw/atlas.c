// Rendered glyphs, packed into pages in rows.
#include "uiproc/draw/atlas.h"

#include <stdlib.h>
#include <uthash.h>

#include "uiproc/draw/image.h"

enum { MAX_PAGES = 4, MAX_GLYPHS = 50000 };

_Static_assert(sizeof(glyph_request) == sizeof(font *) + 16, "a key must have no padding");

typedef struct atlas_entry {
    glyph_request request;
    atlas_glyph glyph;
    UT_hash_handle hh;
} atlas_entry;

static atlas_page *page_with_room(atlas *a, uint32_t width, uint32_t height) {
    atlas_page *page = a->newest;
    if (page && page->next_x + width > ATLAS_PAGE_SIDE) {
        page->finished_rows = page->used_rows;
        page->next_x = 0;
    }
    if (page && page->finished_rows + height <= ATLAS_PAGE_SIDE) return page;
    page = memory_allocate(1, sizeof *page);
    page->serial = draw_image_next_serial();
    page->previous = a->newest;
    a->page_count++;
    a->newest = page;
    return page;
}

static atlas_glyph pack(atlas *a, glyph_pixels pixels) {
    if (!pixels.width || !pixels.height || pixels.width > ATLAS_PAGE_SIDE || pixels.height > ATLAS_PAGE_SIDE)
        return (atlas_glyph){0};
    atlas_page *page = page_with_room(a, pixels.width, pixels.height);
    uint32_t x = page->next_x, y = page->finished_rows;
    for (size_t row = 0; row < pixels.height; row++)
        memcpy(&page->alpha[(y + row) * ATLAS_PAGE_SIDE + x], &pixels.alpha[row * pixels.width],
               pixels.width);
    page->next_x += pixels.width;
    if (page->used_rows < y + pixels.height) page->used_rows = y + pixels.height;
    page->glyph_count++;
    return (atlas_glyph){page,
                         {(float)x, (float)y, (float)pixels.width, (float)pixels.height},
                         {(float)pixels.left, (float)pixels.top}};
}

const atlas_glyph *atlas_find(atlas *a, glyph_request request) {
    atlas_entry *entry;
    HASH_FIND(hh, a->entries, &request, sizeof request, entry);
    if (entry) return &entry->glyph;
    entry = arena_take(&a->memory, 1, sizeof *entry);
    entry->request = request;
    entry->glyph = pack(a, glyph_render(&request, &a->scratch));
    arena_reset(&a->scratch);
    HASH_ADD(hh, a->entries, request, sizeof request, entry);
    return &entry->glyph;
}

void atlas_trim(atlas *a) {
    if (a->page_count > MAX_PAGES || HASH_COUNT(a->entries) > MAX_GLYPHS) atlas_free(a);
}

void atlas_free(atlas *a) {
    HASH_CLEAR(hh, a->entries);
    for (atlas_page *page = a->newest, *previous; page; page = previous) {
        previous = page->previous;
        free(page);
    }
    arena_free(&a->memory);
    arena_free(&a->scratch);
    *a = (atlas){0};
}
