#include "statesvc/ctl/output.h"

#include <stdarg.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "proto/bus/json_line.h"

enum { MOST_COLUMNS = 16, COLUMN_GAP = 2 };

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
    char *copy = copy_text(text), *rest = copy;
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

void print_json_line(FILE *out, const message *m) {
    static buffer line; // kept from one call to the next
    line.size = 0;
    put_message(&line, m);
    fwrite_unlocked(line.data, line.size, 1, out);
}

static void append_cell(buffer *cells, const json_t *value) {
    char number[32];
    const char *text = number;
    if (json_is_integer(value))
        snprintf(number, sizeof number, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        snprintf(number, sizeof number, "%.1f", json_real_value(value));
    else if (json_is_string(value))
        text = json_string_value(value);
    else
        text = json_is_true(value) ? "yes" : json_is_false(value) ? "no" : "";
    size_t start = cells->size;
    write_bytes(cells, text, strlen(text) + 1);
    text_make_printable((char *)cells->data + start);
    cells->size = start + strlen((char *)cells->data + start) + 1;
}

// "007", "1e5", "3/5" or "12:30". An address such as 127.0.0.1 has more runs of digits than any date.
static bool passes_for_number(const char *text) {
    static const char DIGITS[] = "0123456789";
    if (text[strspn(text, "0123456789/+-:.,% eE")] || !strchr("0123456789.", text[0])) return false;
    size_t runs = 0;
    for (; (text = strpbrk(text, DIGITS)); text += strspn(text, DIGITS)) runs++;
    return runs >= 1 && runs <= 3;
}

// A spreadsheet takes a cell for a formula by its first sign, and rewrites numbers; an apostrophe stops both.
static void print_csv_text(const char *text) {
    const char *first = text + strspn(text, " ");
    bool guarded = *first && (strchr("=+-@", *first) || passes_for_number(first));
    if (!guarded && !strpbrk(text, ",;\"")) {
        fputs(text, stdout);
        return;
    }
    fputs(guarded ? "\"'" : "\"", stdout);
    for (; *text; text++) {
        if (*text == '"') putchar('"');
        putchar(*text);
    }
    putchar('"');
}

static void print_csv_row(table *t, const json_t *row) {
    for (const column *col = t->columns; col->key; col++) {
        const json_t *value = json_object_get(row, col->key);
        t->cells.size = 0;
        append_cell(&t->cells, value);
        if (json_is_string(value))
            print_csv_text((const char *)t->cells.data);
        else
            fputs((const char *)t->cells.data, stdout);
        putchar(col[1].key ? ',' : '\n');
    }
}

table table_begin(const call *c, const column *columns) {
    table t = {.columns = columns};
    t.format = option_given(c, "--json") ? TABLE_JSON : option_given(c, "--csv") ? TABLE_CSV : TABLE_TEXT;
    for (const column *col = columns; col->key; col++)
        if (t.format == TABLE_CSV)
            printf("%s%c", col->key, col[1].key ? ',' : '\n');
        else if (t.format == TABLE_TEXT && col->heading)
            write_bytes(&t.cells, col->heading, strlen(col->heading) + 1);
    return t;
}

void table_add(table *t, json_t *row) {
    if (t->format == TABLE_JSON) {
        fputs(t->rows ? ",\n  " : "[\n  ", stdout);
        write_json(json_incref(row), 0);
    } else if (t->format == TABLE_CSV) {
        print_csv_row(t, row);
    } else {
        for (const column *col = t->columns; col->key; col++)
            if (col->heading) append_cell(&t->cells, json_object_get(row, col->key));
    }
    t->rows++;
    json_decref(row);
}

static size_t text_width(const char *text) {
    size_t width = 0;
    while (text_next(&text)) width++;
    return width;
}

static void print_aligned(const table *t) {
    size_t count = 0, widths[MOST_COLUMNS] = {0};
    for (const column *col = t->columns; col->key; col++) count += col->heading != NULL;
    const char *cell = (const char *)t->cells.data;
    for (size_t row = 0; row <= t->rows; row++)
        for (size_t i = 0; i < count; i++, cell += strlen(cell) + 1) {
            size_t width = text_width(cell);
            if (width > widths[i]) widths[i] = width;
        }
    cell = (const char *)t->cells.data;
    for (size_t row = 0; row <= t->rows; row++) {
        size_t padding = 0;
        for (size_t i = 0; i < count; i++, cell += strlen(cell) + 1) {
            if (*cell) printf("%*s%s", (int)padding, "", cell);
            padding = (*cell ? 0 : padding) + widths[i] + COLUMN_GAP - text_width(cell);
        }
        putchar('\n');
    }
}

void table_end(table *t, const char *note_if_empty) {
    if (t->format == TABLE_JSON) puts(t->rows ? "\n]" : "[]");
    if (t->format == TABLE_TEXT && t->rows) print_aligned(t);
    if (t->format == TABLE_TEXT && !t->rows) print_note("%s", note_if_empty);
    buffer_free(&t->cells);
}
