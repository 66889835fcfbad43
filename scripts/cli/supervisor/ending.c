#include "scripts/cli/supervisor/ending.h"

#include <signal.h>

#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/replies.h"

void ending_disable(supervisor *s, child_kind kind) {
    s->slots[kind].enabled = false;
    s->slots[kind].start_at = NEVER;
    child_stop(&s->slots[kind].current);
}

static void close_windows(supervisor *s) {
    ending_disable(s, CHILD_UIPROC);
    child_stop(&s->old_window);
    replies_send_to_restarts(s, CHILD_UIPROC, "Arwic is stopping");
    for (size_t i = s->client_count; i > 0; i--) {
        if (s->clients[i - 1].state != CLIENT_IS_WINDOW) continue;
        pid_t window = control_peer(s->clients[i - 1].fd);
        if (window > 0) kill(window, SIGTERM);
        replies_send(s, i - 1, NULL);
    }
}

void ending_begin(supervisor *s) {
    close_windows(s);
    s->lingering = false;
    s->stopping = true;
}

static bool has_games(const supervisor *s) {
    return s->relay.games || (s->relay.live && clock_now() < s->unsure_until);
}

void ending_request(supervisor *s, const char *reason) {
    if (s->stopping) return;
    if (reason && !s->failure.text[0]) failure_set(&s->failure, "%s", reason);
    if (!has_games(s)) {
        ending_begin(s);
        return;
    }
    close_windows(s);
    s->lingering = true;
}

void ending_cancel(supervisor *s) {
    if (s->lingering) s->failure = (failure){0};
    s->lingering = false;
}

// Each needs those after it for logging off: the scripted player, netd, and then the realm and statesvc.
bool ending_continue(supervisor *s) {
    child *player = &s->slots[CHILD_PLAYER].current, *netd = &s->slots[CHILD_NETD].current;
    child_stop(player);
    if (!player->pid) child_stop(netd);
    bool running = s->old_window.pid;
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++) {
        child *c = &s->slots[kind].current;
        if (!player->pid && !netd->pid) child_stop(c);
        running |= c->pid != 0;
    }
    return running;
}
