// What has just happened in an instance, read from statesvc's journal as the messages of a recording.
#pragma once

#include "proto/bus/message.h"
#include "proto/bus/sessions.h"

typedef struct {
    // A snapshot of each session, then every event and accepted command since. The bodies are owned, and
    // writable. There are none if there is no journal.
    VECTOR(message) messages;
    session_list sessions; // as they are after the last message
    uint64_t number;       // of the last record
} journal_history;

// Needs no statesvc, and is safe while one is writing. Call journal_history_free whatever the outcome.
bool journal_history_read(journal_history *h, const char *instance_folder, failure *why);
void journal_history_free(journal_history *h);
