// Owns whether the overlay is open, where it is and how opaque. It outlasts a generation.
#include "statesvc/owners/entry.h"

static void set_opacity(machine *m, uint32_t percent) {
    if (percent < OVERLAY_MIN_OPACITY || percent > OVERLAY_MAX_OPACITY)
        entry_refuse(m, REFUSAL_INVALID, "the overlay's opacity is from %d to %d percent",
                     OVERLAY_MIN_OPACITY, OVERLAY_MAX_OPACITY);
    else
        STATE_EDIT(m->state, overlay, next.opacity = percent);
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_show_overlay: STATE_EDIT(m->state, overlay, next.open = entry->show_overlay->open); break;
    case COMMAND_move_overlay:
        STATE_EDIT(m->state, overlay, next.placed = true, next.x = entry->move_overlay->x,
                   next.y = entry->move_overlay->y);
        break;
    case COMMAND_set_overlay_opacity: set_opacity(m, entry->set_overlay_opacity->percent); break;
    default: break;
    }
}

const owner overlay_owner = {.apply = apply};
