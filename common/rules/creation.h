// The rules of character creation, as pure functions over the game's tables. An address in a comment is that
// of the routine in the retail client of September 2013 (11.4186) whose behaviour the code follows.
//
// A draft is valid when draft_check passes. Every other function needs a valid draft and leaves one, so check
// a draft that comes from outside, once. An edit that fails changes nothing.
//
// This header declares the edits to the character as a whole, and includes the other parts of the rules.
#pragma once

#include "common/rules/creation_appearance.h"
#include "common/rules/creation_attributes.h"
#include "common/rules/creation_check.h"
#include "common/rules/creation_fit.h"
#include "common/rules/creation_rules.h"
#include "common/rules/creation_skills.h"

// A whole random character with no name: of `heritage`, or of one from 1 to 4 if the data lacks that
// heritage.
creation_draft draft_roll(const creation_rules *rules, uint32_t heritage, rng *random);

// What Random does on a page. On the Appearance page it rolls the face or the clothes, whichever `spin` is
// in.
void draft_roll_page(const creation_rules *rules, creation_draft *draft, creation_page page,
                     appearance_spin spin, rng *random);

bool draft_set_heritage(const creation_rules *rules, creation_draft *draft, uint32_t id, rng *random,
                        failure *why);
bool draft_set_gender(const creation_rules *rules, creation_draft *draft, uint32_t id, failure *why);
bool draft_set_profession(const creation_rules *rules, creation_draft *draft, int32_t index, failure *why);
bool draft_set_town(const creation_rules *rules, creation_draft *draft, uint32_t start_area, failure *why);
bool draft_set_name(creation_draft *draft, const char *typed, failure *why);
