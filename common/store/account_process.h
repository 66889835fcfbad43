// Runs one job on the `accounts` program, which does whatever may block or needs libsecret. The job and its
// answer, passwords included, travel over a socket pair.
#pragma once

#include <sys/types.h>

#include "proto/bus/message.h"

// A zeroed one is not running.
typedef struct {
    pid_t pid;
    int fd; // readable when account_process_finish has work
    account_task task;
    uint32_t number;
    buffer answer;
} account_process;

// `password` may be NULL.
bool account_process_start(account_process *p, const account_job *job, const char *password, failure *why);

// Reads what has come, and never blocks. True once the process has ended; the answer then lives in `memory`.
bool account_process_finish(account_process *p, account_job_done_event *answer, arena *memory);

void account_process_abandon(account_process *p); // if it is running

// Does all of that, and waits.
account_job_done_event account_process_run(const account_job *job, arena *memory);

// The answer to a job that came to nothing.
account_job_done_event account_process_failure(account_task task, uint32_t number, const char *problem);
