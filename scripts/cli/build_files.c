#include "scripts/cli/build_files.h"

#include <stdlib.h>

#include "common/dat/set.h"
#include "common/rules/plan_review.h"
#include "common/store/builds.h"
#include "scripts/cli/print.h"

bool build_files_with_rules(invocation *inv, dat_set *data, build_action *action, failure *why) {
    creation_rules rules;
    if (!data) return false;
    bool done = creation_rules_load(&rules, data, why);
    if (done) done = action(inv, &rules, why);
    dat_set_close(data);
    return done;
}

bool build_files_load(invocation *inv, const creation_rules *rules, const char *path, creation_draft *draft,
                      failure *why) {
    loaded_build build;
    if (!build_load(rules, path, &build, &inv->memory, why)) return false;
    build_files_print_notes(&build.notes);
    *draft = build.draft;
    return true;
}

void build_files_print(const creation_rules *rules, const creation_draft *draft) {
    char *text = build_write(rules, draft);
    fputs(text, stdout);
    free(text);
}

void build_files_print_notes(const build_notes *notes) {
    EACH (const char *, note, *notes) print_note("%s", *note);
}

void build_files_warn(invocation *inv, const creation_rules *rules, const creation_draft *draft) {
    plan_review review = plan_review_of(rules, draft, &inv->memory);
    EACH (const char *, warning, review.warnings) print_note("Warning: %s", *warning);
}
