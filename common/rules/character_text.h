// The character in words, for the window and the command alike. Texts may live in `memory`.
#pragma once

#include "common/dat/skills.h"
#include "proto/bus/state.h"

const char *character_text_recall_place(recall_place to); // "your lifestone"

// "Strength", "Health" or "Run"; empty for one that the game does not have. `skills` may be NULL.
const char *character_text_stat_name(const dat_skill_table *skills, stat_kind kind, uint32_t id);

// The vitae penalty as a whole percentage; 0 when there is none.
unsigned character_text_vitae_percent(const app_state *s);

// The penalty and what ends it, as a sentence; empty when there is none.
const char *character_text_vitae(const app_state *s, arena *memory);

// Whether a line of the server's chat about magic says that a harmful spell was cast at the character.
bool character_text_is_spell_attack(const char *line);
