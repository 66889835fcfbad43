#include "common/base/progress.h"

#include <stdio.h>
#include <unistd.h>

static const seconds INTERVAL = 1;

progress progress_begin(void) { return (progress){.due = clock_now() + INTERVAL}; }

void progress_show(progress *p, const char *doing, size_t done, const char *unit) {
    if (clock_now() < p->due) return;
    p->due = clock_now() + INTERVAL;
    p->shown = isatty(STDERR_FILENO);
    fprintf(stderr, p->shown ? "\r%s: %zu%s\033[K" : "%s: %zu%s\n", doing, done, unit);
}

void progress_clear(progress *p) {
    if (p->shown) fputs("\r\033[K", stderr);
    p->shown = false;
}
