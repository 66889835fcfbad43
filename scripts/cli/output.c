#include "scripts/cli/output.h"

#include <stdarg.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "proto/bus/json_line.h"

// 12.3 rather than 12.300000000000001.
enum { TIDY_NUMBERS = JSON_REAL_PRECISION(15) };

__attribute__((format(printf, 2, 0))) static void print_printable(FILE *out, const char *format,
                                                                  va_list args) {
    char *text;
    if (vasprintf(&text, format, args) < 0) abort();
    text_make_printable(text);
    fprintf(out, "%s\n", text);
    free(text);
}

void print_line(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_printable(stdout, format, args);
    va_end(args);
}

void print_note(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_printable(stderr, format, args);
    va_end(args);
}

void print_lines(FILE *out, const char *first, const char *later, const char *text) {
    char *copy = memory_copy_text(text), *rest = copy;
    for (const char *prefix = first; rest && *rest; prefix = later) {
        char *line = strsep(&rest, "\n");
        text_make_printable(line);
        fprintf(out, "%s%s\n", prefix, line);
    }
    free(copy);
}

// JSON only has to escape the C0 controls, and a terminal acts on a few more.
static void write_json(json_t *value, size_t style) {
    char *text = json_dumps(value, style | TIDY_NUMBERS);
    json_decref(value);
    if (!text) abort();
    const char *written = text;
    for (const char *at = text; *at;) {
        if ((unsigned char)*at++ < 0x7F) continue;
        const char *start = --at;
        char shown[5];
        uint32_t code = text_next(&at);
        text_encode(shown, code);
        text_make_printable(shown);
        if (shown[0] == *start) continue;
        printf("%.*s\\u%04X", (int)(start - written), written, code);
        written = at;
    }
    fputs(written, stdout);
    free(text);
}

void print_json(json_t *value) {
    write_json(value, JSON_INDENT(2));
    putchar('\n');
}

void print_json_inline(json_t *value) { write_json(value, JSON_ENCODE_ANY); }

void print_json_line(FILE *out, const message *m) {
    static buffer line; // kept from one call to the next
    line.size = 0;
    put_message(&line, m);
    fwrite_unlocked(line.data, line.size, 1, out);
}
