#include "common/dat/folder.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "common/base/text.h"

enum { ESCAPE_LENGTH = sizeof "\\xE9" - 1 };

const char *dat_role_file(dat_role role) {
    static const char *const names[DAT_ROLE_COUNT] = {
        [DAT_PORTAL] = "client_portal.dat",
        [DAT_LANGUAGE] = "client_local_English.dat",
        [DAT_HIGHRES] = "client_highres.dat",
        [DAT_CELL] = "client_cell_1.dat",
    };
    return names[role];
}

file_path dat_folder_as_text(const char *path) {
    file_path text = {""};
    char *out = text.text;
    while (*path && out + ESCAPE_LENGTH < text.text + sizeof text.text) {
        const char *start = path;
        text_next(&path);
        size_t length = (size_t)(path - start);
        if (text_is_utf8(start, length))
            out = mempcpy(out, start, length);
        else
            out += sprintf(out, "\\x%02X", (unsigned char)*start);
    }
    return text;
}

static bool starts_with_escape(const char *text) {
    return strncmp(text, "\\x", 2) == 0 && strspn(text + 2, "89ABCDEF") >= 1 &&
           strspn(text + 3, "0123456789ABCDEF") >= 1;
}

file_path dat_folder_on_disk(const char *text) {
    if (access(text, F_OK) == 0) return path_format("%s", text);
    file_path path = {""};
    for (char *out = path.text; *text && out + 1 < path.text + sizeof path.text; out++) {
        if (starts_with_escape(text)) {
            *out = (char)strtoul((char[]){text[2], text[3], '\0'}, NULL, 16);
            text += ESCAPE_LENGTH;
        } else {
            *out = *text;
            text++;
        }
    }
    return path;
}

bool dat_find_in_folder(const char *folder, const char *name, file_path *out) {
    file_path on_disk = dat_folder_on_disk(folder);
    *out = path_format("%s/%s", on_disk.text, name);
    if (access(out->text, F_OK) == 0) return true;
    DIR *listing = opendir(on_disk.text);
    if (!listing) return false;
    const struct dirent *entry = readdir(listing);
    while (entry && strcasecmp(entry->d_name, name) != 0) entry = readdir(listing);
    if (entry) *out = path_format("%s/%s", on_disk.text, entry->d_name);
    closedir(listing);
    return entry;
}
