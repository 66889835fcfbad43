// The handshake, and the part of the conversation that needs no game rules.
#include "proto/ace/session.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "proto/ace/channel.h"
#include "proto/ace/login.h"
#include "proto/ace/roster.h"

// A LoginRequest that is repeated after its answer went out destroys the session, so repeats are slow,
// and slower still for a server that has been slow to answer.
static const seconds LOGIN_FIRST = 1, LOGIN_SLOWEST = 3, LOGIN_LIMIT = 10;

// The server ignores the cookie until it has checked the password, and does not say when that is.
static const seconds COOKIE_FIRST = 0.02, COOKIE_SLOWEST = 0.32, COOKIE_LIMIT = 6;

static const seconds ROSTER_LIMIT = 25;

// Refusals that another try may get past.
typedef struct {
    uint32_t code;
    const char *reason;
    seconds waits[4]; // before each new try; ends with 0
} passing_refusal;

static const passing_refusal passing_refusals[] = {
    // ACE throws out the account's other session as it refuses this one, and holds a closed one for 2 s.
    {CHARACTER_ERROR_LOGON, "The account was still connected to the server.", {3, 8, 12}},
    // It also says this of a LoginRequest that came again while it was busy with the first.
    {CHARACTER_ERROR_SERVER_CRASH, "The server broke off the login.", {2.5, 2.5}},
};

enum {
    HANDSHAKE_ROUNDS = 2,  // a cookie also goes unanswered when a doubled LoginRequest destroyed its session
    DISCONNECT_COPIES = 2, // it is never acknowledged
    LOGIN_ROOM = 512,      // so that the buffers which hold the password never move
};

typedef enum { ASKING, ANSWERING, CONNECTED, LEAVING, PAUSED, ENDED } session_step;

struct session {
    session_desc desc;
    session_step step;
    seconds now, next_try, try_every, give_up_at;
    seconds login_every, asking_since;
    size_t rounds; // handshakes begun in this login
    size_t refusals[COUNT_OF(passing_refusals)];
    bool refused; // by a message that is being delivered
    failure outcome;

    buffer login; // holds the password
    connect_offer offer;
    channel *channel;
    server_roster roster;
    uint32_t playing; // the character that was asked to enter, until it is asked to log off
    game_stamp stamp;
    buffer scratch;
    arena memory;
};

static void wipe(buffer *b) {
    if (b->data) explicit_bzero(b->data, b->capacity);
    buffer_free(b);
}

static void begin_step(session *s, session_step step, seconds limit) {
    s->step = step;
    s->next_try = step == ASKING || step == ANSWERING ? s->now : NEVER;
    s->try_every = step == ASKING ? s->login_every : COOKIE_FIRST;
    if (step == ASKING) s->asking_since = s->now;
    s->give_up_at = s->now + limit;
}

static bool check_credential(const char *what, const char *text, size_t limit, failure *why) {
    if (!*text) return failed(why, "The %s is missing. Type it and log in again.", what);
    if (!text_is_ascii(text))
        return failed(why, "The %s has a character that is not plain ASCII, which the server would misread.",
                      what);
    if (strlen(text) > limit)
        return failed(why, "The %s is longer than the limit of %zu characters.", what, limit);
    return true;
}

session *session_new(const session_desc *desc, failure *why) {
    if (!check_credential("account name", desc->account, ACCOUNT_LIMIT, why) ||
        !check_credential("password", desc->password, PASSWORD_LIMIT, why))
        return NULL;
    session *s = memory_allocate(1, sizeof *s);
    s->desc = *desc;
    s->desc.host = memory_copy_text(desc->host);
    s->desc.account = s->desc.password = NULL;
    span password = {(const uint8_t *)desc->password, strlen(desc->password)};
    buffer_reserve(&s->login, LOGIN_ROOM);
    login_write(&s->login, &(login_request){CLIENT_VERSION, desc->account, password, desc->timestamp});
    s->login_every = LOGIN_FIRST;
    begin_step(s, PAUSED, 0);
    return s;
}

void session_free(session *s) {
    if (!s) return;
    wipe(&s->login);
    channel_free(s->channel);
    server_roster_free(&s->roster);
    buffer_free(&s->scratch);
    arena_free(&s->memory);
    free((char *)s->desc.host);
    free(s);
}

static void transmit_unnumbered(session *s, server_port to, datagram d) {
    buffer bytes = {0};
    buffer_reserve(&bytes, LOGIN_ROOM);
    if (!(d.flags & FLAG_LOGIN)) {
        d.id = (uint16_t)s->offer.client_id;
        d.iteration = 1;
    }
    datagram_write(&bytes, &d);
    s->desc.transmit(s->desc.user, to, buffer_span(&bytes));
    wipe(&bytes);
}

static void hang_up(session *s) {
    for (int i = 0; s->channel && i < DISCONNECT_COPIES; i++)
        transmit_unnumbered(s, PORT_LOGIN, (datagram){.flags = FLAG_DISCONNECT});
    channel_free(s->channel);
    s->channel = NULL;
}

static void end(session *s) {
    hang_up(s);
    wipe(&s->login);
    begin_step(s, ENDED, NEVER);
}

#define end_because(s, ...) (failure_set(&(s)->outcome, __VA_ARGS__), end(s))

// Messages.

static void publish(session *s, message event) {
    s->desc.publish(s->desc.user, &(message){.type = event.type, .at = s->now, .body = event.body});
}

static bool send_event(session *s, const message *event, failure *why) {
    game_queue queue;
    if (!game_encode(SIDE_CLIENT, event, &s->stamp, &s->scratch, &queue, why)) return false;
    channel_send(s->channel, queue, buffer_span(&s->scratch));
    message told = *event;
    if (event->type == EVENT_talk_sent) {
        game_mask_password(s->scratch.data, s->scratch.size);
        game_decode(SIDE_CLIENT, buffer_span(&s->scratch), &told, &s->memory);
    }
    publish(s, told);
    return true;
}

static bool send_delete(session *s, uint32_t id, failure *why) {
    uint32_t slot;
    if (!server_roster_slot_of(&s->roster, id, &slot))
        return failed(why, "the server's list has no character 0x%08X", id);
    return send_event(s, event_of(delete_sent, id, slot, s->roster.account), why);
}

// The server silently drops a message whose account differs from its own spelling, even in case.
bool session_send(session *s, const message *event, seconds now, failure *why) {
    s->now = now;
    arena_reset(&s->memory);
    if (s->step != CONNECTED || !s->roster.account) return failed(why, "not logged in");
    switch (event->type) {
    case EVENT_create_sent: {
        create_sent_event create = *event->create_sent;
        create.account = s->roster.account;
        return send_event(s, &(message){.type = EVENT_create_sent, .body = &create}, why);
    }
    case EVENT_delete_sent: return send_delete(s, event->delete_sent->id, why);
    case EVENT_enter_sent:
        s->playing = event->enter_sent->id;
        return send_event(s, event_of(enter_sent, s->playing, s->roster.account), why);
    case EVENT_logoff_sent: s->playing = 0; return send_event(s, event, why);
    default: return send_event(s, event, why);
    }
}

// A client that was thrown out has its list already and never tries again, or two would evict each other for
// ever.
static bool delay_login(session *s, const message *m) {
    if (m->type != EVENT_character_error || s->roster.account) return false;
    for (size_t i = 0; i < COUNT_OF(passing_refusals); i++) {
        const passing_refusal *row = &passing_refusals[i];
        seconds wait = row->waits[s->refusals[i]];
        if (m->character_error->code != row->code || wait == 0 || s->step == LEAVING) continue;
        s->refusals[i]++;
        publish(s, *event_of(connect_delayed,
                             arena_format(&s->memory, "%s Trying again in %g seconds.", row->reason, wait)));
        begin_step(s, PAUSED, wait);
        return true;
    }
    return false;
}

static void react(session *s, const message *m) {
    server_roster_observe(&s->roster, m);
    if (game_is_fatal(m) || (m->type == EVENT_character_error && !s->roster.account)) s->refused = true;
    if (s->step == LEAVING) return;
    if (m->type == EVENT_dats_queried)
        send_event(s, &(message){.type = EVENT_iterations_sent, .body = &s->desc.iterations}, NULL);
    if (m->type == EVENT_dats_accepted) send_event(s, event_of(dats_accepted_sent, 0), NULL);
    if (m->type == EVENT_character_list) {
        wipe(&s->login);
        s->playing = 0;
        begin_step(s, CONNECTED, NEVER);
    }
}

static void deliver(void *user, span payload) {
    session *s = user;
    if (s->refused || s->step == PAUSED) return;
    message m;
    arena_reset(&s->memory);
    if (!game_decode(SIDE_SERVER, payload, &m, &s->memory)) {
        game_heading heading = game_heading_of(payload);
        publish(s, *event_of(message_unreadable, heading.opcode, heading.type));
    } else if (m.type != MESSAGE_UNKNOWN && !delay_login(s, &m)) {
        publish(s, m);
        react(s, &m);
    }
}

// The handshake.

static void transmit(void *user, span bytes) {
    const session *s = user;
    s->desc.transmit(s->desc.user, PORT_LOGIN, bytes);
}

static void take_offer(session *s, const connect_offer *offer) {
    if (s->step > ANSWERING || (s->channel && offer->cookie == s->offer.cookie)) return;
    s->login_every = fmin(fmax(s->login_every, 1.5 * (s->now - s->asking_since)), LOGIN_SLOWEST);
    s->offer = *offer;
    channel_free(s->channel);
    s->channel = channel_new(&(channel_desc){SIDE_CLIENT, *offer, s, transmit, deliver}, s->now);
    // Only the first offer of a round earns time, so that a stream of them cannot keep us here.
    begin_step(s, ANSWERING, s->step == ASKING ? COOKIE_LIMIT : s->give_up_at - s->now);
}

void session_receive(session *s, server_port from, span bytes, seconds now) {
    datagram d;
    if (!datagram_read(bytes, &d)) return;
    s->now = now;
    if (d.flags == FLAG_OFFER) {
        take_offer(s, &d.offer);
        return;
    }
    if (!s->channel || !channel_receive(s->channel, &d, now)) return;
    if (s->refused) {
        end(s);
    } else if (s->step == PAUSED) {
        hang_up(s);
    } else if (from == PORT_SECOND || d.flags & FLAG_KEYED) {
        channel_establish(s->channel, now);
        if (s->step <= ANSWERING) begin_step(s, CONNECTED, ROSTER_LIMIT);
    }
}

static void try_again(session *s) {
    s->next_try = s->now + s->try_every;
    if (s->step == ASKING) {
        transmit_unnumbered(s, PORT_LOGIN, (datagram){.flags = FLAG_LOGIN, .login = buffer_span(&s->login)});
    } else {
        transmit_unnumbered(s, PORT_SECOND, (datagram){.flags = FLAG_COOKIE, .cookie = s->offer.cookie});
        s->try_every = fmin(2 * s->try_every, COOKIE_SLOWEST);
    }
}

static void give_up(session *s) {
    const char *host = s->desc.host;
    unsigned port = s->desc.port;
    if (s->step == PAUSED) {
        s->rounds = 1;
        begin_step(s, ASKING, LOGIN_LIMIT);
    } else if (s->step == LEAVING) {
        end(s);
    } else if (s->step == CONNECTED) {
        end_because(s, "The server at %s:%u took the login but sent no character list. Try again later.",
                    host, port);
    } else if (s->step == ANSWERING && s->rounds++ < HANDSHAKE_ROUNDS) {
        begin_step(s, ASKING, LOGIN_LIMIT);
    } else if (s->channel) {
        end_because(s,
                    "The server at %s answered on UDP port %u but not on UDP port %u. Open that port too, in "
                    "every firewall and router between you and it.",
                    host, port, port + PORT_SECOND);
    } else {
        end_because(
            s,
            "No answer from %s:%u. Check the address, that the server is running, and that UDP port %u "
            "is not blocked.",
            host, port, port);
    }
}

static void check_channel(session *s) {
    const char *host = s->desc.host;
    unsigned port = s->desc.port;
    switch (channel_status_of(s->channel)) {
    case CHANNEL_OPEN:
        if (s->step == LEAVING && channel_all_delivered(s->channel)) end(s);
        break;
    case CHANNEL_CLOSED:
    case CHANNEL_SILENT:
        end_because(s,
                    "The connection timed out: nothing came from %s:%u for %d seconds. Check your network "
                    "and log in again.",
                    host, port, SILENCE_LIMIT);
        break;
    case CHANNEL_UNHEARD:
        end_because(s,
                    "The connection timed out: %s:%u no longer hears this client. Check your network and "
                    "log in again.",
                    host, port);
        break;
    case CHANNEL_LOST:
        end_because(s,
                    "Data from %s:%u was lost on the way, and the server could not send it again. Log in "
                    "again.",
                    host, port);
        break;
    }
}

void session_flush(session *s, seconds now) {
    s->now = now;
    if (s->channel) {
        channel_flush(s->channel, now);
        check_channel(s);
    }
    if (now >= s->give_up_at) give_up(s);
    if (now >= s->next_try) try_again(s);
}

seconds session_deadline(const session *s) {
    return fmin(fmin(s->next_try, s->give_up_at), s->channel ? channel_deadline(s->channel) : NEVER);
}

void session_leave(session *s, seconds patience, seconds now) {
    s->now = now;
    if (s->step == CONNECTED && s->playing) session_send(s, event_of(logoff_sent, s->playing), now, NULL);
    if (s->step == CONNECTED || s->step == LEAVING)
        begin_step(s, LEAVING, fmin(patience, s->step == LEAVING ? s->give_up_at - now : NEVER));
    else
        end(s);
}

const char *session_outcome(const session *s) { return s->step == ENDED ? s->outcome.text : NULL; }
