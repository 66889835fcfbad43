// JSON appended straight to a buffer, for `decode`: building a tree for each message costs ten times as much
// as all else that it does. Text that needs escapes and awkward numbers still go through jansson.
#pragma once

#include "proto/bus/schema.h"

static inline void put_literal(buffer *line, const char *text) { write_bytes(line, text, strlen(text)); }

void put_decimal(buffer *line, uint64_t number);
void put_code(buffer *line, uint32_t code, int least_digits); // "0x00A1", with the quotes
void put_hex(buffer *line, span bytes);

// The same value as record_to_json gives, in ASCII.
void put_record(buffer *line, const schema *type, const void *record);
