// How opaque the overlay is, for its slider and its window.
#pragma once

#include <sys/param.h>

#include "proto/bus/messages.h"

// In percent. An injected state may hold a value that is out of range.
static inline uint32_t overlay_opacity(const overlay_state *overlay) {
    if (!overlay->opacity) return OVERLAY_MAX_OPACITY;
    return MIN(MAX(overlay->opacity, OVERLAY_MIN_OPACITY), OVERLAY_MAX_OPACITY);
}
