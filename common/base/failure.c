#include "common/base/failure.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/text.h"

void failure_set(failure *why, const char *format, ...) {
    if (!why) return;
    char text[2 * sizeof why->text];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    text_copy(why->text, sizeof why->text, text);
    text_make_printable(why->text);
}

int failure_report(const char *program, failure *why, int status) {
    text_make_printable(why->text);
    fprintf(stderr, "%s: %s\n", program, why->text);
    return status;
}
