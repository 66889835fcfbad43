// An examination in words.
#pragma once

#include "common/dat/set.h"
#include "proto/bus/state.h"

typedef struct {
    const char *label; // such as "Burden"; empty for a paragraph, which may hold newlines
    const char *text;
} examine_line;

typedef struct {
    examine_line *items;
    size_t count;
} examine_lines;

// The paragraphs, then the figures; none until the server has answered. `data` names skills and spells, and
// may be NULL.
examine_lines examine_describe(const examination_state *examined, dat_set *data, arena *memory);
