// Paints what stands on the land, and floor plans.
#pragma once

#include "uiproc/map/canvas.h"
#include "uiproc/map/shapes.h"

// The visited cells of one landblock, a bit for each number.
typedef struct {
    uint8_t bits[(UINT16_MAX + 1) / 8];
} map_visits;

static inline void map_visits_add(map_visits *v, uint32_t cell) {
    v->bits[(cell & 0xFFFF) / 8] |= (uint8_t)(1u << cell % 8);
}

void map_plan_paint_scenery(const map_shapes *s, map_canvas *c, float opacity);
void map_plan_paint_roofs(const map_shapes *s, map_canvas *c, float opacity);

// The floors at the camera's height, with the other levels faint.
void map_plan_paint_floors(const map_shapes *s, map_canvas *c, const map_visits *visits);
