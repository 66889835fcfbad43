// Each line is parsed once, and spooled to disk as msgpack.
#include "scripts/cli/recording.h"

#include <errno.h>
#include <float.h>
#include <jansson.h>
#include <strings.h>

#include "common/base/text.h"

enum { READ_STEP = 256 << 10 };

static const double MAX_STAMP = 1e12; // room for Unix time, while differences stay exact to a millisecond

static bool read_header(recording *r, json_t *json, failure *why) {
    double version = RECORDING_VERSION;
    json_unpack(json, "{s?F}", "version", &version);
    if (version > RECORDING_VERSION)
        return failed(why, "version: this Arwic reads recordings of version %d, not %g", RECORDING_VERSION,
                      version);
    json_error_t error;
    const char *type;
    double portal = 0;
    double language = 0;
    if (json_unpack_ex(json, &error, JSON_STRICT, "{ss s?F s?F s?F}", "type", &type, "version", &version,
                       "portal_iteration", &portal, "language_iteration", &language) != 0)
        return failed(why, "a header has the numbers version, portal_iteration and language_iteration: %s",
                      error.text);
    if (fmin(portal, language) < 0 || fmax(portal, language) > UINT32_MAX)
        return failed(why, "a header's iterations are from 0 to %u", UINT32_MAX);
    r->portal_iteration = (uint32_t)portal;
    r->language_iteration = (uint32_t)language;
    r->has_iterations = r->portal_iteration || r->language_iteration;
    return true;
}

static bool spool(recording *r, const message *m, failure *why) {
    r->packed.size = 0;
    buffer_add_u32(&r->packed, 0);
    message_pack(&r->packed, m);
    size_t size = r->packed.size - sizeof(uint32_t);
    if (size > MESSAGE_LIMIT)
        return failed(why, "larger than the limit of %d MB for one message", MESSAGE_LIMIT >> 20);
    memcpy(r->packed.data, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    if (m->at != 0) {
        r->first_at = r->first_at == 0 ? m->at : fmin(r->first_at, m->at);
        r->last_at = r->last_at == 0 ? m->at : fmax(r->last_at, m->at);
    }
    r->count++;
    if (fwrite_unlocked(r->packed.data, r->packed.size, 1, r->spool) == 1) return true;
    return failed(why, "cannot write a temporary file: %s", strerror(errno));
}

static bool read_message(recording *r, json_t *json, arena *memory, failure *why) {
    const char *type = json_string_value(json_object_get(json, "type"));
    if (type && strcasecmp(type, "recording") == 0) return read_header(r, json, why);
    message m;
    if (!message_from_json(json, &m, memory, why)) return false;
    if (fabs(m.at) > MAX_STAMP) return failed(why, "at: expected seconds, up to %g", MAX_STAMP);
    if (m.at == 0 && json_is_number(json_object_get(json, "at"))) m.at = DBL_MIN; // 0 stands for no stamp
    message_kind kind = message_kind_of(m.type);
    if (kind == MESSAGE_REQUEST)
        return failed(why, "type: %s is a request to netd, and only events and commands can be injected",
                      message_name(m.type));
    if (kind == MESSAGE_REPORT) return true; // `watch` prints reports, but statesvc makes them again
    return spool(r, &m, why);
}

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

// A fence comes along when a recording is copied out of Markdown.
static bool is_comment(const char *line, size_t length) {
    static const char *const openings[] = {"#", "//", "```"};
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (length >= strlen(openings[i]) && memcmp(line, openings[i], strlen(openings[i])) == 0) return true;
    return false;
}

static bool read_line(recording *r, const char *line, size_t length, arena *memory, failure *why) {
    size_t start = length >= 3 && memcmp(line, "\uFEFF", 3) == 0 ? 3 : 0;
    while (start < length && (line[start] == ' ' || line[start] == '\t' || line[start] == '\r')) start++;
    line += start;
    length -= start;
    if (!length || is_comment(line, length)) return true;
    if (has_too_many_values(line, length))
        return failed(why, "more than the limit of %d values in one line", RECORDING_VALUE_LIMIT);
    json_error_t error;
    errno = 0;
    json_t *json = json_loadb(line, length, JSON_REJECT_DUPLICATES, &error);
    if (!json && errno == ENOMEM) return failed(why, "there is not enough memory to read it");
    if (!json && !text_is_utf8(line, length))
        return failed(why, "not UTF-8 text; save the file again with the encoding set to UTF-8");
    if (!json && memmem(line, length, "}\r{", 3))
        return failed(why, "its lines end in CR alone; save the file again with LF or CRLF");
    if (!json)
        return failed(why, "column %d: %s (a recording has one whole JSON object on each line)", error.column,
                      error.text);
    bool read = read_message(r, json, memory, why);
    json_decref(json);
    arena_reset(memory);
    return read;
}

// Reads the complete lines in `text`, and leaves the rest in it. Its first `scanned` bytes hold no newline.
static bool read_lines(recording *r, buffer *text, size_t scanned, size_t *line_number, arena *memory,
                       failure *why) {
    char *line = (char *)text->data;
    char *end = line + text->size;
    char *newline = memchr(line + scanned, '\n', text->size - scanned);
    while (newline) {
        if (!read_line(r, line, (size_t)(newline - line), memory, why)) return false;
        *line_number += 1;
        line = newline + 1;
        newline = memchr(line, '\n', (size_t)(end - line));
    }
    text->size = (size_t)(end - line);
    memmove(text->data, line, text->size);
    return text->size <= RECORDING_LINE_LIMIT ||
           failed(why, "longer than the limit of %d MB", RECORDING_LINE_LIMIT >> 20);
}

bool recording_read(recording *r, FILE *in, recording_progress *progress, void *user, failure *why) {
    *r = (recording){.spool = tmpfile()};
    if (!r->spool) return failed(why, "cannot make a temporary file: %s", strerror(errno));
    buffer text = {0};
    arena memory = {0};
    size_t line_number = 1, total = 0;
    bool good = true;
    for (size_t got = 1; got && good;) {
        size_t scanned = text.size;
        buffer_reserve(&text, READ_STEP);
        got = fread(text.data + text.size, 1, READ_STEP, in);
        text.size += got;
        if (!got) buffer_add_u8(&text, '\n');
        if (ferror(in))
            good = failed(why, "%s", strerror(errno));
        else if (!read_lines(r, &text, scanned, &line_number, &memory, why))
            good = failed(why, "line %zu: %s", line_number, why->text);
        total += got;
        if (progress) progress(user, total);
    }
    buffer_free(&text);
    arena_free(&memory);
    if (!good) return false;
    if (fseek(r->spool, 0, SEEK_SET) != 0)
        return failed(why, "cannot write a temporary file: %s", strerror(errno));
    return true;
}

bool recording_next(recording *r, message *m, arena *memory, failure *why) {
    uint32_t size;
    r->packed.size = 0;
    if (fread_unlocked(&size, sizeof size, 1, r->spool) != 1 ||
        fread_unlocked(buffer_extend(&r->packed, size), size, 1, r->spool) != 1)
        return failed(why, "cannot read a temporary file back");
    reader in = reader_of(r->packed.data, size);
    return message_unpack(&in, m, memory, why);
}

void recording_close(recording *r) {
    if (r->spool) fclose(r->spool);
    buffer_free(&r->packed);
}
