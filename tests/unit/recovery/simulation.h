// statesvc's core between a pretend netd and a pretend client, on clocks that the test moves and a disk that
// it can fill. Like the real ones, netd repeats every event that was not confirmed.
#pragma once

#include "statesvc/core.h"
#include "tests/support/support.h"

enum { ARIA = 0x50000001, BRAM = 0x50000002, NETD_EPOCH = 77, CLIENT_ID = 88 };

typedef struct {
    core core;
    file_path folder; // the instance's
    file_path data;   // a link to the sample game data, which the test may move
    seconds now, wall_offset;
    VECTOR(buffer) events; // all that netd has published
    uint64_t confirmed;
    uint64_t client_serial;
    bool unjournalled_command;
    arena memory;
} simulation;

extern simulation sim;

#define SIM_STATE (sim.core.machine->state)

// Starts in a new scratch home, at the login screen.
int sim_set_up(void **state);
int sim_tear_down(void **state);
#define sim_test(test) cmocka_unit_test_setup_teardown(test, sim_set_up, sim_tear_down)

// Each of these ends with a turn of statesvc's loop.
void sim_event(const message *event);
refusal sim_command(const message *command);
void sim_pass(seconds duration);

void sim_publish(const message *event); // which statesvc applies, but has yet to commit
void sim_kill(void);
void sim_start(void);
void sim_restart(void);        // both
void sim_fill_disk(bool full); // while it is, every write of a file fails

void sim_log_in(const char *server, const char *dat_dir); // as far as character select
void sim_enter(uint32_t id);

// As JSON that lasts until the teardown. The state leaves out what tells of trouble with the disk.
const char *sim_state_text(void);
const char *sim_ledger_text(void); // with each wait as it reads now
const char *sim_last_toast(void);
