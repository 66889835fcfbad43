// The timeline's interface: input and time go in, and a draw list comes out.
#pragma once

#include "uiproc/timeline/cut.h"

typedef struct inspector inspector;

typedef struct {
    timeline *timeline; // the inspector takes ownership
    size_t selected;
    cut range;
    const char *filter;        // may be NULL
    const char *home;          // what "~/" stands for in a file's name; may be NULL
    input_clipboard clipboard; // may be zero
} inspector_desc;

__attribute__((returns_nonnull)) inspector *inspector_new(const inspector_desc *desc);
void inspector_free(inspector *in);

// As ui_run, but that `input` holds only the time, the size and the events.
ui_output inspector_run(inspector *in, const ui_input *input);

char *inspector_elements(const inspector *in); // as ui_elements; released with free()
bool inspector_save_elements(const inspector *in, const char *path, failure *why); // unless `path` is NULL
