#include "common/store/drafts.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/rules/build.h"

enum { FILES_PER_ACCOUNT = 16 };

typedef enum { DRAFT_ABSENT, DRAFT_USABLE, DRAFT_FOREIGN, DRAFT_DAMAGED } draft_status;

// An escaped name holds no '+', so a numbered file is never another account's first.
static file_path path_of(const char *account, int number) {
    file_path stem = path_format("%s/%s", path_in_data("drafts").text, path_escape(account).text);
    return number == 1 ? path_format("%s.json", stem.text) : path_format("%s+%d.json", stem.text, number);
}

static bool is_json_object(span text) {
    json_t *json = json_loadb((const char *)text.data, text.size, 0, NULL);
    bool is_object = json_is_object(json);
    json_decref(json);
    return is_object;
}

static draft_status inspect(const creation_rules *rules, const char *path, loaded_build *build, arena *memory,
                            failure *why) {
    if (!file_exists(path)) return DRAFT_ABSENT;
    buffer text = {0};
    draft_status status = DRAFT_USABLE;
    if (!file_read_text(path, BUILD_LIMIT, &text, why))
        status = text.size && text.size <= BUILD_LIMIT ? DRAFT_DAMAGED : DRAFT_FOREIGN;
    else if (!build_read(rules, buffer_span(&text), build, memory, why))
        status = is_json_object(buffer_span(&text)) ? DRAFT_FOREIGN : DRAFT_DAMAGED;
    buffer_free(&text);
    return status;
}

typedef struct {
    bool usable;
    creation_draft draft; // if it is
    file_path path;       // of the usable draft, or else where a new one would go; empty if nowhere
} draft_search;

static draft_search search(const creation_rules *rules, const char *account, arena *memory,
                           failure *problem) {
    draft_search result = {0};
    for (int number = 1; number <= FILES_PER_ACCOUNT; number++) {
        file_path path = path_of(account, number);
        file_path moved;
        failure cause;
        loaded_build build;
        draft_status status = inspect(rules, path.text, &build, memory, &cause);
        if (status == DRAFT_USABLE) return (draft_search){.usable = true, .draft = build.draft, .path = path};
        if (status == DRAFT_DAMAGED && file_set_aside(path.text, cause.text, &moved)) {
            failure_set(problem, "Your unfinished character could not be read, and is kept as %s: %s",
                        moved.text, cause.text);
            status = DRAFT_ABSENT;
        } else if (status != DRAFT_ABSENT) {
            failure_set(problem,
                        "The unfinished character in %s cannot be used here, and is left as it is: %s",
                        path.text, cause.text);
        }
        if (status == DRAFT_ABSENT && !result.path.text[0]) result.path = path;
    }
    return result;
}

bool drafts_load(const creation_rules *rules, const char *account, creation_draft *draft, arena *memory,
                 failure *problem) {
    problem->text[0] = '\0';
    draft_search found = search(rules, account, memory, problem);
    if (!found.usable) return false;
    problem->text[0] = '\0';
    *draft = found.draft;
    return true;
}

// The same search for the file alone.
static draft_search find_file(const creation_rules *rules, const char *account) {
    arena memory = {0};
    draft_search found = search(rules, account, &memory, NULL);
    arena_free(&memory);
    return (draft_search){.usable = found.usable, .path = found.path};
}

bool drafts_save(const creation_rules *rules, const char *account, const creation_draft *draft,
                 failure *why) {
    draft_search found = find_file(rules, account);
    if (!found.path.text[0])
        return failed(why, "%s already holds %d unfinished characters of this account; remove some",
                      path_in_data("drafts").text, FILES_PER_ACCOUNT);
    char *text = build_write(rules, draft);
    bool written = file_replace_text_if_different(found.path.text, text, why);
    free(text);
    return written;
}

bool drafts_remove(const creation_rules *rules, const char *account, failure *why) {
    draft_search found = find_file(rules, account);
    if (!found.usable || unlink(found.path.text) == 0) return true;
    return failed(why, "cannot remove %s: %s", found.path.text, strerror(errno));
}
