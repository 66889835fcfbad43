// Places as people type them.
#pragma once

#include "common/base/failure.h"
#include "proto/bus/messages.h"

typedef struct {
    place at;        // with no rotation
    bool has_height; // map coordinates have none, and their z is 0
} typed_place;

// Reads "CELL,X,Y,Z" (0xA9B40019,84,7.1,94), the line that the game's /loc prints, or map coordinates
// (42.1N, 33.6E), which give the middle of the square that shows them.
bool place_text_parse(const char *text, typed_place *out, failure *why);

// The first map coordinates that lie wholly within `length` bytes of running text, or NULL.
const char *place_text_find(const char *text, size_t length, size_t *found_length);

// For `show_on_map`: it is named by its coordinates.
map_mark place_text_mark(const typed_place *typed, arena *memory);

// Whether `text` was meant as a place, even a wrong one, rather than as somebody's name.
bool place_text_is_place(const char *text);
