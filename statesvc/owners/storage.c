// Owns the commands that change the user's files, and what the player is told of writing them. The writing
// itself is queued, for statesvc/persist.
#include "common/rules/build.h"
#include "common/rules/planner.h"
#include "common/store/servers.h"
#include "common/store/settings.h"
#include "statesvc/owners/creation_state.h"
#include "statesvc/owners/dialog.h"

// A recording's commands never reach the files of whoever injects it.
static void queue(machine *m, save_target target, const message *save) {
    if (entry_may(m)->real) save_queue_add(&m->saves, &(save_desc){.target = target, .save = save});
}

static void queue_settings_edit(machine *m, bool valid, const failure *why) {
    if (valid)
        queue(m, SAVE_SETTINGS, m->entry);
    else
        entry_refuse(m, REFUSAL_INVALID, "%s", why->text);
}

static void save_setting(machine *m, const save_setting_command *given) {
    failure why;
    queue_settings_edit(m, settings_check(given->key, given->value, &why), &why);
}

static void save_server(machine *m, const char *address, const char *account) {
    failure why;
    queue_settings_edit(m, settings_check_server(address, account, &why), &why);
}

static void import_servers(machine *m, const import_servers_command *list) {
    if (list->servers.count > SERVERS_LIMIT)
        entry_refuse(m, REFUSAL_INVALID, "a list may have at most %d servers", SERVERS_LIMIT);
    else
        queue(m, SAVE_SERVERS, m->entry);
}

static void save_build(machine *m, bool for_planner) {
    creation_rules rules;
    if (!creation_state_require_draft(m, &rules)) return;
    const creation_draft *draft = &m->state->creation->draft;
    character_name name = name_finish(draft->name);
    build_notes notes = {0};
    char *text = for_planner ? planner_write(&rules, draft, &notes, &m->scratch) : build_write(&rules, draft);
    const char *title = name.text;
    if (for_planner) title = arena_format(&m->scratch, "%s (planner)", *title ? title : "Unnamed");
    queue(m, SAVE_BUILDS, request_of(write_build, .name = title, .text = text));
    free(text);
    if (notes.count) dialog_raise_toast(m, false, "%s", build_notes_join(&notes, " ", &m->scratch));
}

static void keep_build(machine *m, const keep_build_command *given) {
    creation_rules rules;
    failure why;
    if (!creation_state_require_rules(m, &rules)) return;
    if (!draft_check(&rules, &given->draft, &why)) {
        entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
        return;
    }
    character_name name = name_finish(given->draft.name);
    char *text = build_write(&rules, &given->draft);
    queue(m, SAVE_BUILDS, request_of(write_build, .name = name.text, .text = text));
    free(text);
    if (*given->notes && m->state->connection->relayed)
        dialog_raise_toast(m, false, "%s", given->notes);
    else if (*given->notes)
        dialog_open(m, DIALOG_MESSAGE, given->notes, 0);
}

static void on_file_saved(machine *m, const file_saved_event *saved) {
    STATE_EDIT(m->state, storage, next.version++);
    if (saved->notice[0]) dialog_raise_toast(m, false, "%s", saved->notice);
}

static void on_save_problem(machine *m, const char *problem) {
    if (!entry_may(m)->real) return;
    if (problem[0]) dialog_raise_toast(m, true, "%s", problem);
    if (!problem[0] && m->state->storage->problem[0])
        dialog_raise_toast(m, false, "Everything is saved now.");
    STATE_EDIT(m->state, storage, next.problem = problem);
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_save_setting: save_setting(m, entry->save_setting); break;
    case COMMAND_remember_server:
        save_server(m, entry->remember_server->address, entry->remember_server->account);
        break;
    case COMMAND_forget_server:
        save_server(m, entry->forget_server->address, entry->forget_server->account);
        break;
    case COMMAND_forget_character: queue(m, SAVE_LEDGER, entry); break;
    case COMMAND_import_servers: import_servers(m, entry->import_servers); break;
    case COMMAND_save_build: save_build(m, entry->save_build->for_planner); break;
    case COMMAND_keep_build: keep_build(m, entry->keep_build); break;
    case EVENT_file_saved: on_file_saved(m, entry->file_saved); break;
    case EVENT_save_problem: on_save_problem(m, entry->save_problem->text); break;
    default: break;
    }
}

const owner storage_owner = {.apply = apply};
