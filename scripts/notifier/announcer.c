#include "scripts/notifier/announcer.h"

#include <unistd.h>

#include "common/store/ledger_notices.h"

static const seconds GATHER = 5; // how long a notification waits for others that are about to fall due

static bool read_deadlines(seconds after, seconds until, ledger_deadlines *out, arena *memory, failure *why) {
    *out = ledger_read_deadlines(after, until, memory);
    bool unread = out->incomplete && !out->count && out->next == NEVER;
    return !unread || failed(why, "%s", out->problems);
}

static seconds first_due_after(const ledger_deadlines *deadlines, seconds now) {
    seconds first = NEVER;
    EACH (const ledger_deadline, d, *deadlines)
        if (ledger_notices_due_at(d) > now) first = fmin(first, ledger_notices_due_at(d));
    return first;
}

// `near` reaches NOTICE_LEAD ahead. A time limit that lies further off may still be the first thing due.
static bool find_next(const ledger_deadlines *near, seconds now, seconds *next, failure *why) {
    seconds latest = fmin(first_due_after(near, now), near->next);
    if (latest == NEVER) return true;
    arena memory = {0};
    ledger_deadlines ahead;
    bool read = read_deadlines(now, latest + GATHER + NOTICE_LEAD, &ahead, &memory, why);
    seconds first = first_due_after(&ahead, now);
    *next = first;
    EACH (const ledger_deadline, d, ahead)
        if (ledger_notices_due_at(d) <= first + GATHER) *next = fmax(*next, ledger_notices_due_at(d));
    arena_free(&memory);
    return read;
}

static bool record_delivery(announcer *a, failure *why) {
    if (!ledger_notices_mark_told(a->unrecorded, why)) return false;
    a->unrecorded = 0;
    close(a->lock);
    return true;
}

static bool deliver(announcer *a, const ledger_deadlines *owed, seconds now, arena *memory, failure *why) {
    known_servers servers = {0};
    servers_load(&servers, NULL, memory, NULL); // without it, a server is called by its address
    notification n = wording_of(owed, &servers, now, memory);
    return a->deliver(&n, a->user, why);
}

static bool announce(announcer *a, ledger_deadlines *deadlines, seconds now, arena *memory, failure *why) {
    a->lock = ledger_notices_lock(why);
    if (a->lock < 0) return false;
    bool done = ledger_notices_keep_owed(deadlines, now, why);
    if (done && deadlines->count) {
        done = deliver(a, deadlines, now, memory, why);
        if (done) a->unrecorded = now;
    }
    if (a->unrecorded != 0) return record_delivery(a, why);
    close(a->lock);
    return done;
}

static bool run(announcer *a, seconds now, seconds *next, arena *memory, failure *why) {
    seconds horizon;
    ledger_deadlines near;
    if (a->unrecorded != 0 && !record_delivery(a, why)) return false;
    if (!ledger_notices_horizon(now, &horizon, why)) return false;
    if (!read_deadlines(horizon, now + NOTICE_LEAD, &near, memory, why)) return false;
    if (!find_next(&near, now, next, why)) return false;
    return !near.count || announce(a, &near, now, memory, why);
}

bool announcer_run(announcer *a, seconds now, seconds *next, failure *why) {
    arena memory = {0};
    *next = NEVER;
    bool done = run(a, now, next, &memory, why);
    arena_free(&memory);
    return done;
}
