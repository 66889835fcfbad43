// Inside uiproc/view: loads chunks and paints the ground on a thread of its own, nearest first.
//
// A frame asks for all that it would like, and gets what is ready. What it got lasts until a later frame ends
// without having asked for it.
#pragma once

#include "uiproc/view/chunks.h"

typedef struct view_loader view_loader;

view_loader *loader_start(const char *dat_dir, failure *why);
void loader_stop(view_loader *l);

// NULL until it has loaded, and for good if it cannot.
const view_chunk *loader_chunk(view_loader *l, uint32_t id, double distance);

// As ground_paint, of a landblock that this frame got. Meanwhile it gives another size of the picture, or
// NULL.
const draw_image *loader_ground(view_loader *l, const view_chunk *block, uint32_t cell, uint32_t side,
                                double distance);

// Starts on what the frame lacked, and says whether there was any. Frees what has long been unused.
bool loader_end_frame(view_loader *l);

void loader_wait(view_loader *l); // until it has nothing to do
