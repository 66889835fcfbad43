#include "common/dat/folder.h"

#include <dirent.h>
#include <strings.h>
#include <unistd.h>

const char *dat_role_file(dat_role role) {
    static const char *const names[DAT_ROLE_COUNT] = {
        [DAT_PORTAL] = "client_portal.dat",
        [DAT_LANGUAGE] = "client_local_English.dat",
        [DAT_HIGHRES] = "client_highres.dat",
        [DAT_CELL] = "client_cell_1.dat",
    };
    return names[role];
}

bool dat_find_in_folder(const char *folder, const char *name, file_path *out) {
    *out = path_format("%s/%s", folder, name);
    if (access(out->text, F_OK) == 0) return true;
    DIR *listing = opendir(folder);
    if (!listing) return false;
    const struct dirent *entry = readdir(listing);
    while (entry && strcasecmp(entry->d_name, name) != 0) entry = readdir(listing);
    if (entry) *out = path_format("%s/%s", folder, entry->d_name);
    closedir(listing);
    return entry;
}
