// A progress line, which appears only once a job has taken a while. On a terminal it is rewritten in place.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/clock.h"

typedef struct {
    seconds due;
    bool shown;
} progress;

progress progress_begin(void);
void progress_show(progress *p, const char *doing, size_t done, const char *unit);
void progress_clear(progress *p);
