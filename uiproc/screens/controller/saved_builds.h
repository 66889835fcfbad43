// The saved builds, read again when statesvc has written a file.
#pragma once

#include "common/store/builds.h"
#include "uiproc/screens/controller/frame.h"

// A zeroed one is unread. Clearing `listed` has it read again.
typedef struct {
    bool listed;
    uint32_t storage_version; // when they were
    saved_builds list;
    arena memory;
} listed_builds;

// Returns whether they were read just now.
bool saved_builds_update(listed_builds *builds, const frame *f, const creation_rules *rules);
void saved_builds_release(listed_builds *builds);

// "Sho War Mage  ·  Yaraq  ·  planned to level 100", or why it cannot be loaded.
const char *saved_builds_note(const frame *f, const creation_rules *rules, const saved_build *build);
