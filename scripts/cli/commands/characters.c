// The commands of character select, and logging off to it.
#include "scripts/cli/remote.h"
#include "scripts/cli/table.h"

static bool run_characters(invocation *inv, failure *why) {
    static const table_column columns[] = {{"id", "ID"}, {"name", "NAME"}, {"deleting", "DELETING"}, {0}};
    if (!remote_connect_after_login(inv, why)) return false;
    const app_state *s = bus_state(inv->bus);
    table t = table_begin(inv, columns);
    EACH (const character, each, s->roster->characters)
        table_add(
            &t, (table_cell[]){INTEGER_CELL(each->id), TEXT_CELL(each->name), BOOL_CELL(each->greyed != 0)});
    table_end(&t, s->connection->phase == PHASE_LOGIN ? "Not logged in."
                                                      : "No characters; `arwic create` makes one.");
    return true;
}

static bool run_enter(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why)) return false;
    if (!remote_call(inv, command_of(enter, .name = inv->arguments[0]), why)) return false;
    return remote_wait_for_arrival(inv, why);
}

static bool ask_server(invocation *inv, const message *request, failure *why) {
    if (!remote_connect_to_act(inv, why)) return false;
    if (!remote_call(inv, request, why)) return false;
    return remote_wait_for_answer(inv, why);
}

static bool run_logoff(invocation *inv, failure *why) { return ask_server(inv, command_of(logoff, 0), why); }

static bool run_delete(invocation *inv, failure *why) {
    return ask_server(inv, command_of(delete_character, .name = inv->arguments[0], .confirmed = true), why);
}

static bool run_restore(invocation *inv, failure *why) {
    return ask_server(inv, command_of(restore_character, .name = inv->arguments[0]), why);
}

// clang-format off
static const command commands[] = {
    {"characters", .run = run_characters,
     .summary = "List the account's characters.",
     .options = {JSON_OPTION}},
    {"enter", "NAME...", .run = run_enter,
     .summary = "Enter the world with a character."},
    {"logoff", .run = run_logoff,
     .summary = "Leave the world for character select."},
    {"delete", "NAME...", .run = run_delete,
     .summary = "Delete a character.",
     .details = "The server keeps it for a while, in which `restore` works.",
     .options = {{"--yes", NULL, "Confirm it.", .required = true}}},
    {"restore", "NAME...", .run = run_restore,
     .summary = "Take back a delete."},
};
// clang-format on

const command_group characters_commands = {"Playing", commands, COUNT_OF(commands)};
