#include "scripts/cli/replay.h"

#include "common/base/waker.h"
#include "scripts/cli/output.h"
#include "scripts/cli/process.h"
#include "scripts/cli/session.h"

static const seconds STOP_PATIENCE = 2;

static bool playback_is_over(const app_state *s, const void *unused) {
    (void)unused;
    return !s->playback->running;
}

static bool playback_has_news(const app_state *s, const void *unused) {
    return s->playback->begun || playback_is_over(s, unused);
}

// Asks again if netd had died a moment before, so that the request was refused as stale or went astray.
static bool start_replay(call *c, const replay_command *replay, failure *why) {
    const app_state *s = bus_state(c->bus);
    const message wanted = {COMMAND_replay, .body = replay};
    uint32_t generation = s->connection->generation;
    bool taken = ask(c, &wanted, why);
    if (!taken && s->connection->generation == generation) return false;
    if (!option_given(c, "--timeout")) c->deadline = NEVER; // a capture takes as long as it is
    if (!taken) return ask(c, &wanted, why);
    bool lost = await(c, playback_has_news, NULL, "the capture's start", why) && s->playback->error[0] &&
                !s->playback->messages && s->connection->generation != generation;
    return !lost || ask(c, &wanted, why);
}

// A replay is netd's work, and would go on without us.
static void call_off_replay(call *c) {
    take_signal(c->interrupt);
    c->deadline = clock_now() + STOP_PATIENCE;
    if (bus_connected(c->bus) && ask(c, command_of(stop_replay, 0), NULL))
        await(c, playback_is_over, NULL, "the replay to stop", NULL);
}

bool run_replay(call *c, failure *why) {
    file_path path;
    replay_command replay = {.path = path.text, .to_end = option_given(c, "--to-end")};
    if (!option_positive(c, "--speed", &replay.speed, why) || !option_u32(c, "--until", &replay.until, why))
        return false;
    if (option_given(c, "--until") && !replay.until)
        return wrong_call(c, why, "--until counts records from 1");
    c->interrupt = waker_watch_stop_signals();
    if (!absolute_path(c->arguments[0], &path, why) || !attach(c, NULL, why) ||
        !start_replay(c, &replay, why))
        return false;
    if (!await(c, playback_is_over, NULL, "the capture's end", why)) {
        call_off_replay(c);
        return false;
    }
    const playback_state *playback = bus_state(c->bus)->playback;
    if (playback->error[0]) return failed(why, "%s", playback->error);
    print_note("Replayed %u game messages.", playback->messages);
    return true;
}
