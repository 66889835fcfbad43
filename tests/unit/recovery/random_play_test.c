// The same random play twice: undisturbed, and while statesvc is killed and the game data, the disk's free
// space and the wall clock change. The state must agree after every step, and the ledger at the end.
#include <stdio.h>
#include <unistd.h>

#include "common/base/random.h"
#include "simulation.h"

enum { SEEDS = 8, STEPS = 250 };

typedef struct {
    bool on;
    rng random;
    bool disk_full, data_hidden;
    unsigned kills, kills_on_full_disk;
} disturbance;

static file_path in_home(const char *name) { return path_format("%s/%s", sim.folder.text, name); }

static void hide_data(disturbance *d, bool hidden) {
    if (d->data_hidden == hidden) return;
    file_path away = in_home("away");
    require((hidden ? rename(sim.data.text, away.text) : rename(away.text, sim.data.text)) == 0);
    d->data_hidden = hidden;
}

// A command that never reached the journal dies with the process, and so does a session whose data is gone.
// A folder that no login could find is there during recovery alone.
static void kill_and_recover(disturbance *d) {
    if (sim.unjournalled_command) return;
    if (SIM_STATE->connection->live || !journal_is_written(&sim.core.journal)) hide_data(d, false);
    sim_kill();
    require(symlink(path_of_sample_data().text, in_home("late").text) == 0);
    sim_start();
    require(unlink(in_home("late").text) == 0);
    d->kills++;
    d->kills_on_full_disk += d->disk_full;
}

static void disturb(disturbance *d) {
    if (!d->on) return;
    switch (rng_below(&d->random, 12)) {
    case 0:
    case 1:
    case 2: kill_and_recover(d); break;
    case 3:
        d->disk_full = rng_below(&d->random, 3) == 0;
        sim_fill_disk(d->disk_full);
        break;
    case 4: sim.wall_offset += 3600 * ((seconds)rng_below(&d->random, 25) - 12); break;
    case 5: hide_data(d, !d->data_hidden); break;
    case 6: sim.core.journal.limit = 0; break; // a checkpoint
    default: break;
    }
}

static void play_at_login(rng *r, disturbance *d) {
    const char *server = rng_below(r, 2) ? "north" : "south";
    hide_data(d, false);
    if (rng_below(r, 2))
        sim_log_in(server, sim.data.text);
    else
        require(sim_command(
            command_of(login, .address = server, .account = "ann", .dat_dir = in_home("late").text)));
}

static void play_at_select(rng *r) {
    switch (rng_below(r, 5)) {
    case 0: sim_command(command_of(begin_creation, .fresh = true)); break;
    case 1: sim_command(command_of(logout, 0)); break;
    default: sim_enter(rng_below(r, 2) ? ARIA : BRAM);
    }
}

static void play_in_creation(rng *r) {
    switch (rng_below(r, 4)) {
    case 0: sim_command(command_of(set_heritage, .heritage = rng_below(r, 15))); break;
    case 1: sim_command(command_of(randomize, .confirmed = true)); break;
    case 2: sim_command(command_of(undo, 0)); break;
    default: sim_command(command_of(leave_creation, .confirmed = true));
    }
}

static void play_in_world(rng *r, disturbance *d) {
    uint32_t id = 1 + rng_below(r, 6);
    uint32_t stage = 1 + rng_below(r, 6);
    double wait = 3600.5 + rng_below(r, 3600);
    switch (rng_below(r, 12)) {
    case 0: sim_event(event_of(logged_off, 0)); break;
    case 1: sim_event(event_of(disconnected, .reason = "Lost.")); break;
    case 2: sim_event(event_of(contract_update, .id = id, .removed = true)); break;
    case 3: sim_command(command_of(abandon, .id = id)); break;
    case 4: sim_command(command_of(close_dialog, .yes = true)); break;
    case 5: sim_event(event_of(system_chat, .text = "A line.")); break;
    default:
        sim_publish(event_of(contract_update, .id = id, .stage = stage, .repeats_in = wait));
        disturb(d); // between applying an event and committing it
        sim_pass(0);
    }
}

static void play_step(rng *r, disturbance *d) {
    switch (SIM_STATE->connection->phase) {
    case PHASE_LOGIN: play_at_login(r, d); break;
    case PHASE_SELECT: play_at_select(r); break;
    case PHASE_CREATE: play_in_creation(r); break;
    default: play_in_world(r, d);
    }
    disturb(d);
    sim_pass(1 + rng_below(r, 3));
}

// Fills in the state after each step, and then the ledger.
static void play(uint64_t seed, disturbance *d, char *seen[STEPS + 1]) {
    sim_set_up(NULL);
    rng r = {seed};
    for (int step = 0; step < STEPS; step++) {
        play_step(&r, d);
        seen[step] = memory_copy_text(sim_state_text());
    }
    hide_data(d, false);
    sim_fill_disk(false);
    sim_pass(2);
    sim_pass(2);
    assert_string_equal(SIM_STATE->storage->problem, "");
    seen[STEPS] = memory_copy_text(sim_ledger_text());
    sim_tear_down(NULL);
}

static void assert_same(const char *calm, const char *disturbed, uint64_t seed, int step) {
    size_t same = 0;
    while (calm[same] && calm[same] == disturbed[same]) same++;
    if (calm[same] == disturbed[same]) return;
    size_t from = same > 100 ? same - 100 : 0;
    fail_test("seed %d, step %d:\n%.300s\n%.300s", (int)seed, step, calm + from, disturbed + from);
}

static void disturbances_change_neither_the_state_nor_the_ledger(void **state) {
    (void)state;
    unsigned kills = 0, kills_on_full_disk = 0, ledgers_with_waits = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        char *calm[STEPS + 1], *disturbed[STEPS + 1];
        disturbance d = {.on = true, .random = {seed << 32}};
        play(seed, &(disturbance){0}, calm);
        play(seed, &d, disturbed);
        ledgers_with_waits += strstr(calm[STEPS], "to Repeat") != NULL;
        for (int step = 0; step <= STEPS; step++) {
            assert_same(calm[step], disturbed[step], seed, step);
            free(calm[step]);
            free(disturbed[step]);
        }
        kills += d.kills;
        kills_on_full_disk += d.kills_on_full_disk;
    }
    assert_true(kills > 200 && kills_on_full_disk > 5 && ledgers_with_waits > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(disturbances_change_neither_the_state_nor_the_ledger)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
