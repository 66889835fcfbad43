// The XDG autostart entry that runs the notifier at each login to the desktop.
#pragma once

#include "common/base/paths.h"

file_path autostart_path(void);

// Writes the entry for the `arwic` at this absolute path. It fails if a file that is not Arwic's is there.
bool autostart_write(const char *arwic, failure *why);

// Removes the entry, if it is Arwic's.
bool autostart_remove(failure *why);
