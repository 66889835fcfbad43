// The options that the server keeps for a character, by their CHARACTER_OPTION_ number. Those of the
// character in play are the state's sheet->options, which follow each option_sent.
#pragma once

#include "proto/bus/codes.h"
#include "proto/bus/messages.h"

// An option that the game does not have is always off.
bool character_option_is_on(option_bits options, uint32_t option);
void character_option_set(option_bits *options, uint32_t option, bool on);
