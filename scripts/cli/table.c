// The tables of output.h: aligned for people, JSON for scripts, CSV for spreadsheets.
#include <stdlib.h>

#include "common/base/text.h"
#include "proto/bus/json_line.h"
#include "scripts/cli/output.h"

enum { MOST_COLUMNS = 16, COLUMN_GAP = 2 };

static bool is_plain(const char *text) {
    while (*text >= ' ' && *text <= '~') text++;
    return !*text;
}

// Appends the cell's text and a NUL, and returns where it starts.
static const char *append_cell(buffer *cells, cell value) {
    size_t start = cells->size;
    if (value.text)
        put_literal(cells, value.text);
    else
        put_decimal(cells, value.number);
    buffer_add_u8(cells, 0);
    char *text = (char *)cells->data + start;
    if (is_plain(text)) return text;
    text_make_printable(text);
    cells->size = start + strlen(text) + 1;
    return text;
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
static void put_csv_cell(table *t, cell value) {
    t->cells.size = 0;
    const char *text = append_cell(&t->cells, value), *first = text + strspn(text, " ");
    bool guarded = value.text && *first && (strchr("=+-@", *first) || passes_for_number(first));
    if (!guarded && !strpbrk(text, ",;\"")) {
        put_literal(&t->line, text);
        return;
    }
    put_literal(&t->line, guarded ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"') buffer_add_u8(&t->line, '"');
        buffer_add_u8(&t->line, (uint8_t)*text);
    }
    buffer_add_u8(&t->line, '"');
}

static void flush_line(table *t) {
    if (t->line.size) fwrite_unlocked(t->line.data, t->line.size, 1, stdout);
    t->line.size = 0;
}

static void put_json_cell(table *t, const char *key, cell value) {
    put_plain_text(&t->line, key);
    put_literal(&t->line, ": ");
    if (!value.text) {
        put_decimal(&t->line, value.number);
    } else if (!put_plain_text(&t->line, value.text)) {
        char *repaired = memory_copy_text(value.text);
        text_repair(repaired);
        flush_line(t);
        print_json_inline(json_string(repaired));
        free(repaired);
    }
}

table table_begin(const call *c, const column *columns) {
    table t = {.columns = columns};
    t.format = option_given(c, "--json") ? TABLE_JSON : option_given(c, "--csv") ? TABLE_CSV : TABLE_TEXT;
    for (const column *col = columns; col->key; col++)
        if (t.format == TABLE_CSV)
            printf("%s%c", col->key, col[1].key ? ',' : '\n');
        else if (t.format == TABLE_TEXT && col->heading)
            append_cell(&t.cells, (cell){col->heading});
    return t;
}

static void begin_json_row(table *t) { fputs(t->rows++ ? ",\n  " : "[\n  ", stdout); }

void table_add_cells(table *t, const cell *cells) {
    if (t->format == TABLE_JSON)
        begin_json_row(t);
    else
        t->rows++;
    for (const column *col = t->columns; col->key; col++, cells++) {
        if (t->format == TABLE_JSON) {
            put_literal(&t->line, col == t->columns ? "{" : ", ");
            put_json_cell(t, col->key, *cells);
            if (!col[1].key) buffer_add_u8(&t->line, '}');
        } else if (t->format == TABLE_CSV) {
            put_csv_cell(t, *cells);
            buffer_add_u8(&t->line, col[1].key ? ',' : '\n');
        } else if (col->heading) {
            append_cell(&t->cells, *cells);
        }
    }
    flush_line(t);
}

static cell cell_of(const json_t *value) {
    if (json_is_integer(value)) return (cell){.number = (uint32_t)json_integer_value(value)};
    if (json_is_boolean(value)) return (cell){json_is_true(value) ? "yes" : "no"};
    return (cell){json_is_string(value) ? json_string_value(value) : ""};
}

void table_add(table *t, json_t *row) {
    if (t->format == TABLE_JSON) {
        begin_json_row(t);
        print_json_inline(row);
        return;
    }
    cell cells[MOST_COLUMNS] = {0};
    for (size_t i = 0; t->columns[i].key; i++) cells[i] = cell_of(json_object_get(row, t->columns[i].key));
    table_add_cells(t, cells);
    json_decref(row);
}

// In characters, of text that is known to be UTF-8.
static size_t text_width(const char *text) {
    size_t width = 0;
    for (; *text; text++) width += (*text & 0xC0) != 0x80;
    return width;
}

static void print_aligned(table *t) {
    size_t count = 0, widths[MOST_COLUMNS] = {0};
    for (const column *col = t->columns; col->key; col++) count += col->heading != NULL;
    const char *text = (const char *)t->cells.data;
    for (size_t row = 0; row <= t->rows; row++)
        for (size_t i = 0; i < count; i++, text += strlen(text) + 1) {
            size_t width = text_width(text);
            if (width > widths[i]) widths[i] = width;
        }
    text = (const char *)t->cells.data;
    for (size_t row = 0; row <= t->rows; row++) {
        size_t padding = 0;
        for (size_t i = 0; i < count; i++, text += strlen(text) + 1) {
            if (*text) memset(buffer_extend(&t->line, padding), ' ', padding);
            put_literal(&t->line, text);
            padding = (*text ? 0 : padding) + widths[i] + COLUMN_GAP - text_width(text);
        }
        buffer_add_u8(&t->line, '\n');
        flush_line(t);
    }
}

void table_end(table *t, const char *note_if_empty) {
    if (t->format == TABLE_JSON) puts(t->rows ? "\n]" : "[]");
    if (t->format == TABLE_TEXT && t->rows) print_aligned(t);
    if (t->format == TABLE_TEXT && !t->rows) print_note("%s", note_if_empty);
    buffer_free(&t->cells);
    buffer_free(&t->line);
}
