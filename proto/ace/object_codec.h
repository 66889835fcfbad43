// The pieces that the layouts of objects, movement and items share.
#pragma once

#include "proto/ace/codec.h"

// Passes over a field of `size` bytes for each of the `wanted` flags that is set.
static inline void code_skip_flagged(codec *c, uint32_t flags, uint32_t wanted, size_t size) {
    for (flags &= wanted; flags; flags &= flags - 1) code_skip(c, size);
}

static inline void code_origin(codec *c, place *p) {
    code_u32(c, &p->cell);
    code_f32(c, &p->x);
    code_f32(c, &p->y);
    code_f32(c, &p->z);
}

static inline void code_place(codec *c, place *p) {
    code_origin(c, p);
    code_f32(c, &p->qw);
    code_f32(c, &p->qx);
    code_f32(c, &p->qy);
    code_f32(c, &p->qz);
}

// The layout of an object's id, then four bytes of no interest.
static inline void code_id_and_word(codec *c, void *body) {
    code_first_u32(c, body);
    code_skip(c, 4);
}

// A whole WeenieDesc: all of `e` but its id, place, counters, physics and model.
void code_weenie_desc(codec *c, object_created_event *e);

void code_obj_desc(codec *c, obj_desc *desc);

// A MovementData. Any but an interpreted one leaves `doing` as it is.
void code_movement_data(codec *c, motion_in_progress *doing);
