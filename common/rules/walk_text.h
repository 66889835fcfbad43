// How the character's walk is going or how it ended, and the words for that.
#pragma once

#include "proto/bus/state.h"

static inline bool walk_is_under_way(const app_state *s) { return s->walk->status >= WALK_PLANNING; }

typedef struct {
    bool under_way, arrived;
    // When neither: a sentence, which the player has been shown unless they stopped the walk. It is empty
    // when the portal that was walked to has taken the character, so that there is nothing left to do.
    const char *reason;
} walk_result;

walk_result walk_result_of(const app_state *s, uint32_t number);

// Such as "Walking to Warden Maren · 34 m". Empty when no walk is under way.
const char *walk_text_progress(const app_state *s, arena *memory);
