#include "common/dat/locate.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

// In these patterns a name matches in any letter case, as it does for Wine, and * matches any one name.
static const char *const prefixes_in_home[] = {
    ".wine",
    "Games/*", // Lutris
    ".local/share/wineprefixes/*",
    ".local/share/bottles/bottles/*",
    ".var/app/com.usebottles.bottles/data/bottles/bottles/*",
    ".PlayOnLinux/wineprefix/*",
    ".steam/steam/steamapps/compatdata/*/pfx",
};

static const char *const folders_in_prefix[] = {
    "drive_c/Turbine/Asheron's Call",
    "drive_c/*/Turbine/Asheron's Call", // Program Files, with or without (x86)
    "drive_c/Turbine/*",
    "drive_c/*/Turbine/*",
    "drive_c/*/Asheron's Call",
};

static bool holds_game_data(const char *folder, file_path *out) {
    if (!dat_find_in_folder(folder, dat_role_file(DAT_PORTAL), out)) return false;
    *out = path_format("%s", folder);
    return true;
}

static bool search(const char *folder, const char *pattern, file_path *out) {
    if (!*pattern) return holds_game_data(folder, out);
    size_t length = strcspn(pattern, "/");
    const char *rest = pattern + length + (pattern[length] == '/');
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) return false;
    bool found = false;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        bool matches =
            *pattern == '*' ? *name != '.' : strncasecmp(name, pattern, length) == 0 && !name[length];
        if (matches && !found) found = search(path_format("%s/%s", folder, name).text, rest, out);
        free(entries[i]);
    }
    free(entries);
    return found;
}

static bool search_prefixes(const char *folder, const char *prefixes, file_path *out) {
    if (!folder || !*folder) return false;
    for (size_t i = 0; i < COUNT_OF(folders_in_prefix); i++) {
        file_path pattern = path_format("%s%s%s", prefixes, *prefixes ? "/" : "", folders_in_prefix[i]);
        if (search(folder, pattern.text, out)) return true;
    }
    return false;
}

static bool explain_search(const char *configured, const char *wine_prefix, failure *why) {
    failure places = {""};
    if (wine_prefix && *wine_prefix) failure_set(&places, "%s, ", wine_prefix);
    for (size_t i = 0; i < COUNT_OF(prefixes_in_home); i++)
        failure_set(&places, "%s%s~/%s", places.text, i ? ", " : "", prefixes_in_home[i]);
    return failed(why, "no %s found; name its folder (Game data, or --dat-dir). Looked in %s%s%s under %s",
                  dat_role_file(DAT_PORTAL), configured, *configured ? ", and in " : "", folders_in_prefix[0],
                  places.text);
}

bool dat_locate(const char *configured, file_path *out, failure *why) {
    if (!configured) configured = "";
    if (*configured && holds_game_data(configured, out)) return true;
    const char *wine_prefix = getenv("WINEPREFIX");
    if (search_prefixes(wine_prefix, "", out)) return true;
    for (size_t i = 0; i < COUNT_OF(prefixes_in_home); i++)
        if (search_prefixes(getenv("HOME"), prefixes_in_home[i], out)) return true;
    return explain_search(configured, wine_prefix, why);
}
