// Which pixels differ between one scene and the next.
#pragma once

#include "common/base/bytes.h"
#include "uiproc/draw/scene.h"

// A zeroed tracker is ready.
typedef struct {
    buffer before, now; // a mark for each batch
} change_tracker;

// Adds a batch to the scene being made. `mesh` is a number that only these vertices have.
void changes_note(change_tracker *t, const scene_batch *batch, uint64_t mesh);

// Ends the scene. Returns the pixels of the batches that only it, or only the one before, has.
rect changes_finish(change_tracker *t);
void changes_free(change_tracker *t);
