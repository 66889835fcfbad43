// The command line of `timeline`, which `arwic timeline` passes on.
#pragma once

#include <stdint.h>

#include "common/base/failure.h"

typedef struct {
    const char *file; // NULL is the running instance's journal
    const char *dat_dir, *filter;
    uint32_t at, from, until; // lines; 0 when not given
    const char *save, *screenshot, *elements;
    bool force;
} timeline_options;

// `words` lacks the program's name and ends with NULL. The options point into it.
bool timeline_options_parse(const char *const *words, timeline_options *out, failure *why);
