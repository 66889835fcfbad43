#include "scripts/cli/print.h"

#include <stdarg.h>
#include <stdlib.h>

#include "common/base/text.h"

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

void print_lines(FILE *out, const char *first_prefix, const char *later_prefix, const char *text) {
    char *copy = memory_copy_text(text);
    char *rest = copy;
    for (const char *prefix = first_prefix; rest && *rest; prefix = later_prefix) {
        char *line = strsep(&rest, "\n");
        text_make_printable(line);
        fprintf(out, "%s%s\n", prefix, line);
    }
    free(copy);
}

json_writer print_json_open(void) {
    return json_writer_open(memory_allocate(1, sizeof(buffer)), JSON_STYLE_PRETTY);
}

void print_json_flush(json_writer *json) {
    if (json->out->size) fwrite_unlocked(json->out->data, json->out->size, 1, stdout);
    json->out->size = 0;
}

void print_json_close(json_writer *json) {
    print_json_flush(json);
    buffer *text = json->out;
    json_writer_close(json);
    buffer_free(text);
    free(text);
}

void print_json_line(FILE *out, const message *m) {
    static buffer line; // reused from one call to the next
    line.size = 0;
    json_write_message_line(&line, m);
    fwrite_unlocked(line.data, line.size, 1, out);
}
