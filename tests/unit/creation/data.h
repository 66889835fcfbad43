// Game data and characters for the tests of creation.
#pragma once

#include "common/rules/creation.h"
#include "tests/support/support.h"

enum { ALUVIAN = 1, SHO = 3, BOW_HUNTER = 1 };

enum {
    MELEE_DEFENSE = 6,
    ARCANE_LORE = 14,
    HEALING = 21,
    JUMP = 22,
    RUN = 24,
    WAR_MAGIC = 34,
    LOYALTY = 36,
    SALVAGING = 40,
    SHIELD = 48,
};

// Each set is opened once, and stays open.
const creation_rules *rules_in(const char *folder);
const creation_rules *sample_rules(void);
const creation_rules *fixture_rules(void);

// A character of this heritage and template, with a name.
creation_draft character_of(const creation_rules *rules, uint32_t heritage, int32_t profession);

void assert_same_draft(const creation_draft *a, const creation_draft *b);
