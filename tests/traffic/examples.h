// The recorded examples in tests/data/ace.
#pragma once

#include "proto/ace/game.h"

span bytes_of_hex(const char *hex, arena *memory);

// events.jsonl as an array of {"dir", "event", "payload"}: one message of each shape that ACE sent or took,
// with its fields as a separate decoder read them.
json_t *example_messages(void);
json_t *example_messages_in(const char *name); // the same from another file of tests/data
side example_sender(const json_t *example);
span example_payload(const json_t *example, arena *memory);

// Fails the test, showing both, unless they are the same event.
void example_assert_same(const message *got, const message *wanted);

// Fails the test unless the payload decodes, and leaves no text NULL.
message example_decode(side from, span payload, arena *memory);

// Fails the test unless each payload decodes to its event. No example gives a created object's looks or
// motion; `drop` clears what else these leave out of one.
void example_assert_all_decode(const json_t *examples, void (*drop)(object_created_event *));
