// What a notification says.
#pragma once

#include "common/store/ledger.h"
#include "common/store/servers.h"

typedef struct {
    const char *title, *body; // plain UTF-8, with no control character but the body's line ends
} notification;

// One notification for all of `due`, which is not empty.
notification wording_of(const ledger_deadlines *due, const known_servers *servers, seconds now,
                        arena *memory);
