// An instance is one running Arwic: its processes share a name and a runtime folder.
#pragma once

#include "common/base/paths.h"

// The instance this process belongs to: $ARWIC_INSTANCE, or "default".
const char *instance_name(void);

// The instance's private runtime folder, which holds its sockets and journal. Makes it if need be, and
// refuses a name that cannot be one, or a folder that somebody else could reach.
bool instance_folder(file_path *out, failure *why);

// The file in that folder that outlasts a stop: the writes that were still failing then.
#define INSTANCE_KEPT_SAVES "kept-saves"

// A window marks its instance for as long as its process lasts, whoever started it.
void instance_mark_window(void);
bool instance_has_window(void);
