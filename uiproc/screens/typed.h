// What the player means by the text in an entry.
#pragma once

#include "common/base/paths.h"
#include "uiproc/screens/controller/frame.h"

const char *typed_trimmed(frame *f, const element *entry); // without the spaces around it
file_path typed_path(frame *f, const element *entry);      // and with a leading ~ for the home folder
