// What the ledger keeps for a character's build: how it was first and last seen, and the plan that it
// follows.
#pragma once

#include "common/rules/recover.h"
#include "common/store/database.h"
#include "common/store/ledger_clock.h"

// During a write. A sighting with no level changes nothing.
void ledger_builds_put_sighting(database *db, int64_t character_row, const character_sighting *seen);
void ledger_builds_put_plan(database *db, const write_plan_request *update, const ledger_boot *boot);

// What has not been stored is left empty, which is no failure. The lists live in `memory`.
bool ledger_builds_read_plan(const char *server, uint32_t character_id, build_plan *out, arena *memory,
                             failure *why);

// recover_build, from what the ledger knows.
bool ledger_builds_recover(const creation_rules *rules, const char *server, uint32_t character_id,
                           loaded_build *build, arena *memory, failure *why);
