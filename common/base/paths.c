#include "common/base/paths.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

file_path path_format(const char *format, ...) {
    file_path path;
    va_list args;
    va_start(args, format);
    vsnprintf(path.text, sizeof path.text, format, args);
    va_end(args);
    return path;
}

file_path path_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? path_format("%.*s", slash == path ? 1 : (int)(slash - path), path) : path_format(".");
}

static bool is_plain(char c, bool first) {
    return isalnum((unsigned char)c) || (!first && (c == '-' || c == '_' || c == '.'));
}

file_path path_escape(const char *text) {
    file_path name = {""};
    char *out = name.text;
    for (const char *c = text; *c && out + 4 < name.text + sizeof name.text; c++)
        out += sprintf(out, is_plain(*c, c == text) ? "%c" : "%%%02X", (unsigned char)*c);
    return name;
}

const char *path_from_variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

static file_path in_xdg(const char *variable, const char *under_home, const char *name) {
    const char *base = path_from_variable(variable), *home = path_from_variable("HOME");
    return base ? path_format("%s/arwic/%s", base, name)
                : path_format("%s/%s/arwic/%s", home ? home : "", under_home, name);
}

file_path path_in_config(const char *name) { return in_xdg("XDG_CONFIG_HOME", ".config", name); }
file_path path_in_data(const char *name) { return in_xdg("XDG_DATA_HOME", ".local/share", name); }
file_path path_in_state(const char *name) { return in_xdg("XDG_STATE_HOME", ".local/state", name); }
file_path path_in_cache(const char *name) { return in_xdg("XDG_CACHE_HOME", ".cache", name); }

// Programs are in PREFIX/bin or PREFIX/libexec/FOLDER, in a build tree and when installed.
static file_path install_prefix(void) {
    file_path self = {""};
    if (readlink("/proc/self/exe", self.text, sizeof self.text - 1) < 0) return path_format(".");
    file_path folder = path_parent(self.text), above = path_parent(folder.text);
    return strcmp(basename(folder.text), "bin") == 0 ? above : path_parent(above.text);
}

file_path path_of_program(const char *name) {
    return path_format("%s/libexec/arwic/%s", install_prefix().text, name);
}
file_path path_of_sample_data(void) { return path_format("%s/share/arwic/sample", install_prefix().text); }
