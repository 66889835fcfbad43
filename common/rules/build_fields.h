// Reading the fields of a build's JSON, leniently. A failure leaves its reason in the reader.
#pragma once

#include "common/rules/build_names.h"
#include "common/rules/build_notes.h"

typedef struct {
    const creation_rules *rules;
    creation_draft draft;
    rng random;
    build_notes *notes;
    arena *kept;  // for the draft's plan and the notes
    arena memory; // freed once the build is read
    failure why;
} build_reader;

// Puts the field's name before the reason. Always false.
bool field_failed(build_reader *r, const char *name);

// Sorts an object's members into `values`, by the position of their keys in `words`. Null counts as absent.
bool field_members(build_reader *r, const json_t *object, const char *const *words, size_t count,
                   const json_t **values);

// A number, in quotes or not; NAN for anything else.
double field_number(const json_t *value);

bool field_integer(build_reader *r, const json_t *value, int32_t least, int32_t most, int32_t *out);

// One of `names`, by its name or its number.
bool field_choice(build_reader *r, const json_t *value, build_names names, uint32_t *number);
