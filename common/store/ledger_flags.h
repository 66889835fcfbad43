// Reads the quest flags that the ledger holds, and the names that the player has imported for them.
#pragma once

#include "common/rules/quest_flags.h"
#include "common/store/ledger.h"

typedef struct {
    const ledger_character *character;
    quest_flag flag;
    seconds clock_offset;     // ours less the server's
    const char *title, *link; // imported; or empty
    bool favourite;
} ledger_flag;

typedef struct {
    quest_flag *items; // by name
    size_t count;
} ledger_flag_list;

// What it is given lasts only as long as the call.
typedef void ledger_flag_visitor(const ledger_flag *flag, void *user);

// Visits flags by server, character and name. The filter's `kinds`, `held` and `ready` do not count.
bool ledger_flags_visit(const ledger_filter *filter, ledger_flag_visitor *visit, void *user, failure *why);

// Fills in `title`, `link` and `favourite` for flags that came from elsewhere.
bool ledger_flags_annotate(ledger_flag *flags, size_t count, arena *memory, failure *why);

// When it can change again, on this machine's clock; or NEVER.
seconds ledger_flags_ready_at(const ledger_flag *flag);

// Whether a session is happening now, and is neither injected nor replayed.
static inline bool ledger_flags_is_real(const connection_state *c) { return c->live && !c->tainted; }

// A session's flags by name, with no character. Only a real connection has a clock offset.
ledger_flag *ledger_flags_of_state(const app_state *s, seconds now, arena *memory);

// Whether the server was found to have `@myquests` turned off within the last week. It waits for no lock.
bool ledger_flags_command_is_off(const char *server);

// Favourites, which all characters share.

typedef struct {
    uint32_t contract; // or 0
    const char *flag;  // or empty
    const char *name;  // empty if the ledger knows none
} ledger_favourite;

typedef struct {
    ledger_favourite *items;
    size_t count;
} ledger_favourites;

bool ledger_flags_read_favourites(ledger_favourites *out, arena *memory, failure *why);
