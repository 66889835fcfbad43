// A machine driven by hand, with a clock of its own.
#pragma once

#include "statesvc/machine.h"
#include "tests/support/support.h"

enum {
    ARIA = 0x50000001,
    BRAM = 0x50000002,
    WARDEN = 0x7A000001,
    APPLE = 0x40000001,
    START_CELL = 0x29B40019
};

extern machine *rig;
extern seconds rig_now;

int rig_set_up(void **state);
int rig_tear_down(void **state);
#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_set_up, rig_tear_down)

refusal feed_as(message_origin origin, const message *entry);
void live(const message *entry);     // must not be refused
void injected(const message *entry); // nor this
void expect_refusal(const message *command, refusal wanted, const char *cause);

void pass_time(seconds duration); // with a tick at each deadline on the way

const message *take_request(void); // the oldest one not yet taken, or NULL
const message *expect_request(message_type type);
void drop_requests(void);

const message *login_to_fixture(void);
void reach_select(void);  // with Aria, and Bram who is being deleted
void arrive(uint32_t id); // the rest of entering, at 84, 12 in START_CELL
void reach_world(void);   // as Aria, with an Apple, and the Warden 16 m east

const char *last_chat(void);
const char *last_toast(void);
