// The remembered arrangement of panels, $XDG_CONFIG_HOME/arwic/panels.json.
#pragma once

#include "proto/bus/messages.h"

// A missing file has no panels. So has one that cannot be used, which is also a failure.
bool arrangement_load(arrangement_file *out, arena *memory, failure *why);

// Sets a damaged file aside first. Leaves one of a later version as it is, and counts that as done.
bool arrangement_save(const panel_placement *panels, size_t count, failure *why);
