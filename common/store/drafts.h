// Each account's unfinished character, kept as a build. `account` is as the creation state names one.
// A draft that this Arwic cannot use, being for other game data or from a later version, is never touched:
// the account's next draft gets a file beside it.
#pragma once

#include "common/rules/creation.h"

// False if there is none to use. `problem` then says what was found instead, or is empty. A damaged file is
// set aside. The draft's plan lives in `memory`.
bool drafts_load(const creation_rules *rules, const char *account, creation_draft *draft, arena *memory,
                 failure *problem);

bool drafts_save(const creation_rules *rules, const char *account, const creation_draft *draft, failure *why);
bool drafts_remove(const creation_rules *rules, const char *account, failure *why);
