// Packet captures of ACE, through netd's decoder and statesvc, read back with the command line.
#include <poll.h>
#include <signal.h>

#include "tests/e2e/compare.h"
#include "tests/e2e/harness.h"

static const char *capture(const char *name) {
    return textf("%s.pcap", test_data(textf("ace/%s", name)).text);
}

// As "301:3 302:1", by id.
static const char *stages(void) {
    const app_state *s = latest_state();
    const char *text = "";
    for (size_t i = 0; i < s->contracts.count; i++)
        text = textf("%s%s%u:%u", text, i ? " " : "", s->contracts.rows[i]->id, s->contracts.rows[i]->stage);
    return text;
}

static void contracts_are_right_along_the_way(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"01_play", "42", ""},
        {"01_play", "43", "301:2"},
        {"01_play", "52", "301:6"},
        {"01_play", "81", "301:3 302:1"},
        {"01_play", "85", "301:3"},
        {"01_play", "103", ""},
        {"01_play", "108", "301:3"},
        {"05a_lossy_play", "79", "301:2"},
        {"05a_lossy_play", "116", "301:7"},
        {"05a_lossy_play", "151", "301:3 302:1"},
        {"05a_lossy_play", "225", "301:3"},
        {"07_chat_items_reach", "93", "302:2 303:3 304:3 305:3"},
        {"07_chat_items_reach", "102", "302:2 303:3 305:3"},
    };
    play_offline();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        arwic("replay", capture(rows[i][0]), "--until", rows[i][1]);
        if (strcmp(stages(), rows[i][2]) != 0)
            fail_test("%s at %s has \"%s\"", rows[i][0], rows[i][1], stages());
    }
}

static void a_replay_stops_short_of_the_end_unless_asked(void **state) {
    (void)state;
    play_offline();
    arwic("replay", capture("01_play"));
    assert_string_equal(text_at(arwic_json("status", "--json"), "character"), "Aria Vale");
    assert_int_equal(number_at(arwic_json("contracts", "--json"), "0.id"), 301);
    assert_int_equal(json_array_size(arwic_json("nearby", "--json")), 4);
    const char *carried = arwic("inventory");
    assert_contains(carried, "Marrow Seal");
    assert_null(strstr(carried, "Brass Token"));

    arwic("replay", capture("02_contract_table"));
    assert_int_equal(json_array_size(arwic_json("contracts", "--json")), 100);
    arwic("replay", capture("02_contract_table"), "--to-end");
    assert_string_equal(text_at(arwic_json("status", "--json"), "phase"), "login");
    assert_string_equal(arwic("contracts", "--all", "--json"), "[]\n");
    arwic_fails(1, "notes.txt", "replay",
                scratch_file("notes.txt", "This is no capture, only some text.").text);
}

static void an_interrupted_replay_stops_and_a_dead_netd_delays_none(void **state) {
    (void)state;
    play_offline();
    process slow = arwic_start("replay", capture("01_play"), "--speed", "0.001");
    await_state(s->playback->begun);
    assert_int_equal(interrupt(slow, SIGINT).status, 1);
    assert_false(latest_state()->playback->running);
    send_signal(pid_of("netd"), SIGKILL);
    arwic("replay", capture("01_play"));
    assert_string_equal(stages(), "301:3");
}

static void a_recording_of_replays_injects_to_the_same_state(void **state) {
    (void)state;
    play_offline();
    process recorder = arwic_start("record", in_home("replays.jsonl"));
    await_text(recorder.err_path, "Recording");
    arwic("replay", capture("04_delete_restore"));
    arwic("replay", capture("08_long_idle"));
    assert_int_equal(latest_state()->connection->phase, PHASE_SELECT);
    arwic("replay", capture("07_chat_items_reach"));
    json_t *original = arwic_json("state");
    assert_int_equal(interrupt(recorder, SIGINT).status, 0);

    setenv("ARWIC_INSTANCE", "copy", 1);
    play_offline();
    arwic("inject", in_home("replays.jsonl"));
    assert_same_state(original, arwic_json("state"), WORDS("setup"));
}

static void chat_and_other_players_come_and_go(void **state) {
    (void)state;
    play_offline();
    arwic("replay", capture("07_chat_items_reach"), "--until", "51");
    assert_contains(arwic("nearby"), "Borin Two");
    arwic("replay", capture("07_chat_items_reach"));
    assert_null(strstr(arwic("nearby"), "Borin Two"));
    const char *chat = arwic("chat");
    for (const char *const *line =
             WORDS("Hear ye, hear ye!", "A notice is nailed", "Ask Warden Ilsa Marrow for work.",
                   "Cyd of Holt Two waves.", "And you", "You walked all this way?");
         *line; line++) {
        assert_contains(chat, *line);
        chat = strstr(chat, *line);
    }
}

static void another_clients_capture_that_starts_mid_connection_reaches_the_world(void **state) {
    (void)state;
    file_path path = reference_data("public/gromnie-enter-world.pcap");
    play_offline();
    arwic("replay", path.text);
    assert_int_equal(latest_state()->connection->phase, PHASE_WORLD);
    assert_string_equal(stages(), "189:2");
    assert_int_equal(latest_state()->objects.count, 135); // and the player
    assert_in_range(json_array_size(arwic_json("chat", "--json")), 3, 8);
}

static void note_message(void *sequence, const message *m) {
    if (m->origin != ORIGIN_REPLAYED) return;
    buffer_add_u32(sequence, m->type);
    record_pack(sequence, message_schema(m->type), m->body);
}

// Everything that statesvc took from the capture, in order.
static buffer replayed(const char *path, bool pause) {
    enum { PAUSE_MS = 2000 };
    buffer sequence = {0};
    failure why;
    seconds deadline = clock_now() + WAIT_TIMEOUT;
    pid_t netd = pid_of("netd"), statesvc = pid_of("statesvc");
    bus_client *bus =
        bus_open(&(bus_client_desc){.user = &sequence, .on_message = note_message, .lossless = true}, &why);
    require_ok(bus && bus_sync(bus, deadline, &why), why);
    if (pause) send_signal(netd, SIGSTOP); // so that it finds the request only once statesvc is paused
    require(bus_call(bus, command_of(replay, .path = path), deadline, NULL));
    if (pause) {
        send_signal(statesvc, SIGSTOP);
        send_signal(netd, SIGCONT);
        poll(NULL, 0, PAUSE_MS);
        send_signal(statesvc, SIGCONT);
    }
    while (bus_state(bus)->playback->running) require(bus_wait(bus, deadline));
    bus_close(bus);
    return sequence;
}

static void a_burst_of_2088_messages_survives_a_paused_statesvc(void **state) {
    (void)state;
    file_path path = reference_data("public/asheron-rs-midsession.pcap");
    play_offline();
    buffer undisturbed = replayed(path.text, false), paused = replayed(path.text, true);
    assert_int_equal(latest_state()->playback->messages, 2088);
    assert_true(paused.size > 1000 && paused.size == undisturbed.size);
    assert_memory_equal(paused.data, undisturbed.data, paused.size);
    buffer_free(&undisturbed);
    buffer_free(&paused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(contracts_are_right_along_the_way),
        e2e_test(a_replay_stops_short_of_the_end_unless_asked),
        e2e_test(an_interrupted_replay_stops_and_a_dead_netd_delays_none),
        e2e_test(a_recording_of_replays_injects_to_the_same_state),
        e2e_test(chat_and_other_players_come_and_go),
        e2e_test(another_clients_capture_that_starts_mid_connection_reaches_the_world),
        e2e_test(a_burst_of_2088_messages_survives_a_paused_statesvc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
