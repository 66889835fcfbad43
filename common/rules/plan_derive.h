// Works out a level-1 start and a plan from pictures of a character at later levels.
#pragma once

#include "common/rules/build_notes.h"
#include "common/rules/plan_sheet.h"

// Every number is within what the game data allows.
typedef struct {
    uint32_t level;
    uint32_t innate[ATTRIBUTE_COUNT]; // the starting values, with what augmentations have added to them
    skill_level training[SKILL_SLOTS];
    bool trained_later[SKILL_SLOTS]; // known not to have been at creation
    uint32_t ranks[PLAN_STATS];      // as a plan_sheet orders its stats
    uint32_t extras[PLAN_EXTRA_COUNT];
} character_snapshot;

bool plan_derive_same(const character_snapshot *a, const character_snapshot *b);

// Replaces the draft's attributes, skills and template with those that the first snapshot can have started
// with.
void plan_derive_start(const creation_rules *rules, creation_draft *draft, const character_snapshot *first,
                       build_notes *notes, arena *memory);

// Replaces the draft's steps with those that lead through the snapshots, whose levels rise. The skills that
// the first has and the start lacks are planned for as soon as they can be afforded.
bool plan_derive_steps(const creation_rules *rules, creation_draft *draft,
                       const character_snapshot *snapshots, size_t count, build_notes *notes, arena *memory,
                       failure *why);
