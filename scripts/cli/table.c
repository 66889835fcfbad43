#include "scripts/cli/table.h"

#include <time.h>

#include "common/base/text.h"
#include "scripts/cli/print.h"

enum { MAX_COLUMNS = 16, COLUMN_GAP = 2, JSON_FLUSH_SIZE = 65536 };

static void append_text(buffer *out, const char *text) { buffer_add(out, text, strlen(text)); }

// Later times are beyond the calendar's four digits.
static const seconds LAST_TIME = 2.5e11;

static table_cell as_whole_seconds(table_cell cell) {
    if (cell.kind != TABLE_CELL_TIME) return cell;
    return cell.real != 0 && fabs(cell.real) < LAST_TIME ? INTEGER_CELL(llround(cell.real)) : NULL_CELL;
}

static void append_local_time(buffer *cells, table_cell cell) {
    table_cell whole = as_whole_seconds(cell);
    time_t when = whole.integer;
    struct tm local;
    char text[32];
    if (whole.kind == TABLE_CELL_NULL || !localtime_r(&when, &local)) return;
    buffer_add(cells, text, strftime(text, sizeof text, "%Y-%m-%d %H:%M", &local));
}

// Appends the cell as printable text with a NUL, and returns where it starts.
static const char *append_cell(buffer *cells, table_cell cell) {
    size_t start = cells->size;
    char number[32];
    switch (cell.kind) {
    case TABLE_CELL_TEXT: append_text(cells, cell.text); break;
    case TABLE_CELL_BOOL: append_text(cells, cell.flag ? "yes" : "no"); break;
    case TABLE_CELL_NULL: break;
    case TABLE_CELL_TIME: append_local_time(cells, cell); break;
    case TABLE_CELL_INTEGER:
    case TABLE_CELL_REAL:
        snprintf(number, sizeof number, "%.15g",
                 cell.kind == TABLE_CELL_REAL ? cell.real : (double)cell.integer);
        append_text(cells, number);
        break;
    }
    buffer_add_u8(cells, 0);
    char *text = (char *)cells->data + start;
    if (text_is_ascii(text)) return text;
    text_make_printable(text);
    cells->size = start + strlen(text) + 1;
    return text;
}

// Whether a spreadsheet would read it as a number, date or time: "007", "1e5", "3/5" or "12:30".
// An address such as 127.0.0.1 has more runs of digits than any date.
static bool looks_numeric(const char *text) {
    static const char DIGITS[] = "0123456789";
    if (text[strspn(text, "0123456789/+-:.,% eE")] || !strchr("0123456789.", text[0])) return false;
    size_t runs = 0;
    for (const char *run = strpbrk(text, DIGITS); run; run = strpbrk(run + strspn(run, DIGITS), DIGITS))
        runs++;
    return runs >= 1 && runs <= 3;
}

// A spreadsheet runs a cell that starts like a formula, and reformats numbers. A leading apostrophe stops
// both.
static void append_csv_cell(table *t, table_cell cell) {
    t->cells.size = 0;
    const char *text = append_cell(&t->cells, cell);
    const char *first = text + strspn(text, " ");
    bool needs_apostrophe =
        cell.kind == TABLE_CELL_TEXT && *first && (strchr("=+-@", *first) || looks_numeric(first));
    if (!needs_apostrophe && !strpbrk(text, ",;\"")) {
        append_text(&t->line, text);
        return;
    }
    append_text(&t->line, needs_apostrophe ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"') buffer_add_u8(&t->line, '"');
        buffer_add_u8(&t->line, (uint8_t)*text);
    }
    buffer_add_u8(&t->line, '"');
}

static void end_line(table *t) {
    buffer_add_u8(&t->line, '\n');
    fwrite_unlocked(t->line.data, t->line.size, 1, stdout);
    t->line.size = 0;
}

static void print_csv_row(table *t, const table_cell *cells) {
    for (size_t i = 0; t->columns[i].key; i++) {
        if (t->columns[i].text_only) continue;
        if (i) buffer_add_u8(&t->line, ',');
        append_csv_cell(t, as_whole_seconds(cells[i]));
    }
    end_line(t);
}

static void write_json_cell(json_writer *json, const char *key, table_cell cell) {
    switch (cell.kind) {
    case TABLE_CELL_TEXT: json_write_text(json, key, cell.text); break;
    case TABLE_CELL_INTEGER: json_write_integer(json, key, cell.integer); break;
    case TABLE_CELL_BOOL: json_write_bool(json, key, cell.flag); break;
    case TABLE_CELL_TIME:
    case TABLE_CELL_NULL: json_write_null(json, key); break;
    case TABLE_CELL_REAL:
        if (isfinite(cell.real))
            json_write_double(json, key, cell.real);
        else
            json_write_null(json, key);
        break;
    }
}

static void print_json_row(table *t, const table_cell *cells) {
    json_write_row(&t->json, NULL);
    for (size_t i = 0; t->columns[i].key; i++)
        if (!t->columns[i].text_only)
            write_json_cell(&t->json, t->columns[i].key, as_whole_seconds(cells[i]));
    json_write_object_end(&t->json);
    if (t->json.out->size >= JSON_FLUSH_SIZE) print_json_flush(&t->json);
}

bool table_check_format(invocation *inv, failure *why) {
    if (!invocation_has_option(inv, "--json") || !invocation_has_option(inv, "--csv")) return true;
    return usage_failed(inv, why, "--json and --csv exclude one another");
}

table table_begin(const invocation *inv, const table_column *columns) {
    table t = {.columns = columns};
    if (invocation_has_option(inv, "--json")) {
        t.format = TABLE_JSON;
        t.json = print_json_open();
        json_write_array(&t.json, NULL);
    } else if (invocation_has_option(inv, "--csv")) {
        t.format = TABLE_CSV;
        for (const table_column *column = columns; column->key; column++)
            if (!column->text_only) printf("%s%s", column == columns ? "" : ",", column->key);
        putchar('\n');
    } else {
        t.format = TABLE_TEXT;
        for (const table_column *column = columns; column->key; column++)
            if (column->heading) append_cell(&t.cells, TEXT_CELL(column->heading));
    }
    return t;
}

void table_add(table *t, const table_cell *cells) {
    t->rows++;
    switch (t->format) {
    case TABLE_JSON: print_json_row(t, cells); break;
    case TABLE_CSV: print_csv_row(t, cells); break;
    case TABLE_TEXT:
        for (size_t i = 0; t->columns[i].key; i++)
            if (t->columns[i].heading) append_cell(&t->cells, cells[i]);
        break;
    }
}

// In characters, of text that is known to be UTF-8.
static size_t text_width(const char *text) {
    size_t width = 0;
    for (; *text; text++) width += (*text & 0xC0) != 0x80;
    return width;
}

// The headings are the first row of t->cells.
static void print_aligned(table *t) {
    size_t count = 0;
    for (const table_column *column = t->columns; column->key; column++)
        if (column->heading) count++;

    size_t widths[MAX_COLUMNS] = {0};
    const char *text = (const char *)t->cells.data;
    for (size_t row = 0; row <= t->rows; row++) {
        for (size_t i = 0; i < count; i++) {
            size_t width = text_width(text);
            if (width > widths[i]) widths[i] = width;
            text += strlen(text) + 1;
        }
    }

    text = (const char *)t->cells.data;
    for (size_t row = 0; row <= t->rows; row++) {
        size_t padding = 0; // written only before more text, so that no line ends in spaces
        for (size_t i = 0; i < count; i++) {
            if (*text) {
                memset(buffer_extend(&t->line, padding), ' ', padding);
                append_text(&t->line, text);
                padding = 0;
            }
            padding += widths[i] + COLUMN_GAP - text_width(text);
            text += strlen(text) + 1;
        }
        end_line(t);
    }
}

void table_end(table *t, const char *note_if_empty) {
    if (t->format == TABLE_JSON) {
        json_write_array_end(&t->json);
        print_json_close(&t->json);
    }
    if (t->format == TABLE_TEXT && t->rows) print_aligned(t);
    if (t->format == TABLE_TEXT && !t->rows && note_if_empty) print_note("%s", note_if_empty);
    buffer_free(&t->cells);
    buffer_free(&t->line);
}
