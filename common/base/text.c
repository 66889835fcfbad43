#include "common/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

enum { REPLACEMENT = 0xFFFD };

static bool all_below_128(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i] >= 0x80) return false;
    return true;
}

// Converts into `out`, which has room for the worst case. An input character that fails becomes
// `substitute`; `unit` is its size in bytes, or 0 for UTF-8.
static size_t convert(const char *to, const char *from, span in, size_t unit, const char *substitute,
                      char *out, size_t room) {
    iconv_t converter = iconv_open(to, from);
    char *source = (char *)in.data, *at = out;
    while (in.size) {
        size_t result = iconv(converter, &source, &in.size, &at, &room);
        if (result != (size_t)-1 || errno == E2BIG) break;
        const char *next = source + unit;
        if (!unit) text_next(&next);
        in.size -= (size_t)(next - source);
        source = (char *)next;
        at = mempcpy(at, substitute, strlen(substitute));
        room -= strlen(substitute);
    }
    iconv_close(converter);
    return (size_t)(at - out);
}

char *text_from_cp1252(arena *a, const void *bytes, size_t size) {
    if (all_below_128(bytes, size)) return arena_text(a, bytes, size);
    char *text = arena_take(a, 3 * size + 1, 1);
    convert("UTF-8", "CP1252", (span){bytes, size}, 1, "\uFFFD", text, 3 * size);
    return text;
}

char *text_from_utf16(arena *a, const void *bytes, size_t units) {
    char *text = arena_take(a, 3 * units + 1, 1);
    convert("UTF-8", "UTF-16LE", (span){bytes, 2 * units}, 2, "\uFFFD", text, 3 * units);
    return text;
}

void text_to_cp1252(buffer *out, const char *text) {
    span in = {(const uint8_t *)text, strlen(text)};
    if (all_below_128(in.data, in.size)) {
        buffer_add(out, in.data, in.size);
        return;
    }
    buffer_reserve(out, in.size);
    out->size += convert("CP1252", "UTF-8", in, 0, "?", (char *)out->data + out->size, in.size);
}

void text_to_utf16(buffer *out, const char *text) {
    enum { FIRST_PAIR = 0x10000, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00 };
    while (*text) {
        uint32_t code = text_next(&text);
        if (code >= FIRST_PAIR) {
            buffer_add_u16(out, (uint16_t)(HIGH_SURROGATE | (code - FIRST_PAIR) >> 10));
            code = LOW_SURROGATE | (code & 0x3FF);
        }
        buffer_add_u16(out, (uint16_t)code);
    }
}

size_t text_utf16_length(const char *text) {
    size_t units = 0;
    while (*text) units += text_next(&text) > UINT16_MAX ? 2 : 1;
    return units;
}

// The length of the UTF-8 sequence that starts with this byte, or 0 if none can.
static size_t sequence_length(uint8_t lead) {
    if (lead >= 0xF8) return 0;
    if (lead >= 0xF0) return 4;
    if (lead >= 0xE0) return 3;
    return lead >= 0xC0 ? 2 : 0;
}

// The length of the well-formed character at `s`, or 0.
static size_t decode(const uint8_t *s, size_t left, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = s[0];
    if (s[0] < 0x80) return 1;
    size_t length = sequence_length(s[0]);
    if (!length || length > left) return 0;
    *code &= 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((s[i] & 0xC0) != 0x80) return 0;
        *code = *code << 6 | (s[i] & 0x3Fu);
    }
    bool surrogate = *code >= 0xD800 && *code < 0xE000;
    return *code < smallest[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

uint32_t text_next(const char **text) {
    if (!**text) return 0;
    uint32_t code;
    size_t length = decode((const uint8_t *)*text, 4, &code);
    *text += length ? length : 1;
    return length ? code : REPLACEMENT;
}

size_t text_encode(char out[5], uint32_t code) {
    static const uint8_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    out[0] = (char)(lead[length] | code);
    out[length] = '\0';
    return length;
}

bool text_is_utf8(const char *text, size_t size) {
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t code;
        length = decode((const uint8_t *)text + at, size - at, &code);
        if (!length || !code) return false;
    }
    return true;
}

bool text_is_ascii(const char *text) { return !text[text_ascii_length(text)]; }

void text_repair(char *text) {
    text += text_ascii_length(text);
    while (*text) {
        uint32_t code;
        size_t length = decode((const uint8_t *)text, 4, &code);
        if (!length) *text = '?';
        text += length ? length : 1;
    }
}

void text_copy(char *out, size_t capacity, const char *text) {
    size_t length = strnlen(text, capacity - 1);
    while (length && (text[length] & 0xC0) == 0x80) length--;
    memmove(out, text, length);
    out[length] = '\0';
}

char *text_clipped(arena *a, const char *text, size_t limit) {
    size_t capacity = strnlen(text, limit) + 1;
    char *copy = arena_take(a, capacity, 1);
    text_copy(copy, capacity, text);
    return copy;
}

bool text_is_control(uint32_t code) {
    bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    bool marks_direction = code == 0x061C || code == 0x200E || code == 0x200F;
    return code < ' ' || (code >= 0x7F && code < 0xA0) || reorders || marks_direction;
}

void text_make_printable(char *text) {
    char *out = text + text_ascii_length(text);
    for (const char *in = out; *in;) {
        const char *start = in;
        uint32_t code = text_next(&in);
        size_t length = (size_t)(in - start);
        bool malformed = code == REPLACEMENT && length == 1;
        if (malformed || text_is_control(code)) {
            *out = code < 128 && isspace((int)code) ? ' ' : '?';
            out++;
        } else {
            memmove(out, start, length);
            out += length;
        }
    }
    *out = '\0';
}

char *text_printable(arena *a, const char *text) {
    char *copy = arena_text(a, text, strlen(text));
    text_make_printable(copy);
    return copy;
}

static bool is_capital(uint32_t code) {
    return (code >= 'A' && code <= 'Z') || (code >= 0xC0 && code <= 0xDE && code != 0xD7);
}

static uint32_t next_folded(const char **text) {
    uint32_t code = text_next(text);
    return is_capital(code) ? code + 32 : code;
}

int text_compare_folded(const char *a, const char *b) {
    while (*a == *b && *a && (unsigned char)*a < 0x80) { // sorted names share long beginnings
        a++;
        b++;
    }
    for (;;) {
        uint32_t x = next_folded(&a), y = next_folded(&b);
        if (x != y || !x) return (x > y) - (x < y);
    }
}

char *text_folded(arena *a, const char *text) {
    char *copy = arena_text(a, text, strlen(text));
    for (const char *at = text; *at;)
        if (is_capital(text_next(&at))) copy[at - text - 1] += 32; // only the last byte differs
    return copy;
}

static bool starts_with_folded(const char *text, const char *part) {
    while (*part)
        if (next_folded(&part) != next_folded(&text)) return false;
    return true;
}

bool text_contains_folded(const char *text, const char *part) {
    while (!starts_with_folded(text, part))
        if (!text_next(&text)) return false;
    return true;
}

bool text_to_u32(const char *text, uint32_t *out) {
    bool hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    char *end;
    unsigned long long value = strtoull(text, &end, hex ? 16 : 10);
    *out = (uint32_t)value;
    return isdigit((unsigned char)text[0]) && !*end && value <= UINT32_MAX;
}

char *text_grouped(arena *a, uint64_t number) {
    if (number < 1000) return arena_format(a, "%u", (unsigned)number);
    return arena_format(a, "%s,%03u", text_grouped(a, number / 1000), (unsigned)(number % 1000));
}
