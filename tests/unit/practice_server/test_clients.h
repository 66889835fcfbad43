// Realms and their clients, joined in memory on a clock that the test moves.
#pragma once

#include "proto/ace/game.h"
#include "proto/bus/typed_text.h"
#include "scripts/practice_server/creation_check.h"
#include "scripts/practice_server/item_kinds.h"
#include "scripts/practice_server/realm.h"
#include "tests/support/support.h"

typedef struct test_client test_client;

int close_realms(void **state);
#define realm_test(test) cmocka_unit_test_teardown(test, close_realms)

// On the sample data unless the options, which are the command line's, say otherwise.
#define open_realm(...) open_realm_with((const char *const[]){__VA_ARGS__, NULL})
realm *open_realm_with(const char *const *words);
void close_realm(realm *r);

void pass_time(seconds duration);
seconds idle_for(realm *r); // how long it could sleep

// Hands the realm one datagram from an address of its own, and gives the flags of the last reply, or 0.
uint32_t send_raw_datagram(realm *r, realm_port at, const datagram *d, handshake_params *handshake);

test_client *log_in(realm *r, const char *account, const char *password); // and lets the handshake run
test_client *new_player(realm *r,
                        const char *name); // a new character on an account of that name, in the world
void enter(test_client *c, uint32_t id);   // the events that this brings stay unread
void log_off(test_client *c);              // likewise
void leave(test_client *c);                // sends Disconnect
void go_silent(test_client *c);            // stops sending, with no Disconnect

void test_client_send(test_client *c, const message *event); // and lets the answer come
#define send_event(c, ...) test_client_send(c, event_of(__VA_ARGS__))

// The server's events are read in order. `expect_event` passes over others and fails if none of its type is
// left.
const message *next_event(test_client *c, message_type type); // or NULL, with nothing passed over
const message *required_event(test_client *c, message_type type);
#define expect_event(c, name) (required_event(c, EVENT_##name)->name)
#define assert_no_event(c, name) assert_null(next_event(c, EVENT_##name))
void forget_events(test_client *c);

// A request that the tables allow, with nothing trained.
create_sent_event plain_request(const char *name);

// The last of that name that it has been shown.
const object_created_event *object_named(const test_client *c, const char *name);
uint32_t id_of(const test_client *c, const char *name);

place place_of(const test_client *c);                    // as the realm last gave it
void step_into(test_client *c, object_id portal);        // having gone there and used it
void step_by(test_client *c, double east, double north); // one report, on the level, after time enough
void visit(test_client *c, object_id target);            // by a teleport
void arrive(test_client *c);                             // after any teleport
size_t take_illegal_steps(realm *r);                     // since last asked; any that are left fail the test
void use(test_client *c, object_id target);              // having gone there
void give(test_client *c, item_id gift, int32_t amount, object_id receiver);
void take_portal(test_client *c, object_id portal); // and arrives
void accept_quest(test_client *c, quest_id id);
contract_update_event last_update(test_client *c);
