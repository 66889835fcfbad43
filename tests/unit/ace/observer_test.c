// The observer, fed a live connection's datagrams as they pass.
#include "proto/ace/observer_events.h"
#include "tests/support/support.h"
#include "tests/traffic/simulator.h"

typedef struct {
    observer *observer;
    observer_events events;
    uint64_t datagrams;
    unsigned published[MESSAGE_TYPES];
} fixture;

static void check_event(void *user, const message *event, arrival at) {
    (void)at;
    fixture *e = user;
    e->published[event->type]++;
    if (event->type == EVENT_talk_sent) assert_string_equal(event->talk_sent->text, "@passwd ***");
    if (event->type != EVENT_connecting) return;
    assert_string_equal(event->connecting->address, "ace.example:9050");
    assert_string_equal(event->connecting->account, "TesteR");
}

static void take_observation(void *events, const observation *seen) { observer_events_take(events, seen); }

static bool observe(simulator *sim, const sent_datagram *sent) {
    fixture *e = sim->user;
    e->datagrams++;
    observer_receive(e->observer, sent->from, &sent->d, (arrival){.record = e->datagrams, .time = sim->now});
    return false;
}

static void it_publishes_what_the_client_does_once_despite_resends(void **state) {
    (void)state;
    observer_totals totals = {0};
    fixture e = {.events = {.user = &e, .publish = check_event}};
    e.observer = observer_new(&(observer_desc){
        .address = "ace.example:9050", .totals = &totals, .user = &e.events, .report = take_observation});
    simulator sim = {.user = &e, .drops = observe};
    require(simulator_log_in(&sim));
    sim.loss = 0.3;
    for (int i = 0; i < 20; i++) {
        require(simulator_send(&sim, event_of(talk_sent, .text = "@passwd a b")));
        mock_send(&sim.server, event_of(system_chat, .text = "Done."));
        simulator_run(&sim, 0.1);
    }
    require(simulator_run_until(&sim, sim.published[EVENT_system_chat] == 20, 20));
    client_session_leave(sim.client, 0, sim.now);
    simulator_run(&sim, 0.1);

    sim.published[EVENT_connecting] = 1; // netd, not the session, publishes these two
    sim.published[EVENT_disconnected] = 1;
    assert_memory_equal(e.published, sim.published, sizeof e.published);
    observer_free(e.observer);
    assert_int_equal(totals.gaps + totals.wrong_keys, 0);
    observer_events_free(&e.events);
    simulator_free(&sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_publishes_what_the_client_does_once_despite_resends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
