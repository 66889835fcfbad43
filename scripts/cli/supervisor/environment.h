// The environment of a restarted program: the launcher's, with that of the command that asked on top.
#pragma once

#include "common/base/bytes.h"

// Appends this process's variables, each with its NUL. Those that say where the user's files are, are left
// out, as all of an instance's programs must agree on them.
void environment_pack(buffer *out);

// This process's variables with those of `packed` on top. The list points into both, ends with NULL, and is
// released with free().
char **environment_with(span packed);
