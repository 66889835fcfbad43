// Relayed sessions in statesvc: each has its own state, sends nothing, fills the ledger and survives
// restarts.
#include "common/store/ledger_looks.h"
#include "common/store/servers.h"
#include "simulation.h"

enum { GAME = 7, OTHER_GAME = 9, PORT = 9100 };

static const message *addressed(uint32_t session_id, const message *entry) {
    message *copy = arena_take(&sim.memory, 1, sizeof *copy);
    *copy = *entry;
    copy->session = session_id;
    return copy;
}

static void game_event(uint32_t session_id, const message *event) { sim_event(addressed(session_id, event)); }

static const app_state *game(uint32_t id) { return sessions_find(&sim.core.machine->sessions, id); }

static void enter_as(uint32_t session_id, uint32_t id, const char *name) {
    game_event(session_id, event_of(connecting, .address = "203.0.113.5:9000"));
    game_event(session_id, event_of(character_list, .characters = {&(character){.id = id, .name = name}, 1},
                                    .account = name));
    game_event(session_id, event_of(enter_request_sent, 0));
    game_event(session_id, event_of(enter_ready, 0));
    game_event(session_id, event_of(enter_sent, .id = id));
    game_event(session_id, event_of(player_created, .id = id));
    game_event(session_id, event_of(object_created, .id = id, .name = name));
}

static int set_up(void **state) {
    sim_set_up(state);
    require(!sim_command(
        command_of(start_relay, .address = "Home:9000", .port = PORT, .dat_dir = sim.data.text)));
    sim_event(event_of(relay_listening, .port = PORT));
    journal_forget_requests(&sim.core.journal);
    enter_as(GAME, ARIA, "Aria");
    enter_as(OTHER_GAME, BRAM, "Bram");
    return 0;
}

static void each_game_has_its_own_state_generation_and_ledger_entry(void **state) {
    (void)state;
    uint32_t generation = game(GAME)->connection->generation;
    game_event(GAME, event_of(contract_update, .id = 1, .stage = 2));
    game_event(OTHER_GAME, event_of(contract_update, .id = 1, .stage = 5));
    game_event(OTHER_GAME, event_of(logged_off, 0));
    sim_restart();

    assert_true(game(GAME)->contracts.count == 1 && game(GAME)->connection->generation == generation);
    assert_true(!game(OTHER_GAME)->contracts.count &&
                game(OTHER_GAME)->connection->generation == generation + 1);
    assert_true(!SIM_STATE->contracts.count && SIM_STATE->connection->phase == PHASE_LOGIN);
    assert_contains(sim_ledger_text(), "home Aria Water for the Garden: In Progress");
    assert_contains(sim_ledger_text(), "home Bram Water for the Garden: 1/3");
    const relay_client *clients = game(GAME)->relay->clients.items;
    assert_string_equal(clients[0].character, "Aria");
    assert_int_equal(clients[1].phase, PHASE_SELECT);
}

static void a_game_sends_nothing_and_never_times_out(void **state) {
    (void)state;
    const message *commands[] = {command_of(say, .text = "hello"),
                                 command_of(abandon, .id = 1),
                                 command_of(use, .id = 5),
                                 command_of(logoff, 0),
                                 command_of(steer, .keys.forward = 1),
                                 command_of(begin_creation, 0),
                                 command_of(answer, .yes = true)};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_int_equal(sim_command(addressed(GAME, commands[i])), REFUSAL_OFFLINE);
        assert_contains(sim.core.machine->reason.text, "only watches");
    }
    game_event(GAME, event_of(teleported, 0));
    game_event(GAME, event_of(patch_offered, 0));
    game_event(GAME, event_of(logoff_sent, .id = ARIA));
    assert_true(machine_deadline(sim.core.machine) == game(GAME)->player->settle_by);
    sim_pass(10);
    assert_true(machine_deadline(sim.core.machine) == NEVER);
    game_event(GAME, event_of(contract_update, .id = 1, .stage = 3, .repeats_in = 500));
    sim_pass(1000);
    assert_contains(game(GAME)->toasts.rows[0]->text, "can be done again");
    assert_true(game(GAME)->connection->phase == PHASE_WORLD &&
                game(GAME)->connection->pending == PENDING_LOGOFF);
    assert_int_equal(sim.core.machine->requests.size, 0);
}

static void the_first_game_is_shown_until_another_is_chosen_or_it_leaves(void **state) {
    (void)state;
    assert_int_equal(SIM_STATE->relay->shown, GAME);
    require(!sim_command(addressed(GAME, command_of(select_session, .id = OTHER_GAME))));
    require(!sim_command(addressed(OTHER_GAME, command_of(set_skin, .skin = SKIN_RETAIL))));
    assert_true(game(GAME)->relay->shown == OTHER_GAME && SIM_STATE->setup->skin == SKIN_RETAIL);

    game_event(OTHER_GAME, event_of(booted, .reason = " because of a test"));
    game_event(OTHER_GAME, event_of(disconnected, 0));
    assert_true(!game(OTHER_GAME) && SIM_STATE->relay->shown == GAME);
    assert_contains(SIM_STATE->relay->error, "because of a test");
    assert_int_equal(sim_command(addressed(OTHER_GAME, command_of(pin_contract, 0))), REFUSAL_STALE);
}

static void stopping_is_refused_while_a_game_is_connected(void **state) {
    (void)state;
    assert_int_equal(sim_command(command_of(stop_relay, 0)), REFUSAL_BUSY);
    sim_publish(addressed(GAME, event_of(contract_update, .id = 1, .stage = 2)));
    require(!sim_command(addressed(OTHER_GAME, command_of(stop_relay, .force = true))));
    assert_contains(sim_ledger_text(), "Aria");
    game_event(GAME, event_of(system_chat, .text = "a straggler"));
    assert_true(SIM_STATE->relay->status == RELAY_OFF && sim.core.machine->sessions.open.count == 1);
}

static void a_new_netd_is_asked_to_listen_and_its_repeats_are_dropped(void **state) {
    (void)state;
    message line = *addressed(GAME, event_of(system_chat, .text = "once"));
    line.sender = 5;
    line.serial = 1;
    sim_event(&line);
    sim_restart();
    core_restart_netd(&sim.core, sim.core.journal.netd);
    assert_non_null(memmem(sim.core.machine->requests.data, sim.core.machine->requests.size, "listen", 6));
    sim_event(&line);
    sim_event(event_of(relay_listening, .port = PORT, .sessions = {&(relayed_session){.id = GAME}, 1}));
    assert_true(game(GAME)->chat.count == 1 && !game(OTHER_GAME));
}

static void after_a_gap_only_the_same_character_reaches_the_ledger(void **state) {
    (void)state;
    for (uint32_t id = GAME; id <= OTHER_GAME; id += OTHER_GAME - GAME) {
        game_event(id, event_of(contract_update, .id = 1, .stage = 2));
        game_event(id, event_of(observation_gap, 0));
        game_event(id, event_of(player_created, .id = ARIA));
        game_event(id, event_of(contract_update, .id = 1, .stage = 6));
    }
    assert_int_equal(game(GAME)->connection->coverage, COVERAGE_RESUMED);
    assert_int_equal(game(OTHER_GAME)->connection->coverage, COVERAGE_JOINED_LATE);
    assert_contains(sim_ledger_text(), "Aria Water for the Garden: 2/3");
    assert_contains(sim_ledger_text(), "Bram Water for the Garden: In Progress");
}

static void a_recorded_game_never_reaches_the_ledger(void **state) {
    (void)state;
    const char *before = sim_ledger_text();
    const message *lines[] = {event_of(enter_sent, .id = 3), event_of(object_created, .id = 3, .name = "Cyd"),
                              event_of(contract_update, .id = 1, .stage = 3, .repeats_in = 5)};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        message line = *addressed(20, lines[i]);
        line.origin = ORIGIN_INJECTED;
        sim_command(&line);
    }
    sim_pass(10);
    assert_true(game(20)->connection->phase == PHASE_WORLD && game(20)->contracts.count == 1);
    assert_string_equal(sim_ledger_text(), before);
}

#define relay_test(test) cmocka_unit_test_setup_teardown(test, set_up, sim_tear_down)

static void the_port_and_imported_servers_reach_the_file(void **state) {
    (void)state;
    known_server home = {.name = "Hearth", .address = "home"};
    require(!sim_command(command_of(import_servers, .servers = {.items = &home, .count = 1})));
    sim_restart();
    sim_pass(1);
    known_servers known;
    require(servers_load(&known, NULL, &sim.memory, NULL));
    assert_string_equal(servers_name(&known, SIM_STATE->relay->server), "Hearth");
    require(known.relay_ports.count == 1);
    assert_int_equal(servers_find_port(&known, "Home:9000")->port, PORT);
}

static void a_games_character_is_kept_as_it_last_looked(void **state) {
    (void)state;
    game_event(GAME, event_of(object_created, .id = ARIA, .name = "Aria", .model.setup = 0x0200004E));
    game_event(GAME, event_of(obj_desc_set, .id = ARIA, .obj_desc.parts = {&(part_swap){16, 0x01000005}, 1}));
    sim_restart();
    object_looks kept;
    require(ledger_looks_read("home", ARIA, &kept, &sim.memory, NULL));
    assert_true(kept.model.setup == 0x0200004E && kept.obj_desc.parts.count == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        relay_test(each_game_has_its_own_state_generation_and_ledger_entry),
        relay_test(a_game_sends_nothing_and_never_times_out),
        relay_test(a_games_character_is_kept_as_it_last_looked),
        relay_test(the_port_and_imported_servers_reach_the_file),
        relay_test(the_first_game_is_shown_until_another_is_chosen_or_it_leaves),
        relay_test(stopping_is_refused_while_a_game_is_connected),
        relay_test(a_new_netd_is_asked_to_listen_and_its_repeats_are_dropped),
        relay_test(after_a_gap_only_the_same_character_reaches_the_ledger),
        relay_test(a_recorded_game_never_reaches_the_ledger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
