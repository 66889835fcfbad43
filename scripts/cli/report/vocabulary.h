// Arwic's own words. Its log lines and errors are these around other people's names, addresses and paths, so
// a sentence cut down to them still says what went wrong, and no longer to whom.
#pragma once

#include <jansson.h>

#include "common/base/memory.h"

typedef struct {
    json_t *allowed, *forbidden; // sets of words; the forbidden are in lower case
} vocabulary;

// Starts with the C library's words for errors, and the names of the game's files.
vocabulary vocabulary_new(void);
void vocabulary_free(vocabulary *v);

void vocabulary_allow(vocabulary *v, const char *words);

// Allows the words of every sentence that is compiled into the program.
void vocabulary_allow_program(vocabulary *v, const char *path);

// These words are never shown, in any letter case.
void vocabulary_forbid(vocabulary *v, const char *words);

// The sentence with "[...]" for all but allowed words, small numbers, codes, dates and times.
const char *vocabulary_filter(const vocabulary *v, const char *sentence, arena *memory);
