#include "common/store/builds.h"

#include <dirent.h>
#include <stdlib.h>
#include <strings.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/rules/build.h"

static const char SUFFIX[] = ".json";
enum { SUFFIX_LENGTH = sizeof SUFFIX - 1 };

// Fails with the file's own error, or with the build's and `context` before it.
static bool load(const creation_rules *rules, const char *path, const char *context, loaded_build *build,
                 arena *memory, failure *why) {
    buffer text = {0};
    failure cause;
    bool loaded = file_read_text(path, BUILD_LIMIT, &text, why) &&
                  (build_read(rules, buffer_span(&text), build, memory, &cause) ||
                   failed(why, "%s%s%s", context, *context ? ": " : "", cause.text));
    buffer_free(&text);
    return loaded;
}

bool build_load(const creation_rules *rules, const char *path, loaded_build *build, arena *memory,
                failure *why) {
    return load(rules, path, strcmp(path, "-") == 0 ? "" : path, build, memory, why);
}

file_path builds_folder(void) { return path_in_data("builds"); }

bool builds_save_text(const char *name, const char *text, file_path *saved, failure *why) {
    const char *title = *name ? name : "Unnamed";
    file_path folder = builds_folder();
    *saved = path_format("%s/%s%s", folder.text, title, SUFFIX);
    for (int copy = 2; file_exists(saved->text) && !file_holds_text(saved->text, text); copy++)
        *saved = path_format("%s/%s %d%s", folder.text, title, copy, SUFFIX);
    return file_replace_text_if_different(saved->text, text, why);
}

static int is_build_file(const struct dirent *entry) {
    size_t length = strlen(entry->d_name);
    return length > SUFFIX_LENGTH && strcasecmp(entry->d_name + length - SUFFIX_LENGTH, SUFFIX) == 0;
}

static int compare_titles(const void *a, const void *b) {
    return text_compare_folded(((const saved_build *)a)->title, ((const saved_build *)b)->title);
}

saved_builds builds_list(const creation_rules *rules, arena *memory) {
    file_path folder = builds_folder();
    struct dirent **entries;
    int count = scandir(folder.text, &entries, is_build_file, NULL);
    if (count < 0) return (saved_builds){0};

    saved_builds builds = {arena_take(memory, count, sizeof *builds.items), count};
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        saved_build *build = &builds.items[i];
        build->title = arena_text(memory, file, strlen(file) - SUFFIX_LENGTH);
        failure why;
        loaded_build loaded;
        if (load(rules, path_format("%s/%s", folder.text, file).text, "", &loaded, memory, &why)) {
            build->draft = loaded.draft;
            build->notes = loaded.notes;
        } else {
            build->problem = text_printable(memory, why.text);
        }
        free(entries[i]);
    }
    free((void *)entries);
    qsort(builds.items, builds.count, sizeof *builds.items, compare_titles);
    return builds;
}
