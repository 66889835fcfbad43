#include "uiproc/screens/controller/saved_builds.h"

#include "common/rules/plan.h"

bool saved_builds_update(listed_builds *builds, const frame *f, const creation_rules *rules) {
    if (builds->listed && builds->storage_version == f->state->storage->version) return false;
    arena_reset(&builds->memory);
    builds->list = builds_list(rules, &builds->memory);
    builds->listed = true;
    builds->storage_version = f->state->storage->version;
    return true;
}

void saved_builds_release(listed_builds *builds) { arena_free(&builds->memory); }

const char *saved_builds_note(const frame *f, const creation_rules *rules, const saved_build *build) {
    const creation_draft *draft = &build->draft;
    if (build->problem) return build->problem;
    const char *note = arena_format(f->memory, "%s %s  ·  %s", draft_heritage(rules, draft)->name,
                                    draft_profession_name(rules, draft), draft_town_name(rules, draft));
    if (!draft->plan.steps.count) return note;
    return arena_format(f->memory, "%s  ·  planned to level %u", note, plan_last_level(&draft->plan));
}
