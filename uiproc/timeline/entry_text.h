// An entry in words: its name, its time and its fields.
#pragma once

#include "uiproc/timeline/timeline.h"

typedef struct {
    const char *name; // "stage", "place.cell", "contracts[2].id"
    const char *value;
} entry_field;

typedef VECTOR(entry_field) entry_fields;

typedef struct {
    const char *name; // its type, or a step's verb
    const char *description;
    entry_fields fields;
} entry_text;

typedef enum { FIELDS_SET, FIELDS_ALL } field_choice;

// The texts live in `memory`, and `out` keeps its vector from one call to the next. A snapshot has only the
// fields that are set, and only for FIELDS_ALL.
void entry_text_read(entry_text *out, timeline *t, size_t index, field_choice which, arena *memory);

// "id=1  stage=6", cut after some `limit` bytes.
const char *entry_text_summary(const entry_text *text, size_t limit, arena *memory);

const char *entry_text_time(seconds since_start, arena *memory); // "2:07.315", "1:02:07.315"
