// The handshake, and the part of the conversation that needs no game rules.
#include "proto/ace/client_session.h"

#include <stdlib.h>

#include "proto/ace/channel.h"
#include "proto/ace/login_request.h"
#include "proto/ace/roster.h"
#include "proto/ace/secrets.h"
#include "proto/ace/server_clock.h"

// A LoginRequest that is repeated after its answer went out destroys the session, so repeats are slow,
// and slower still for a server that has been slow to answer.
static const seconds LOGIN_FIRST = 1, LOGIN_SLOWEST = 3, LOGIN_LIMIT = 10;

// The server ignores the cookie until it has checked the password, and does not say when that is.
static const seconds RESPONSE_FIRST = 0.02, RESPONSE_SLOWEST = 0.32, RESPONSE_LIMIT = 6;

static const seconds ROSTER_LIMIT = 25;

// A refusal that is worth another try.
typedef struct {
    uint32_t code;
    const char *reason;
    seconds waits[4]; // before each new try; ends with 0
} retryable_refusal;

static const retryable_refusal retryable_refusals[] = {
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

typedef enum {
    SENDING_LOGIN,    // repeats the LoginRequest until a ConnectRequest comes
    SENDING_RESPONSE, // repeats the ConnectResponse until the server accepts it
    CONNECTED,
    LEAVING, // waits for the last messages to be acknowledged
    PAUSED,  // waits before a new login
    ENDED,
} session_step;

struct client_session {
    client_session_desc desc;
    session_step step;
    seconds now, next_try, try_every, give_up_at;
    seconds login_every, login_sent_at;
    size_t rounds; // handshakes begun in this login
    size_t refusals[COUNT_OF(retryable_refusals)];
    bool refused; // by a message that is being delivered
    failure outcome;

    buffer login; // holds the password
    handshake_params handshake;
    seconds clock_offset; // as last published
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

static void begin_step(client_session *s, session_step step, seconds limit) {
    s->step = step;
    s->next_try = step == SENDING_LOGIN || step == SENDING_RESPONSE ? s->now : NEVER;
    s->try_every = step == SENDING_LOGIN ? s->login_every : RESPONSE_FIRST;
    if (step == SENDING_LOGIN) s->login_sent_at = s->now;
    s->give_up_at = s->now + limit;
}

static bool check_credential(const char *label, const char *text, size_t limit, failure *why) {
    failure cause;
    if (typed_text_check(label, text, limit, &cause)) return true;
    if (!*text) return failed(why, "The %s is missing. Type it and log in again.", label);
    return failed(why, "Cannot log in: %s. Type plain ASCII, within the limit of %zu characters.", cause.text,
                  limit);
}

client_session *client_session_new(const client_session_desc *desc, failure *why) {
    if (!check_credential("account name", desc->account, ACCOUNT_LIMIT, why) ||
        !check_credential("password", desc->password, PASSWORD_LIMIT, why))
        return NULL;
    if (!typed_text_check_account(desc->account, why)) return NULL;
    client_session *s = memory_allocate(1, sizeof *s);
    s->desc = *desc;
    s->desc.host = memory_copy_text(desc->host);
    s->desc.account = NULL;
    s->desc.password = NULL;
    span password = {(const uint8_t *)desc->password, strlen(desc->password)};
    buffer_reserve(&s->login, LOGIN_ROOM);
    login_request_write(&s->login, &(login_request){.version = CLIENT_VERSION,
                                                    .account = desc->account,
                                                    .password = password,
                                                    .timestamp = desc->timestamp});
    s->login_every = LOGIN_FIRST;
    begin_step(s, PAUSED, 0);
    return s;
}

void client_session_free(client_session *s) {
    if (!s) return;
    wipe(&s->login);
    channel_free(s->channel);
    server_roster_free(&s->roster);
    buffer_free(&s->scratch);
    arena_free(&s->memory);
    free((char *)s->desc.host);
    free(s);
}

static void transmit_unnumbered(client_session *s, server_port to, datagram d) {
    buffer bytes = {0};
    buffer_reserve(&bytes, LOGIN_ROOM);
    if (!(d.flags & FLAG_LOGIN_REQUEST)) {
        d.id = (uint16_t)s->handshake.client_id;
        d.iteration = 1;
    }
    datagram_write(&bytes, &d);
    s->desc.transmit(s->desc.user, to, buffer_span(&bytes));
    wipe(&bytes);
}

static void hang_up(client_session *s) {
    for (int i = 0; s->channel && i < DISCONNECT_COPIES; i++)
        transmit_unnumbered(s, PORT_LOGIN, (datagram){.flags = FLAG_DISCONNECT});
    channel_free(s->channel);
    s->channel = NULL;
}

static void end(client_session *s) {
    hang_up(s);
    wipe(&s->login);
    begin_step(s, ENDED, NEVER);
}

#define end_because(s, ...)                                                                                  \
    do {                                                                                                     \
        failure_set(&(s)->outcome, __VA_ARGS__);                                                             \
        end(s);                                                                                              \
    } while (0)

// Messages.

static void publish(client_session *s, message event) {
    s->desc.publish(s->desc.user, &(message){.type = event.type, .at = s->now, .body = event.body});
}

static bool send_message(client_session *s, const message *event, failure *why) {
    game_queue queue;
    if (!game_encode(SIDE_CLIENT, event, &s->stamp, &s->scratch, &queue, why)) return false;
    channel_send(s->channel, queue, buffer_span(&s->scratch));
    message published = *event;
    if (event->type == EVENT_talk_sent) {
        secrets_mask(SIDE_CLIENT, s->scratch.data, s->scratch.size);
        game_decode(SIDE_CLIENT, buffer_span(&s->scratch), &published, &s->memory);
    }
    publish(s, published);
    return true;
}

static bool send_delete(client_session *s, uint32_t id, failure *why) {
    uint32_t slot;
    if (!server_roster_slot_of(&s->roster, id, &slot))
        return failed(why, "the server's list has no character 0x%08X", id);
    return send_message(s, event_of(delete_sent, .id = id, .slot = slot, .account = s->roster.account), why);
}

// The server silently drops a message whose account differs from its own spelling, even in case.
bool client_session_send(client_session *s, const message *event, seconds now, failure *why) {
    s->now = now;
    arena_reset(&s->memory);
    if (s->step != CONNECTED || !s->roster.account) return failed(why, "not logged in");
    switch (event->type) {
    case EVENT_create_sent: {
        create_sent_event create = *event->create_sent;
        create.account = s->roster.account;
        return send_message(s, &(message){.type = EVENT_create_sent, .body = &create}, why);
    }
    case EVENT_delete_sent: return send_delete(s, event->delete_sent->id, why);
    case EVENT_enter_sent:
        s->playing = event->enter_sent->id;
        return send_message(s, event_of(enter_sent, .id = s->playing, .account = s->roster.account), why);
    case EVENT_logoff_sent: s->playing = 0; return send_message(s, event, why);
    default: return send_message(s, event, why);
    }
}

// Schedules another login if `m` is a refusal worth retrying. Once the character list has come there is no
// retry, or two clients on one account would keep evicting each other.
static bool delay_login(client_session *s, const message *m) {
    if (m->type != EVENT_character_error || s->roster.account) return false;
    for (size_t i = 0; i < COUNT_OF(retryable_refusals); i++) {
        const retryable_refusal *row = &retryable_refusals[i];
        seconds wait = row->waits[s->refusals[i]];
        if (m->character_error->code != row->code || wait == 0 || s->step == LEAVING) continue;
        s->refusals[i]++;
        publish(
            s, *event_of(connect_delayed, .reason = arena_format(&s->memory, "%s Trying again in %g seconds.",
                                                                 row->reason, wait)));
        begin_step(s, PAUSED, wait);
        return true;
    }
    return false;
}

static void react(client_session *s, const message *m) {
    server_roster_observe(&s->roster, m);
    if (game_is_fatal(m) || (m->type == EVENT_character_error && !s->roster.account)) s->refused = true;
    if (s->step == LEAVING) return;
    if (m->type == EVENT_dats_queried)
        send_message(s, &(message){.type = EVENT_iterations_sent, .body = &s->desc.iterations}, NULL);
    if (m->type == EVENT_dats_accepted) send_message(s, event_of(dats_accepted_sent, 0), NULL);
    if (m->type == EVENT_character_list) {
        wipe(&s->login);
        s->playing = 0;
        begin_step(s, CONNECTED, NEVER);
    }
}

static void deliver(void *user, span payload) {
    client_session *s = user;
    if (s->refused || s->step == PAUSED) return;
    message m;
    arena_reset(&s->memory);
    game_event_of(SIDE_SERVER, payload, &m, &s->memory);
    if (delay_login(s, &m)) return;
    publish(s, m);
    react(s, &m);
}

// The handshake.

static void transmit(void *user, span bytes) {
    const client_session *s = user;
    s->desc.transmit(s->desc.user, PORT_LOGIN, bytes);
}

static void follow_clock(client_session *s, const datagram *d) {
    seconds offset = 0;
    server_clock_read(d, s->now, &offset);
    if (!server_clock_has_moved(s->clock_offset, offset)) return;
    s->clock_offset = offset;
    publish(s, *event_of(server_time, .unix_time = s->now + offset));
}

static void take_connect_request(client_session *s, const datagram *d) {
    const handshake_params *handshake = &d->handshake;
    if (s->step > SENDING_RESPONSE || (s->channel && handshake->cookie == s->handshake.cookie)) return;
    s->login_every = fmin(fmax(s->login_every, 1.5 * (s->now - s->login_sent_at)), LOGIN_SLOWEST);
    s->handshake = *handshake;
    s->clock_offset = 0;
    follow_clock(s, d);
    channel_free(s->channel);
    s->channel = channel_new(&(channel_desc){.role = SIDE_CLIENT,
                                             .handshake = *handshake,
                                             .user = s,
                                             .transmit = transmit,
                                             .deliver = deliver},
                             s->now);
    // Only a round's first ConnectRequest extends the deadline, so that repeats cannot postpone it for ever.
    begin_step(s, SENDING_RESPONSE, s->step == SENDING_LOGIN ? RESPONSE_LIMIT : s->give_up_at - s->now);
}

void client_session_receive(client_session *s, server_port from, span bytes, seconds now) {
    datagram d;
    if (!datagram_read(bytes, &d)) return;
    s->now = now;
    if (d.flags == FLAG_CONNECT_REQUEST) {
        take_connect_request(s, &d);
        return;
    }
    if (!s->channel || !channel_receive(s->channel, &d, now)) return;
    if (s->refused) {
        end(s);
    } else if (s->step == PAUSED) {
        hang_up(s);
    } else if (from == PORT_SECOND || d.flags & FLAG_ENCRYPTED_CHECKSUM) {
        channel_establish(s->channel, now);
        follow_clock(s, &d);
        if (s->step <= SENDING_RESPONSE) begin_step(s, CONNECTED, ROSTER_LIMIT);
    }
}

static void try_again(client_session *s) {
    s->next_try = s->now + s->try_every;
    if (s->step == SENDING_LOGIN) {
        transmit_unnumbered(s, PORT_LOGIN,
                            (datagram){.flags = FLAG_LOGIN_REQUEST, .login = buffer_span(&s->login)});
    } else {
        transmit_unnumbered(s, PORT_SECOND,
                            (datagram){.flags = FLAG_CONNECT_RESPONSE, .cookie = s->handshake.cookie});
        s->try_every = fmin(2 * s->try_every, RESPONSE_SLOWEST);
    }
}

static void give_up(client_session *s) {
    const char *host = s->desc.host;
    unsigned port = s->desc.port;
    if (s->step == PAUSED) {
        s->rounds = 1;
        begin_step(s, SENDING_LOGIN, LOGIN_LIMIT);
    } else if (s->step == LEAVING) {
        end(s);
    } else if (s->step == CONNECTED) {
        end_because(s, "The server at %s:%u took the login but sent no character list. Try again later.",
                    host, port);
    } else if (s->step == SENDING_RESPONSE && s->rounds < HANDSHAKE_ROUNDS) {
        s->rounds++;
        begin_step(s, SENDING_LOGIN, LOGIN_LIMIT);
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

static void check_channel(client_session *s) {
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

void client_session_flush(client_session *s, seconds now) {
    s->now = now;
    if (s->channel) {
        channel_flush(s->channel, now);
        check_channel(s);
    }
    if (now >= s->give_up_at) give_up(s);
    if (now >= s->next_try) try_again(s);
}

seconds client_session_deadline(const client_session *s) {
    return fmin(fmin(s->next_try, s->give_up_at), s->channel ? channel_deadline(s->channel) : NEVER);
}

void client_session_leave(client_session *s, seconds timeout, seconds now) {
    s->now = now;
    if (s->step == CONNECTED && s->playing)
        client_session_send(s, event_of(logoff_sent, .id = s->playing), now, NULL);
    if (s->step == CONNECTED || s->step == LEAVING)
        begin_step(s, LEAVING, fmin(timeout, s->step == LEAVING ? s->give_up_at - now : NEVER));
    else
        end(s);
}

const char *client_session_outcome(const client_session *s) {
    return s->step == ENDED ? s->outcome.text : NULL;
}
