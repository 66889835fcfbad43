// The writing half of recording.h.
#include "scripts/cli/output.h"
#include "scripts/cli/recording.h"

static void write_message(recorder *r, const message *m) {
    print_json_line(r->out, m);
    r->lines++;
}

static void write_snapshot(recorder *r) {
    arena memory = {0};
    snapshot_event snapshot = state_snapshot(bus_state(r->bus), &memory);
    write_message(r, &(message){EVENT_snapshot, .at = clock_now(), .body = &snapshot});
    arena_free(&memory);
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
    r->interruptions++;
}

bus_client_desc recorder_callbacks(recorder *r) {
    return (bus_client_desc){r, on_message, on_change, .lossless = true};
}

void recorder_start(recorder *r, FILE *out, bus_client *bus) {
    *r = (recorder){out, bus};
    const connection_state *connection = bus_state(bus)->connection;
    fprintf(out,
            "{\"type\":\"recording\",\"version\":%d,\"portal_iteration\":%u,\"language_iteration\":%u}\n",
            RECORDING_VERSION, connection->portal_iteration, connection->language_iteration);
    write_snapshot(r);
}

void recorder_mark_time(recorder *r) {
    write_message(r, &(message){EVENT_tick, .at = clock_now(), .body = &(tick_event){0}});
}
