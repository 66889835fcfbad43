// The human frame, and how things are fitted to it.
#pragma once

#include "scripts/sample_data/people/figure.h"

typedef enum { NOWHERE, TRUNK, HIPS, LEG, FOOT, ARM, JAW, BROW, PLACE_COUNT } place;

// One wrap of a body or a garment, which belongs to the part that its place does.
typedef struct {
    place on;
    wrap wrap;
} piece;

const form *body_form(sex s, place p);
mesh body_mesh(const studio *st); // an empty one that the body's masses shade

// Makes a mesh for each part that has any of `pieces` (up to one placed nowhere). `extras` (may be NULL) go
// with the first.
void fit_pieces(const studio *st, sex s, const piece *pieces, const strand *extras,
                uint32_t meshes[PART_COUNT]);

uint32_t make_hands(const studio *st, sex s, paint p);

// The body in its underclothes, without a head.
void make_body(const studio *st, sex s, figure *out);

// Where the round top of the skull begins, and how high it rises from there.
#define BROW_HEIGHT 1.685f
#define DOME_HEIGHT 0.1f
