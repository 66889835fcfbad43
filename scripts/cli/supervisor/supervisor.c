#include "scripts/cli/supervisor/supervisor.h"

#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "common/base/waker.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/logs.h"

enum { CRASH_LIMIT = 5, LOG_LINES_SHOWN = 12 };

static const seconds STABLE_AFTER = 10; // a program that ran this long starts a new count of crashes
static const seconds FIRST_BACKOFF = 0.05;
static const seconds RELAYING_BACKOFF = 1; // past CRASH_LIMIT, while the relay forbids giving up

// Replies with `error`, or with the status if that is NULL, and drops the client.
static void reply(supervisor *s, size_t index, const char *error) {
    if (error) {
        control_reply_error(s->clients[index].fd, error);
    } else {
        control_status status = {.launcher = getpid(),
                                 .games = s->relay.games,
                                 .lingering = s->lingering,
                                 .stopping = s->stopping};
        for (child_kind kind = 0; kind < CHILD_KINDS; kind++)
            status.children[kind] = s->slots[kind].current.pid;
        control_reply(s->clients[index].fd, &status);
    }
    s->client_count--;
    s->clients[index] = s->clients[s->client_count];
}

// Replies to the clients that asked for a restart of this program. Returns whether there were any.
static bool reply_to_restarts(supervisor *s, child_kind kind, const char *error) {
    size_t before = s->client_count;
    for (size_t i = before; i > 0; i--) {
        const control_client *client = &s->clients[i - 1];
        if (client->state == CLIENT_AWAITING_RESTART && client->restarting == kind) reply(s, i - 1, error);
    }
    return s->client_count < before;
}

static void disable(supervisor *s, child_kind kind) {
    s->slots[kind].enabled = false;
    s->slots[kind].start_at = NEVER;
    child_stop(&s->slots[kind].current);
}

static void close_windows(supervisor *s) {
    disable(s, CHILD_UIPROC);
    child_stop(&s->old_window);
    reply_to_restarts(s, CHILD_UIPROC, "Arwic is stopping");
    for (size_t i = s->client_count; i > 0; i--) {
        if (s->clients[i - 1].state != CLIENT_IS_WINDOW) continue;
        pid_t window = control_peer(s->clients[i - 1].fd);
        if (window > 0) kill(window, SIGTERM);
        reply(s, i - 1, NULL);
    }
}

static void stop_now(supervisor *s) {
    close_windows(s);
    s->lingering = false;
    s->stopping = true;
}

void supervisor_stop(supervisor *s, const char *reason) {
    if (s->stopping) return;
    if (reason && !s->failure.text[0]) failure_set(&s->failure, "%s", reason);
    if (!s->relay.games) {
        stop_now(s);
        return;
    }
    close_windows(s);
    s->lingering = true;
}

static void stop_lingering(supervisor *s) {
    if (s->lingering) s->failure = (failure){0};
    s->lingering = false;
}

static void move_player(supervisor *s, uint32_t port) {
    child_slot *slot = &s->slots[CHILD_PLAYER];
    disable(s, CHILD_PLAYER);
    if (!port) return;
    slot->enabled = true;
    slot->was_up = true;
    slot->crashes = 0;
    if (!slot->current.pid) slot->start_at = clock_now();
}

void supervisor_set_relay(supervisor *s, supervisor_relay relay) {
    if (s->stopping) return;
    if (relay.player_port != s->relay.player_port) move_player(s, relay.player_port);
    s->relay = relay;
    if (s->lingering && !relay.games) stop_now(s);
}

// Each needs those after it for logging off: the scripted player, netd, and then the realm and statesvc.
// Returns whether any child still runs.
static bool continue_stopping(supervisor *s) {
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

// A game may connect while statesvc is away, so a relay is kept whether or not one is known of.
static void handle_crash_loop(supervisor *s, child_kind kind, const failure *cause) {
    const char *name = child_names[kind];
    child_slot *slot = &s->slots[kind];
    bool needed = kind != CHILD_UIPROC && kind != CHILD_PLAYER;
    if (needed && s->relay.live) slot->start_at = clock_now() + RELAYING_BACKOFF;
    if (needed && s->relay.live && slot->crashes > CRASH_LIMIT) return;
    failure reason;
    failure_set(&reason, "%s keeps failing (%s); its log is %s", name, cause->text, logs_path(name).text);
    logs_print_tail(name, LOG_LINES_SHOWN, stderr);
    if (!needed) slot->enabled = false;
    if (kind == CHILD_UIPROC)
        print_note("arwic: %s. The connection is still up: `arwic restart uiproc` tries again, and `arwic "
                   "stop` quits.",
                   reason.text);
    else if (kind == CHILD_PLAYER)
        print_note("arwic: %s", reason.text);
    else if (s->relay.live)
        print_note("arwic: %s. Arwic keeps trying, as games may depend on the relay.", reason.text);
    else
        supervisor_stop(s, reason.text);
}

static void handle_crash(supervisor *s, child_kind kind, const failure *cause) {
    child_slot *slot = &s->slots[kind];
    bool restart_requested = reply_to_restarts(s, kind, cause->text);
    if (kind == CHILD_UIPROC && restart_requested) {
        // The replacement window failed, so the old one stays.
        slot->current = s->old_window;
        slot->enabled = slot->current.pid != 0;
        s->old_window = child_not_running(kind);
        return;
    }
    if (!slot->was_up) {
        supervisor_stop(s, cause->text);
        return;
    }
    if (slot->current.up && clock_now() - slot->current.started > STABLE_AFTER) slot->crashes = 0;
    slot->crashes++;
    if (slot->crashes >= CRASH_LIMIT) {
        handle_crash_loop(s, kind, cause);
        return;
    }
    print_note("arwic: %s; starting %s again", cause->text, child_names[kind]);
    slot->start_at = clock_now() + FIRST_BACKOFF * ((1u << (slot->crashes - 1)) - 1);
}

static void start(supervisor *s, child_kind kind) {
    file_path log = logs_path(child_names[kind]);
    file_path save = path_in_data(path_format("practice/%s.json", instance_name()).text);
    file_path relay = path_format("127.0.0.1:%u", s->relay.player_port);
    const char *const *arguments[CHILD_KINDS] = {
        [CHILD_NETD] = ARGUMENTS("--log", log.text),
        [CHILD_STATESVC] = ARGUMENTS("--log", log.text),
        [CHILD_UIPROC] = ARGUMENTS("--log", log.text, "--ready-fd", READY_FD_TEXT),
        [CHILD_REALM] = ARGUMENTS("--log", log.text, "--dat-dir", s->desc.realm_data, "--port", s->realm_port,
                                  "--save", save.text, "--ready-fd", READY_FD_TEXT),
        [CHILD_PLAYER] = ARGUMENTS("player", relay.text, "--dat-dir", s->desc.realm_data),
    };
    failure why;
    s->slots[kind].start_at = NEVER;
    if (!child_start(&s->slots[kind].current, arguments[kind], &why)) handle_crash(s, kind, &why);
}

static void handle_up(supervisor *s, child_kind kind) {
    s->slots[kind].was_up = true;
    if (kind == CHILD_REALM) memcpy(s->realm_port, s->slots[kind].current.ready_line, sizeof s->realm_port);
    if (kind == CHILD_UIPROC) child_stop(&s->old_window);
    if (kind != CHILD_UIPROC || !s->old_window.pid) reply_to_restarts(s, kind, NULL);
}

// statesvc makes its last writes as it stops, so its failure then is the instance's.
static void note_unsaved(supervisor *s, const failure *cause) {
    failure_set(&s->failure, "%s%s%s", cause->text, s->failure.text[0] ? "; " : "", s->failure.text);
}

// A new process could not join the others, and might join another launcher's. Without netd there are no
// games.
static void handle_end_without_folder(supervisor *s, child_kind kind) {
    s->slots[kind].enabled = false;
    if (kind == CHILD_NETD) stop_now(s);
}

static void check_child(supervisor *s, child_kind kind) {
    child_slot *slot = &s->slots[kind];
    failure cause;
    for (;;) {
        child_event event = child_check(&slot->current, &cause);
        if (event == CHILD_UNCHANGED) break;
        if (s->stopping && kind == CHILD_STATESVC && event == CHILD_STOP_FAILED) note_unsaved(s, &cause);
        if (s->stopping || !slot->enabled) continue;
        if (event == CHILD_CAME_UP)
            handle_up(s, kind);
        else if (s->folder_lost)
            handle_end_without_folder(s, kind);
        else if (event == CHILD_CRASHED)
            handle_crash(s, kind, &cause);
        else if (event == CHILD_QUIT && kind == CHILD_UIPROC)
            supervisor_stop(s, NULL);
        else
            slot->start_at = clock_now() + (slot->current.up ? 0 : FIRST_BACKOFF);
    }
    if (!s->stopping && clock_now() >= slot->start_at) start(s, kind);
}

static void check_old_window(supervisor *s) {
    child_event event = child_check(&s->old_window, &(failure){0});
    if (event != CHILD_UNCHANGED && s->slots[CHILD_UIPROC].current.up)
        reply_to_restarts(s, CHILD_UIPROC, NULL);
}

static void restart(supervisor *s, child_kind kind) {
    child_slot *slot = &s->slots[kind];
    bool has_window = kind == CHILD_UIPROC && slot->enabled && slot->current.pid && slot->current.up;
    slot->enabled = true;
    slot->crashes = 0;
    if (kind == CHILD_UIPROC) stop_lingering(s);
    if (has_window && !s->old_window.pid) {
        s->old_window = slot->current;
        slot->current = child_not_running(kind);
    }
    if (slot->current.pid)
        child_stop(&slot->current);
    else
        slot->start_at = clock_now();
}

static void read_request(supervisor *s, size_t index) {
    control_client *client = &s->clients[index];
    char request[CONTROL_REQUEST_LIMIT + 1] = "";
    if (recv(client->fd, request, CONTROL_REQUEST_LIMIT, MSG_DONTWAIT) < 0) return;
    bool forced = strcmp(request, "force stop") == 0, stays = strcmp(request, "stay") == 0;
    if (forced || stays || strcmp(request, "status") == 0) {
        if (stays) stop_lingering(s);
        reply(s, index, NULL);
        if (forced) stop_now(s);
        return;
    }
    if (strcmp(request, "window") == 0 && s->lingering) {
        client->state = CLIENT_IS_WINDOW;
        stop_lingering(s);
        return;
    }
    for (child_kind kind = 0; kind < CHILD_REALM && !s->stopping; kind++) {
        if (strcmp(request, path_format("restart %s", child_names[kind]).text) != 0) continue;
        client->state = CLIENT_AWAITING_RESTART;
        client->restarting = kind;
        restart(s, kind);
        return;
    }
    reply(s, index, s->stopping ? "Arwic is stopping" : "no such request");
}

// A window sends nothing more, so its socket is readable only once it has closed.
static void check_window_client(supervisor *s, size_t index) {
    if (!waker_wait_for(s->clients[index].fd, 0)) return;
    reply(s, index, NULL);
    supervisor_stop(s, NULL);
}

static bool can_accept_client(const supervisor *s) { return s->client_count < SUPERVISOR_MAX_CLIENTS; }

static void serve_clients(supervisor *s) {
    while (can_accept_client(s)) {
        int fd = accept4(s->lock.listener, NULL, NULL, SOCK_CLOEXEC);
        if (fd < 0) break;
        s->clients[s->client_count] = (control_client){.fd = fd, .state = CLIENT_READING_REQUEST};
        s->client_count++;
    }
    for (size_t i = s->client_count; i > 0; i--) {
        if (i > s->client_count) continue; // stopping has dropped other clients
        if (s->clients[i - 1].state == CLIENT_READING_REQUEST)
            read_request(s, i - 1);
        else if (s->clients[i - 1].state == CLIENT_IS_WINDOW)
            check_window_client(s, i - 1);
    }
}

static struct pollfd readable(int fd) { return (struct pollfd){.fd = fd, .events = POLLIN}; }

static void wait_for_work(const supervisor *s, int extra_fd) {
    enum {
        FIRST_READY = 5,
        FIRST_OUTPUT = FIRST_READY + CHILD_KINDS,
        FIRST_CLIENT = FIRST_OUTPUT + CHILD_KINDS
    };
    struct pollfd watched[FIRST_CLIENT + SUPERVISOR_MAX_CLIENTS] = {
        readable(extra_fd), readable(s->stop_signals), readable(s->child_signals), readable(s->lock.watch),
        readable(can_accept_client(s) ? s->lock.listener : -1)};
    seconds deadline = child_deadline(&s->old_window);
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++) {
        const child_slot *slot = &s->slots[kind];
        watched[FIRST_READY + kind] = readable(slot->current.ready);
        watched[FIRST_OUTPUT + kind] = readable(slot->current.output);
        deadline = fmin(deadline, child_deadline(&slot->current));
        if (!s->stopping) deadline = fmin(deadline, slot->start_at);
    }
    for (size_t i = 0; i < s->client_count; i++) {
        const control_client *client = &s->clients[i];
        watched[FIRST_CLIENT + i] = readable(client->state == CLIENT_AWAITING_RESTART ? -1 : client->fd);
    }
    poll(watched, FIRST_CLIENT + s->client_count, clock_poll_ms(deadline));
}

bool supervisor_wait(supervisor *s, int extra_fd) {
    if (s->stopping && !continue_stopping(s)) return false;
    wait_for_work(s, extra_fd);
    return true;
}

static void check_folder(supervisor *s) {
    if (!instance_is_lost(&s->lock) || s->folder_lost || s->stopping) return;
    s->folder_lost = true;
    supervisor_stop(s, NULL);
    if (s->stopping) print_note("arwic: %s was removed, so Arwic logs off and ends", s->lock.folder.text);
}

void supervisor_step(supervisor *s) {
    if (process_take_signal(s->stop_signals)) supervisor_stop(s, NULL);
    check_folder(s);
    process_take_signal(s->child_signals);
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++) check_child(s, kind);
    check_old_window(s);
    serve_clients(s);
}

bool supervisor_all_up(const supervisor *s) {
    for (const child_slot *slot = s->slots; slot < s->slots + CHILD_KINDS; slot++)
        if (slot->enabled && !slot->was_up) return false;
    return !s->stopping;
}

bool supervisor_open(supervisor *s, const supervisor_desc *desc, failure *why) {
    static const child_kind slowest_first[] = {CHILD_UIPROC, CHILD_STATESVC, CHILD_NETD, CHILD_REALM,
                                               CHILD_PLAYER};
    const bool wanted[CHILD_KINDS] = {[CHILD_NETD] = true,
                                      [CHILD_STATESVC] = true,
                                      [CHILD_UIPROC] = desc->window,
                                      [CHILD_REALM] = desc->realm_data != NULL};
    *s = (supervisor){.desc = *desc, .old_window = child_not_running(CHILD_UIPROC), .realm_port = "0"};
    if (!instance_acquire(&s->lock, why)) return false;
    s->stop_signals = waker_watch_stop_signals();
    s->child_signals = process_watch_children();
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++)
        s->slots[kind] =
            (child_slot){.current = child_not_running(kind), .start_at = NEVER, .enabled = wanted[kind]};
    for (size_t i = 0; i < CHILD_KINDS; i++)
        if (s->slots[slowest_first[i]].enabled) start(s, slowest_first[i]);
    return true;
}

bool supervisor_close(supervisor *s, failure *why) {
    serve_clients(s);
    instance_release(&s->lock, s->failure.text);
    while (s->client_count) reply(s, 0, "Arwic has stopped");
    close(s->stop_signals);
    close(s->child_signals);
    return !s->failure.text[0] || failed(why, "%s", s->failure.text);
}
