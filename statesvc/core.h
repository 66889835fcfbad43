// statesvc without its sockets: entries go in, and revisions, requests and writes to the user's files come
// out.
#pragma once

#include "statesvc/journal/journal.h"
#include "statesvc/persist/autosave.h"
#include "statesvc/persist/saver.h"

typedef struct {
    journal journal;
    machine *machine; // the journal's
    autosave autosave;
    saver saver;

    failure journal_problem; // empty while it can be written
    seconds journal_retry_at;
    seconds ticked_at;
    seconds injected_to; // the time that injected entries have reached
    seconds held_until;  // an injection makes the ticks until then

    buffer messages; // packed: the accepted entries and the reports since the last commit
    buffer reports;  // the reports alone, until the caller empties it
    buffer revision;
    arena scratch;
} core;

// Recovers from the journal in `folder`, or starts afresh. `c` must not move afterwards.
void core_open(core *c, const char *folder);

// Tries every outstanding write once more. False, with the reason, if one of the user's files lacks
// something.
bool core_flush(core *c, failure *why);
void core_close(core *c);

// An event at that position in netd's feed, and the bytes that it was unpacked from.
void core_apply_event(core *c, feed_position position, const message *event, span packed);

// netd's feed starts anew at that position.
void core_restart_netd(core *c, feed_position position);

// An event that statesvc makes itself, for Arwic's own session.
void core_apply_own(core *c, const message *event);

// The same for any session.
void core_apply_to_session(core *c, uint32_t session_id, const message *event);

// A client's command or injected event. One that comes twice gets its first result again, which lasts until
// the next call. An injected event that was ignored has a reason, and no refusal.
call_result core_apply_call(core *c, const message *entry);

// Makes the ticks and the writes that are due.
void core_run_timers(core *c);
void core_run_saves(core *c);
seconds core_deadline(const core *c);

// Journals everything since the last commit. Returns the revision to publish, which may be empty and lasts
// until the next commit.
span core_commit(core *c);
