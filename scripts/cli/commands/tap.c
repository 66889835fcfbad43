// The commands that look into the traffic with a server while it flows.
#include "common/base/private_file.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/remote.h"

static bool tap_is_settled(const app_state *s, const void *unused) {
    (void)unused;
    return !s->tap->pending;
}

static bool change_tap(invocation *inv, const message *change, failure *why) {
    if (!remote_call(inv, change, why)) return false;
    return remote_wait(inv, tap_is_settled, NULL, "netd", why);
}

static bool change_capture(invocation *inv, const message *change, failure *why) {
    if (!change_tap(inv, change, why)) return false;
    const char *error = bus_state(inv->bus)->tap->error;
    return !error[0] || failed(why, "%s", error);
}

static bool make_empty_file(const char *path, bool force, failure *why) {
    private_file file;
    if (!private_file_open(&file, path, force, why)) return false;
    bool kept = private_file_keep(&file, why);
    private_file_close(&file);
    return kept;
}

static bool start_capture(invocation *inv, failure *why) {
    const tap_state *tap = bus_state(inv->bus)->tap;
    file_path path;
    if (tap->capture[0]) return failed(why, "a capture is already being written to %s", tap->capture);
    if (!make_empty_file(inv->arguments[0], invocation_has_option(inv, "--force"), why)) return false;
    if (!invocation_resolve_path(inv->arguments[0], &path, why)) return false;
    if (!change_capture(inv, command_of(start_capture, .path = path.text), why)) return false;
    print_note("Capturing; `arwic capture --stop` ends it.");
    return true;
}

static bool stop_capture(invocation *inv, failure *why) {
    if (!change_capture(inv, command_of(stop_capture, 0), why)) return false;
    print_note("Captured %llu datagrams.", (unsigned long long)bus_state(inv->bus)->tap->datagrams);
    return true;
}

static bool run_capture(invocation *inv, failure *why) {
    bool stop = invocation_has_option(inv, "--stop");
    if (stop == (inv->argument_count > 0)) return usage_failed(inv, why, "name a file, or give --stop");
    if (!stop && strcmp(inv->arguments[0], "-") == 0)
        return usage_failed(inv, why, "a capture cannot go to standard output");
    if (!remote_attach(inv, NULL, why)) return false;
    return stop ? stop_capture(inv, why) : start_capture(inv, why);
}

static bool run_trace(invocation *inv, failure *why) {
    enum { TRACE_ON, TRACE_OFF };
    unsigned wanted;
    if (!invocation_argument_choice(inv, 0, ARGUMENTS("on", "off"), &wanted, why)) return false;
    if (!remote_attach(inv, NULL, why)) return false;
    return change_tap(inv, command_of(set_trace, .on = wanted == TRACE_ON), why);
}

// clang-format off
static const command commands[] = {
    {"capture", "[FILE.pcap]", .run = run_capture,
     .summary = "Start writing the traffic with the server to a file, with passwords masked.",
     .details = "Relayed games are included. `decode` and `replay` read the file. It holds accounts, names and "
                "chat, so only you can read it.",
     .options = {{"--stop", NULL, "End the capture."}, FORCE_OPTION}},
    {"trace", "on|off", .run = run_trace,
     .summary = "Have netd log a line for each datagram; `arwic logs netd` prints them."},
};
// clang-format on

const command_group tap_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
