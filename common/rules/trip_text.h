// Trips in words, for the window and the command alike.
#pragma once

#include "proto/bus/state.h"

// "Recall to your lifestone", "35 m NE to Portal to Yaraq" or "240 m E to Alcott".
const char *trip_text_step(const trip_step *step, arena *memory);

// The same in two parts: "Recall" and "to your lifestone", or "Alcott" and the way there from `from`.
const char *trip_text_step_name(const trip_step *step);
const char *trip_text_step_note(const trip_step *step, const place *from, arena *memory);

// "Recall, Town Network, Portal to Yaraq, then 240 m E".
const char *trip_text_summary(const trip_state *planned, arena *memory);

// "2 teleports and 340 m", or "no way is known".
const char *trip_text_stop(const tour_stop *stop, arena *memory);
