// The build of a character that has been seen in the world.
#pragma once

#include "common/rules/build.h"
#include "proto/bus/state.h"

// All that is known of one.
typedef struct {
    character_sighting first, latest;
    object_looks looks;
    build_plan plan; // that it follows
} seen_character;

// The character in play, in `memory`. Its level is 0 until the server has described and placed it.
character_sighting recover_sighting_of(const app_state *s, arena *memory);

// Differs when the sighting does in anything that a build depends on.
uint64_t recover_sighting_digest(const app_state *s);

// The start comes from the first sighting. The plan is the one it follows, or else leads to the latest
// sighting. The notes say what could not be known.
bool recover_build(const creation_rules *rules, const seen_character *seen, loaded_build *build,
                   arena *memory, failure *why);
