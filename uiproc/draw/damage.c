// Which pixels differ between one draw list and the next.
#include "uiproc/draw/damage.h"

#include <stdlib.h>

#include "common/base/random.h"

enum { CELL = 32 };

static float area_of(rect r) { return r.w * r.h; }

// The index of the best rectangle to merge `pixels` with, or d->count if it should stay separate.
static size_t merge_partner(const damage *d, rect pixels) {
    size_t best = d->count;
    float least_waste = d->count < DAMAGE_MAX_RECTS ? 1 : INFINITY;
    for (size_t i = 0; i < d->count; i++) {
        if (!rect_is_empty(rect_intersect(d->items[i], pixels))) return i;
        float waste = area_of(rect_union(d->items[i], pixels)) - area_of(d->items[i]) - area_of(pixels);
        if (waste < least_waste) {
            least_waste = waste;
            best = i;
        }
    }
    return best;
}

void damage_add(damage *d, rect pixels) {
    if (rect_is_empty(pixels)) return;
    for (size_t partner = merge_partner(d, pixels); partner < d->count; partner = merge_partner(d, pixels)) {
        pixels = rect_union(pixels, d->items[partner]);
        d->count--;
        d->items[partner] = d->items[d->count];
    }
    d->items[d->count] = pixels;
    d->count++;
}

static uint64_t mix(uint64_t hash, uint64_t value) { return rng_next(&(rng){hash ^ value}); }

// For data with no padding.
static uint64_t mix_bytes(uint64_t hash, const void *data, size_t size) {
    reader r = reader_of(data, size);
    while (reader_left(&r) >= sizeof(uint64_t)) hash = mix(hash, reader_u64(&r));
    while (reader_left(&r)) hash = mix(hash, reader_u8(&r));
    return mix(hash, size);
}

#define MIX_VALUE(hash, value) mix_bytes(hash, &(value), sizeof(value))

static uint64_t hash_item(const draw_item *item, float scale) {
    uint64_t hash = MIX_VALUE(item->kind, scale);
    hash = MIX_VALUE(MIX_VALUE(hash, item->area), item->clip);
    switch (item->kind) {
    case DRAW_BOX:
    case DRAW_CIRCLE: return MIX_VALUE(hash, item->box);
    case DRAW_LINE:
    case DRAW_POLYGON:
        hash = mix(MIX_VALUE(hash, item->shape.width), item->shape.color);
        return mix_bytes(hash, item->shape.points, item->shape.count * sizeof(point));
    case DRAW_IMAGE:
        if (item->image.corners) hash = mix_bytes(hash, item->image.corners, 4 * sizeof(point));
        hash = mix(mix(hash, item->image.pixels->serial), item->image.style.tint);
        return mix(MIX_VALUE(hash, item->image.style.source), item->image.style.tiled);
    case DRAW_TEXT:
        hash = mix(mix(mix(hash, (uintptr_t)item->text.font), item->text.color), item->text.outline);
        return mix_bytes(hash, item->text.text, strlen(item->text.text));
    case DRAW_FIGURE: return MIX_VALUE(hash, item->figure.style.radius);
    }
    return hash;
}

static size_t cells_across(float pixels) { return (size_t)ceilf(pixels / CELL); }

static uint64_t *hash_cells(const draw_list *list, rect picture) {
    size_t columns = cells_across(picture.w);
    uint64_t *cells = memory_allocate(columns * cells_across(picture.h), sizeof *cells);
    EACH (const draw_item, item, *list) {
        rect touched = rect_intersect(draw_item_pixels(item, list->scale), picture);
        if (rect_is_empty(touched)) continue;
        uint64_t hash = hash_item(item, list->scale);
        size_t right = cells_across(touched.x + touched.w), bottom = cells_across(touched.y + touched.h);
        for (size_t y = (size_t)touched.y / CELL; y < bottom; y++)
            for (size_t x = (size_t)touched.x / CELL; x < right; x++)
                cells[y * columns + x] = mix(cells[y * columns + x], hash);
    }
    return cells;
}

static damage compare_cells(const uint64_t *before, const uint64_t *after, rect picture) {
    damage found = {0};
    size_t columns = cells_across(picture.w), rows = cells_across(picture.h);
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            size_t start = x;
            while (x < columns && before[y * columns + x] != after[y * columns + x]) x++;
            rect run = {(float)(start * CELL), (float)(y * CELL), (float)((x - start) * CELL), CELL};
            if (x > start) damage_add(&found, rect_intersect(run, picture));
        }
    }
    return found;
}

damage damage_since_last(damage_tracker *seen, const draw_list *list, uint32_t width, uint32_t height) {
    rect picture = {0, 0, (float)width, (float)height};
    uint64_t *cells = hash_cells(list, picture);
    bool comparable = seen->cells && seen->width == width && seen->height == height;
    damage found = comparable ? compare_cells(seen->cells, cells, picture) : (damage){{picture}, 1};
    free(seen->cells);
    *seen = (damage_tracker){width, height, cells};
    return found;
}

void damage_tracker_free(damage_tracker *seen) {
    free(seen->cells);
    *seen = (damage_tracker){0};
}
