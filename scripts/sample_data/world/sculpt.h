// Builds models out of boxes, gables, rods and blobs.
#pragma once

#include "scripts/sample_data/world/paints.h"
#include "scripts/sample_data/writer/facets.h"

// Fill in `paints` and leave the rest zero.
typedef struct {
    const paint_set *paints;
    placing frame; // of what is added next
    facet_list facets;
} sculpture;

// A flat polygon, counter-clockwise from outside, whose texture stands upright.
void sculpt_polygon(sculpture *s, paint p, uint32_t roles, const vec3s *corners, size_t count);

typedef enum {
    FORM_BOX = 1, // from corner `a` to corner `b`
    FORM_GABLE,   // the same, with its top drawn in to a ridge along x
    FORM_ROD,     // from `a` to `b`
    FORM_BLOB,    // around `a`, with the radii `b`
} form_kind;

// A form is only drawn, unless it is UNPAINTED: then it only blocks.
typedef struct {
    form_kind kind;
    paint paint;
    vec3s a, b;
    int sides;
    float radius_a, radius_b; // of a rod
    float roughness;          // of a blob
} sculpt_form;

// clang-format off
#define BOX(p, x0, y0, z0, x1, y1, z1) {.kind = FORM_BOX, .paint = (p), .a = {{x0, y0, z0}}, .b = {{x1, y1, z1}}}
#define GABLE(p, x0, y0, z0, x1, y1, z1) {.kind = FORM_GABLE, .paint = (p), .a = {{x0, y0, z0}}, .b = {{x1, y1, z1}}}
#define ROD(p, n, x0, y0, z0, r0, x1, y1, z1, r1) \
    {.kind = FORM_ROD, .paint = (p), .sides = (n), .a = {{x0, y0, z0}}, .radius_a = (r0), .b = {{x1, y1, z1}}, .radius_b = (r1)}
#define POST(p, n, x, y, z0, r0, z1, r1) ROD(p, n, x, y, z0, r0, x, y, z1, r1)
#define BLOB(p, n, x, y, z, rx, ry, rz, rough) \
    {.kind = FORM_BLOB, .paint = (p), .sides = (n), .a = {{x, y, z}}, .b = {{rx, ry, rz}}, .roughness = (rough)}
// clang-format on

void sculpt_forms(sculpture *s, const sculpt_form *forms); // up to one of no kind
#define SCULPT(s, ...) sculpt_forms(s, (const sculpt_form[]){__VA_ARGS__, {0}})

// Adds the GfxObj, empties the sculpture for another and returns the id.
uint32_t sculpt_write(sculpture *s);
