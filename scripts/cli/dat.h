// What the files of the `arwic dat` commands share.
#pragma once

#include "common/dat/survey.h"
#include "scripts/cli/command.h"

bool report_on_data(call *c, dat_set *set, failure *why); // `arwic dat check`

// One phrase for each way in which the set differs from the game's last release, as a new JSON array.
json_t *differences_from_retail(dat_set *set, const dat_survey *survey);
