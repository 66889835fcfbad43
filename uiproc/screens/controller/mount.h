// A screen or panel that is on show: its elements, its controller, and that controller's data.
#pragma once

#include "uiproc/screens/controller/frame.h"

typedef struct {
    const controller *controller; // NULL shows nothing
    screen_kind screen;
    element *slot;     // what holds its root
    uint64_t instance; // when this changes, the screen is built anew
} mount_plan;

// A zeroed one is empty.
typedef struct {
    mount_plan plan;
    skin_screen built;
    void *data;
    bool has_run;
} mount;

// Rebuilds the mount if the plan is not the one that it shows.
void mount_update(mount *m, skin *s, mount_plan plan);
void mount_clear(mount *m);

// Runs the controller, which may take f->key. A controller may run mounts of its own.
void mount_run(mount *m, frame *f);
