// A range of a timeline with expectations added, which is saved as a recording that stands alone.
#pragma once

#include "uiproc/timeline/timeline.h"

typedef struct {
    size_t after; // the entry
    char *line;   // of JSON
    char *label;  // for one that is about no change of the state; otherwise NULL
} cut_expectation;

typedef struct {
    size_t first, last; // entries
    VECTOR(cut_expectation) expectations;
} cut;

cut cut_of_all(const timeline *t);
void cut_free(cut *c);

// The other end gives way, so the range is never empty.
void cut_start_at(cut *c, size_t entry, const timeline *t);
void cut_end_at(cut *c, size_t entry);

// The step that expects this change's outcome.
const char *cut_line_expecting(const state_difference *change, const timeline *t, arena *memory);

bool cut_expects(const cut *c, size_t after, const char *line);

// Adds it and widens the range to hold it, or else removes it. Both texts are copied.
void cut_toggle_expectation(cut *c, size_t after, const char *line, const char *label);

size_t cut_count_expectations(const cut *c); // within the range

// Writes a header, the state before the range, and its entries with their expectations, for the user alone
// to read. The timeline shows no moment afterwards.
bool cut_save(const cut *c, timeline *t, const char *path, bool replace, failure *why);
