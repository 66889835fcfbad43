// Tells the player, once, of what has fallen due, and finds when to look again.
#pragma once

#include "scripts/notifier/wording.h"

// Fill in the first two fields and leave the rest zero.
typedef struct {
    bool (*deliver)(const notification *n, void *user, failure *why);
    void *user;

    int lock;           // held while `unrecorded` is set
    seconds unrecorded; // when it delivered something that the ledger does not yet show as told; or 0
} announcer;

// Delivers at most one notification, and sets `*next` to the Unix time of the next, or NEVER. After a
// failure, what was due stays due; `why` is empty if another notifier was at work.
bool announcer_run(announcer *a, seconds now, seconds *next, failure *why);
