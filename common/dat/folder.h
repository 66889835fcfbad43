// The DAT files that a game folder holds, and finding them in it.
#pragma once

#include "common/base/paths.h"

typedef enum { DAT_PORTAL, DAT_LANGUAGE, DAT_HIGHRES, DAT_CELL, DAT_ROLE_COUNT } dat_role;

const char *dat_role_file(dat_role role); // such as "client_portal.dat"

// The entry of `folder` called `name` in any letter case; the exact spelling wins.
bool dat_find_in_folder(const char *folder, const char *name, file_path *out);

// The bus, the settings and the window hold only UTF-8, so there a path's other bytes are written as \xE9 is.
// Every function here that takes a folder takes either form.
file_path dat_folder_as_text(const char *path);
file_path dat_folder_on_disk(const char *text); // a path that exists as it is written stays as it is
