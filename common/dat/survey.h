// The work of `dat check`: decodes every file of a set that Arwic can read, and counts the damaged ones.
#pragma once

#include "common/dat/set.h"

enum { DAT_TYPE_COUNT = 21, DAT_SURVEY_MAX_PROBLEMS = 20 };

typedef struct {
    const char *name;
    size_t files[DAT_ROLE_COUNT], damaged;
} dat_type_tally;

typedef struct {
    size_t files[DAT_ROLE_COUNT]; // of any type; the cell DAT is not looked into
    dat_type_tally types[DAT_TYPE_COUNT];
    size_t problem_count; // of which the first few are kept
    failure problems[DAT_SURVEY_MAX_PROBLEMS];
} dat_survey;

void dat_survey_set(dat_set *set, dat_survey *out);
void dat_survey_add_problem(dat_survey *report, const char *problem);

// Decodes `bytes` as the file `id` would be, pixels included. True for a type that Arwic does not read.
bool dat_check_file(dat_set *set, dat_id id, span bytes, failure *why);
