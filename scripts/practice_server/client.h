// One connected client: its state, its timers, and sending to it.
#pragma once

#include "proto/ace/channel.h"
#include "proto/ace/game.h"
#include "scripts/practice_server/realm_state.h"

enum { ROSTER_LIMIT = 256 };

typedef enum {
    CLIENT_CONNECTING, // was sent the ConnectRequest, and has yet to respond
    CLIENT_SELECTING,
    CLIENT_PLAYING,
    CLIENT_ENDING, // was thrown out or has left; only its channel still runs
} client_stage;

typedef enum {
    TIMER_END, // frees the client
    TIMER_PING,
    TIMER_SECOND_REFUSAL, // ACE's second "name in use"
    TIMER_LOGOFF,
    TIMER_REACH, // the player has not reached the target of its action
    TIMER_QUESTION,
    TIMER_PAY,
    TIMER_SURROUNDINGS,
    TIMER_COUNT
} timer_id;

// A use or a gift that waits for the player to come near.
typedef struct {
    object_id target;
    item_id gift;
    uint32_t amount;
} action;

// An object that a client has been sent.
typedef struct {
    uint32_t guid;
    seconds forget_at; // NEVER while it is in view
} sighting;

struct client {
    realm *realm;
    peer_address address;
    realm_port port; // that the realm writes from
    handshake_params handshake;
    channel *channel;
    game_stamp stamp;
    client_stage stage;
    seconds timers[TIMER_COUNT];

    const account *account; // NULL until the password has been accepted
    seconds checked_at;     // a cookie that comes sooner is ignored
    seconds account_free_at;
    struct {
        saved_character *items[ROSTER_LIMIT];
        size_t count;
    } roster; // in the order last sent

    saved_character *character; // NULL unless in the world
    counters counters;
    bool visible; // has sent LoginComplete
    VECTOR(sighting) known;
    seconds reported_at; // these two are for the check of its speed
    double metres_in_hand;
    seconds portal_ready_at;
    uint32_t rooms; // a bit for each chat room that it hears, by id
    action action;
    quest_id question;
    uint32_t questions_asked, pay_due;
};

// The first client with a character in the world whose id is `from` or higher; or NULL.
client *client_next_player(const realm *r, uint32_t from);

#define EACH_PLAYER(c, r)                                                                                    \
    for (client *c = client_next_player(r, 0); c; c = client_next_player(r, c->handshake.client_id + 1))

// `deliver` is called with the client and each of its messages.
client *client_new(realm *r, peer_address address, uint32_t client_id,
                   void (*deliver)(void *user, span payload));
void client_free(client *c);

void client_transmit(void *user, span bytes); // `user` is the client
void client_send(client *c, const message *m);
#define client_send_event(c, ...) client_send(c, event_of(__VA_ARGS__))
// Sends a GameEvent of `size` zeros, of a type that Arwic does not read.
void client_send_blank_event(client *c, uint32_t type, size_t size);

__attribute__((format(printf, 3, 4))) void client_send_chat(client *c, uint32_t chat_type, const char *format,
                                                            ...);

void client_set_timer(client *c, timer_id timer, seconds after); // NEVER clears it

const char *client_display_name(realm *r, const saved_character *who); // lasts for the step
