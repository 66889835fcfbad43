// The commands that follow the bus: printing its traffic, or recording it.
#include <poll.h>

#include "common/base/private_file.h"
#include "common/base/waker.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/recorder.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

enum { LIVENESS_MS = 250 };

// Handles bus traffic until the instance stops or `out` is closed. After a stop signal, it first catches up
// with what statesvc has already done.
static void follow(invocation *inv, FILE *out) {
    struct pollfd watched[] = {{.fd = fileno(out)},
                               {.fd = bus_fd(inv->bus), .events = POLLIN},
                               {.fd = inv->stop_signals, .events = POLLIN}};
    while (!watched[0].revents) {
        if (fflush(out) != 0 || ferror(out)) return;
        if (!bus_connected(inv->bus) && !instance_is_running()) return;
        poll(watched, COUNT_OF(watched), bus_connected(inv->bus) ? -1 : LIVENESS_MS);
        bus_pump(inv->bus);
        if (!process_take_signal(inv->stop_signals)) continue;
        if (instance_is_running() && !bus_inject(inv->bus, NULL, 0, clock_now() + inv->timeout, NULL))
            print_note("arwic: statesvc did not answer, so the last events may be missing");
        return;
    }
}

typedef struct {
    bool wanted[MESSAGE_TYPES], all, connected;
} watch_filter;

static void print_if_wanted(void *user, const message *m) {
    const watch_filter *w = user;
    if (w->all || w->wanted[m->type]) print_json_line(stdout, m);
}

static void note_gap(void *user, bool snapshot) {
    if (snapshot && ((watch_filter *)user)->connected)
        print_note("arwic: statesvc restarted or this fell far behind, so messages may be missing here");
}

static bool run_watch(invocation *inv, failure *why) {
    watch_filter *w = arena_take(&inv->memory, 1, sizeof *w);
    w->all = !inv->argument_count;
    for (const char *word = w->all ? "" : inv->arguments[0]; *word; word += strspn(word, " ,")) {
        size_t length = strcspn(word, " ,");
        message_type type = message_find(word, length);
        if (!type) return usage_failed(inv, why, "no message is called '%.*s'", (int)length, word);
        w->wanted[type] = true;
        word += length;
    }
    inv->stop_signals = waker_watch_stop_signals();
    if (!remote_connect(
            inv,
            &(bus_client_desc){
                .user = w, .on_message = print_if_wanted, .on_change = note_gap, .lossless = true},
            why))
        return false;
    w->connected = true;
    print_note("Watching; Ctrl-C stops.");
    follow(inv, stdout);
    return true;
}

static bool record_into(invocation *inv, recorder *r, private_file *file, failure *why) {
    recorder_start(r, file->stream, inv->bus);
    if (!private_file_keep(file, why)) return false;
    print_note("Recording; Ctrl-C stops.");
    follow(inv, file->stream);
    recorder_mark_time(r);
    return private_file_keep(file, why);
}

static bool run_record(invocation *inv, failure *why) {
    recorder *r = arena_take(&inv->memory, 1, sizeof *r);
    bus_client_desc callbacks = recorder_callbacks(r);
    inv->stop_signals = waker_watch_stop_signals();
    if (!remote_connect(inv, &callbacks, why)) return false;
    private_file file;
    if (!private_file_open(&file, inv->arguments[0], invocation_has_option(inv, "--force"), why))
        return false;
    bool recorded = record_into(inv, r, &file, why);
    private_file_close(&file);
    if (!recorded) return false;
    if (r->gaps)
        print_note("arwic: statesvc restarted or this fell far behind, so %zu more snapshot%s for events "
                   "that may be missing",
                   r->gaps, r->gaps == 1 ? " stands" : "s stand");
    print_note("Recorded %zu lines.", r->lines);
    return true;
}

// clang-format off
static const command commands[] = {
    {"watch", "[TYPE...]", .run = run_watch,
     .summary = "Print bus traffic as JSON lines, until interrupted.",
     .details = "That is every event, every accepted command, and reports such as character_created and "
                "creation_failed; or only the types named."},
    {"record", "FILE", .run = run_record,
     .summary = "Write the instance's events as JSON lines, until interrupted.",
     .details = "It opens with a snapshot, so a recording may begin at any time. It holds accounts, names "
                "and chat, so only you can read it; `arwic report` makes a file to share.",
     .options = {FORCE_OPTION}},
};
// clang-format on

const command_group record_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
