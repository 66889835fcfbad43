// Checking a draft, and turning it into the request that creates the character.
#pragma once

#include "common/rules/creation_rules.h"

// Takes any draft, and names the first field that is wrong.
bool draft_check(const creation_rules *rules, const creation_draft *draft, failure *why);

// The attribute credits that could still be spent, of which Finish warns. The Olthoi, who have no Profession
// page, never have any.
int64_t draft_unspent_credits(const creation_rules *rules, const creation_draft *draft);

// The request that creates the character. Fails for a draft that is invalid, has no name, or would get no
// answer from ACE. `slot` is the highlighted
// character's position, or -1. The event's name lives in `memory`.
bool draft_request(const creation_rules *rules, const creation_draft *draft, int32_t slot,
                   create_sent_event *request, arena *memory, failure *why);

// The reverse, for a request that was captured. The draft need not be valid.
creation_draft draft_of_request(const create_sent_event *request);
