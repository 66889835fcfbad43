// The sessions of an instance, each with a whole state of its own, and the revisions that keep a copy of them
// in step. A session is one connection to a server: Arwic's own, or another client's through the relay.
#pragma once

#include "proto/bus/state.h"

enum { OWN_SESSION = 0 }; // its id; it always exists

typedef struct {
    uint32_t id;
    app_state *state; // owned
} session;

typedef struct {
    VECTOR(session) open;   // by id, so Arwic's own is the first
    VECTOR(uint32_t) ended; // since the last revision
    bool tracks_changes;
} session_list;

// Only a list that tracks changes can pack revisions.
session_list sessions_new(bool track_changes);
void sessions_free(session_list *list);

static inline app_state *sessions_own(const session_list *list) { return list->open.items[0].state; }
app_state *sessions_find(const session_list *list, uint32_t id); // or NULL
app_state *sessions_open(session_list *list, uint32_t id);       // which may exist already
void sessions_end(session_list *list, uint32_t id);              // frees its state, unless it is Arwic's own

bool sessions_have_changes(const session_list *list);

// Appends a revision: `messages`, and what changed since the last call.
void sessions_pack_revision(session_list *list, span messages, buffer *out);

// Appends a revision that makes all of the sessions out of nothing.
void sessions_pack_whole(const session_list *list, buffer *out);

// Applies all of a revision that can be read, and fails naming the first part that cannot.
bool sessions_apply(session_list *list, const revision *next, failure *why);

// The snapshot of statesvc's feed. Restoring replaces every session.
void sessions_pack_snapshot(const session_list *list, buffer *out);
bool sessions_restore(session_list *list, span snapshot, failure *why);

// False for one that only passes messages on, as for the age that a server resends every few seconds.
bool sessions_revision_has_changes(const revision *next);
