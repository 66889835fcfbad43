// UTF-8 text: the only kind inside Arwic. The game's own encodings are converted where they come in.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/bytes.h"
#include "common/base/memory.h"

// Text ends at the first NUL. Bytes and code units that mean nothing become U+FFFD.
char *text_from_cp1252(arena *a, const void *bytes, size_t size);
char *text_from_utf16(arena *a, const void *bytes, size_t units);

// Appends `text` in Windows-1252, with '?' for what that lacks.
void text_to_cp1252(buffer *out, const char *text);

// Appends `text` in little-endian UTF-16, with no terminator.
void text_to_utf16(buffer *out, const char *text);
size_t text_utf16_length(const char *text); // in code units

// The code point at *text, which is moved past it; 0 at the end, and U+FFFD for a byte that is not UTF-8.
uint32_t text_next(const char **text);

// Writes a code point and a terminator. Returns the length.
size_t text_encode(char out[5], uint32_t code);

bool text_is_utf8(const char *text, size_t size); // and free of NULs
bool text_is_ascii(const char *text);             // printable characters only

// The length of the printable ASCII at its start, which is the whole of most texts.
static inline size_t text_ascii_length(const char *text) {
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~') length++;
    return length;
}

// Replaces, in place, each byte that is not UTF-8 by '?'.
void text_repair(char *text);

// Copies as many whole characters as fit, with a terminator.
void text_copy(char *out, size_t capacity, const char *text);

char *text_clipped(arena *a, const char *text, size_t limit); // a copy of at most `limit` bytes

// Whether a terminal acts on this code point: a C0 or C1 control, DEL, or a change of text direction.
bool text_is_control(uint32_t code);

// Replaces, in place, whatever a terminal would act on: white space by ' ', the rest by '?'.
void text_make_printable(char *text);
char *text_printable(arena *a, const char *text); // the same on a copy

// Comparison and search that ignore case in the Latin alphabets that the game can show.
int text_compare_folded(const char *a, const char *b);
bool text_contains_folded(const char *text, const char *part);
char *text_folded(arena *a, const char *text); // a key for strcmp, when the same texts are compared often

// A number with commas between its thousands: "9,000,928".
char *text_grouped(arena *a, uint64_t number);

// A whole decimal or 0x-prefixed number, with nothing after it.
bool text_to_u32(const char *text, uint32_t *out);
