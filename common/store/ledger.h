// Reads the ledger: where every character stands with each quest, which needs no server and no game data.
// Times are Unix times on this machine's clock. See also ledger_flags.h, ledger_history.h and catalog.h.
#pragma once

#include "common/rules/contract_text.h"

// Timers that belong to no character are listed under one whose id is 0 and whose texts are empty.
typedef struct {
    const char *server, *name; // servers_name gives what to call the server
    const char *account;       // empty if unknown
    uint32_t id;
    seconds last_seen;
    seconds flags_listed_at; // when its last whole list of flags came; 0 if none has
} ledger_character;

typedef enum {
    LEDGER_KIND_CONTRACT, // held; or begun or done, as the flags show; or a favourite that they show
                          // available
    LEDGER_KIND_FLAG,     // a favourite one
    LEDGER_KIND_TIMER,
    LEDGER_KIND_KILL_TASK,
} ledger_kind;

// What a row is about.
typedef struct {
    ledger_kind kind;
    const char *key;  // the same for every character and every run: "contract:12", "flag:pestwait", "timer:3"
    const char *name; // as it is listed
    const char *flag; // a flag's own name; empty for other kinds
    const char *link; // an http or https address from the imported names; or empty
    bool favourite;
    seconds known_at; // of a timer or a kill task; see ledger_known_at
    dat_contract entry;
    struct ledger_wording *wordings;
} ledger_quest;

typedef struct {
    const ledger_character *character;
    ledger_quest *quest;
    const contract_row *wording; // shared by like rows; a countdown in it is not this row's
    seconds done_at;             // its deadline; 0 for none, or NEVER
    seconds repeats_at;          // when its wait ends or ended; 0 for none, or NEVER
    uint32_t id;                 // of the contract or the timer; otherwise 0
    uint32_t stage;
    struct {
        contract_standing standing;
    } contract;
    bool held; // it is among the character's contracts
} ledger_row;

// A zeroed one lets every row through.
typedef struct {
    const char *server;  // or NULL
    const char *account; // in any letter case; or NULL
    const char *name;    // of the character, likewise
    uint32_t character;  // with `server`, one character's id; or 0
    unsigned kinds;      // the sum of `1 << kind` for those wanted; 0 is all
    bool held, favourite, ready;
} ledger_filter;

typedef struct {
    ledger_row *items; // ready first, then waiting with the soonest first, then in progress, then done
    size_t count;
    size_t ready, waiting; // how many rows are
    size_t characters;     // that have any
    ledger_row next;    // the wait that ends next, even under the `ready` filter; its `quest` is NULL if none
    seconds changes_at; // when a wait or a deadline next ends, or NEVER
    struct {
        const ledger_character **items; // by server and name
        size_t count;
    } everyone; // the characters that were read, with rows or not: a reader's are all that there are
    const char *problems; // lines for the player; or empty
    bool incomplete;      // something that it should list could not be read
} ledger;

// These read it once, as of `now`. Everything lives in `memory`.
ledger ledger_select(const ledger_filter *filter, seconds now, arena *memory);
ledger ledger_read(seconds now, arena *memory); // every row

// The contracts that one character holds. It may be absent.
ledger ledger_read_character(const char *server, uint32_t id, seconds now, arena *memory);

// A row's texts, countdowns included.
contract_row ledger_describe(const ledger_row *row, seconds now);

// "Ready in 1h 2m 3s", "Ready", or "Done" for NEVER.
short_text ledger_wait_text(seconds ready_at, seconds now);

// When the server last told what the row says; or when the player set a timer.
seconds ledger_known_at(const ledger_row *row);

// Names the row for as long as it exists: "SERVER/50000001/contract:12".
const char *ledger_row_id(const ledger_row *row, arena *memory);

// Deadlines.

typedef struct {
    ledger_row row; // as it stands just before
    seconds at;     // each write may move it by a second or so
    bool expires;   // the time to finish runs out; otherwise a wait ends
} ledger_deadline;

typedef struct {
    ledger_deadline *items; // soonest first
    size_t count;
    seconds next; // the first one after those, or NEVER
    const char *problems;
    bool incomplete;
} ledger_deadlines;

// Those later than `after` and no later than `until`. It keeps no other row in memory.
ledger_deadlines ledger_read_deadlines(seconds after, seconds until, arena *memory);

// Following the ledger as instances write it and waits end.

typedef struct ledger_reader ledger_reader;

ledger_reader *ledger_reader_new(void);
void ledger_reader_free(ledger_reader *r);

// For the refreshes that follow. It is copied, costs no read, and does nothing if it is the same as before.
void ledger_reader_set_filter(ledger_reader *r, const ledger_filter *filter);

// Brings `*out` up to `now`, reading only the characters that changed. True if its rows are new; the earlier
// ones are then void. It is cheap enough for every frame.
bool ledger_reader_refresh(ledger_reader *r, seconds now, ledger *out);

// How many times it has read a character's rows.
size_t ledger_reader_loads(const ledger_reader *r);
