// Printing. Whatever a player, a server or a file wrote stays text: no control character reaches a terminal,
// and no formula a spreadsheet.
#pragma once

#include <stdio.h>

#include "scripts/cli/command.h"

// One line, to standard output and to standard error.
__attribute__((format(printf, 1, 2))) void print_line(const char *format, ...);
__attribute__((format(printf, 1, 2))) void print_note(const char *format, ...);

// Each line of `text`, after `first` or, from the second on, `later`.
void print_lines(FILE *out, const char *first, const char *later, const char *text);

void print_json(json_t *value);                    // indented, to standard output; releases `value`
void print_json_inline(json_t *value);             // the same on one line, which it leaves open
void print_json_line(FILE *out, const message *m); // as one line of JSON, which `inject` reads

// Tables.

typedef struct {
    const char *key;     // in each row, and the CSV's header
    const char *heading; // NULL leaves the column out of the table for people
} column;

typedef struct {
    const char *text; // NULL for a number
    uint32_t number;
} cell;

typedef enum { TABLE_TEXT, TABLE_JSON, TABLE_CSV } table_format;

// Rows printed as aligned text, or as the call's --json or --csv asks.
typedef struct {
    table_format format;
    const column *columns; // ends with an empty column
    size_t rows;
    buffer cells; // text that waits for its column's width
    buffer line;
} table;

table table_begin(const call *c, const column *columns);
void table_add_cells(table *t, const cell *cells); // one for each column; the quicker way, for long tables
void table_add(table *t, json_t *row); // an object, which this releases; JSON shows all of its keys
void table_end(table *t, const char *note_if_empty);
