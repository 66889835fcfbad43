// The files of AC Character Planner: {"character": C, "stages": [C, ...]}, where each C is a whole character
// at some level. docs/plans.md says what is carried over.
#pragma once

#include "common/rules/build_fields.h"

// The character that the planner was showing, or NULL if this is not one of its files.
const json_t *planner_character(const json_t *json);

bool planner_read(build_reader *r, const json_t *json);

// A valid draft as the planner's Export would write it, to be released with free(). The notes, which live in
// `memory`, say what the planner has no place for.
char *planner_write(const creation_rules *rules, const creation_draft *draft, build_notes *notes,
                    arena *memory);
