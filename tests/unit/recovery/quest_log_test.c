// What a session leaves in the quest log, whatever restarts and retries come between.
#include "common/store/catalog.h"
#include "common/store/ledger_history.h"
#include "proto/bus/codes.h"
#include "simulation.h"

enum { WATER = 1, HENS = 2, LOCKET = 4, DAY = 86400, NPC = 0x70000001 };
static const seconds SERVER_LAG = 500;

static long long server_time(void) { return llround(clock_wall() - SERVER_LAG); }

static void hear(const char *line) {
    sim_event(event_of(system_chat, .text = line, .channel = CHAT_TYPE_BROADCAST));
}

static void hear_flag(const char *name, int count, long long changed_at, int maximum, int wait) {
    hear(arena_format(&sim.memory, "%s - %d solves (%lld)\"About %s\" %d %d", name, count, changed_at, name,
                      maximum, wait));
}

static void enter(uint32_t id) {
    sim_enter(id);
    sim_event(event_of(server_time, .unix_time = clock_wall() - SERVER_LAG));
}

static void log_in_and_enter(void) {
    sim_log_in("home", sim.data.text);
    enter(ARIA);
}

static void enter_again(void) {
    sim_event(event_of(logged_off, 0));
    enter(ARIA);
}

static void ask(void) { require(!sim_command(command_of(ask_flags, 0))); }
static void end_list(void) { sim_pass(2); }

static void hear_empty_list(void) {
    ask();
    hear("Quest list is empty.");
}

static ledger rows_of(ledger_kind kind) {
    return ledger_select(&(ledger_filter){.kinds = 1u << kind}, clock_wall(), &sim.memory);
}

static void append_name(const ledger_flag *flag, void *user) {
    const char **names = user;
    *names = arena_format(&sim.memory, "%s%s=%d ", *names, flag->flag.name, flag->flag.count);
}

static const char *stored_flags(void) {
    const char *names = "";
    require(ledger_flags_visit(&(ledger_filter){0}, append_name, (void *)&names, NULL));
    return names;
}

static ledger_history history(void) {
    ledger_history found;
    require(ledger_history_read(&(ledger_filter){0}, SIZE_MAX, &found, &sim.memory, NULL));
    return found;
}

static void only_a_whole_list_erases_a_flag(void **state) {
    (void)state;
    log_in_and_enter();
    ask();
    hear_flag("a", 1, 5, -1, 0);
    hear_flag("b", 1, 5, -1, 0);
    end_list();
    enter_again();
    hear_flag("b", 2, 6, -1, 0); // its request was not seen
    end_list();
    assert_string_equal(stored_flags(), "a=1 b=2 ");
    ask();
    hear_flag("b", 2, 6, -1, 0);
    end_list();
    assert_string_equal(stored_flags(), "b=2 ");
    enter_again();
    ask();
    hear_flag("c", 1, 7, -1, 0);
    sim_event(event_of(logged_off, 0)); // before the list has ended
    assert_string_equal(stored_flags(), "b=2 c=1 ");
}

static void an_unheld_contract_follows_its_flags_on_our_clock(void **state) {
    (void)state;
    log_in_and_enter();
    seconds done_at = clock_wall();
    hear_flag("sample2wait", 1, server_time(), -1, 3600);
    end_list();
    assert_int_equal(rows_of(LEDGER_KIND_CONTRACT).count, 0); // nothing is known of its other flags

    ask();
    hear_flag("sample2wait", 1, llround(done_at - SERVER_LAG), -1, 3600);
    hear_flag("sample2finished", 1, server_time(), -1, 0);
    end_list();
    sim_event(event_of(logged_off, 0));
    ledger l = rows_of(LEDGER_KIND_CONTRACT);
    require(l.count == 1 && l.waiting == 1);
    assert_true(l.items[0].id == HENS && l.items[0].stage == STAGE_DONE && !l.items[0].held);
    assert_true(fabs(l.items[0].repeats_at - (done_at + 3600)) < 1);
    assert_true(fabs(ledger_known_at(&l.items[0]) - clock_wall()) < 3);

    sim.wall_offset += 5 * 3600;
    assert_int_equal(rows_of(LEDGER_KIND_CONTRACT).waiting, 1);
    sim.now += 3600;
    l = rows_of(LEDGER_KIND_CONTRACT);
    assert_true(l.ready == 1 && l.items[0].stage == STAGE_AVAILABLE);
}

static void a_held_contract_outranks_older_flags_even_once_it_is_dropped(void **state) {
    (void)state;
    log_in_and_enter();
    ask();
    hear_flag("sample2started", 1, server_time(), -1, 0);
    end_list();
    assert_contains(sim_ledger_text(), "In Progress");
    sim_event(event_of(contract_update, .id = HENS, .stage = STAGE_DONE, .repeats_in = 7200.5));
    assert_string_equal(sim_ledger_text(), "[\"home Aria The Runaway Hens: Done (2h 0s to Repeat)\"]\n");
    sim_event(event_of(contract_update, .id = HENS, .removed = true));
    sim_restart();
    assert_string_equal(sim_ledger_text(), "[\"home Aria The Runaway Hens: Done (2h 0s to Repeat)\"]\n");
    assert_false(rows_of(LEDGER_KIND_CONTRACT).items[0].held);
}

static void a_favourite_is_available_only_to_those_whose_flags_are_known(void **state) {
    (void)state;
    log_in_and_enter();
    hear_empty_list();
    sim_event(event_of(logged_off, 0));
    enter(BRAM);
    require(!sim_command(command_of(set_favourite, .contract = WATER, .favourite = true)));
    require(!sim_command(command_of(set_favourite, .flag = "Bell", .favourite = true)));
    assert_string_equal(sim_ledger_text(),
                        "[\"home Aria Water for the Garden: Available\",\"home Aria bell: Available\"]\n");
    hear_flag("bell", 1, server_time(), 1, 0);
    end_list();
    assert_contains(sim_ledger_text(), "home Bram bell: Done");
    require(!sim_command(command_of(set_favourite, .flag = "bell")));
    require(!sim_command(command_of(set_favourite, .contract = WATER)));
    assert_string_equal(sim_ledger_text(), "[]\n");
    assert_int_equal(sim_command(command_of(set_favourite, .favourite = true)), REFUSAL_INVALID);
}

static void a_hand_in_is_one_completion_however_often_it_is_seen(void **state) {
    (void)state;
    log_in_and_enter();
    hear_empty_list();
    sim_event(event_of(contract_update, .id = HENS, .stage = STAGE_COUNTER + 3));
    sim_pass(100);
    long long stamped = server_time();
    static const tracker burst[] = {
        {.stage = 2}, {.stage = 3}, {.stage = 1}, {.stage = 3, .repeats_in = 3600}};
    for (size_t i = 0; i < COUNT_OF(burst); i++)
        sim_event(event_of(contract_update, .id = HENS, .stage = burst[i].stage,
                           .repeats_in = burst[i].repeats_in));
    sim_restart();
    sim_pass(600);
    enter_again();
    tracker again = {.id = HENS, .stage = STAGE_DONE, .repeats_in = 3000};
    sim_event(event_of(contract_table, .contracts = {&again, 1}));
    sim_event(event_of(contract_table, .contracts = {&again, 1}));
    ask();
    hear_flag("sample2wait", 1, stamped, -1, 3600);
    end_list();
    sim_restart();
    ledger_history h = history();
    require(h.count == 1);
    assert_string_equal(h.items[0].name, "The Runaway Hens");
    assert_true(fabs(h.items[0].at - ((seconds)stamped + SERVER_LAG)) < 1);

    sim_pass(DAY);
    sim_event(event_of(contract_update, .id = HENS, .stage = STAGE_DONE, .repeats_in = 3600));
    assert_int_equal(history().count, 2);
}

static void a_completion_that_waits_for_the_disk_keeps_its_time(void **state) {
    (void)state;
    log_in_and_enter();
    sim_event(event_of(contract_update, .id = LOCKET, .stage = STAGE_IN_PROGRESS));
    sim_fill_disk(true);
    seconds done_at = clock_wall();
    sim_event(event_of(contract_update, .id = LOCKET, .stage = STAGE_DONE));
    enter_again();
    sim_pass(100);
    sim_fill_disk(false);
    sim_pass(2);
    ledger_history h = history();
    require(h.count == 1);
    assert_true(fabs(h.items[0].at - done_at) < 1);
}

static void what_was_done_before_arwic_looked_is_no_completion(void **state) {
    (void)state;
    log_in_and_enter();
    sim_event(event_of(contract_update, .id = HENS, .stage = STAGE_DONE, .repeats_in = 3600));
    for (int round = 0; round < 2; round++) {
        ask();
        hear_flag("bell", 1 + round, 1000 + round * DAY, -1, 3600);
        hear_flag("counter", 1 + round, 1000 + round * DAY, -1, 0);
        end_list();
        assert_int_equal(history().count, round);
    }
    assert_string_equal(history().items[0].name, "About bell");
}

static void tell_wait(const char *wait) {
    sim_pass(1);
    sim_event(event_of(tell, .speaker = "Ilsa", .speaker_id = NPC,
                       .text = arena_format(&sim.memory, "You may complete this quest again in %s.", wait)));
}

static void the_players_changes_to_a_told_timer_last(void **state) {
    (void)state;
    log_in_and_enter();
    tell_wait("2h");
    require(rows_of(LEDGER_KIND_TIMER).count == 1);
    uint32_t id = rows_of(LEDGER_KIND_TIMER).items[0].id;
    require(!sim_command(command_of(remove_timer, .id = id)));
    sim_restart();
    assert_string_equal(sim_ledger_text(), "[]\n");

    tell_wait("1h 59m 59s");
    require(!sim_command(command_of(rename_timer, .id = id, .name = "Cellar")));
    tell_wait("1h 59m 58s");
    tell_wait("5h");
    sim_pass(0.5);
    sim_restart();
    assert_string_equal(
        sim_ledger_text(),
        "[\"home Aria Cellar: Ready in 1h 59m 56s\",\"home Aria Ilsa: Ready in 4h 59m 59s\"]\n");
    require(!sim_command(command_of(remove_timer, .id = 99)));
    assert_contains(sim_last_toast(), "there is no timer 99");
}

static void a_renamed_wait_that_is_told_again_leaves_the_tellers_other_alone(void **state) {
    (void)state;
    log_in_and_enter();
    tell_wait("2h");
    require(rows_of(LEDGER_KIND_TIMER).count == 1);
    uint32_t id = rows_of(LEDGER_KIND_TIMER).items[0].id;
    require(!sim_command(command_of(rename_timer, .id = id, .name = "Cellar")));
    tell_wait("5h");
    tell_wait("1h 59m 58s");
    sim_pass(0.5);
    assert_string_equal(
        sim_ledger_text(),
        "[\"home Aria Cellar: Ready in 1h 59m 57s\",\"home Aria Ilsa: Ready in 4h 59m 58s\"]\n");
}

static void unnamed_waits_are_told_apart_by_their_ends(void **state) {
    (void)state;
    log_in_and_enter();
    for (int stay = 0; stay < 2; stay++) {
        hear("You may complete this quest again in 2h.");
        hear("You may complete this quest again in 5h.");
        sim_pass(1);
        hear("You may complete this quest again in 1h 59m 59s.");
        assert_int_equal(SIM_STATE->timers.count, 2);
        assert_int_equal(rows_of(LEDGER_KIND_TIMER).count, 2);
        enter_again();
    }
    sim_pass(3 * 3600);
    hear("You may complete this quest again in 20h.");
    sim_pass(0.5);
    ledger timers = rows_of(LEDGER_KIND_TIMER);
    require(timers.count == 2);
    assert_true(fabs(timers.items[1].repeats_at - timers.items[0].repeats_at - 18 * 3600) < 60);
}

static void kill_tasks_outlast_the_stay(void **state) {
    (void)state;
    log_in_and_enter();
    hear("You have killed 1 Cellar Rats! You must kill 3 to complete your task.");
    enter_again();
    hear("You have killed 2 Hens! Your task is complete!");
    assert_string_equal(sim_ledger_text(), "[\"home Aria Cellar Rats: 1/3\",\"home Aria Hens: 2/2\"]\n");
    assert_int_equal(rows_of(LEDGER_KIND_KILL_TASK).items[1].contract.standing, CONTRACT_DONE);
}

static bool is_known_off_at_next_login(void) {
    sim_command(command_of(logout, 0));
    log_in_and_enter();
    return SIM_STATE->quests->command_off;
}

static void a_server_with_the_command_off_is_remembered_for_a_week_or_until_it_answers(void **state) {
    (void)state;
    log_in_and_enter();
    for (int answers = 0; answers < 2; answers++) {
        ask();
        hear("The command \"myquests\" is not currently enabled on this server.");
        sim_pass(6 * DAY);
        assert_true(is_known_off_at_next_login());
        if (answers)
            hear_empty_list();
        else
            sim_pass(2 * DAY);
        assert_false(is_known_off_at_next_login());
    }
}

static catalog_row catalog_row_of(const char *search) {
    catalog_stored stored;
    require(catalog_load(SIM_STATE, &stored, &sim.memory, NULL));
    dat_set *data = game_data_get(&sim.core.machine->data, sim.data.text, NULL);
    catalog_rows rows = catalog_list(&(catalog_desc){.state = SIM_STATE,
                                                     .stored = &stored,
                                                     .table = dat_get_contracts(data, NULL),
                                                     .search = search,
                                                     .now = clock_now()},
                                     &sim.memory);
    require(rows.count == 1);
    return rows.items[0];
}

static void the_catalogue_falls_back_on_the_ledger_only_for_a_real_session(void **state) {
    (void)state;
    log_in_and_enter();
    assert_false(catalog_row_of("#2").known);
    seconds done_at = clock_wall();
    ask();
    hear_flag("sample2wait", 1, server_time(), -1, 3600);
    end_list();
    enter_again();
    catalog_row row = catalog_row_of("runaway hens");
    assert_true(row.known && !row.held && row.contract.stage == STAGE_DONE);
    assert_true(fabs(row.ready_at - (done_at + 3600)) < 1);
    assert_int_equal(catalog_row_of("#1").contract.stage, STAGE_AVAILABLE);

    STATE_EDIT(SIM_STATE, connection, next.tainted = true);
    assert_false(catalog_row_of("#2").known);
    hear_empty_list();
    assert_string_equal(stored_flags(), "sample2wait=1 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(only_a_whole_list_erases_a_flag),
        sim_test(an_unheld_contract_follows_its_flags_on_our_clock),
        sim_test(a_held_contract_outranks_older_flags_even_once_it_is_dropped),
        sim_test(a_favourite_is_available_only_to_those_whose_flags_are_known),
        sim_test(a_hand_in_is_one_completion_however_often_it_is_seen),
        sim_test(a_completion_that_waits_for_the_disk_keeps_its_time),
        sim_test(what_was_done_before_arwic_looked_is_no_completion),
        sim_test(the_players_changes_to_a_told_timer_last),
        sim_test(a_renamed_wait_that_is_told_again_leaves_the_tellers_other_alone),
        sim_test(unnamed_waits_are_told_apart_by_their_ends),
        sim_test(kill_tasks_outlast_the_stay),
        sim_test(a_server_with_the_command_off_is_remembered_for_a_week_or_until_it_answers),
        sim_test(the_catalogue_falls_back_on_the_ledger_only_for_a_real_session),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
