// Compares a set of game data with the game's last release.
#pragma once

#include "common/base/vector.h"
#include "common/dat/check.h"

typedef VECTOR(char *) dat_retail_differences; // a phrase for each

// Release the result with dat_retail_differences_free.
dat_retail_differences dat_retail_compare(dat_set *set, const dat_check_result *checked);
void dat_retail_differences_free(dat_retail_differences *differences);
