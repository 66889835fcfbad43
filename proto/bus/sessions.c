#include "proto/bus/sessions.h"

// Where the session is, or would go.
static size_t index_of(const session_list *list, uint32_t id) {
    size_t i = 0;
    while (i < list->open.count && list->open.items[i].id < id) i++;
    return i;
}

app_state *sessions_find(const session_list *list, uint32_t id) {
    size_t i = index_of(list, id);
    return i < list->open.count && list->open.items[i].id == id ? list->open.items[i].state : NULL;
}

app_state *sessions_open(session_list *list, uint32_t id) {
    app_state *s = sessions_find(list, id);
    if (s) return s;
    s = state_new();
    if (list->tracks_changes) state_track_changes(s);
    vector_insert(&list->open, index_of(list, id), (session){.id = id, .state = s});
    return s;
}

void sessions_end(session_list *list, uint32_t id) {
    app_state *s = sessions_find(list, id);
    if (!s || id == OWN_SESSION) return;
    vector_remove(&list->open, index_of(list, id), 1);
    state_free(s);
    if (list->tracks_changes) vector_push(&list->ended, id);
}

session_list sessions_new(bool track_changes) {
    session_list list = {.tracks_changes = track_changes};
    sessions_open(&list, OWN_SESSION);
    return list;
}

void sessions_free(session_list *list) {
    EACH (session, s, list->open) state_free(s->state);
    vector_free(&list->open);
    vector_free(&list->ended);
}

bool sessions_have_changes(const session_list *list) {
    EACH (const session, s, list->open)
        if (state_has_changes(s->state)) return true;
    return list->ended.count > 0;
}

typedef enum { CHANGES, EVERYTHING, RELAYED_SESSIONS } revision_content;

static span pack_state(app_state *s, revision_content content, buffer *scratch, arena *memory) {
    scratch->size = 0;
    if (content == CHANGES)
        state_pack_changes(s, scratch);
    else
        state_pack_whole(s, scratch);
    return (span){(uint8_t *)arena_text(memory, (char *)scratch->data, scratch->size), scratch->size};
}

// Sessions that ended come first, as an id may have been opened again since.
static void pack(const session_list *list, revision_content content, span messages, buffer *out) {
    arena memory = {0};
    buffer scratch = {0};
    VECTOR(session_changes) relayed = {0};
    revision next = {.messages = messages};
    if (content == CHANGES)
        EACH (const uint32_t, id, list->ended)
            vector_push(&relayed, (session_changes){.id = *id, .ended = true});
    EACH (const session, s, list->open) {
        if (s->id == OWN_SESSION && content != RELAYED_SESSIONS)
            next.changes = pack_state(s->state, content, &scratch, &memory);
        if (s->id == OWN_SESSION || (content == CHANGES && !state_has_changes(s->state))) continue;
        vector_push(&relayed, (session_changes){.id = s->id,
                                                .changes = pack_state(s->state, content, &scratch, &memory)});
    }
    next.relayed.items = relayed.items;
    next.relayed.count = relayed.count;
    record_pack(out, revision_schema(), &next);
    vector_free(&relayed);
    buffer_free(&scratch);
    arena_free(&memory);
}

void sessions_pack_revision(session_list *list, span messages, buffer *out) {
    pack(list, CHANGES, messages, out);
    list->ended.count = 0;
}

void sessions_pack_whole(const session_list *list, buffer *out) { pack(list, EVERYTHING, (span){0}, out); }

static bool apply_changes(session_list *list, uint32_t id, span changes, failure *why) {
    if (!changes.size) return true;
    reader in = reader_of(changes.data, changes.size);
    return state_apply_changes(sessions_open(list, id), &in, why);
}

bool sessions_revision_has_changes(const revision *next) {
    enum { EMPTY_ARRAY_SIZE = 1 };
    return next->changes.size > EMPTY_ARRAY_SIZE || next->relayed.count > 0;
}

bool sessions_apply(session_list *list, const revision *next, failure *why) {
    bool whole = apply_changes(list, OWN_SESSION, next->changes, why);
    EACH (const session_changes, s, next->relayed) {
        if (s->ended)
            sessions_end(list, s->id);
        else if (!apply_changes(list, s->id, s->changes, whole ? why : NULL))
            whole = false;
    }
    return whole;
}

void sessions_pack_snapshot(const session_list *list, buffer *out) {
    arena memory = {0};
    snapshot_event own = state_snapshot(sessions_own(list), &memory);
    record_pack(out, snapshot_event_schema(), &own);
    arena_free(&memory);
    if (list->open.count > 1) pack(list, RELAYED_SESSIONS, (span){0}, out);
}

static bool restore(session_list *list, reader *in, arena *memory, failure *why) {
    snapshot_event own;
    if (!record_unpack_next(in, snapshot_event_schema(), &own, memory, why)) return false;
    state_restore(sessions_own(list), &own);
    state_release_replaced(sessions_own(list));
    while (list->open.count > 1) sessions_end(list, list->open.items[1].id);
    if (!reader_left(in)) return true;
    revision relayed;
    if (!record_unpack_next(in, revision_schema(), &relayed, memory, why)) return false;
    return sessions_apply(list, &relayed, why);
}

bool sessions_restore(session_list *list, span snapshot, failure *why) {
    arena memory = {0};
    reader in = reader_of(snapshot.data, snapshot.size);
    bool restored = restore(list, &in, &memory, why);
    arena_free(&memory);
    return restored;
}
