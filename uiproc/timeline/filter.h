// The entries that the list shows. A long recording is searched a little at a time.
#pragma once

#include "uiproc/timeline/timeline.h"

typedef enum { SHOW_ALL, SHOW_CHANGES, SHOW_COMMANDS, SHOW_PROBLEMS } filter_group;

// A zeroed one is ready for filter_set.
typedef struct {
    filter_group group;
    char *text;
    VECTOR(const char *) words;
    VECTOR(uint32_t) found; // entries, rising
    size_t searched;        // how many entries have been
    arena memory;
} filter;

// Each word has to be in an entry's type or in its fields, as "stage=6" is; "-word" leaves out the types
// that hold it. It starts again only if something differs.
void filter_set(filter *f, filter_group group, const char *text);
void filter_free(filter *f);

// Goes on until the deadline, on the real clock. True once every entry has been searched.
bool filter_search(filter *f, timeline *t, seconds deadline);

size_t filter_count_before(const filter *f, size_t entry); // of those found

// The entry found that is so many from this one, or the furthest in that direction; else this one.
size_t filter_step(const filter *f, size_t entry, ptrdiff_t by);
