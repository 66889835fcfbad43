// The state machine: it hands each entry to the owners, for the session that the entry belongs to. Owners
// read no clock, draw no randomness and do no I/O but reading game data; time and seeds come with each entry.
#pragma once

#include "proto/bus/message.h"
#include "proto/bus/sessions.h"
#include "statesvc/game_data.h"
#include "statesvc/permissions.h"
#include "statesvc/persist/save_queue.h"

typedef struct machine machine;

// What an owner of a part of the state provides. Any of them may be NULL.
typedef struct {
    // Sees every entry; m->entry is `entry`. A refused command goes to no later owner.
    void (*apply)(machine *m, const message *entry);
    // The generation went up: drop what belonged to the old one. The connection already shows the new phase.
    void (*reset)(machine *m);
    // When it next needs a tick, or NEVER. A tick may also come early, for another owner. `timeout` counts
    // only in a session that may time out, and `countdown` in all.
    seconds (*timeout)(const app_state *s);
    seconds (*countdown)(const app_state *s);
} owner;

struct machine {
    session_list sessions;
    const owner *const *owners; // ends with NULL
    game_data data;

    // The entry being applied, and the state of its session. Between entries that is Arwic's own session.
    const message *entry;
    app_state *state;
    uint64_t shared_version; // routing.c's, from before the entry
    arena scratch;           // emptied after each entry

    // What the last entry led to.
    refusal refused;
    failure reason;
    bool ignored;  // it belonged to a connection that is over
    bool unheeded; // it was an injected event that no owner took. For either, `reason` says why.
    bool dialog_opened;
    bool action_marked;    // chat_log.c has noted it as the start of an action
    bool hidden_from_chat; // it is part of a query that Arwic made itself

    // What entries have asked for, until the caller takes it.
    buffer requests, reports; // packed messages
    uint64_t request_serial;  // of the last request
    save_queue saves;
    bool keeps_withheld; // `requests` also gets those that may not be sent, as nobody will send them
};

machine *machine_new(void);
machine *machine_new_for_playback(void); // it keeps withheld requests, and cannot pack revisions
void machine_free(machine *m);
void machine_apply(machine *m, const message *entry);

bool machine_has_live_connection(const machine *m); // or a relay that may get one

seconds machine_owners_deadline(const machine *m, const app_state *s, bool with_timeouts);

// When a session next needs a tick, and when the first of them all does.
seconds machine_session_deadline(const machine *m, const app_state *s);
seconds machine_deadline(const machine *m);
