#include "common/store/quest_names.h"

#include <csv.h>
#include <strings.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/base/vector.h"

enum { COLUMN_FLAG, COLUMN_TITLE, COLUMN_LINK, COLUMNS, HEADER_WITHIN = 50 /* rows and columns */ };
static const char *const HEADINGS[COLUMNS] = {"QuestFlag", "Quest", "Url"};

typedef struct {
    arena *memory;
    size_t row;    // from 1, as a spreadsheet counts
    size_t column; // of the next cell, from 0
    bool has_header;
    size_t width;           // of the header
    size_t places[COLUMNS]; // each column's index plus 1, or 0
    const char *cells[COLUMNS];
    bool overflows; // the row has text beyond the header's last column
    VECTOR(quest_name) names;
    size_t refused_links, first_refused_row;
    failure problem;
} names_parser;

bool quest_names_is_link(const char *text) {
    size_t scheme = 0;
    if (strncasecmp(text, "http://", 7) == 0) scheme = 7;
    if (strncasecmp(text, "https://", 8) == 0) scheme = 8;
    if (!scheme || !text[scheme] || strlen(text) > QUEST_LINK_LIMIT) return false;
    for (uint32_t code = text_next(&text); code; code = text_next(&text))
        if (code == ' ' || text_is_control(code)) return false;
    return true;
}

// A copy with no space at either end, a no-break one included.
static char *trimmed(arena *memory, const char *text, size_t size) {
    char *copy = arena_text(memory, text, size);
    for (char *space = strstr(copy, "\u00A0"); space; space = strstr(space, "\u00A0")) {
        *space = ' ';
        memmove(space + 1, space + 2, strlen(space + 2) + 1);
    }
    copy += strspn(copy, " \t\r\n");
    for (size_t end = strlen(copy); end && strchr(" \t\r\n", copy[end - 1]); end--) copy[end - 1] = '\0';
    return copy;
}

// Letter case, spaces and underscores do not count.
static bool is_heading(const char *cell, const char *heading) {
    for (; *cell; cell++) {
        if (*cell == ' ' || *cell == '_') continue;
        if (strncasecmp(cell, heading, 1) != 0) return false;
        heading++;
    }
    return !*heading;
}

static void on_cell(void *data, size_t size, void *user) {
    names_parser *p = user;
    p->column++;
    if (!size || p->problem.text[0] || (!p->has_header && p->row > HEADER_WITHIN)) return;
    if (!p->has_header && p->column > HEADER_WITHIN) return;
    if (p->has_header && p->column > p->width) p->overflows = true;
    for (size_t i = 0; i < COLUMNS; i++) {
        if (p->has_header && p->places[i] == p->column)
            p->cells[i] = trimmed(p->memory, data, size);
        else if (!p->has_header && !p->places[i] && is_heading(trimmed(p->memory, data, size), HEADINGS[i]))
            p->places[i] = p->column;
    }
}

static void take_header(names_parser *p) {
    p->has_header = p->places[COLUMN_FLAG] && p->places[COLUMN_TITLE];
    p->width = p->column;
    if (!p->has_header) memset(p->places, 0, sizeof p->places);
}

static bool take_name(names_parser *p, failure *why) {
    quest_name name = {.flag = p->cells[COLUMN_FLAG],
                       .title = p->cells[COLUMN_TITLE] ? p->cells[COLUMN_TITLE] : "",
                       .link = p->cells[COLUMN_LINK] ? p->cells[COLUMN_LINK] : ""};
    if (p->overflows)
        return failed(why, "row %zu has more cells than the header; put quotes around a comma", p->row);
    if (!name.flag || !name.flag[0] || is_heading(name.flag, HEADINGS[COLUMN_FLAG])) return true;
    if (strlen(name.flag) > QUEST_FLAG_LIMIT || strlen(name.title) > QUEST_TITLE_LIMIT)
        return failed(why, "row %zu has a flag longer than %d bytes, or a name longer than %d", p->row,
                      QUEST_FLAG_LIMIT, QUEST_TITLE_LIMIT);
    if (name.link[0] && !quest_names_is_link(name.link)) {
        if (!p->refused_links) p->first_refused_row = p->row;
        p->refused_links++;
        name.link = "";
    }
    if (!name.title[0] && !name.link[0]) return true;
    if (p->names.count == QUEST_NAMES_LIMIT)
        return failed(why, "it names more than %d flags", QUEST_NAMES_LIMIT);
    vector_push(&p->names, name);
    return true;
}

static void on_row_end(int terminator, void *user) {
    (void)terminator;
    names_parser *p = user;
    if (!p->has_header)
        take_header(p);
    else if (!p->problem.text[0])
        take_name(p, &p->problem);
    memset((void *)p->cells, 0, sizeof p->cells);
    p->overflows = false;
    p->column = 0;
    p->row++;
}

static void parse(names_parser *p, span text, unsigned char delimiter) {
    struct csv_parser csv;
    csv_init(&csv, CSV_STRICT_FINI | CSV_STRICT);
    csv_set_delim(&csv, delimiter);
    bool whole = csv_parse(&csv, text.data, text.size, on_cell, on_row_end, p) == text.size &&
                 csv_fini(&csv, on_cell, on_row_end, p) == 0;
    if (!whole && !p->problem.text[0])
        failure_set(&p->problem, "row %zu has a quote that is not closed, or not doubled within a cell",
                    p->row);
    csv_free(&csv);
}

static const char *summary_of(const names_parser *p) {
    const char *found = arena_format(p->memory, "Imported names for %zu quest flag%s.", p->names.count,
                                     p->names.count == 1 ? "" : "s");
    if (!p->refused_links) return found;
    return arena_format(
        p->memory,
        "%s Links left out for not being http or https addresses of at most %d bytes: %zu, the "
        "first in row %zu.",
        found, QUEST_LINK_LIMIT, p->refused_links, p->first_refused_row);
}

// Spreadsheets in some countries save with semicolons. The header tells which it is.
bool quest_names_parse(span text, quest_names_file *out, arena *memory, failure *why) {
    names_parser p = {0};
    for (const char *delimiter = ",;\t"; *delimiter && !p.has_header; delimiter++) {
        p = (names_parser){.memory = memory, .row = 1};
        parse(&p, text, (unsigned char)*delimiter);
    }
    quest_name *names = arena_take(memory, p.names.count, sizeof *names);
    if (p.names.count) memcpy(names, p.names.items, p.names.count * sizeof *names);
    *out = (quest_names_file){.names.names = {names, p.names.count}, .summary = summary_of(&p)};
    vector_free(&p.names);
    if (!p.has_header)
        return failed(
            why,
            "it has no header with the columns QuestFlag and Quest, as Oracle of Dereth's quests.csv has");
    if (p.problem.text[0]) return failed(why, "%s", p.problem.text);
    return out->names.names.count || failed(why, "it gives no flag a name or a link");
}

bool quest_names_read(const char *path, quest_names_file *out, arena *memory, failure *why) {
    buffer text = {0};
    failure problem;
    bool read = file_read_text(path, QUEST_NAMES_FILE_LIMIT, &text, why);
    bool parsed = read && quest_names_parse(buffer_span(&text), out, memory, &problem);
    buffer_free(&text);
    if (read && !parsed) failure_set(why, "%s: %s", path, problem.text);
    return parsed;
}
