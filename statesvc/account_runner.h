// Runs the jobs that the state asks of the `accounts` program, and turns their answers into entries. It also
// keeps the instance's presence file, which those jobs read.
#pragma once

#include "common/store/account_process.h"
#include "statesvc/core.h"

enum { ACCOUNT_SLOT_REFRESH, ACCOUNT_SLOT_KEYRING, ACCOUNT_SLOTS };

// A zeroed one is ready.
typedef struct {
    struct {
        account_process process;
        uint32_t started; // the number of the last job
    } slots[ACCOUNT_SLOTS];
    char *password; // of the login that is to be remembered, until it has been handed over
    buffer presence, next_presence;
    uint64_t presence_version;
} account_runner;

// Call it for each login that a client has had carried out.
void account_runner_note_login(account_runner *r, const login_command *login);

// Call it before a request goes to netd, so that other instances know of a login first.
void account_runner_publish_presence(account_runner *r, const core *c);

// Starts and abandons jobs as the state says, and applies the answers that have come. True if it applied one.
bool account_runner_run(account_runner *r, core *c);

int account_runner_fd(const account_runner *r, size_t slot); // readable when it has work; or -1

// Gives a change to the keyring a moment to finish.
void account_runner_close(account_runner *r);
