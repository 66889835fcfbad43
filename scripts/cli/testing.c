// The commands for testers: watching, recording, injecting and replaying.
#include <errno.h>
#include <poll.h>

#include "common/base/waker.h"
#include "scripts/cli/inject.h"
#include "scripts/cli/instance.h"
#include "scripts/cli/output.h"
#include "scripts/cli/password.h"
#include "scripts/cli/process.h"
#include "scripts/cli/recording.h"
#include "scripts/cli/replay.h"
#include "scripts/cli/session.h"

enum { LIVENESS_MS = 250 };

// Pumps until the instance or the reader of `out` has gone; or until a stop signal, and then takes in
// whatever statesvc had already done.
static void follow(call *c, FILE *out) {
    struct pollfd watched[] = {{fileno(out)}, {bus_fd(c->bus), POLLIN}, {c->interrupt, POLLIN}};
    while (!watched[0].revents && fflush(out) == 0 && !ferror(out) &&
           (bus_connected(c->bus) || instance_is_running())) {
        poll(watched, COUNT_OF(watched), bus_connected(c->bus) ? -1 : LIVENESS_MS);
        bus_pump(c->bus);
        if (!take_signal(c->interrupt)) continue;
        if (instance_is_running() && !bus_inject(c->bus, NULL, 0, clock_now() + c->timeout, NULL))
            print_note("arwic: statesvc did not answer, so the last events may be missing");
        return;
    }
}

typedef struct {
    bool wanted[MESSAGE_TYPES], all, attached;
} watcher;

static void print_if_wanted(void *user, const message *m) {
    const watcher *w = user;
    if (w->all || w->wanted[m->type]) print_json_line(stdout, m);
}

static void note_gap(void *user, bool snapshot) {
    if (snapshot && ((watcher *)user)->attached)
        print_note("arwic: statesvc restarted or this fell far behind, so messages may be missing here");
}

static bool run_watch(call *c, failure *why) {
    watcher *w = arena_take(&c->memory, 1, sizeof *w);
    w->all = !c->argument_count;
    for (const char *word = w->all ? "" : c->arguments[0]; *word; word += strspn(word, " ,")) {
        size_t length = strcspn(word, " ,");
        message_type type = message_find(word, length);
        if (!type) return wrong_call(c, why, "no message is called '%.*s'", (int)length, word);
        w->wanted[type] = true;
        word += length;
    }
    c->interrupt = waker_watch_stop_signals();
    if (!attach(c, &(bus_client_desc){w, print_if_wanted, note_gap, .lossless = true}, why)) return false;
    w->attached = true;
    print_note("Watching; Ctrl-C stops.");
    follow(c, stdout);
    return true;
}

static bool run_record(call *c, failure *why) {
    recorder *r = arena_take(&c->memory, 1, sizeof *r);
    bus_client_desc callbacks = recorder_callbacks(r);
    c->interrupt = waker_watch_stop_signals();
    if (!attach(c, &callbacks, why)) return false;
    const char *path = c->arguments[0];
    FILE *out = strcmp(path, "-") == 0 ? stdout : fopen(path, "we");
    if (!out) return failed(why, "cannot write %s: %s", path, strerror(errno));
    recorder_start(r, out, c->bus);
    fflush(out);
    print_note("Recording; Ctrl-C stops.");
    follow(c, out);
    recorder_mark_time(r);
    bool written = !ferror(out);
    if ((out == stdout ? fflush(out) : fclose(out)) != 0 || !written)
        return failed(why, "cannot write %s: %s", path, strerror(errno));
    if (r->interruptions)
        print_note("arwic: statesvc restarted or this fell far behind, so %zu more snapshot%s for events "
                   "that may be missing",
                   r->interruptions, r->interruptions == 1 ? " stands" : "s stand");
    print_note("Recorded %zu lines.", r->lines);
    return true;
}

static bool run_state(call *c, failure *why) {
    if (!attach(c, NULL, why)) return false;
    snapshot_event state = state_snapshot(bus_state(c->bus), &c->memory);
    print_json(record_to_json(snapshot_event_schema(), &state));
    return true;
}

static bool parse_command(call *c, message *m, failure *why) {
    const char *name = c->arguments[0], *fields = c->argument_count > 1 ? c->arguments[1] : "{}";
    message_type type = message_find(name, strlen(name));
    if (!type) return failed(why, "no command is called '%s'; docs/bus-reference.md lists them", name);
    if (message_kind_of(type) != MESSAGE_COMMAND)
        return failed(why, "%s is not a command; `arwic inject` puts events on the bus", name);
    json_error_t error;
    json_t *json = json_loads(fields, JSON_REJECT_DUPLICATES, &error);
    if (!json) return failed(why, "the fields are not a JSON object: %s", error.text);
    json_object_set_new(json, "type", json_string(name));
    bool parsed = message_from_json(json, m, &c->memory, why);
    json_decref(json);
    return parsed;
}

static bool run_send(call *c, failure *why) {
    message m;
    if (!parse_command(c, &m, why)) return wrong_call(c, why, "%s", why->text);
    m.at = 0;
    if (m.type == COMMAND_login) {
        if (!password_require(c, m.login->account, why)) return false;
        ((login_command *)m.body)->password = c->password;
    }
    return attach(c, NULL, why) && ask(c, &m, why);
}

static bool run_decode(call *c, failure *why) {
    return become_program("netd", ARGUMENTS("--decode", c->arguments[0]), why);
}

// clang-format off
#define SPEED_OPTION {"--speed", "X", "Keep the original pace, times X, instead of sending it all at once."}

static const command commands[] = {
    {"watch", "[TYPE...]", .run = run_watch,
     .summary = "Print bus traffic as JSON lines, until interrupted.",
     .details = "That is every event, every accepted command, and reports such as character_created and "
                "creation_failed; or only the types named."},
    {"record", "FILE", .run = run_record,
     .summary = "Write the instance's events as JSON lines, until interrupted.",
     .details = "It opens with a snapshot, so a recording may begin at any time."},
    {"inject", "FILE|-", .run = run_inject,
     .summary = "Put recorded or hand-written events on the bus.",
     .details = "The whole file is checked before any of it is applied, and countdowns read as they did at "
                "its end. A line needs only its type and the fields that matter:\n"
                "{\"type\": \"contract_update\", \"id\": 1, \"stage\": 3, \"repeats_in\": 90}",
     .options = {SPEED_OPTION}},
    {"replay", "FILE.pcap", .run = run_replay,
     .summary = "Put a packet capture on the bus, through netd's own decoder.",
     .details = "Reads pcap and pcapng. Stops short of the final logoff or disconnect, which would clear "
                "the state.",
     .options = {SPEED_OPTION,
                 {"--until", "RECORD", "Stop after this record of the capture, counting from 1."},
                 {"--to-end", NULL, "Include the final logoff or disconnect."}}},
    {"state", .run = run_state,
     .summary = "Print the whole state as JSON.",
     .options = {{"--json", NULL, "The same."}}},
    {"send", "COMMAND [JSON]", .run = run_send,
     .summary = "Send any bus command, and return when statesvc has taken it.",
     .details = "For example: arwic send pin_contract '{\"id\": 1}'"},
    {"decode", "FILE.pcap", .run = run_decode,
     .summary = "Print a capture's game messages as JSON lines. Needs nothing running.",
     .details = "Passwords are masked."},
};
// clang-format on

const command_group testing_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
