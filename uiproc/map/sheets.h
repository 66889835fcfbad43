// Sheets: pictures of the ground for one camera, painted on a thread of their own or on the caller's.
#pragma once

#include "uiproc/map/plan.h"

typedef struct {
    map_camera camera;
    int width, height; // in pixels
    float ratio;       // pixels to a unit of layout
    uint64_t visits_version;
} map_order;

typedef struct {
    map_order order;
    draw_image *image; // NULL for no sheet
    map_levels levels;
} map_sheet;

typedef struct {
    map_sheet sharp;
    map_sheet wide; // coarse, and of far more ground: it shows where a quick move leaves the other behind
} map_sheets;

void map_sheets_free(map_sheets *sheets);

// Whether the camera shows floor plans, rather than the outdoors.
bool map_shows_floors(const map_camera *camera);

enum { MAP_WORLD_CACHE_BYTES = 4 << 20 }; // of geometry, for each thread that reads it

typedef struct map_press map_press;

// NULL when the folder has no usable cell DAT.
map_press *map_press_open(const char *folder, failure *why);
void map_press_close(map_press *p); // takes NULL

// Paints the sharp sheet alone, on this thread. The press must not be busy.
map_sheets map_press_paint(map_press *p, const map_order *order, const map_visits *visits);

// Begins to paint both sheets in the background. The press must not be busy, and is until they are taken.
void map_press_start(map_press *p, const map_order *order, const map_visits *visits);
bool map_press_is_busy(const map_press *p);
bool map_press_take(map_press *p, map_sheets *replaced); // false until they are done
