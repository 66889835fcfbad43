// Plays a recording through statesvc's own machine, in this process and on the recording's clock. It reads
// nothing of the user's, writes nothing and sends nothing, so a file gives the same states every time.
//
//   recording r;
//   recording_open(&r, path, NULL, NULL, &why);
//   replayer *p = replayer_open(&(replayer_desc){.recording = &r, .dat_dir = folder}, &why);
//   replayer_seek(p, r.entries.count, &why);   // the first pass leaves checkpoints, so later seeks are quick
//   replayer_seek(p, 5, &why);                 // the state after five entries
//
// To draw that moment, give ui_run replayer_state(p) and replayer_now(p).
#pragma once

#include "common/recording/recording.h"
#include "proto/bus/sessions.h"
#include "statesvc/replayer/state_json.h"

typedef struct replayer replayer;

typedef struct {
    recording *recording; // outlives the replayer
    const char *dat_dir;  // NULL is the sample data
    void *user;
    // Each report, and each request or game message that statesvc would have sent. May be NULL.
    void (*on_output)(void *user, const message *m);
} replayer_desc;

// What became of an entry.
typedef struct {
    refusal refused;
    bool ignored;       // an event that nothing took
    const char *reason; // for either; it lasts until the replayer moves
} replayer_outcome;

replayer *replayer_open(const replayer_desc *desc, failure *why); // before the first entry; or NULL
void replayer_close(replayer *p);                                 // takes NULL

size_t replayer_position(const replayer *p); // how many entries have been played
seconds replayer_now(const replayer *p);     // the latest time among them

// These last until the replayer moves.
const session_list *replayer_sessions(const replayer *p);
const app_state *replayer_state(const replayer *p); // of the session that a window shows
replayer_outcome replayer_last_outcome(const replayer *p);

// Plays the ticks that are due and then the next entry, which must exist. A test step changes nothing.
// It fails only if the recording's temporary file cannot be read.
bool replayer_step(replayer *p, failure *why);

// Goes to that position, up to the number of entries, in either direction. Behind the furthest position
// reached so far it starts from a checkpoint, which is some 20 ms of work away at most.
bool replayer_seek(replayer *p, size_t position, failure *why);

// Keeps a copy of the state, and tells what has changed since. The texts live in `memory`.
bool replayer_mark(replayer *p, failure *why);
state_differences replayer_changes(const replayer *p, arena *memory);

// Applies a command that is not in the recording, at the present time, for the session shown. A seek forgets
// it.
replayer_outcome replayer_command(replayer *p, const message *command);
