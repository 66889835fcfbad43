// Writes JSON into a buffer, a value at a time, with yajl's generator. The output is safe to print: every
// character that a terminal acts on is escaped, and a byte that is not UTF-8 becomes '?'.
//
//   json_writer w = json_writer_open(&out, JSON_STYLE_PRETTY);
//   json_write_object(&w, NULL);
//   json_write_text(&w, "name", name);
//   json_write_record(&w, "place", place_schema(), &place);
//   json_write_object_end(&w);
//   json_writer_close(&w);
//
// `key` names a member of the open object; it is NULL in an array and at the top level. Each top-level value
// ends with a newline, and another may follow it. The caller may empty the buffer between any two calls.
#pragma once

#include "proto/bus/message.h"

// Flags.
enum {
    JSON_STYLE_COMPACT = 0,
    JSON_STYLE_PRETTY = 1, // a member a line, indented by two spaces
    JSON_STYLE_ASCII = 2,  // every other character is escaped
    JSON_STYLE_SPARSE = 4, // a record's fields that are blank are left out
};

typedef struct {
    struct yajl_gen_t *generator;
    buffer *out;
    unsigned style;
    unsigned depth;     // how many objects and arrays are open
    unsigned row_depth; // the depth inside the open json_write_row, or 0
    bool empty;         // the innermost object or array has no member yet
} json_writer;

json_writer json_writer_open(buffer *out, unsigned style); // appends to `out`
void json_writer_close(json_writer *w);

void json_write_object(json_writer *w, const char *key);
void json_write_row(json_writer *w, const char *key); // an object that stays on one line in any style
void json_write_object_end(json_writer *w);           // ends either
void json_write_array(json_writer *w, const char *key);
void json_write_array_end(json_writer *w);

void json_write_null(json_writer *w, const char *key);
void json_write_bool(json_writer *w, const char *key, bool value);
void json_write_integer(json_writer *w, const char *key, int64_t value);
void json_write_text(json_writer *w, const char *key, const char *text);                // NULL is ""
void json_write_hex(json_writer *w, const char *key, uint32_t value, int least_digits); // "0x00A1"
void json_write_bytes(json_writer *w, const char *key, span bytes);                     // "00a1ff"

// Reads back as the same double. Numbers that JSON lacks become "nan", "inf" and "-inf".
void json_write_double(json_writer *w, const char *key, double value);

// A record's fields, but for secrets and raw bytes: as an object, or as members of the open object.
void json_write_record(json_writer *w, const char *key, const schema *type, const void *record);
void json_write_fields(json_writer *w, const schema *type, const void *record);

// What message_from_json reads: "type", "at", "origin" unless it is live, "seed" and "session" unless they
// are 0, then the fields.
void json_write_message(json_writer *w, const message *m);
void json_write_message_line(buffer *out, const message *m); // appends it as one line of ASCII
