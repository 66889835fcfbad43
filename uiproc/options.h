// uiproc's command line.
#pragma once

#include "proto/bus/messages.h"

typedef struct {
    const char *screenshot, *figure; // the PNG to write instead of opening a window
    const char *elements, *log;
    uint32_t width, height; // pixels; 0 for the usual size
    float scale;            // 0 for the usual scale
    bool own_skin;
    skin_kind skin;
    int ready_fd; // -1 for none

    // For a figure.
    const char *dat_dir;
    appearance looks;
    float heading, zoom;
    uint32_t frame;
    bool resting, no_backdrop;

    bool help;
} options;

static const float LEAST_SCALE = 0.5f, GREATEST_SCALE = 4;

extern const char OPTIONS_HELP[];

// The options point into `arguments`.
bool options_parse(int count, char **arguments, options *out, failure *why);
