// What the window and the command line say of a refresh.
#pragma once

#include "proto/bus/state.h"

// The practice realm, if the instance offers one; or NULL.
const server_entry *refresh_practice_realm(const app_state *s);

// What the player should know before agreeing. `own` is the state of Arwic's own session, and `can_log_in`
// whether its account's password is at hand.
const char *refresh_warning(const app_state *own, bool all, bool can_log_in, arena *memory);

const refresh_character *refresh_find_character(const refresh_state *r, uint32_t account,
                                                uint32_t id); // or NULL

const char *refresh_activity(const refresh_state *r, arena *memory); // "Logging Wren off."
double refresh_progress(const refresh_state *r);                     // from 0 to 1
const char *refresh_summary(const refresh_state *r, arena *memory);  // "Refreshed 3 characters."

// Whether it had something to do, and nothing failed or was cancelled. Skipping is no failure.
bool refresh_succeeded(const refresh_state *r);

static inline bool refresh_is_over(visit_outcome outcome) {
    return outcome != VISIT_WAITING && outcome != VISIT_VISITING;
}
