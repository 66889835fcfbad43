// Plans in words, and a sheet's lines, for the window and the command alike. Texts may live in `memory`.
#pragma once

#include "common/rules/character_sheet.h"
#include "common/rules/plan_review.h"

// "Train Healing", "Focus to rank 20" or "World ×3".
const char *plan_text_step(const creation_rules *rules, const plan_step *step, arena *memory);

// "6 credits, from level 9", "12,000 XP" or "free".
const char *plan_text_cost(const reviewed_step *step, arena *memory);

// "4,000 XP and 2 credits"
const char *plan_text_left(const reviewed_stage *stage, arena *memory);

const char *plan_text_buffs(uint32_t buffs); // "VII", or "none"
const char *plan_text_extra_group(extra_group group);
const char *plan_text_extra_effect(const creation_rules *rules, uint32_t id, arena *memory); // may be empty

// "-1,250"
const char *plan_text_signed(int64_t number, arena *memory);

typedef struct {
    sheet_group group;
    size_t index; // in a plan_sheet's stats
    const char *name;
} plan_line;

typedef struct {
    plan_line items[PLAN_STATS];
    size_t count;
} plan_lines;

// Attributes, vitals, then skills by group and name. With an `other` sheet, a skill is in the better of its
// two groups.
plan_lines plan_text_lines(const plan_sheet *sheet, const plan_sheet *other);
