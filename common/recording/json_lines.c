#include "common/recording/json_lines.h"

#include <errno.h>

#include "common/base/text.h"

enum { READ_STEP = 256 << 10 };

typedef struct {
    const json_lines_desc *desc;
    size_t line;
    size_t block_line; // where the open "{" is, or 0
    buffer block;
} splitter;

// jansson takes up to a hundred times a value's size in memory, so the values are counted before it sees
// them.
static bool has_too_many_values(const char *line, size_t length) {
    if (length <= RECORDING_VALUE_LIMIT) return false;
    size_t values = 0;
    bool in_string = false;
    for (size_t i = 0; i < length && values <= RECORDING_VALUE_LIMIT; i++) {
        if (line[i] == '"')
            in_string = !in_string;
        else if (in_string && line[i] == '\\')
            i++;
        else if (!in_string && (line[i] == ',' || line[i] == '{' || line[i] == '['))
            values++;
    }
    return values > RECORDING_VALUE_LIMIT;
}

static bool starts_with(const char *line, size_t length, const char *opening) {
    return length >= strlen(opening) && memcmp(line, opening, strlen(opening)) == 0;
}

// A fence comes along when a recording is copied out of Markdown.
static bool is_comment(const char *line, size_t length) {
    return starts_with(line, length, "#") || starts_with(line, length, "//") ||
           starts_with(line, length, "```");
}

static const char CR_ALONE[] = "its lines end in CR alone; save the file again with LF or CRLF";

static bool explain(const char *text, size_t length, const json_error_t *error, failure *why) {
    if (errno == ENOMEM) return failed(why, "there is not enough memory to read it");
    if (!text_is_utf8(text, length))
        return failed(why, "not UTF-8 text; save the file again with the encoding set to UTF-8");
    if (memmem(text, length, "}\r{", 3)) return failed(why, CR_ALONE);
    if (memmem(text, length, "{\u201C", strlen("{\u201C")))
        return failed(why, "its quotes are curly; JSON needs the straight one, \"");
    return failed(why, "column %d: %s (a recording has one whole JSON object on each line)", error->column,
                  error->text);
}

// `text` begins on s->line, which a mistake further on moves.
static bool parse(splitter *s, const char *text, size_t length, failure *why) {
    bool taken = false;
    if (!s->desc->on_line(s->desc->user, text, length, s->line, &taken, why)) return false;
    if (taken) return true;
    if (has_too_many_values(text, length))
        return failed(why, "more than the limit of %d values in one line", RECORDING_VALUE_LIMIT);
    json_error_t error;
    errno = 0;
    json_t *json = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
    if (!json) {
        if (error.line > 1) s->line += (size_t)error.line - 1;
        return explain(text, length, &error, why);
    }
    taken = s->desc->on_value(s->desc->user, json, s->line, why);
    json_decref(json);
    return taken;
}

static bool is_within_limit(size_t length, failure *why) {
    return length <= RECORDING_LINE_LIMIT ||
           failed(why, "longer than the limit of %d MB", RECORDING_LINE_LIMIT >> 20);
}

static bool end_block(splitter *s, failure *why) {
    size_t last_line = s->line;
    s->line = s->block_line;
    s->block_line = 0;
    if (!parse(s, (const char *)s->block.data, s->block.size, why)) return false;
    s->line = last_line;
    s->block.size = 0;
    return true;
}

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

static bool read_line(splitter *s, const char *line, size_t length, failure *why) {
    size_t start = starts_with(line, length, "\uFEFF") ? strlen("\uFEFF") : 0;
    while (length > start && is_blank(line[length - 1])) length--;
    bool closes = length == 1 && line[0] == '}';
    while (start < length && is_blank(line[start])) start++;
    line += start;
    length -= start;
    if (is_comment(line, length)) {
        if (memmem(line, length, "\r{", 2)) return failed(why, CR_ALONE);
        length = 0;
    }
    if (!s->block_line && length == 1 && line[0] == '{') s->block_line = s->line;
    if (!s->block_line) return !length || parse(s, line, length, why);
    buffer_add(&s->block, line, length);
    buffer_add_u8(&s->block, '\n');
    return is_within_limit(s->block.size, why) && (!closes || end_block(s, why));
}

// Reads the complete lines in `text`, and leaves the rest in it. Its first `scanned` bytes hold no newline.
static bool read_lines(splitter *s, buffer *text, size_t scanned, failure *why) {
    char *line = (char *)text->data;
    char *end = line + text->size;
    char *newline = memchr(line + scanned, '\n', text->size - scanned);
    while (newline) {
        if (!read_line(s, line, (size_t)(newline - line), why)) return false;
        s->line++;
        if (s->line > UINT32_MAX) return failed(why, "more than the limit of %u lines", UINT32_MAX);
        line = newline + 1;
        newline = memchr(line, '\n', (size_t)(end - line));
    }
    text->size = (size_t)(end - line);
    memmove(text->data, line, text->size);
    return is_within_limit(text->size, why);
}

bool json_lines_read(FILE *in, const json_lines_desc *desc, failure *why) {
    splitter s = {.desc = desc, .line = 1};
    buffer text = {0};
    size_t total = 0;
    bool good = true;
    for (size_t got = 1; got && good;) {
        size_t scanned = text.size;
        buffer_reserve(&text, READ_STEP);
        got = fread(text.data + text.size, 1, READ_STEP, in);
        text.size += got;
        if (!got) buffer_add_u8(&text, '\n');
        if (ferror(in))
            good = failed(why, "%s", strerror(errno));
        else if (!read_lines(&s, &text, scanned, why) || (!got && s.block_line && !end_block(&s, why)))
            good = failed(why, "line %zu: %s", s.line, why->text);
        total += got;
        if (desc->progress) desc->progress(desc->progress_user, total);
    }
    buffer_free(&text);
    buffer_free(&s.block);
    return good;
}
