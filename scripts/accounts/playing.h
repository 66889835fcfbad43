// Finds out whether any of the user's running instances is using an account.
#pragma once

#include "proto/bus/messages.h"

// A sentence that says who is; or an empty one. It may look host names up.
const char *playing_find(const account_job *job, arena *memory);
