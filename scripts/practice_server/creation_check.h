// ACE's checks on a request to create a character. This shares no code with the client's creation rules, so
// that a mistake in those is caught here.
#pragma once

#include "common/dat/chargen.h"
#include "common/dat/skills.h"
#include "common/dat/taboo.h"
#include "proto/bus/codes.h"
#include "proto/bus/messages.h"

// A CREATE_RESPONSE_ code to answer with, or one of the two outcomes that have no answer.
typedef uint32_t creation_result;
enum {
    CREATION_NO_ANSWER = CREATE_RESPONSE_UNDEF, // ACE's handler throws, and nothing is sent
    CREATION_WRONG_CLIENT = CREATE_RESPONSE_ADMIN_PRIVILEGE_DENIED + 1, // ACE ends the session
};

typedef struct {
    const dat_chargen *chargen;
    const dat_skill_table *skills;
    const dat_taboo_table *taboo; // may be NULL
    bool no_olthoi;
} creation_tables;

// In credits, to have the skill at that level from the start.
int64_t creation_skill_cost(const dat_heritage *heritage, const dat_skill *skill, uint32_t level);

// Every check but that of whether the name is free.
creation_result creation_check(const creation_tables *tables, const create_sent_event *request);
