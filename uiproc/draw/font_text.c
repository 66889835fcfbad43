// Measuring, shortening and wrapping text.
#include "common/base/text.h"
#include "uiproc/draw/glyph.h"

// Lets text fit a rectangle made from its own width, whatever rounding happened on the way.
static const float SLACK = 0.01f;

// Goes along a line, a character at a time.
typedef struct {
    const font *font;
    const char *at;
    uint32_t code; // the character last passed
    float x;       // where that one ends
} text_pen;

static void pen_step(text_pen *pen) {
    uint32_t before = pen->code;
    pen->code = text_next(&pen->at);
    pen->x += glyph_kerning(pen->font, before, pen->code);
    pen->x += glyph_advance(pen->font, pen->code);
}

float font_text_width(const font *f, const char *text, size_t length) {
    text_pen pen = {.font = f, .at = text};
    while ((size_t)(pen.at - text) < length && *pen.at) pen_step(&pen);
    return pen.x;
}

float font_kerning_at(const font *f, const char *text, size_t offset) {
    if (!offset || !text[offset]) return 0;
    const char *left = text + offset - 1, *right = text + offset;
    while (left > text && (*left & 0xC0) == 0x80) left--;
    return glyph_kerning(f, text_next(&left), text_next(&right));
}

size_t font_text_offset_at(const font *f, const char *text, size_t length, float x) {
    text_pen pen = {.font = f, .at = text};
    while ((size_t)(pen.at - text) < length && *pen.at) {
        text_pen next = pen;
        pen_step(&next);
        if (x < (pen.x + next.x) / 2) break;
        pen = next;
    }
    return (size_t)(pen.at - text);
}

const char *font_ellipsize(arena *memory, const font *f, const char *text, float width) {
    const char *ellipsis = font_ellipsis(f), *kept = text;
    float room = width + SLACK - font_text_width(f, ellipsis, TEXT_WHOLE);
    const char *first_dot = ellipsis;
    uint32_t dot = text_next(&first_dot);
    for (text_pen pen = {.font = f, .at = text}; *pen.at;) {
        pen_step(&pen);
        if (pen.x > width + SLACK)
            return room < 0 ? "" : arena_format(memory, "%.*s%s", (int)(kept - text), text, ellipsis);
        if (pen.code > ' ' && pen.x + glyph_kerning(f, pen.code, dot) <= room) kept = pen.at;
    }
    return text;
}

static bool is_blank(uint32_t code) { return code == ' ' || code == '\t' || code == '\r'; }

bool font_next_line(const font *f, const char **rest, float width, text_line *line) {
    const char *start = *rest, *at = start;
    if (!*start) return false;
    text_line inked = {.start = start}; // up to the last character that is not blank
    text_line to_break = inked;         // up to the last place where the line may break
    const char *after_break = NULL;
    text_pen pen = {.font = f, .at = start};
    while (*at && *at != '\n') {
        pen_step(&pen);
        const char *next = pen.at;
        uint32_t code = pen.code;
        if (!is_blank(code) && pen.x > width + SLACK && at > start) {
            *line = after_break ? to_break : inked;
            *rest = after_break ? after_break : at;
            return true;
        }
        bool ends_word = is_blank(code) ? inked.length > 0 : code == '-' && at > start && at[-1] != ' ';
        if (!is_blank(code)) inked = (text_line){start, (size_t)(next - start), pen.x};
        if (ends_word) {
            to_break = inked;
            after_break = next;
        }
        at = next;
    }
    *line = inked;
    *rest = *at ? at + 1 : at;
    return true;
}

size_t font_count_lines(const font *f, const char *text, float width) {
    size_t count = 0;
    for (text_line line; font_next_line(f, &text, width, &line);) count++;
    return count;
}
