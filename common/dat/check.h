// The work of `dat check`: decodes every file of a set that Arwic can read, and counts the damaged ones.
#pragma once

#include "common/dat/set.h"

enum { DAT_TYPE_COUNT = 29, DAT_CHECK_MAX_PROBLEMS = 20 };

typedef struct {
    const char *name;
    size_t files[DAT_ROLE_COUNT], damaged;
} dat_type_summary;

typedef struct {
    size_t files[DAT_ROLE_COUNT]; // of any type
    dat_type_summary types[DAT_TYPE_COUNT];
    size_t problem_count; // of which the first few are kept
    failure problems[DAT_CHECK_MAX_PROBLEMS];
} dat_check_result;

void dat_check_set(dat_set *set, dat_check_result *out);
void dat_check_add_problem(dat_check_result *result, const char *problem);

// Decodes `bytes` as the file `id` would be, pixels included. True for a type that Arwic does not read.
bool dat_check_file(dat_set *set, dat_id id, span bytes, failure *why);
bool dat_check_cell_file(dat_set *set, dat_id id, span bytes, failure *why); // one of the cell DAT
