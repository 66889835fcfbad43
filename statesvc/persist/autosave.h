// Keeps the user's files in step with the state: it queues a write when a character's quests or the
// unfinished character change, and fetches what is saved of an account and its server at character select.
#pragma once

#include "statesvc/machine.h"

// What a session's last writes to the ledger were made from.
typedef struct {
    uint32_t generation;
    uint64_t contracts_version, kill_tasks_version, timers_version, looks_digest, sighting_digest;
    seconds wall_offset; // the wall clock less the boot clock
    seconds made_at;
} contracts_mark;

typedef struct {
    uint32_t generation, list;
    uint64_t version;
    seconds listed;
    bool command_off;
} flags_mark;

typedef struct {
    uint32_t session_id;
    uint32_t plan_recalled_in; // a generation
    contracts_mark contracts;
    flags_mark flags;
    uint32_t recalled_in; // the generation in which the ledger was last asked about the server
} ledger_mark;

// A zeroed one is ready for a new machine.
typedef struct {
    VECTOR(ledger_mark) ledger;
    uint64_t creation_version;
    write_draft_request *draft; // as last queued or loaded; owned
    uint32_t offered_in;        // the generation in which the saved draft was last looked for
} autosave;

// Takes a recovered state as it is: the journal has restored whatever was queued for it.
void autosave_resume(autosave *a, machine *m);
// Once a stay: whether the session's character has a plan, waiting to be written or in the ledger.
bool autosave_recall_plan(autosave *a, machine *m, uint32_t session_id, build_plan *plan, arena *memory);

void autosave_free(autosave *a);

// Queues the writes that one session, or each of them, calls for.
void autosave_queue_session(autosave *a, machine *m, uint32_t session_id);
void autosave_queue_all(autosave *a, machine *m);

// An answer to `@myquests` is written when it ends. Before an entry that may end a stay first, and at exit,
// this queues what has come of it.
void autosave_queue_unfinished(machine *m);

// On reaching character select: a command that offers the account's saved draft, or says why it cannot be
// used. Its body lives in `memory`. False when there is nothing new.
bool autosave_offer_draft(autosave *a, machine *m, message *command, arena *memory);

// Before a character enters: true, once, if the ledger remembers that the session's server has `@myquests`
// off.
bool autosave_recall_command_off(autosave *a, machine *m, uint32_t session_id);
