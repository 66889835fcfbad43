// What ACE makes of a request to create a character. This shares no code with the client's creation rules, so
// that a mistake in those is caught here.
#pragma once

#include "common/dat/chargen.h"
#include "common/dat/skills.h"
#include "common/dat/taboo.h"
#include "proto/bus/messages.h"

typedef enum {
    VERDICT_SILENCE, // ACE's handler throws, and nothing is sent
    VERDICT_OK,      // from here on, the codes of the answer
    VERDICT_PENDING,
    VERDICT_NAME_IN_USE,
    VERDICT_NAME_BANNED,
    VERDICT_CORRUPT,
    VERDICT_DATABASE_DOWN,
    VERDICT_ADMIN_DENIED,
    VERDICT_WRONG_CLIENT, // no answer but the end of the session
} create_verdict;

typedef struct {
    const dat_chargen *chargen;
    const dat_skill_table *skills;
    const dat_taboo_table *taboo; // may be NULL
    bool no_olthoi;
} creation_law;

// Every check but that of whether the name is free.
create_verdict judge_creation(const creation_law *law, const create_sent_event *request);
