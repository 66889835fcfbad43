#include "common/rules/walk_text.h"

const char *walk_text_progress(const app_state *s, arena *memory) {
    const char *name = s->route->to.name;
    switch (s->walk->status) {
    case WALK_PLANNING: return arena_format(memory, "Finding the way to %s…", name);
    case WALK_MOVING: return arena_format(memory, "Walking to %s · %.0f m", name, ceil(s->walk->metres_left));
    case WALK_OPENING_DOOR: return arena_format(memory, "Opening a door on the way to %s…", name);
    default: return "";
    }
}
