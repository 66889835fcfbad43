#include "netd/relay/watched_game.h"

#include <stdlib.h>

#include "proto/ace/observation_queue.h"
#include "proto/ace/observer_events.h"
#include "proto/ace/saved.h"

// In ticks. Whatever a receiver gets has passed the relay, so a missing packet is waited for as long as the
// server would wait, unless it is known to have gone by.
enum { SILENCE_ENDS_SESSION = 60, SILENCE_FORGETS_GAME = 150, WAIT_FOR_RESEND = 60, WAIT_WHEN_MISSED = 1 };

enum { HELD_BYTES_LIMIT = 16 << 20, HELD_BACK_LIMIT = 4096 };

// The part of a game that holds no pointers.
typedef struct {
    uint32_t route, session;
    uint32_t silent_ticks[2]; // by side
    uint32_t next_message[2]; // by side: one more than the last one's number, or 0 before the first
    uint32_t waited_ticks;    // since the record `waited_from`
    uint64_t waited_from;
    observer_totals totals;
    bool abandoned, patching, referral_reported;
} game_progress;

struct watched_game {
    game_context *context;
    game_progress progress;
    observer *observer;
    observer_events events;
    buffer held_back;            // the packed events of a login that is not yet known to be a game's
    observation_queue *diverted; // takes the observer's reports, while it is set
};

static void publish(const watched_game *g, const message *event, seconds at) {
    if (!g->progress.session) return;
    g->context->publish(
        g->context->user,
        &(message){.type = event->type, .at = at, .session = g->progress.session, .body = event->body});
}

// A status probe or a failed login gets no further than these.
static bool is_part_of_login(message_type type) {
    switch (type) {
    case EVENT_connecting:
    case EVENT_disconnected:
    case EVENT_booted:
    case EVENT_banned:
    case EVENT_character_error:
    case EVENT_server_name:
    case EVENT_server_time:
    case EVENT_dats_queried:
    case EVENT_iterations_sent: return true;
    default: return false;
    }
}

// The LoginRequest is never kept, so `connecting` takes the account from the character list.
static void open_session(watched_game *g) {
    g->progress.session = g->context->next_session;
    g->context->next_session++;
    arena memory = {0};
    reader in = reader_of(g->held_back.data, g->held_back.size);
    for (message m; reader_left(&in) && message_unpack(&in, &m, &memory, NULL);) {
        if (m.type == EVENT_connecting && g->events.roster.account)
            ((connecting_event *)m.body)->account = g->events.roster.account;
        publish(g, &m, m.at);
    }
    arena_free(&memory);
    buffer_free(&g->held_back);
}

static void close_session(watched_game *g, const char *reason, seconds at) {
    publish(g, event_of(disconnected, .reason = reason), at);
    g->progress.session = 0;
    g->progress.patching = false;
    buffer_free(&g->held_back);
}

static void take_event(void *user, const message *event, arrival at) {
    watched_game *g = user;
    game_progress *p = &g->progress;
    if (event->type == EVENT_disconnected) {
        close_session(g, event->disconnected->reason, at.time);
        return;
    }
    if (!p->session && is_part_of_login(event->type)) {
        if (g->held_back.size < HELD_BACK_LIMIT)
            message_pack(&g->held_back, &(message){.type = event->type, .at = at.time, .body = event->body});
        return;
    }
    if (!p->session) open_session(g);
    publish(g, event, at.time);
    if (event->type == EVENT_patch_offered) p->patching = true;
    if (event->type == EVENT_dats_accepted && p->patching) {
        p->patching = false;
        publish(g, event_of(dats_patched, 0), at.time);
    }
}

void watched_game_report_gap(watched_game *g, seconds at) {
    publish(g, event_of(observation_gap, 0), at);
    g->events.player_unknown = true;
}

static void take_observation(void *user, const observation *seen) {
    watched_game *g = user;
    if (g->diverted) {
        observation_queue_add(g->diverted, seen);
        return;
    }
    uint32_t *next = g->progress.next_message;
    if (seen->kind == OBSERVED_CONNECT) memset(next, 0, sizeof g->progress.next_message);
    if (seen->kind == OBSERVED_MESSAGE) {
        if (next[seen->from] && seen->message.number != next[seen->from])
            watched_game_report_gap(g, seen->message.deliverable.time);
        next[seen->from] = seen->message.number + 1;
    }
    observer_events_take(&g->events, seen);
}

// The new observer carries on the connection that the events follow.
static void start_observer(watched_game *g) {
    char address[ADDRESS_TEXT_SIZE];
    server_address_format(g->context->server, address);
    g->progress.totals.connections = g->events.connection ? g->events.connection - 1 : 0;
    g->observer = observer_new(&(observer_desc){
        .address = address, .totals = &g->progress.totals, .user = g, .report = take_observation});
}

static void stop_observer(watched_game *g) {
    observation_queue discarded = {0};
    g->diverted = &discarded;
    observer_free(g->observer);
    g->diverted = NULL;
    observation_queue_free(&discarded);
}

static void give_up(watched_game *g, uint64_t number) {
    observation_queue released = {0};
    g->diverted = &released;
    observer_give_up(g->observer, number);
    g->diverted = NULL;
    observation_queue_sort(&released);
    for (size_t i = 0; i < released.entries.count; i++)
        take_observation(g, observation_queue_at(&released, i));
    observation_queue_free(&released);
}

static watched_game *allocate(game_context *context) {
    watched_game *g = memory_allocate(1, sizeof *g);
    g->context = context;
    g->events = (observer_events){.user = g, .publish = take_event};
    return g;
}

watched_game *watched_game_new(game_context *context, uint32_t route_id) {
    watched_game *g = allocate(context);
    g->progress.route = route_id;
    start_observer(g);
    return g;
}

void watched_game_free(watched_game *g) {
    if (!g) return;
    stop_observer(g);
    observer_events_free(&g->events);
    buffer_free(&g->held_back);
    free(g);
}

uint32_t watched_game_route(const watched_game *g) { return g->progress.route; }
uint32_t watched_game_session(const watched_game *g) { return g->progress.session; }

static void report_referral(watched_game *g, seconds at) {
    if (g->progress.referral_reported || !g->progress.session) return;
    g->progress.referral_reported = true;
    publish(g,
            event_of(relay_notice, .text = "The server has referred the game to another address. Arwic "
                                           "cannot see what the game does there."),
            at);
}

void watched_game_receive(watched_game *g, const ring_record *record, uint64_t number) {
    game_progress *p = &g->progress;
    datagram d = {.flags = FLAG_LOGIN_REQUEST};
    if (record->kind == RING_DATAGRAM && !datagram_read((span){record->bytes, record->size}, &d)) return;
    d.key = record->key;
    side from = record->from;
    p->silent_ticks[from] = 0;
    if (d.flags & FLAG_CONNECT_REQUEST) p->abandoned = false;
    if (p->abandoned && datagram_is_numbered(&d)) return;

    bool last_chance = d.flags & (FLAG_DISCONNECT | FLAG_CONNECT_REQUEST);
    if (last_chance || observer_held_bytes(g->observer) > HELD_BYTES_LIMIT) give_up(g, number);
    observer_receive(g->observer, from, &d, (arrival){.record = number, .time = record->at});
    if (d.flags & (FLAG_LOGON_SERVER_ADDR | FLAG_REFERRAL)) report_referral(g, record->at);
}

void watched_game_end(watched_game *g, const char *reason, seconds at) {
    give_up(g, UINT64_MAX);
    close_session(g, reason, at);
    g->events.connected = false;
}

bool watched_game_tick(watched_game *g, uint64_t number, seconds at) {
    game_progress *p = &g->progress;
    p->waited_ticks++;
    if (p->waited_ticks >= (observer_has_missed(g->observer) ? WAIT_WHEN_MISSED : WAIT_FOR_RESEND)) {
        give_up(g, p->waited_from);
        p->waited_from = number;
        p->waited_ticks = 0;
    }

    uint32_t *silent = p->silent_ticks;
    silent[SIDE_CLIENT]++;
    silent[SIDE_SERVER]++;
    if (silent[SIDE_CLIENT] > SILENCE_ENDS_SESSION)
        watched_game_end(g, "The game has sent nothing for a minute.", at);
    else if (silent[SIDE_SERVER] > SILENCE_ENDS_SESSION)
        watched_game_end(g, "The server has sent the game nothing for a minute.", at);
    return silent[SIDE_CLIENT] < SILENCE_FORGETS_GAME || silent[SIDE_SERVER] < SILENCE_FORGETS_GAME;
}

void watched_game_abandon(watched_game *g, seconds at) {
    if (g->progress.abandoned) return;
    g->progress.abandoned = true;
    stop_observer(g);
    start_observer(g);
    watched_game_report_gap(g, at);
    publish(g,
            event_of(relay_notice, .text = "Arwic failed to read this game's traffic, and has stopped "
                                           "tracking it until it logs in again. The game stays connected."),
            at);
}

void watched_game_save(const watched_game *g, bool with_observer, buffer *out) {
    buffer_add(out, &g->progress, sizeof g->progress);
    saved_add_span(out, buffer_span(&g->held_back));
    observer_events_save(&g->events, out);
    buffer observed = {0};
    if (with_observer) observer_save(g->observer, &observed);
    saved_add_span(out, buffer_span(&observed));
    buffer_free(&observed);
}

watched_game *watched_game_load(game_context *context, bool with_observer, reader *in) {
    watched_game *g = allocate(context);
    saved_read(in, &g->progress, sizeof g->progress);
    span held_back = saved_read_span(in);
    buffer_add(&g->held_back, held_back.data, held_back.size);
    observer_events_load(&g->events, in);
    start_observer(g);
    span observed = saved_read_span(in);
    if (with_observer && observed.size)
        observer_load(g->observer, &(reader){.start = observed.data, .size = observed.size});
    return g;
}
