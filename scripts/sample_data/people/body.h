// The human frame, and how things are fitted to it.
#pragma once

#include "scripts/sample_data/people/figure.h"

typedef enum { NOWHERE, TRUNK, HIPS, LEG, FOOT, ARM, JAW, BROW, REGION_COUNT } body_region;

// One wrap of a body or a garment. Its region decides which part's mesh it goes into.
typedef struct {
    body_region region;
    wrap wrap;
} piece;

const form *body_form(sex s, body_region region);
mesh body_mesh(const material_set *materials); // an empty mesh, with the body's ambient occlusion

// Makes a mesh for each part that has any of `pieces` (which ends at NOWHERE). `extras` (may be NULL) go
// with the first.
void body_write_pieces(const material_set *materials, sex s, const piece *pieces, const tube *extras,
                       uint32_t meshes[PART_COUNT]);

void body_write_hands(const material_set *materials, sex s, material skin, uint32_t meshes[PART_COUNT]);

// The body in its underclothes, without a head.
void body_write(const material_set *materials, sex s, figure *out);

// Where the round top of the skull begins, and how high it rises from there.
#define BROW_HEIGHT 1.685f
#define DOME_HEIGHT 0.1f

// A part that is being made. Shapes added to `whole` are shared out among its limbs, if it has any.
typedef struct {
    part which;
    mesh whole, limbs[4];
} body_part;

void body_begin_part(body_part *p, part which, mesh empty);
void body_end_part(body_part *p, uint32_t meshes[PART_COUNT]); // leaves `meshes` alone if nothing was added
