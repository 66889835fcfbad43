#include "common/recording/journal_history.h"

#include "common/store/journal_file.h"

static void add_message(journal_history *h, message m) {
    m.body = record_clone(message_schema(m.type), m.body);
    vector_push(&h->messages, m);
}

static void add_snapshots(journal_history *h, seconds at, arena *memory) {
    EACH (const session, s, h->sessions.open) {
        snapshot_event snapshot = state_snapshot(s->state, memory);
        add_message(h, (message){.type = EVENT_snapshot, .at = at, .session = s->id, .body = &snapshot});
    }
}

// Reports are left out, since injecting the rest makes them again.
static void add_entries(journal_history *h, span packed, arena *memory) {
    reader in = reader_of(packed.data, packed.size);
    while (reader_left(&in) && !in.bad) {
        message m;
        if (!message_unpack(&in, &m, memory, NULL)) continue;
        if (m.type != MESSAGE_UNKNOWN && message_kind_of(m.type) != MESSAGE_REPORT) add_message(h, m);
    }
}

static journal_history empty_history(void) { return (journal_history){.sessions = sessions_new(false)}; }

// A checkpoint that does not go on from the last record starts the history afresh.
static void add_record(void *user, const journal_record *record) {
    journal_history *h = user;
    bool checkpoint = record->version != 0;
    if (checkpoint && h->messages.count && record->number == h->number) return;
    if (checkpoint) {
        journal_history_free(h);
        *h = empty_history();
    }
    h->number = record->number;
    arena memory = {0};
    revision next;
    if (record_unpack(record->revision, revision_schema(), &next, &memory, NULL)) {
        sessions_apply(&h->sessions, &next, NULL);
        add_entries(h, next.messages, &memory);
    }
    if (checkpoint) add_snapshots(h, record->at, &memory);
    arena_free(&memory);
}

bool journal_history_read(journal_history *h, const char *instance_folder, failure *why) {
    *h = empty_history();
    journal_file_read(journal_file_previous_path(instance_folder).text, add_record, h, NULL, NULL);
    return journal_file_read(journal_file_path(instance_folder).text, add_record, h, NULL, why) !=
           JOURNAL_DAMAGED;
}

void journal_history_free(journal_history *h) {
    EACH (message, m, h->messages) free((void *)m->body);
    vector_free(&h->messages);
    sessions_free(&h->sessions);
}
