// What is written over the view: names, the marks over contracts' contacts, and where a walk leads.
#pragma once

#include "uiproc/actors/actors.h"
#include "uiproc/screens/controller/frame.h"

// A zeroed one is ready.
typedef struct {
    VECTOR(struct marked_contact) contacts;
    uint64_t contracts_version;
    seconds stale_at;
} view_labels;

void view_labels_run(view_labels *self, frame *f, element *marks, actors *all, uint32_t hovered);
void view_labels_free(view_labels *self);
