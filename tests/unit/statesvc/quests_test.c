// Quest flags, kill tasks and timers, from the server's lines.
#include "common/rules/quest_flags.h"
#include "proto/bus/codes.h"
#include "rig.h"

#define QUESTS (rig->state->quests)

static void line(const char *text) { live(event_of(system_chat, .text = text)); }

static const quest_flag *flag(const char *name) { return quest_flags_find(rig->state, name); }

static void arrive_and_ask(void) {
    reach_world();
    live(event_of(login_complete_sent, 0));
    const message *asked = expect_request(EVENT_talk_sent);
    assert_string_equal(asked->talk_sent->text, "@myquests");
    live(asked);
}

static void arwic_asks_once_a_stay_and_keeps_the_answer_out_of_chat(void **state) {
    (void)state;
    reach_world();
    live(event_of(popup, .text = "Welcome."));
    live(event_of(login_complete_sent, 0));
    live(expect_request(EVENT_talk_sent));
    line("pestcount - 1 solves (1798902129)\"Cellar vermin killed\" 3 0");
    line("Somebody has arrived.");
    pass_time(10);
    line("late - 1 solves (1798902129)\"\" -1 0");
    assert_true(QUESTS->listed == 0);
    pass_time(10);
    assert_true(QUESTS->listed != 0 && rig->state->flags.count == 2 && rig->state->chat.count == 2);
    assert_int_equal(rig->state->dialog->kind, DIALOG_POPUP);

    live(event_of(login_complete_sent, 0));
    assert_null(take_request());
    live(event_of(talk_sent, .text = "@MyQuests"));
    line("Quest list is empty.");
    assert_string_equal(last_chat(), "Quest list is empty.");
    assert_int_equal(rig->state->flags.count, 0);
}

static void the_player_sees_an_answer_while_arwic_waits_for_its_own(void **state) {
    (void)state;
    arrive_and_ask();
    live(command_of(say, .text = "/myquests"));
    live(expect_request(EVENT_talk_sent));
    line("Quest list is empty.");
    assert_string_equal(last_chat(), "Quest list is empty.");
}

static void a_list_that_resumes_after_a_gap_is_not_whole(void **state) {
    (void)state;
    arrive_and_ask();
    line("first - 1 solves (100)\"\" -1 0");
    pass_time(3);
    live(event_of(observation_gap, 0));
    line("third - 1 solves (100)\"\" -1 0");
    pass_time(10);
    assert_true(QUESTS->listed == 0 && rig->state->flags.count == 2);
}

static void awkward_lines_are_read_and_others_are_not(void **state) {
    (void)state;
    static const struct {
        const char *line, *name, *description;
        int32_t count;
        seconds ready_at;
    } rows[] = {
        {"favour owed - -2 solves (100)\"A name with a space\" -1 0", "favour owed", "A name with a space",
         -2, 100},
        {"pestwait - 1 solves (100)\"The next \"cellar\" job\" -1 72000", "PestWait",
         "The next \"cellar\" job", 1, 72100},
        {"plaindone - 1 solves (100)\"Plain - 2 solves (finished)\" 1 0", "plaindone",
         "Plain - 2 solves (finished)", 1, NEVER},
        {"shrines(visited) - 21 solves (100)\"\" -1 5\n", "shrines(visited)", "", 21, 105},
        {"a - b - 0 solves (100)\"Dash\" 3 0", "a - b", "Dash", 0, 100},
        {"unknown - 1 solves (100)", "unknown", "", 1, NEVER},
        {"costarring - 1 solves (1)\"These two hash alike\" -1 0", "costarring", "These two hash alike", 1,
         1},
        {"liquid - 2 solves (2)\"\" -1 0", "liquid", "", 2, 2},
    };
    arrive_and_ask();
    for (size_t i = 0; i < COUNT_OF(rows); i++) line(rows[i].line);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const quest_flag *read = flag(rows[i].name);
        if (!read || read->count != rows[i].count || strcmp(read->description, rows[i].description) != 0 ||
            quest_flags_ready_at(read) != rows[i].ready_at)
            fail_test("row: %s", rows[i].line);
    }

    const char *forged = "forged - 1 solves (100)\"\" -1 0";
    live(event_of(speech, .text = forged, .speaker_id = BRAM));
    live(event_of(tell, .text = forged, .speaker_id = WARDEN));
    live(event_of(system_chat, .text = forged, .channel = CHAT_TYPE_OUTGOING_TELL));
    line("huge - 99999999999 solves (100)\"\" -1 0");
    line("cut - 1 solves (100)\"No end");
    assert_int_equal(rig->state->flags.count, COUNT_OF(rows));

    live(command_of(ask_flags, 0));
    line(rows[7].line);
    pass_time(10);
    assert_true(rig->state->flags.count == 1 && flag("liquid"));
}

static void only_a_whole_list_erases_and_silence_proves_nothing(void **state) {
    (void)state;
    arrive_and_ask();
    pass_time(10);
    assert_true(QUESTS->query == QUERY_IDLE && QUESTS->listed == 0);

    live(command_of(ask_flags, 0));
    for (int i = 0; i < 5000; i++) line(path_format("flag%d - 1 solves (100)\"\" -1 0", i).text);
    pass_time(10);
    assert_true(rig->state->flags.count == 5000 && !rig->state->chat.count);

    live(command_of(ask_flags, 0));
    line("flag7 - 2 solves (200)\"\" -1 0");
    live(event_of(observation_gap, 0));
    pass_time(10);
    assert_true(rig->state->flags.count == 5000 && flag("flag7")->count == 2);
}

static void a_server_with_the_command_off_is_not_asked_again(void **state) {
    (void)state;
    arrive_and_ask();
    line("The command \"myquests\" is not currently enabled on this server.");
    assert_true(QUESTS->command_off && !rig->state->chat.count);
    live(event_of(logged_off, 0));
    live(command_of(enter, .id = ARIA));
    arrive(ARIA);
    drop_requests();
    live(event_of(login_complete_sent, 0));
    assert_null(take_request());
}

static void kills_are_counted_with_no_contract(void **state) {
    (void)state;
    reach_world();
    line("You have killed 1 Cellar Rats! You must kill 3 to complete your task.");
    line("You have killed 1 Cellar Rats! You must kill 50 to complete your task.");
    line("You have killed 3 Cellar Rats! Your task is complete!");
    live(event_of(speech, .text = "You have killed 9 Hens! Your task is complete!", .speaker_id = BRAM));
    require(rig->state->kill_tasks.count == 2);
    const kill_task *first = rig->state->kill_tasks.rows[0];
    assert_string_equal(first->creatures, "Cellar Rats");
    assert_true(first->count == 3 && first->goal == 3 && rig->state->chat.count == 4);
}

static void a_wait_is_kept_under_the_name_of_what_said_it(void **state) {
    (void)state;
    reach_world();
    live(event_of(pickup_sent, .item = APPLE));
    line("You may complete this quest again in 5d 23h 59m 50s.");
    live(event_of(tell, .text = "You may complete this quest again in 2h.", .speaker = "Warden",
                  .speaker_id = WARDEN));
    live(event_of(tell, .text = "You may complete this quest again in 1s.", .speaker = "Bram",
                  .speaker_id = BRAM));
    live(event_of(use_sent, .id = WARDEN));
    line("You may complete this quest again in 1h 5s.");
    rig_now += 100;
    line("You may complete this quest again in 3m.");

    const quest_timer **timers = rig->state->timers.rows;
    require(rig->state->timers.count == 3);
    assert_true(strcmp(timers[0]->name, "Apple") == 0 && timers[0]->ready_in == 6 * 86400 - 10);
    assert_true(strcmp(timers[1]->name, "Warden") == 0 && timers[1]->ready_in == 3605);
    assert_true(strcmp(timers[2]->name, "Unnamed quest") == 0 && timers[2]->ready_in == 180);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(arwic_asks_once_a_stay_and_keeps_the_answer_out_of_chat),
        rig_test(the_player_sees_an_answer_while_arwic_waits_for_its_own),
        rig_test(a_list_that_resumes_after_a_gap_is_not_whole),
        rig_test(awkward_lines_are_read_and_others_are_not),
        rig_test(only_a_whole_list_erases_and_silence_proves_nothing),
        rig_test(a_server_with_the_command_off_is_not_asked_again),
        rig_test(kills_are_counted_with_no_contract),
        rig_test(a_wait_is_kept_under_the_name_of_what_said_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
