// The realm's inside: one visitor for each connected client, and what the realm's files offer one another.
#pragma once

#include "common/base/random.h"
#include "common/dat/contracts.h"
#include "common/dat/set.h"
#include "proto/ace/channel.h"
#include "proto/ace/game.h"
#include "scripts/practice_server/census.h"
#include "scripts/practice_server/realm.h"
#include "scripts/practice_server/verdict.h"

enum { VISITOR_LIMIT = 128, ROSTER_LIMIT = 256 };
enum { FIRST_THING_ID = 0x7C6A9000 };

typedef enum {
    LINE_BROADCAST = 0,
    LINE_SPEECH = 2,
    LINE_TELL = 3,
    LINE_OWN_TELL = 4,
    LINE_NPC = 12,
    LINE_HELP = 15
} line_type;

typedef enum {
    VISIT_GREETED, // has the offer, and owes the cookie
    VISIT_SELECTING,
    VISIT_PLAYING,
    VISIT_ENDING, // was thrown out or has left; only its channel still runs
} visit_stage;

typedef enum {
    ALARM_END,
    ALARM_PING,
    ALARM_STRAY_REFUSAL,
    ALARM_LOGOFF,
    ALARM_REACH,
    ALARM_QUESTION,
    ALARM_PAY,
    ALARM_SURROUNDINGS,
    ALARM_COUNT
} alarm_id;

// A use or a gift that waits for the player to come near.
typedef struct {
    thing_id target;
    item_id gift;
    uint32_t amount;
} errand;

typedef struct visitor visitor;

struct visitor {
    realm *realm;
    peer_address address;
    realm_port port; // that the realm writes from
    connect_offer offer;
    channel *channel;
    game_stamp stamp;
    visit_stage stage;
    seconds alarms[ALARM_COUNT];

    const account *account; // NULL until the password has been accepted
    seconds checked_at;     // a cookie that comes sooner is ignored
    seconds account_free_at;
    struct {
        resident *items[ROSTER_LIMIT];
        size_t count;
    } roster; // in the order last sent

    resident *self; // while playing
    counters counters;
    bool visible;   // has said that it arrived
    uint32_t known; // a bit for each thing that the client has been sent
    seconds portal_ready_at;
    errand errand;
    quest_id question;
    uint32_t questions_asked, pay_due;
};

struct realm {
    realm_options options;
    realm_outlet outlet;
    seconds now, wall_offset;
    rng loss;
    size_t creates_seen;

    dat_set *data;
    creation_law law;
    const dat_contract_table *contracts;
    const dat_contract *quest_contracts[QUEST_COUNT]; // NULL where the table has too few

    census census;
    seconds save_at;
    visitor *visitors[VISITOR_LIMIT]; // by client id

    arena memory; // emptied after each datagram and step
    buffer encoded, outgoing;
};

static inline seconds realm_wall(const realm *r) { return r->now + r->wall_offset; }

#define EACH_PLAYER(v, r)                                                                                    \
    for (visitor **at_ = (r)->visitors, *v; at_ < (r)->visitors + VISITOR_LIMIT; at_++)                      \
        if ((v = *at_) && v->self)

// visitor.c

visitor *visitor_new(realm *r, peer_address address, uint32_t client_id);
void visitor_free(visitor *v);
void visitor_transmit(void *user, span bytes); // `user` is the visitor
void visitor_send(visitor *v, const message *m);
#define send_event(v, ...) visitor_send(v, event_of(__VA_ARGS__))
void send_blank_event(visitor *v, uint32_t type, size_t size); // of a type that Arwic does not read
__attribute__((format(printf, 3, 4))) void send_line(visitor *v, line_type type, const char *format, ...);
void set_alarm(visitor *v, alarm_id alarm, seconds after); // NEVER clears it
void visitor_end(visitor *v, const message *last_word);    // which may be NULL

// gate.c: the handshake.

void gate_take_login(realm *r, peer_address from, const datagram *d);
void gate_take_cookie(realm *r, peer_address from, const datagram *d);
void gate_compare_data(visitor *v, const iterations_sent_event *theirs);
void gate_refuse_client(visitor *v);

// lobby.c: character select.

void lobby_admit(visitor *v);
void lobby_show(visitor *v);
void lobby_handle(visitor *v, const message *m);
void lobby_ping(visitor *v);
void lobby_refuse_name(visitor *v);
const char *shown_name(realm *r, const resident *who); // lasts for the step

// world.c: coming, going and carrying.

void world_enter(visitor *v, resident *who);
void world_leave(visitor *v);
void world_handle(visitor *v, const message *m);
void world_finish_logoff(visitor *v);
void world_show_surroundings(visitor *v);
void world_teleport(visitor *v, spot to);
uint32_t item_guid(const visitor *v, item_id id);
item_id carried_item(const visitor *v, uint32_t guid);
thing_id known_thing(const visitor *v, uint32_t guid);
void set_carried(visitor *v, item_id id, uint32_t count);

// errands.c: using and giving, and the walk that may come first.

void errand_use(visitor *v, uint32_t guid);
void errand_give(visitor *v, const give_sent_event *gift);
void errand_continue(visitor *v); // after a step
void errand_give_up(visitor *v);

// quests.c

void quest_talk(visitor *v, thing_id villager);
void quest_work(visitor *v, thing_id where);
bool quest_wants(const visitor *v, thing_id villager, item_id gift, quest_id *which, uint32_t *most);
void quest_take_gift(visitor *v, quest_id id, uint32_t amount);
void quest_answer(visitor *v, const answer_sent_event *answer);
void quest_close_question(visitor *v);
void quest_pay(visitor *v);
seconds quest_wait_left(const visitor *v, quest_id id); // may be NEVER; 0 or less when it can be taken
seconds quest_time_left(const visitor *v, quest_id id); // NEVER when it is not timed

// trackers.c: contracts, as the client is told of them.

void trackers_choose(realm *r);
void trackers_send_table(visitor *v);
bool tracker_add(visitor *v, const dat_contract *contract); // takes NULL; false when there is no room
void tracker_update(visitor *v, quest_id id);
void tracker_abandon(visitor *v, uint32_t contract_id);
void trackers_grant(visitor *v, uint32_t count);

// talk.c

void talk_handle(visitor *v, const message *m);
void talk_tell(visitor *v, thing_id speaker, const char *text);
void talk_cry(visitor *v, thing_id crier);
