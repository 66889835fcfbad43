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
    TIMER_WARES,
    TIMER_INVITATION,
    TIMER_HEARTBEAT,
    TIMER_BLOW,
    TIMER_REVIVAL,
    TIMER_RECALL,
    TIMER_COUNT
} timer_id;

// What waits for the player to come near its target. All but the amount are guids.
typedef struct {
    enum { ACTION_NONE, ACTION_USE, ACTION_USE_ON, ACTION_GIVE, ACTION_PICK_UP } kind;
    uint32_t target, item, container, amount;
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
    seconds entered_at;
    seconds reported_at; // these three are for the check of its speed
    double metres_in_hand, reported_rate;
    seconds portal_ready_at;
    uint32_t rooms; // a bit for each chat room that it hears, by id
    action action;
    quest_id question;
    uint32_t questions_asked, pay_due, xp_due;
    uint32_t told_burden, told_coins, told_worn;
    object_id attacker;
    recall_place recall_to;
    place recall_from;

    fellowship *fellowship; // or NULL
    struct {
        uint32_t from, context; // `from` is 0 unless one is pending
    } invitation;
    bool away;
    char away_message[NAME_CAPACITY];
};

// The first client with a character in the world whose id is `from` or higher; or NULL.
client *client_next_player(const realm *r, uint32_t from);

client *client_of_character(const realm *r, uint32_t id); // NULL unless it is in the world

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

void client_mark_changed(client *c); // its character needs saving

// These last for the step.
const char *client_display_name(realm *r, const saved_character *who);
const char *client_duration_text(client *c, uint64_t length); // in seconds; as in "1d 3m 4s"
