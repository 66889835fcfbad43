// Does a job of the `accounts` program.
#pragma once

#include "proto/bus/messages.h"

// The answer lives in `memory`.
account_job_done_event jobs_run(const run_account_job_request *request, arena *memory);
