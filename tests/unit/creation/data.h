// Game data and characters for the tests of creation.
#pragma once

#include "common/rules/build.h"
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

// Reads a build whose plan and notes last as long as the program. In `text`, ' stands for " and ` for '.
bool read_typed_build(const creation_rules *rules, const char *text, loaded_build *build, failure *why);
loaded_build typed_build(const char *text); // with the sample data; it must be sound
loaded_build build_of_text(const creation_rules *rules, const char *json); // likewise, for real JSON

arena *lasting_memory(void);

void assert_same_draft(const creation_draft *a, const creation_draft *b);
