// The state machine: the state as a function of the journal's entries. Owners read no clock, draw no
// randomness and do no I/O but reading game data; time and seeds come with each entry.
#pragma once

#include "common/dat/set.h"
#include "common/rules/contract_text.h"
#include "proto/bus/message.h"
#include "proto/bus/state.h"

typedef struct machine {
    app_state *state;
    const message *entry; // being applied
    arena scratch;        // emptied after each entry

    // What the entry led to.
    refusal refused;
    failure reason;
    bool ignored; // it belonged to a connection that is over
    bool dialog_opened;
    buffer requests, reports; // packed messages, which the caller takes

    uint64_t position; // entries applied so far
    uint32_t request_count;
    dat_set *data;
    char *data_dir;
} machine;

// What an owner of a part of the state provides. Any of them may be NULL.
typedef struct {
    // Sees every entry; m->entry is `entry`. A refused command goes to no later owner.
    void (*apply)(machine *m, const message *entry);
    // The generation went up: drop what belonged to the old one. The connection already shows the new phase.
    void (*reset)(machine *m);
    // When it next needs a tick, or NEVER. A tick may also come early, for another owner.
    seconds (*deadline)(const app_state *s);
} owner;

extern const owner playback_owner, connection_owner, endings_owner, roster_owner, creation_owner,
    contracts_owner, world_owner, activity_owner, walk_owner, chat_owner, dialog_owner;

machine *machine_new(void);
void machine_free(machine *m);
void machine_apply(machine *m, const message *entry);
seconds machine_deadline(const machine *m);

// For owners.

static inline seconds stamp_or_never(seconds stamp) { return stamp != 0 ? stamp : NEVER; }

// Refuses the command being applied. Always false.
__attribute__((format(printf, 3, 4))) bool refuse(machine *m, refusal why, const char *format, ...);

// Each of these is true, or refuses the command.
bool require_phase(machine *m, phase wanted);
bool require_server(machine *m);    // a live connection, unless the command is itself injected
bool require_untainted(machine *m); // for what cannot be taken back
bool require_no_pending(machine *m);

// Asks netd to send a _sent event or carry out a request. Does nothing for a replayed or injected entry.
void request(machine *m, const message *wanted);
void report(machine *m, const message *news);

// The connection's game data, or NULL with the cause.
dat_set *machine_data(machine *m, failure *why);

// Moves to that phase, raises the generation, and has every owner reset.
void start_generation(machine *m, phase now);

// The latch: one request at a time awaits the server. Whoever set it handles its answer, and its timeout when
// a tick finds pending_expired. `error` is empty for success.
void set_pending(machine *m, pending what, uint32_t character_id);
void clear_pending(machine *m, const char *error);
bool pending_expired(const machine *m, pending what);

// Whether the world's events apply: a character is entering or has entered.
bool in_the_world(const machine *m);

// endings.c: back to the login screen, with the reason if there is one.
__attribute__((format(printf, 2, 3))) void end_connection(machine *m, const char *format, ...);

// roster.c: appends or updates a character, and asks to enter with one.
void roster_add(machine *m, const character *added);
void roster_enter(machine *m, uint32_t id);
void roster_restore_answered(machine *m, const character_answer_event *answer); // creation routes 0xF643

// chat.c: whether this is a server command that takes a password, which must not reach the journal.
bool says_password(const say_command *said);

// dialog.c. close_dialog reaches every other owner before the dialog is closed, so the one that opened it
// acts on the answer when dialog_accepted says so.
void open_dialog(machine *m, dialog_kind kind, const char *text, uint32_t subject);
bool dialog_accepted(const machine *m, dialog_kind kind);
__attribute__((format(printf, 3, 4))) void raise_toast(machine *m, bool error, const char *format, ...);
