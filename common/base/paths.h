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

// An environment variable, or NULL unless it holds an absolute path, as the XDG specification asks.
const char *path_from_variable(const char *name);

file_path path_in_config(const char *name); // settings
file_path path_in_data(const char *name);   // the ledger, builds, the practice realm's characters
file_path path_in_state(const char *name);  // logs
file_path path_in_cache(const char *name);

file_path path_of_program(const char *name); // netd, statesvc, uiproc, realm
file_path path_of_sample_data(void);
