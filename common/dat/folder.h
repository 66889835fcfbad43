// The DAT files that a game folder holds, and finding them in it.
#pragma once

#include "common/base/paths.h"

typedef enum { DAT_PORTAL, DAT_LANGUAGE, DAT_HIGHRES, DAT_CELL, DAT_ROLE_COUNT } dat_role;

const char *dat_role_file(dat_role role); // such as "client_portal.dat"

// The entry of `folder` called `name` in any letter case; the exact spelling wins.
bool dat_find_in_folder(const char *folder, const char *name, file_path *out);
