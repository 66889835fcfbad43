// Which pixels differ between one draw list and the next.
#pragma once

#include "uiproc/draw/list.h"

enum { DAMAGE_MAX_RECTS = 8 };

typedef struct {
    rect items[DAMAGE_MAX_RECTS]; // whole pixels; they do not overlap
    size_t count;
} damage;

void damage_add(damage *d, rect pixels);

// A zeroed tracker is ready, and finds everything changed the first time.
typedef struct {
    uint32_t width, height;
    uint64_t *cells; // for each square of the picture, a hash of the items that touch it
} damage_tracker;

// A figure counts as changed only if its rectangle does; the renderer tracks its contents.
damage damage_since_last(damage_tracker *seen, const draw_list *list, uint32_t width, uint32_t height);
void damage_tracker_free(damage_tracker *seen);
