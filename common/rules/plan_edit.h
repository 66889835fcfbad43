// Changing a draft's plan a step at a time, as the Plan view does. New steps live in `memory`.
#pragma once

#include "common/rules/plan_sheet.h"

// `subject` gives the level, kind and id. Its amount there goes up or down by `by`, as far as the rules
// allow, but never below what earlier stages gave. It need not be affordable. Fails if nothing can change.
bool plan_edit_adjust(const creation_rules *rules, creation_draft *draft, plan_step subject, int32_t by,
                      arena *memory, failure *why);

// Gives a stat as many more ranks at that level as the experience left there pays for.
bool plan_edit_fill(const creation_rules *rules, creation_draft *draft, plan_step subject, arena *memory,
                    failure *why);

// Moves a step to another level, or with 0 removes it. Fails if there is no such step.
bool plan_edit_move(const creation_rules *rules, creation_draft *draft, plan_step step, uint32_t level,
                    arena *memory, failure *why);
