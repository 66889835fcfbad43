#include "simulation.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/store/ledger.h"
#include "proto/bus/json_writer.h"

simulation sim;

seconds __wrap_clock_now(void);
seconds __wrap_clock_wall(void);
seconds __wrap_clock_boot_time(void);
seconds __wrap_clock_now(void) { return sim.now; }
seconds __wrap_clock_wall(void) { return sim.now + sim.wall_offset; }
seconds __wrap_clock_boot_time(void) { return sim.wall_offset; }

static void commit(void) {
    core_run_timers(&sim.core);
    core_commit(&sim.core);
    if (!journal_is_written(&sim.core.journal)) return;
    sim.confirmed = sim.core.journal.netd.position;
    sim.unjournalled_command = false;
}

// By way of the bus's encoding, which fills in the text that a test leaves out.
static message unpack(const buffer *packed) {
    message m;
    reader in = reader_of(packed->data, packed->size);
    require(message_unpack(&in, &m, &sim.memory, NULL));
    return m;
}

static void deliver_events(void) {
    require(sim.core.journal.netd.position >= sim.confirmed); // netd has dropped those
    for (uint64_t n = sim.core.journal.netd.position + 1; n <= sim.events.count; n++) {
        message event = unpack(&sim.events.items[n - 1]);
        core_apply_event(&sim.core, (feed_position){.epoch = NETD_EPOCH, .position = n}, &event,
                         buffer_span(&sim.events.items[n - 1]));
    }
}

void sim_publish(const message *event) {
    message stamped = *event;
    stamped.at = sim.now;
    buffer packed = {0};
    message_pack(&packed, &stamped);
    vector_push(&sim.events, packed);
    deliver_events();
}

void sim_event(const message *event) {
    sim_publish(event);
    commit();
}

refusal sim_command(const message *command) {
    buffer packed = {0};
    message_pack_with_secrets(&packed, command);
    message stamped = unpack(&packed);
    buffer_free(&packed);
    sim.client_serial++;
    stamped.at = sim.now;
    stamped.sender = CLIENT_ID;
    stamped.serial = sim.client_serial;
    stamped.seed = sim.client_serial;
    refusal refused = core_apply_call(&sim.core, &stamped).refused;
    sim.unjournalled_command = true;
    commit();
    return refused;
}

void sim_pass(seconds duration) {
    sim.now += duration;
    commit();
}

void sim_kill(void) { core_close(&sim.core); }

void sim_start(void) {
    core_open(&sim.core, sim.folder.text);
    deliver_events();
    commit();
}

void sim_restart(void) {
    sim_kill();
    sim_start();
}

void sim_fill_disk(bool full) {
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit limit;
    require(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = full ? 0 : limit.rlim_max;
    require(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

int sim_set_up(void **state) {
    (void)state;
    sim = (simulation){.folder = scratch_home(), .now = 1000, .wall_offset = 1.8e9};
    sim.data = path_format("%s/game", sim.folder.text);
    require(symlink(path_of_sample_data().text, sim.data.text) == 0);
    sim_start();
    return 0;
}

int sim_tear_down(void **state) {
    (void)state;
    sim_fill_disk(false);
    sim_kill();
    EACH (buffer, packed, sim.events) buffer_free(packed);
    vector_free(&sim.events);
    arena_free(&sim.memory);
    return 0;
}

void sim_log_in(const char *server, const char *dat_dir) {
    static const character both[] = {{.id = ARIA, .name = "Aria"}, {.id = BRAM, .name = "Bram"}};
    require(!sim_command(
        command_of(login, .address = server, .account = "ann", .password = "hunter2", .dat_dir = dat_dir)));
    sim_event(event_of(connecting, 0));
    sim_event(event_of(character_list, .characters = {both, COUNT_OF(both)}, .slots = 11));
}

void sim_enter(uint32_t id) {
    require(!sim_command(command_of(enter, .id = id)));
    sim_event(event_of(enter_sent, .id = id));
    sim_event(event_of(object_created, .id = id, .name = id == ARIA ? "Aria" : "Bram"));
    sim_event(event_of(object_state_set, .id = id));
}

static const char *keep_text(json_writer *w) {
    buffer *out = w->out;
    json_writer_close(w);
    const char *text = arena_text(&sim.memory, (const char *)out->data, out->size);
    buffer_free(out);
    return text;
}

const char *sim_state_text(void) {
    snapshot_event snapshot = state_snapshot(SIM_STATE, &sim.memory);
    snapshot.toasts.count = 0;
    snapshot.storage = (storage_state){0};
    snapshot.connection.dat_dir = ""; // each run has a home of its own
    json_writer w = json_writer_open(&(buffer){0}, JSON_STYLE_COMPACT);
    json_write_record(&w, NULL, snapshot_event_schema(), &snapshot);
    return keep_text(&w);
}

const char *sim_ledger_text(void) {
    ledger all = ledger_read(clock_wall(), &sim.memory);
    assert_string_equal(all.problems, "");
    json_writer w = json_writer_open(&(buffer){0}, JSON_STYLE_COMPACT);
    json_write_array(&w, NULL);
    EACH (const ledger_row, row, all)
        json_write_text(&w, NULL,
                        arena_format(&sim.memory, "%s %s %s: %s", row->character->server,
                                     row->character->name, row->wording->name.text,
                                     ledger_describe(row, clock_wall()).status.text));
    json_write_array_end(&w);
    return keep_text(&w);
}

const char *sim_last_toast(void) {
    return SIM_STATE->toasts.count ? SIM_STATE->toasts.rows[SIM_STATE->toasts.count - 1]->text : "";
}
