// Arranges the ledger's rows as a grid: a line for each quest, and a column for each character.
#pragma once

#include "common/store/ledger.h"

typedef struct grid_entry {
    const ledger_row *row;
    const struct grid_entry *next;
} grid_entry;

// Timers that have one name share a line.
typedef struct {
    const ledger_quest *quest;
    const grid_entry *entries;
} grid_line;

typedef struct {
    struct {
        grid_line *items; // favourites first, then by name
        size_t count;
    } lines;
    struct {
        const ledger_character **items; // by server and name
        size_t count;
    } columns;
} quest_grid;

// It lives in `memory`, and points into the rows.
quest_grid grid_arrange(const ledger_row *const *rows, size_t count, arena *memory);

const ledger_row *grid_cell(const quest_grid *grid, size_t line, size_t column); // or NULL
