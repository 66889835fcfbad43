// The command that shows an instance's phase and processes.
#include "common/base/instance.h"
#include "common/bus/feed.h"
#include "common/rules/launcher_steps.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/server_names.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

// Programs that were started by hand have no launcher to list them, and are found by their feeds.
static control_status find_status(const invocation *inv) {
    control_status status = control_ask_status(inv->deadline);
    if (status.launcher) return status;
    for (child_kind kind = CHILD_NETD; kind <= CHILD_STATESVC; kind++) {
        int pid;
        if (feed_is_up(child_names[kind], &pid)) status.children[kind] = pid;
    }
    return status;
}

static void print_field(const char *name, const char *value) {
    if (value[0]) print_line("%-11s %s", name, value);
}

static bool is_listening(const relay_state *relay) { return relay->live && relay->status == RELAY_LISTENING; }

static void print_relay(invocation *inv, const relay_state *relay, bool lingering) {
    arena *memory = &inv->memory;
    if (is_listening(relay))
        print_field("listen", arena_format(memory, "%s, relayed to %s", launcher_address(relay->port, memory),
                                           server_names_shown(inv, relay->server)));
    print_field("relay error", relay->error);
    EACH (const relay_client, game, relay->clients)
        print_field("client",
                    arena_format(memory, "%s%s%s (%s)", game->account, game->character[0] ? ": " : "",
                                 game->character, phase_text(game->phase)));
    print_field("ending", lingering ? "when the last game leaves; `arwic` brings the window back" : "");
}

static const char *missed_text(const missed_state *missed, bool unreadable, arena *memory) {
    const char *text = "";
    EACH (const missed_message, kind, missed->kinds) {
        if (kind->unreadable != unreadable) continue;
        const char *subtype = kind->subtype ? arena_format(memory, "/0x%04X", kind->subtype) : "";
        text = arena_format(memory, "%s%s0x%04X%s x%u", text, text[0] ? ", " : "", kind->opcode, subtype,
                            kind->count);
    }
    if (unreadable || !missed->others) return text;
    return arena_format(memory, "%s, and %u others", text, missed->others);
}

static void print_status(invocation *inv, const app_state *s, const control_status *status) {
    const connection_state *connection = s->connection;
    print_field("phase", phase_text(connection->phase));
    print_field("generation", arena_format(&inv->memory, "%u", connection->generation));
    print_field("error", connection->error);
    print_field("unsaved", s->storage->problem);
    print_field("progress", connection->progress);
    print_field("server", server_names_shown(inv, connection->server));
    print_field("account", connection->account);
    print_field("character", connection->character_name);
    print_field("tainted", connection->tainted ? "yes: injected events went into this connection" : "");
    print_field("game data", connection->dat_dir);
    print_field("unknown", missed_text(s->missed, false, &inv->memory));
    print_field("unreadable", missed_text(s->missed, true, &inv->memory));
    print_field("capture", s->tap->capture);
    print_field("trace", s->tap->trace ? "on" : "");
    print_relay(inv, s->relay, status->lingering);
    for (child_kind kind = 0; kind < CHILD_REALM; kind++) {
        pid_t pid = status->children[kind];
        print_field(child_names[kind], pid ? arena_format(&inv->memory, "process %d", pid) : "not running");
    }
}

static void write_pid(json_writer *json, const char *key, pid_t pid) {
    if (pid)
        json_write_integer(json, key, pid);
    else
        json_write_null(json, key);
}

static void write_relay(json_writer *json, const relay_state *relay) {
    if (is_listening(relay))
        json_write_integer(json, "listen", relay->port);
    else
        json_write_null(json, "listen");
    json_write_array(json, "clients");
    EACH (const relay_client, game, relay->clients) {
        json_write_row(json, NULL);
        json_write_text(json, "account", game->account);
        json_write_text(json, "character", game->character);
        json_write_text(json, "phase", phase_text(game->phase));
        json_write_object_end(json);
    }
    json_write_array_end(json);
}

static void write_missed(json_writer *json, const missed_state *missed) {
    json_write_array(json, "unknown_messages");
    EACH (const missed_message, kind, missed->kinds) {
        json_write_row(json, NULL);
        json_write_fields(json, missed_message_schema(), kind);
        json_write_object_end(json);
    }
    json_write_array_end(json);
}

// A relayed session is gone once it has ended, and the relay keeps the reason.
static const char *last_error(const app_state *s) {
    const connection_state *connection = s->connection;
    return connection->error[0] || connection->phase != PHASE_LOGIN ? connection->error : s->relay->error;
}

static void print_status_json(const app_state *s, const control_status *status) {
    const connection_state *connection = s->connection;
    json_writer json = print_json_open();
    json_write_object(&json, NULL);
    json_write_text(&json, "phase", phase_text(connection->phase));
    json_write_integer(&json, "generation", connection->generation);
    json_write_text(&json, "error", last_error(s));
    json_write_object(&json, "pids");
    for (child_kind kind = 0; kind < CHILD_REALM; kind++)
        write_pid(&json, child_names[kind], status->children[kind]);
    json_write_object_end(&json);
    json_write_text(&json, "server", connection->server);
    json_write_text(&json, "account", connection->account);
    json_write_text(&json, "character", connection->character_name);
    json_write_bool(&json, "live", connection->live);
    json_write_bool(&json, "tainted", connection->tainted);
    json_write_text(&json, "unsaved", s->storage->problem);
    write_pid(&json, "launcher_pid", status->launcher);
    write_pid(&json, "realm_pid", status->children[CHILD_REALM]);
    write_relay(&json, s->relay);
    json_write_bool(&json, "ending", status->lingering);
    write_missed(&json, s->missed);
    json_write_text(&json, "capture", s->tap->capture);
    json_write_bool(&json, "trace", s->tap->trace);
    json_write_object_end(&json);
    print_json_close(&json);
}

static bool run_status(invocation *inv, failure *why) {
    if (!remote_connect(inv, NULL, why)) return false;
    control_status status = find_status(inv);
    if (invocation_has_option(inv, "--json"))
        print_status_json(bus_state(inv->bus), &status);
    else
        print_status(inv, bus_state(inv->bus), &status);
    return true;
}

// clang-format off
static const command commands[] = {
    {"status", .run = run_status,
     .summary = "Show the phase, the last error, what is unsaved, unknown messages, the relay and the processes.",
     .options = {JSON_OPTION}},
};
// clang-format on

const command_group status_commands = {"Running", commands, COUNT_OF(commands)};
