// Realms and their clients, joined in memory on a clock that the test moves.
#pragma once

#include "proto/ace/game.h"
#include "scripts/practice_server/realm.h"
#include "scripts/practice_server/verdict.h"
#include "scripts/practice_server/village.h"
#include "tests/support/support.h"

typedef struct guest guest;

int close_realms(void **state);
#define realm_test(test) cmocka_unit_test_teardown(test, close_realms)

// On the sample data unless the options, which are the command line's, say otherwise.
#define open_realm(...) open_realm_with((const char *const[]){__VA_ARGS__, NULL})
realm *open_realm_with(const char *const *words);
void close_realm(realm *r);

void pass_time(seconds duration);
seconds idle_for(realm *r); // how long it could sleep

// Hands the realm one datagram from an address of its own, and gives the flags of the last reply, or 0.
uint32_t knock(realm *r, realm_port at, const datagram *d, connect_offer *offer);

guest *log_in(realm *r, const char *account, const char *password); // and lets the handshake run
guest *arrive(realm *r, const char *name); // a new character on an account of that name, in the world
void enter(guest *g, uint32_t id);         // leaving what it hears to be read
void log_off(guest *g);                    // likewise
void leave(guest *g);
void vanish(guest *g); // stops talking, with no goodbye

void guest_send(guest *g, const message *event); // and lets the answer come
#define act(g, ...) guest_send(g, event_of(__VA_ARGS__))

// The server's events are read in order. `heard` passes over others and fails if none of its type is left.
const message *next_event(guest *g, message_type type); // or NULL, with nothing passed over
const message *required_event(guest *g, message_type type);
#define heard(g, name) (required_event(g, EVENT_##name)->name)
#define assert_not_heard(g, name) assert_null(next_event(g, EVENT_##name))
void forget_events(guest *g);

// A request that the tables allow, with nothing trained.
create_sent_event plain_request(const char *name);

uint32_t id_of(const guest *g, const char *name); // of an object that it has been shown
void step_to(guest *g, spot to);
void use(guest *g, thing_id target); // having walked there
void give(guest *g, item_id gift, int32_t amount, thing_id receiver);
void accept_quest(guest *g, quest_id id);
contract_update_event last_update(guest *g);
