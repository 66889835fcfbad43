#include "scripts/cli/supervisor/supervisor.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/waker.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/ending.h"
#include "scripts/cli/supervisor/replies.h"
#include "scripts/cli/supervisor/slots.h"

static void read_request(supervisor *s, size_t index) {
    control_client *client = &s->clients[index];
    static char request[CONTROL_REQUEST_LIMIT + 1];
    ssize_t size = recv(client->fd, request, CONTROL_REQUEST_LIMIT, MSG_DONTWAIT);
    if (size < 0) return;
    request[size] = '\0';
    bool forced = strcmp(request, "force stop") == 0, stays = strcmp(request, "stay") == 0;
    if (forced || stays || strcmp(request, "status") == 0) {
        if (stays) ending_cancel(s);
        replies_send(s, index, NULL);
        if (forced) ending_begin(s);
        return;
    }
    if (strcmp(request, "window") == 0 && s->lingering) {
        client->state = CLIENT_IS_WINDOW;
        ending_cancel(s);
        return;
    }
    for (child_kind kind = 0; kind < CHILD_REALM && !s->stopping; kind++) {
        if (strcmp(request, path_format("restart %s", child_names[kind]).text) != 0) continue;
        client->state = CLIENT_AWAITING_RESTART;
        client->restarting = kind;
        size_t words = strlen(request) + 1;
        slots_restart(s, kind, (span){(const uint8_t *)request + words, (size_t)size + 1 - words});
        return;
    }
    replies_send(s, index, s->stopping ? "Arwic is stopping" : "no such request");
}

// A window sends nothing more, so its socket is readable only once it has closed.
static void check_window_client(supervisor *s, size_t index) {
    if (!waker_wait_for(s->clients[index].fd, 0)) return;
    replies_send(s, index, NULL);
    ending_request(s, NULL);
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
    if (s->lingering && !s->relay.games) deadline = fmin(deadline, s->unsure_until);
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
    if (s->stopping && !ending_continue(s)) return false;
    wait_for_work(s, extra_fd);
    return true;
}

static void check_folder(supervisor *s) {
    if (!instance_is_lost(&s->lock) || s->folder_lost || s->stopping) return;
    s->folder_lost = true;
    ending_request(s, NULL);
    if (s->stopping) print_note("arwic: %s was removed, so Arwic logs off and ends", s->lock.folder.text);
}

void supervisor_step(supervisor *s) {
    if (s->relay.live) slots_check(s, CHILD_STATESVC); // without it, the count of games cannot be trusted
    if (process_take_signal(s->stop_signals) || s->lingering) ending_request(s, NULL);
    check_folder(s);
    process_take_signal(s->child_signals);
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++) slots_check(s, kind);
    slots_check_old_window(s);
    serve_clients(s);
}

void supervisor_set_relay(supervisor *s, supervisor_relay relay) {
    if (s->stopping) return;
    if (relay.player_port != s->relay.player_port) slots_move_player(s, relay.player_port);
    s->relay = relay;
}

void supervisor_stop(supervisor *s, const char *reason) { ending_request(s, reason); }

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
    s->built = file_modified_ns("/proc/self/exe");
    s->stop_signals = waker_watch_stop_signals();
    s->child_signals = process_watch_children();
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++)
        s->slots[kind] =
            (child_slot){.current = child_not_running(kind), .start_at = NEVER, .enabled = wanted[kind]};
    for (size_t i = 0; i < CHILD_KINDS; i++)
        if (s->slots[slowest_first[i]].enabled) slots_start(s, slowest_first[i]);
    return true;
}

bool supervisor_close(supervisor *s, failure *why) {
    serve_clients(s);
    instance_release(&s->lock, s->failure.text);
    while (s->client_count) replies_send(s, 0, "Arwic has stopped");
    for (child_kind kind = 0; kind < CHILD_KINDS; kind++) buffer_free(&s->slots[kind].environment);
    close(s->stop_signals);
    close(s->child_signals);
    return !s->failure.text[0] || failed(why, "%s", s->failure.text);
}
