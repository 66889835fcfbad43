// What the window and the command line say of the character's walk.
#pragma once

#include "proto/bus/state.h"

static inline bool walk_is_under_way(const app_state *s) { return s->walk->status >= WALK_PLANNING; }

// Such as "Walking to Warden Maren · 34 m". Empty when no walk is under way.
const char *walk_text_progress(const app_state *s, arena *memory);
