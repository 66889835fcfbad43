// Owns how the player has moved the view's camera. It outlasts a generation.
#include <math.h>

#include "statesvc/owners/entry.h"

static void apply(machine *m, const message *entry) {
    if (entry->type != COMMAND_set_camera) return;
    camera_orbit orbit = entry->set_camera->orbit;
    if (isfinite(orbit.turn + orbit.tilt + orbit.zoom))
        STATE_EDIT(m->state, camera, next.orbit = orbit);
    else
        entry_refuse(m, REFUSAL_INVALID, "the camera's turn, tilt and zoom must be finite");
}

const owner camera_owner = {.apply = apply};
