// The pieces that the character's description shares with its updates.
#pragma once

#include "proto/ace/object_codec.h"

// The value alone, of a property whose type is set.
void code_property_value(codec *c, object_property *p);

// All that follows the id, of a stat whose kind is set. A vital's current value is not included.
void code_stat(codec *c, character_stat *stat);

enum { ENCHANTMENT_LEAST_SIZE = 60 };
void code_enchantment(codec *c, enchantment *e);

void code_player_description(codec *c, void *body);
