// Builds: a character as a small JSON file that people can read and write. docs/builds.md has the format.
#pragma once

#include "common/rules/creation.h"

enum { BUILD_VERSION = 1, BUILD_LIMIT = 64 << 10 }; // bytes

// A valid draft as indented JSON that ends with a newline. Release it with free().
char *build_write(const creation_rules *rules, const creation_draft *draft);

// Makes a valid draft, or fails naming the field and what it accepts. What the build leaves out is rolled
// from `seed`.
bool build_from_json(const creation_rules *rules, const json_t *build, uint64_t seed, creation_draft *draft,
                     failure *why);

// The same from text, seeded by the name, so that one file always gives one character.
bool build_read(const creation_rules *rules, span text, creation_draft *draft, failure *why);
