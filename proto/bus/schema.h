// Descriptions of records, and what can be done with any record that has one.
#pragma once

#include <jansson.h>

#include "common/base/bytes.h"
#include "common/base/clock.h"
#include "common/base/failure.h"
#include "common/base/memory.h"

typedef enum {
    FIELD_BOOL,
    FIELD_U32,
    FIELD_HEX,
    FIELD_I32,
    FIELD_U64,
    FIELD_F64,
    FIELD_STAMP,
    FIELD_TEXT,
    FIELD_SECRET,
    FIELD_CHARS,
    FIELD_ENUM,
    FIELD_NESTED,
    FIELD_LIST,
    FIELD_U32S,
    FIELD_BYTES,
} field_kind;

typedef struct {
    const char *name, *doc;
    const char *const *options; // ends with NULL
    unsigned fallback;          // what an option from a later version is read as
} choice_schema;

typedef struct schema schema;

typedef struct {
    const char *name, *doc;
    uint8_t name_length;
    field_kind kind;
    bool sparse; // NESTED: JSON too leaves out its fields that are not set
    size_t offset;
    size_t count;                         // CHARS, U32S
    const schema *(*record)(void);        // NESTED, LIST
    const choice_schema *(*choice)(void); // ENUM
} field;

// The memory layout of every LIST.
typedef struct {
    const char *items;
    size_t count;
} any_list;

enum { LIST_LIMIT = 65536 }; // items
enum { FIELD_LIMIT = 128 };  // in one record

struct schema {
    const char *name, *doc;
    size_t size;
    struct {
        const field *items;
        size_t count;
    } fields;
    bool strict;  // it is carried out, so an unknown option in it is an error
    void **cache; // record.c's
};

// Whether a value is other than zero or empty. A record or an array always is.
static inline bool field_is_set(const field *f, const void *value) {
    static const uint64_t zero = 0;
    switch (f->kind) {
    case FIELD_BOOL: return *(const bool *)value;
    case FIELD_U64:
    case FIELD_F64:
    case FIELD_STAMP: return memcmp(value, &zero, sizeof zero) != 0;
    case FIELD_TEXT:
    case FIELD_SECRET: return *(const char *const *)value && **(const char *const *)value;
    case FIELD_CHARS: return *(const char *)value;
    case FIELD_LIST: return ((const any_list *)value)->count;
    case FIELD_BYTES: return ((const span *)value)->size;
    case FIELD_NESTED:
    case FIELD_U32S: return true;
    default: return *(const uint32_t *)value;
    }
}

// Whether it is not set, or is a record or an array in which nothing is.
bool field_is_blank(const field *f, const void *value);

// Records given to these may have NULL for empty text. Records that come out never do.

// Makes every field zero or empty.
void record_blank(const schema *type, void *record);

// A deep copy in one allocation, released with free(). Secrets are left out.
__attribute__((returns_nonnull)) void *record_clone(const schema *type, const void *record);

bool record_equal(const schema *type, const void *a, const void *b);

// Adds `by` to every STAMP field that is not 0. The record's lists must be writable, as those of a decoded or
// cloned one are.
void record_shift_stamps(const schema *type, void *record, seconds by);

// Appends a msgpack map with named keys. Fields that are zero or empty are left out.
void record_pack(buffer *out, const schema *type, const void *record);

// Fills `record` from exactly one msgpack map, skipping unknown keys and reading an unknown option as its
// choice's fallback. Its text and lists live in `memory`.
bool record_unpack(span bytes, const schema *type, void *record, arena *memory, failure *why);
bool record_unpack_next(reader *in, const schema *type, void *record, arena *memory,
                        failure *why); // of several

// Fills `record` from a JSON object. An unknown key or a wrong value fails, naming the field and what it
// accepts.
bool record_from_json(const json_t *json, const schema *type, void *record, arena *memory, failure *why);

// The option with this text, in any letter case; fails with the list of options.
bool choice_find(const choice_schema *choice, const char *text, unsigned *value, failure *why);
