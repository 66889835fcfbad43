// Builds: a character as a small JSON file that people can read and write. docs/builds.md has the format.
#pragma once

#include "common/rules/build_notes.h"
#include "common/rules/creation.h"

// Version 2 adds the plan. A build without one is still written as version 1.
enum { BUILD_VERSION = 2, BUILD_LIMIT = 4 << 20 }; // bytes

// Its plan and notes live in the `memory` that it was read with.
typedef struct {
    creation_draft draft; // valid
    build_notes notes;
} loaded_build;

// A valid draft as indented JSON that ends with a newline. Release it with free().
char *build_write(const creation_rules *rules, const creation_draft *draft);

// Reads a build or a file of AC Character Planner, or fails naming the field and what it accepts. What it
// leaves out is rolled from `seed`.
bool build_from_json(const creation_rules *rules, const json_t *json, uint64_t seed, loaded_build *build,
                     arena *memory, failure *why);

// The same from text, seeded by the name, so that one file always gives one character.
bool build_read(const creation_rules *rules, span text, loaded_build *build, arena *memory, failure *why);

uint64_t build_seed_of_name(const char *name);
