// JSON a field at a time, for objects that hold the fields of more than one record.
#pragma once

#include "proto/bus/messages.h"

// Sets one field; null leaves it as it is.
bool record_field_from_json(const char *name, const json_t *json, const schema *type, void *record,
                            arena *memory, failure *why);

const field *schema_field(const schema *type, const char *name); // in any letter case; or NULL
const field *schema_require_field(const schema *type, const char *name, failure *why); // tells what it has

const char *field_type_text(const field *f, arena *memory); // "u32", "list of character"

// The type with this name in any letter case. Or MESSAGE_UNKNOWN, and the failure names those like it.
message_type message_require(const char *name, failure *why);
