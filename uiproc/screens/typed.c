#include "uiproc/screens/typed.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "common/dat/folder.h"

const char *typed_trimmed(frame *f, const element *entry) {
    const char *text = widget_text(entry);
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ') length--;
    return arena_text(f->memory, text, length);
}

file_path typed_path(frame *f, const element *entry) {
    const char *typed = typed_trimmed(f, entry);
    const char *home = getenv("HOME");
    return typed[0] == '~' && home ? path_format("%s%s", home, typed + 1) : path_format("%s", typed);
}

bool typed_file(frame *f, const element *entry, file_path *out, failure *why) {
    file_path typed = typed_path(f, entry);
    if (!*typed.text) return failed(why, "type the path of the file");
    *out = dat_folder_on_disk(strcmp(typed.text, "-") == 0 ? "./-" : typed.text);
    struct stat about;
    if (stat(out->text, &about) == 0 && !S_ISREG(about.st_mode))
        return failed(why, "%s is not a file", typed.text);
    return true;
}
