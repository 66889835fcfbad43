#include "uiproc/screens/typed.h"

#include <stdlib.h>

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
