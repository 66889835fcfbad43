#include "scripts/cli/recorder.h"

#include "common/recording/writing.h"
#include "scripts/cli/print.h"

static void write_message(recorder *r, const message *m) {
    print_json_line(r->out, m);
    r->lines++;
}

static void write_session(recorder *r, uint32_t id) {
    arena memory = {0};
    snapshot_event snapshot = state_snapshot(bus_session_state(r->bus, id), &memory);
    write_message(r, &(message){.type = EVENT_snapshot, .at = clock_now(), .session = id, .body = &snapshot});
    arena_free(&memory);
}

static void write_snapshot(recorder *r) {
    write_session(r, 0);
    EACH (const relay_client, client, bus_state(r->bus)->relay->clients) write_session(r, client->session);
}

// Reports are left out, since injecting the rest makes them again.
static void on_message(void *user, const message *m) {
    recorder *r = user;
    if (r->out && message_kind_of(m->type) != MESSAGE_REPORT) write_message(r, m);
}

static void on_change(void *user, bool snapshot) {
    recorder *r = user;
    if (!r->out || !snapshot) return;
    write_snapshot(r);
    r->gaps++;
}

bus_client_desc recorder_callbacks(recorder *r) {
    return (bus_client_desc){.user = r, .on_message = on_message, .on_change = on_change, .lossless = true};
}

void recorder_start(recorder *r, FILE *out, bus_client *bus) {
    *r = (recorder){.out = out, .bus = bus};
    recording_write_header(out, recording_header_for(bus_state(bus)->connection, true));
    write_snapshot(r);
}

void recorder_mark_time(recorder *r) {
    write_message(r, &(message){.type = EVENT_tick, .at = clock_now(), .body = &(tick_event){0}});
}
