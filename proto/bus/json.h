// JSON a field at a time, for objects that hold the fields of more than one record.
#pragma once

#include "proto/bus/schema.h"

// Sets one field; null leaves it as it is.
bool record_field_from_json(const char *name, const json_t *json, const schema *type, void *record,
                            arena *memory, failure *why);

const field *schema_field(const schema *type, const char *name); // in any letter case; or NULL
