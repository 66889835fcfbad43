#include "common/store/autostart.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/text.h"

enum { ENTRY_LIMIT = 256 << 10 };

// A desktop may add keys of its own to the entry, so this line is what marks it as Arwic's.
#define MARK "X-Arwic-Notifier=true\n"

file_path autostart_path(void) {
    file_path own_folder = path_parent(path_in_config("").text);
    return path_format("%s/autostart/arwic-notify.desktop", path_parent(own_folder.text).text);
}

static enum { ENTRY_ABSENT, ENTRY_OURS, ENTRY_FOREIGN } find_entry(void) {
    file_path path = autostart_path();
    struct stat about;
    if (lstat(path.text, &about) != 0) return ENTRY_ABSENT;
    buffer file = {0};
    bool ours = S_ISREG(about.st_mode) && file_read(path.text, ENTRY_LIMIT, &file, NULL) &&
                strstr((const char *)file.data, "\n" MARK);
    buffer_free(&file);
    return ours ? ENTRY_OURS : ENTRY_FOREIGN;
}

// Each character of `text` that is in `special` becomes `escape` and its counterpart in `written`.
static const char *escaped(const char *text, const char *special, char escape, const char *written,
                           arena *memory) {
    char *out = arena_take(memory, 2 * strlen(text) + 1, 1);
    for (const char *at = text; *at; at++) {
        const char *found = strchr(special, *at);
        if (found)
            strncat(out, (const char[]){escape, written[found - special]}, 2);
        else
            strncat(out, at, 1);
    }
    return out;
}

static const char *as_value(const char *text, arena *memory) {
    return escaped(text, "\\\n\t\r", '\\', "\\ntr", memory);
}

// The specification allows no '=' in a program's path, and GLib looks for the program before it reads "%%".
// Such a path is given to a shell as an argument.
static const char *command_line(const char *arwic, arena *memory) {
    const char *quoted = escaped(arwic, "\"`$\\", '\\', "\"`$\\", memory);
    quoted = escaped(quoted, "%", '%', "%", memory);
    const char *shell = strpbrk(arwic, "=%") ? "/bin/sh -c \"exec \\\"\\$@\\\"\" sh " : "";
    return arena_format(memory, "%s\"%s\" notify --autostart", shell, quoted);
}

bool autostart_write(const char *arwic, failure *why) {
    file_path path = autostart_path();
    if (find_entry() == ENTRY_FOREIGN)
        return failed(why, "%s is not Arwic's, and is left as it is", path.text);
    if (!text_is_utf8(arwic, strlen(arwic)))
        return failed(why, "an autostart entry cannot name %s, as that path is not UTF-8", arwic);
    arena memory = {0};
    const char *entry =
        arena_format(&memory,
                     "[Desktop Entry]\n"
                     "Type=Application\n"
                     "Name=Arwic notifications\n"
                     "Comment=Tells you when a quest is ready\n"
                     "Icon=arwic\n"
                     "TryExec=%s\n"
                     "Exec=%s\n"
                     "Terminal=false\n" MARK,
                     as_value(arwic, &memory), as_value(command_line(arwic, &memory), &memory));
    bool written = file_replace_text_if_different(path.text, entry, why);
    arena_free(&memory);
    return written;
}

bool autostart_remove(failure *why) {
    file_path path = autostart_path();
    if (find_entry() != ENTRY_OURS || unlink(path.text) == 0) return true;
    return failed(why, "cannot remove %s: %s", path.text, strerror(errno));
}
