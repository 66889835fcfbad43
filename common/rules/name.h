// Character names: what may be typed, and the form in which it is sent.
#pragma once

#include <stdint.h>

#include "common/base/failure.h"

enum { NAME_LIMIT = 32 }; // characters

typedef struct {
    char text[NAME_LIMIT + 1];
} character_name;

bool name_allows(uint32_t code_point);

// Whether `typed` could stand in the name field. It may be empty.
bool name_check(const char *typed, failure *why);

// One pass of retail's FormatName over the first NAME_LIMIT bytes: stray punctuation goes, and case is set.
character_name name_format(const char *typed);

// The name that Finish sends; empty if nothing of it is left.
character_name name_finish(const char *typed);

// Whether these name the same character. Letter case makes no difference, nor does the "+" that ACE puts
// before the names of privileged accounts in the character list.
bool name_matches(const char *a, const char *b);
