// The commands that read the whole state, and send any bus command.
#include <jansson.h>

#include "scripts/cli/password.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"

static bool run_state(invocation *inv, failure *why) {
    if (!remote_connect(inv, NULL, why)) return false;
    snapshot_event state = state_snapshot(bus_state(inv->bus), &inv->memory);
    json_writer json = print_json_open();
    json_write_object(&json, NULL);
    json_write_text(&json, "type", message_name(EVENT_snapshot));
    json_write_double(&json, "at", clock_now());
    json_write_fields(&json, snapshot_event_schema(), &state);
    json_write_object_end(&json);
    print_json_close(&json);
    return true;
}

static bool parse_command(invocation *inv, message *m, failure *why) {
    const char *name = inv->arguments[0], *fields = inv->argument_count > 1 ? inv->arguments[1] : "{}";
    message_type type = message_find(name, strlen(name));
    if (!type) return failed(why, "no command is called '%s'; `arwic messages` lists them", name);
    if (message_kind_of(type) != MESSAGE_COMMAND)
        return failed(why, "%s is not a command; `arwic inject` puts events on the bus", name);
    json_error_t error;
    json_t *json = json_loads(fields, JSON_REJECT_DUPLICATES, &error);
    if (!json) return failed(why, "the fields are not a JSON object: %s", error.text);
    json_object_set_new(json, "type", json_string(name));
    bool parsed = message_from_json(json, m, &inv->memory, why);
    json_decref(json);
    return parsed;
}

static bool run_send(invocation *inv, failure *why) {
    message m;
    if (!parse_command(inv, &m, why)) return usage_failed(inv, why, "%s", why->text);
    m.at = 0;
    if (m.type == COMMAND_login) {
        if (!password_require(inv, m.login->account, why)) return false;
        ((login_command *)m.body)->password = inv->password;
    }
    if (!remote_connect(inv, NULL, why)) return false;
    return remote_call(inv, &m, why);
}

// clang-format off
static const command commands[] = {
    {"state", .run = run_state,
     .summary = "Print the whole state as JSON, which `inject` takes back.",
     .options = {{"--json", NULL, "The same."}}},
    {"send", "COMMAND [JSON]", .run = run_send,
     .summary = "Send any bus command, and return when statesvc has taken it.",
     .details = "For example: arwic send pin_contract '{\"id\": 1}'"},
};
// clang-format on

const command_group bus_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
