// What the player means by the text in an entry.
#pragma once

#include "common/base/paths.h"
#include "uiproc/screens/controller/frame.h"

const char *typed_trimmed(frame *f, const element *entry); // without the spaces around it
file_path typed_path(frame *f, const element *entry);      // and with a leading ~ for the home folder

// The path of a file to read. Anything but an ordinary file is refused, as it could keep the window waiting.
bool typed_file(frame *f, const element *entry, file_path *out, failure *why);
