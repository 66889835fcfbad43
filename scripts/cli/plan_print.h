// Prints a build at a level, and its plan, as text or as JSON.
#pragma once

#include "common/rules/plan_review.h"
#include "proto/bus/json_writer.h"

void plan_print_sheet(const creation_rules *rules, const creation_draft *draft, uint32_t level,
                      arena *memory);
void plan_print_stages(const creation_rules *rules, const plan_review *review, arena *memory);

// Both builds get the buffs and cantrips of the first.
void plan_print_comparison(const creation_rules *rules, const creation_draft drafts[2],
                           const char *const titles[2], uint32_t level, arena *memory);

// As members of the open object.
void plan_print_json(json_writer *json, const creation_rules *rules, const creation_draft *draft,
                     uint32_t level, arena *memory);
