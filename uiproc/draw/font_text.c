// Measuring, shortening and wrapping text.
#include "common/base/text.h"
#include "uiproc/draw/glyph.h"

// Lets text fit a rectangle made from its own width, whatever rounding happened on the way.
static const float SLACK = 0.01f;

float font_text_width(const font *f, const char *text, size_t length) {
    float width = 0;
    for (const char *at = text; (size_t)(at - text) < length && *at;)
        width += glyph_advance(f, text_next(&at));
    return width;
}

size_t font_text_offset_at(const font *f, const char *text, size_t length, float x) {
    const char *at = text;
    float pen = 0;
    while ((size_t)(at - text) < length && *at) {
        const char *next = at;
        float advance = glyph_advance(f, text_next(&next));
        if (x < pen + advance / 2) break;
        pen += advance;
        at = next;
    }
    return (size_t)(at - text);
}

const char *font_ellipsize(arena *memory, const font *f, const char *text, float width) {
    const char *ellipsis = font_ellipsis(f), *kept = text;
    float room = width + SLACK - font_text_width(f, ellipsis, TEXT_WHOLE), pen = 0;
    for (const char *at = text; *at;) {
        uint32_t code = text_next(&at);
        pen += glyph_advance(f, code);
        if (pen > width + SLACK)
            return room < 0 ? "" : arena_format(memory, "%.*s%s", (int)(kept - text), text, ellipsis);
        if (pen <= room && code > ' ') kept = at;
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
    float pen = 0;
    while (*at && *at != '\n') {
        const char *next = at;
        uint32_t code = text_next(&next);
        pen += glyph_advance(f, code);
        if (!is_blank(code) && pen > width + SLACK && at > start) {
            *line = after_break ? to_break : inked;
            *rest = after_break ? after_break : at;
            return true;
        }
        bool ends_word = is_blank(code) ? inked.length > 0 : code == '-' && at > start && at[-1] != ' ';
        if (!is_blank(code)) inked = (text_line){start, (size_t)(next - start), pen};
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
