// uiproc's command line.
#pragma once

#include <stdio.h>

#include "proto/bus/messages.h"

typedef struct {
    const char *screenshot, *figure, *map, *view; // the PNG to write instead of opening a window
    const char *elements, *log, *handover;
    uint32_t width, height; // pixels; 0 for the usual size
    float scale;            // 0 for the usual scale
    bool own_skin;
    skin_kind skin;
    bool overlay; // the screenshot is of the overlay
    int ready_fd; // -1 for none
    int session;  // that a screenshot shows; -1 for the one that windows show

    const char *recording; // that a screenshot shows, instead of the instance
    uint32_t until;        // its last line to play; UINT32_MAX for all that were in play

    // For a figure; a recording takes dat_dir too.
    const char *dat_dir;
    appearance looks;
    float heading, zoom;
    uint32_t frame;
    bool resting, no_backdrop;

    // For a map. With a place, or "world", it takes `dat_dir` too.
    const char *place;
    float metres; // from its left to its right; 0 for the usual

    // For a view. With these two places, it takes `dat_dir` too.
    const char *from, *to;

    bool help;
} options;

#define LEAST_SCALE 0.5f
#define GREATEST_SCALE 4.0f

// `words` lacks the program's name and ends with NULL. The options point into it.
bool uiproc_options_parse(const char *const *words, options *out, failure *why);
void uiproc_options_print(FILE *out);
