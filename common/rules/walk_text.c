#include "common/rules/walk_text.h"

walk_result walk_result_of(const app_state *s, uint32_t number) {
    if (s->walk->number != number) return (walk_result){.reason = "You set off somewhere else."};
    return (walk_result){
        .under_way = walk_is_under_way(s), .arrived = s->walk->arrived, .reason = s->walk->error};
}

const char *walk_text_progress(const app_state *s, arena *memory) {
    const char *name = s->route->to.name;
    switch (s->walk->status) {
    case WALK_PLANNING: return arena_format(memory, "Finding the way to %s…", name);
    case WALK_MOVING: return arena_format(memory, "Walking to %s · %.0f m", name, ceil(s->walk->metres_left));
    case WALK_OPENING_DOOR: return arena_format(memory, "Opening a door on the way to %s…", name);
    default: return "";
    }
}
