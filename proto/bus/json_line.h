// JSON appended straight to a buffer, for `decode`, `watch` and `record`: building a tree for each message
// costs ten times as much as all else that they do. Lists and text that needs escapes still go through
// jansson.
#pragma once

#include "proto/bus/message.h"

static inline void put_literal(buffer *line, const char *text) { buffer_add(line, text, strlen(text)); }

void put_decimal(buffer *line, uint64_t number);
void put_code(buffer *line, uint32_t code, int least_digits); // "0x00A1", with the quotes
void put_hex(buffer *line, span bytes);
bool put_plain_text(buffer *line, const char *text); // in quotes; or nothing and false, if it needs escapes

// The same value as record_to_json gives, in ASCII.
void put_record(buffer *line, const schema *type, const void *record);

// {"type", "at", then the fields} and a newline, with "origin" unless live and "seed" unless 0. Never a
// secret.
void put_message(buffer *line, const message *m);
