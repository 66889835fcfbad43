// Where Arwic's files are: the user's, by the XDG variables, and its own, beside the running program.
#pragma once

#include <limits.h>

#include "common/base/failure.h"

typedef struct {
    char text[PATH_MAX];
} file_path;

__attribute__((format(printf, 1, 2))) file_path path_format(const char *format, ...);
file_path path_parent(const char *path);

// `text` as one safe file name. Different texts give different names.
file_path path_escape(const char *text);

file_path path_in_config(const char *name); // settings
file_path path_in_data(const char *name);   // the ledger, builds, the practice realm's characters
file_path path_in_state(const char *name);  // logs
file_path path_in_cache(const char *name);

file_path path_of_program(const char *name); // netd, statesvc, uiproc, realm
file_path path_of_sample_data(void);

// The instance this process belongs to: $ARWIC_INSTANCE, or "default".
const char *instance_name(void);

// The instance's private runtime folder, which holds its sockets and journal. Makes it if need be, and
// refuses a name that cannot be one, or a folder that somebody else could reach.
bool instance_folder(file_path *out, failure *why);
