#include "common/rules/build_notes.h"

#include <string.h>

void build_notes_add(build_notes *notes, arena *memory, const char *format, ...) {
    if (notes->count == BUILD_NOTE_LIMIT) return;
    const char *note = FORMAT_ARGUMENTS(memory, format);
    EACH (const char *, earlier, *notes)
        if (strcmp(*earlier, note) == 0) return;
    if (!notes->items) notes->items = (const char **)arena_take(memory, BUILD_NOTE_LIMIT, sizeof note);
    notes->items[notes->count] = notes->count + 1 < BUILD_NOTE_LIMIT ? note : "There is more of the kind.";
    notes->count++;
}

const char *build_notes_join(const build_notes *notes, const char *separator, arena *memory) {
    const char *text = "";
    EACH (const char *, note, *notes)
        text = arena_format(memory, "%s%s%s", text, *text ? separator : "", *note);
    return text;
}

const char *build_notes_append_name(const char *list, const char *name, arena *memory) {
    return list ? arena_format(memory, "%s, %s", list, name) : name;
}
