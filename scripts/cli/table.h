// Prints rows as aligned text, or as --json or --csv asks. Text stays text: no control character reaches a
// terminal, and no formula a spreadsheet.
#pragma once

#include "proto/bus/json_writer.h"
#include "scripts/cli/invocation.h"

// clang-format off
#define CSV_OPTION {"--csv", NULL, "Print it for a spreadsheet."}
// clang-format on

typedef struct {
    const char *key;     // in JSON, and in the CSV's header
    const char *heading; // NULL leaves the column out of the aligned text
    bool text_only;      // it is only in the aligned text; the first column may not be
} table_column;

typedef struct {
    enum {
        TABLE_CELL_TEXT,
        TABLE_CELL_INTEGER,
        TABLE_CELL_BOOL,
        TABLE_CELL_REAL,
        TABLE_CELL_TIME,
        TABLE_CELL_NULL
    } kind;
    union {
        const char *text;
        int64_t integer;
        bool flag;
        double real;
    };
} table_cell;

#define TEXT_CELL(value) ((table_cell){.kind = TABLE_CELL_TEXT, .text = (value)})
#define INTEGER_CELL(value) ((table_cell){.kind = TABLE_CELL_INTEGER, .integer = (value)})
#define BOOL_CELL(value) ((table_cell){.kind = TABLE_CELL_BOOL, .flag = (value)})
#define REAL_CELL(value) ((table_cell){.kind = TABLE_CELL_REAL, .real = (value)})
#define NULL_CELL ((table_cell){.kind = TABLE_CELL_NULL})

// A Unix time in whole seconds, or the local date and time in aligned text. 0 and NEVER are null.
#define TIME_CELL(value) ((table_cell){.kind = TABLE_CELL_TIME, .real = (value)})

typedef enum { TABLE_TEXT, TABLE_JSON, TABLE_CSV } table_format;

typedef struct {
    table_format format;
    const table_column *columns; // ends with a zeroed column
    size_t rows;
    json_writer json;
    buffer cells; // NUL-terminated texts; aligned text keeps them all until the widths are known
    buffer line;
} table;

// Fails if the command line asks for two formats.
bool table_check_format(invocation *inv, failure *why);

table table_begin(const invocation *inv, const table_column *columns);
void table_add(table *t, const table_cell *cells);   // one for each column
void table_end(table *t, const char *note_if_empty); // which may be NULL
