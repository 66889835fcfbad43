// Sentences for the player about a build: what was left out, changed or guessed, or what is wrong with its
// plan.
#pragma once

#include "common/base/memory.h"

// A zeroed list is empty. The sentences live in the `memory` that they were added with.
typedef struct {
    const char **items;
    size_t count;
} build_notes;

enum { BUILD_NOTE_LIMIT = 40 }; // the last then says that there are more

// A sentence that is already there is not added again.
__attribute__((format(printf, 3, 4))) void build_notes_add(build_notes *notes, arena *memory,
                                                           const char *format, ...);

const char *build_notes_join(const build_notes *notes, const char *separator, arena *memory);

// Adds a name to a list such as "Run, Jump". `list` may be NULL.
const char *build_notes_append_name(const char *list, const char *name, arena *memory);
