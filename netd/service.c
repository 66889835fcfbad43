// netd's loop.
#include "netd/service.h"

#include <poll.h>

#include "common/base/log.h"
#include "common/bus/feed.h"
#include "netd/capture/replay.h"
#include "netd/live/connection.h"
#include "netd/relay/relay.h"

// Bytes of events that statesvc has yet to journal.
enum { REPLAY_PAUSES_AT = 2 << 20, CONNECTION_CLOSES_AT = 32 << 20 };

static const char STOPPED[] =
    "The network process (netd) was stopped, and the connection with it. Log in again.";

typedef struct {
    feed *feed;
    connection *connection;
    replay *replay;
    relay *relay;
    relay_bus relay_bus;
    tap *tap;
    uint64_t last_serial;
    bool stopping;
    buffer packed;
} service;

static void log_event(const message *event) {
    if (event->session && event->type == EVENT_connecting) {
        log_line("a game connected through the relay, as session %u", event->session);
    } else if (event->session && event->type == EVENT_disconnected) {
        log_line("session %u ended. %s", event->session, event->disconnected->reason);
    } else if (event->type == EVENT_observation_gap) {
        log_line("some of session %u's traffic went unseen", event->session);
    } else if (event->type == EVENT_relay_listening) {
        log_line("relaying port %u", event->relay_listening->port);
    } else if (event->type == EVENT_relay_failed) {
        log_line("cannot relay. %s", event->relay_failed->reason);
    } else if (event->type == EVENT_relay_notice) {
        log_line("%s", event->relay_notice->text);
    } else if (event->type == EVENT_connecting) {
        log_line("connecting to %s", event->connecting->address);
    } else if (event->type == EVENT_disconnected) {
        log_line("disconnected. %s", event->disconnected->reason);
    } else if (event->type == EVENT_message_unreadable) {
        log_line("could not read message 0x%04X, type 0x%04X", event->message_unreadable->opcode,
                 event->message_unreadable->subtype);
    }
}

static void publish(void *user, const message *event) {
    service *s = user;
    s->packed.size = 0;
    message_pack(&s->packed, event);
    size_t kept = feed_kept_bytes(s->feed);
    feed_publish(s->feed, buffer_span(&s->packed));
    s->relay_bus.published += feed_kept_bytes(s->feed) - kept;
    if (event->origin == ORIGIN_LIVE) log_event(event);
}

static void close_connection(service *s, const char *reason, seconds now) {
    connection_close(s->connection, reason, now);
    s->connection = NULL;
}

static void end_replay(service *s, const char *reason, seconds now) {
    replay_end(s->replay, reason, now);
    s->replay = NULL;
}

static void carry_out(service *s, const message *wanted, seconds now) {
    publisher to = {s, publish};
    failure why;
    switch (wanted->type) {
    case REQUEST_connect:
        end_replay(s, "a login ended the replay", now);
        close_connection(s, "", now);
        s->connection = connection_open(wanted->connect, to, s->tap, now);
        break;
    case REQUEST_disconnect:
        end_replay(s, "a logout ended the replay", now);
        connection_leave(s->connection, now);
        break;
    case REQUEST_end_replay: end_replay(s, "the replay was interrupted", now); break;
    case REQUEST_replay_capture:
        end_replay(s, "another replay took its place", now);
        s->replay = replay_start(wanted->replay_capture, to, now);
        break;
    case REQUEST_set_tap:
        relay_catch_up(s->relay, now);
        tap_set(s->tap, wanted->set_tap, now);
        break;
    case REQUEST_listen: relay_listen(s->relay, wanted->listen, now); break;
    case REQUEST_stop_listening: relay_stop_listening(s->relay, now); break;
    default:
        if (!connection_send(s->connection, wanted, now, &why))
            publisher_send(
                &to, event_of(request_failed, .request = message_name(wanted->type), .reason = why.text),
                ORIGIN_LIVE, now);
    }
}

// A request names the run of netd that it is for. It comes again if its reply is lost or statesvc restarts,
// so a serial that has been seen is ignored.
static void on_call(void *user, span call, buffer *reply) {
    service *s = user;
    arena memory = {0};
    reader in = reader_of(call.data, call.size);
    message wanted;
    failure why;
    if (!message_unpack(&in, &wanted, &memory, &why)) {
        feed_count_refused(s->feed, why.text);
    } else if (wanted.type == REQUEST_read_relay) {
        seconds now = clock_now();
        relay_progress progress = {.until = relay_catch_up(s->relay, now) ? now : 0};
        record_pack(reply, relay_progress_schema(), &progress);
    } else {
        if (wanted.sender == feed_epoch(s->feed) && wanted.serial > s->last_serial && !s->stopping) {
            s->last_serial = wanted.serial;
            carry_out(s, &wanted, clock_now());
        }
        if (wanted.type == REQUEST_connect) {
            char *password = (char *)wanted.connect->password;
            if (*password) explicit_bzero(password, strlen(password));
        }
    }
    arena_free(&memory);
}

static bool replay_may_run(const service *s) {
    return s->replay && feed_kept_bytes(s->feed) < REPLAY_PAUSES_AT;
}

static seconds deadline(const service *s) {
    seconds soonest =
        fmin(s->connection ? connection_deadline(s->connection) : NEVER, relay_deadline(s->relay));
    return fmin(soonest, replay_may_run(s) ? replay_deadline(s->replay) : NEVER);
}

static void run_timers(service *s, seconds now) {
    if (s->connection) connection_flush(s->connection, now);
    if (s->connection && connection_outcome(s->connection))
        close_connection(s, s->stopping ? STOPPED : "", now);
    if (feed_kept_bytes(s->feed) >= CONNECTION_CLOSES_AT)
        close_connection(
            s,
            "Arwic's state process (statesvc) fell 32 MB of events behind, so the connection was "
            "closed rather than lose any. Restart Arwic and log in again.",
            now);
    if (replay_may_run(s) && !replay_step(s->replay, now)) end_replay(s, "", now);
    s->relay_bus.confirmed = s->relay_bus.published - feed_kept_bytes(s->feed);
    relay_step(s->relay, now);
    tap_flush(s->tap, now);
}

static void run_once(service *s, int stop_fd) {
    enum { CONNECTION, FEED, RELAY, STOP };
    struct pollfd watched[] = {
        [CONNECTION] = {s->connection ? connection_fd(s->connection) : -1, POLLIN},
        [FEED] = {feed_fd(s->feed), POLLIN},
        [RELAY] = {relay_fd(s->relay), POLLIN},
        [STOP] = {s->stopping ? -1 : stop_fd, POLLIN},
    };
    poll(watched, COUNT_OF(watched), clock_poll_ms(deadline(s)));
    if (watched[CONNECTION].revents) {
        connection_receive(s->connection, clock_now());
        feed_flush(s->feed);
    }
    if (watched[FEED].revents) feed_pump(s->feed);
    seconds now = clock_now();
    if (watched[STOP].revents) {
        s->stopping = true;
        end_replay(s, "netd was stopped", now);
        connection_leave(s->connection, now);
    }
    run_timers(s, now);
    feed_flush(s->feed);
}

static bool run_on_bus(service *s, int stop_fd, failure *why) {
    s->feed = feed_open(&(feed_desc){.name = "netd", .user = s, .on_call = on_call}, why);
    if (!s->feed) return false;
    while (!s->stopping || s->connection) run_once(s, stop_fd);
    feed_close(s->feed);
    return true;
}

// The relay comes first, since games are waiting for it.
bool service_run(int stop_fd, failure *why) {
    service s = {.relay_bus.to = {.user = &s, .publish = publish}};
    s.tap = tap_new(s.relay_bus.to);
    s.relay_bus.tap = s.tap;
    s.relay = relay_open(&s.relay_bus, why);
    bool ran = s.relay && run_on_bus(&s, stop_fd, why);
    relay_close(s.relay);
    tap_free(s.tap);
    buffer_free(&s.packed);
    return ran;
}
