// The commands for packet captures, both of which go through netd's decoder.
#include "common/base/waker.h"
#include "scripts/cli/live_guard.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/remote.h"

static const seconds STOP_TIMEOUT = 2;

static bool playback_is_over(const app_state *s, const void *unused) {
    (void)unused;
    return !s->playback->running;
}

static bool playback_has_begun_or_failed(const app_state *s, const void *unused) {
    return s->playback->begun || playback_is_over(s, unused);
}

// If netd died a moment before, the request is refused as stale or is lost. It is then sent once more.
static bool start_replay(invocation *inv, const replay_command *replay, failure *why) {
    const app_state *s = bus_state(inv->bus);
    const message request = {.type = COMMAND_replay, .body = replay};
    uint32_t generation = s->connection->generation;
    bool accepted = remote_call(inv, &request, why);
    if (!accepted && s->connection->generation == generation) return false;
    if (!invocation_has_option(inv, "--timeout")) inv->deadline = NEVER; // a capture may be of any length
    if (!accepted) return remote_call(inv, &request, why);
    if (!remote_wait(inv, playback_has_begun_or_failed, NULL, "the capture's start", why))
        return true; // the next wait fails too
    bool lost = s->playback->error[0] && !s->playback->messages && s->connection->generation != generation;
    if (!lost) return true;
    return remote_call(inv, &request, why);
}

// netd does the replaying, and would carry on after this process exits.
static void cancel_replay(invocation *inv) {
    process_take_signal(inv->stop_signals);
    inv->deadline = clock_now() + STOP_TIMEOUT;
    if (bus_connected(inv->bus) && remote_call(inv, command_of(stop_replay, 0), NULL))
        remote_wait(inv, playback_is_over, NULL, "the replay to stop", NULL);
}

static bool run_replay(invocation *inv, failure *why) {
    file_path path;
    replay_command replay = {.path = path.text, .to_end = invocation_has_option(inv, "--to-end")};
    if (!invocation_option_positive(inv, "--speed", &replay.speed, why)) return false;
    if (!invocation_option_u32(inv, "--until", &replay.until, why)) return false;
    if (invocation_has_option(inv, "--until") && !replay.until)
        return usage_failed(inv, why, "--until counts records from 1");
    inv->stop_signals = waker_watch_stop_signals();
    if (!invocation_resolve_path(inv->arguments[0], &path, why)) return false;
    if (!remote_connect(inv, NULL, why)) return false;
    if (!live_guard_check(inv, why)) return false;
    if (!start_replay(inv, &replay, why)) return false;
    if (!remote_wait(inv, playback_is_over, NULL, "the capture's end", why)) {
        cancel_replay(inv);
        return false;
    }
    const playback_state *playback = bus_state(inv->bus)->playback;
    if (playback->error[0]) return failed(why, "%s", playback->error);
    print_note("Replayed %u game messages.", playback->messages);
    return true;
}

static bool run_decode(invocation *inv, failure *why) {
    return process_exec("netd", ARGUMENTS("--decode", inv->arguments[0]), why);
}

// clang-format off
static const command commands[] = {
    {"replay", "FILE.pcap", .run = run_replay,
     .summary = "Put a packet capture on the bus, through netd's own decoder.",
     .details = "Reads pcap and pcapng. Stops short of the final logoff or disconnect, which would clear "
                "the state.",
     .options = {SPEED_OPTION,
                 {"--until", "RECORD", "Stop after this record of the capture, counting from 1."},
                 {"--to-end", NULL, "Include the final logoff or disconnect."},
                 INTO_LIVE_OPTION}},
    {"decode", "FILE.pcap", .run = run_decode,
     .summary = "Print a capture's game messages as JSON lines. Needs nothing running.",
     .details = "Passwords are masked."},
};
// clang-format on

const command_group capture_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
