// Builds on disk: any that the player names, and the saved ones.
#pragma once

#include "common/base/paths.h"
#include "common/rules/build.h"

// As build_read. `path` may be "-", and a failure names it.
bool build_load(const creation_rules *rules, const char *path, loaded_build *build, arena *memory,
                failure *why);

file_path builds_folder(void);

// Saves a build in builds_folder() under `name`, and never over a different build.
bool builds_save_text(const char *name, const char *text, file_path *saved, failure *why);

typedef struct {
    const char *title;   // the file's name, less ".json"
    const char *problem; // why it cannot be loaded, or NULL
    creation_draft draft;
    build_notes notes;
} saved_build;

typedef struct {
    saved_build *items; // by title
    size_t count;
} saved_builds;

saved_builds builds_list(const creation_rules *rules, arena *memory);
