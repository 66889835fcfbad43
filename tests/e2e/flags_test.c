// Quest flags through the real programs: from a capture of ACE, and on Arwic's own connection.
#include "common/dat/set.h"
#include "common/rules/contract_text.h"
#include "common/rules/quest_flags.h"
#include "tests/e2e/harness.h"

static bool has_flag(const app_state *s, const char *name) { return quest_flags_find(s, name); }

static void assert_knows_the_realms_clock(void) {
    seconds told = quest_flags_server_time(latest_state()->quests, clock_now(), 0);
    assert_true(fabs(told - clock_wall()) < 5);
}

// The capture is from a fixed date, so this holds only on the server's clock.
static void aces_flags_give_the_stages_and_waits_that_it_then_sent(void **state) {
    (void)state;
    failure why;
    dat_set *data = dat_set_open(test_data("ace-quests").text, &why);
    require_ok(data, why);
    play_offline();
    arwic("replay", test_data("ace-quests/13_myquests.pcap").text);
    const app_state *s = latest_state();
    require(s->contracts.count == 2 && s->flags.count == 10 && s->quests->listed != 0);
    assert_true(s->contracts.rows[0]->stage == STAGE_DONE && s->contracts.rows[0]->repeats_in > 30000);
    for (size_t i = 0; i < s->contracts.count; i++) {
        const held_contract *sent = s->contracts.rows[i];
        tracker ours;
        require(quest_flags_derive(dat_contract_find(dat_get_contracts(data, NULL), sent->id),
                                   quest_flags_of_state(s),
                                   quest_flags_server_time(s->quests, sent->arrived, 0), &ours));
        if (ours.stage != sent->stage || fabs(ours.repeats_in - sent->repeats_in) > 1 ||
            fabs(ours.done_in - sent->done_in) > 1)
            fail_test("contract %u: derived %u, %f, %f; sent %u, %f, %f", sent->id, ours.stage, ours.done_in,
                      ours.repeats_in, sent->stage, sent->done_in, sent->repeats_in);
    }
    dat_set_close(data);
}

static void arwic_asks_at_each_arrival_and_says_nothing_of_it(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    await_state(s->quests->listed != 0);
    assert_knows_the_realms_clock();
    assert_null(strstr(arwic("chat"), "Quest list"));
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
    arwic("logoff");

    arwic("enter", "Wren");
    assert_string_equal(arwic("say", "Hello"), "You say, \"Hello\"\n");
    assert_string_equal(arwic("use", "Village Well"), "You wind up a bucket and empty it over the beans.\n");
    await_state(s->quests->listed != 0 && has_flag(s, "Sample1Started"));
    assert_null(strstr(arwic("chat"), "solves"));
    assert_contains(arwic("say", "@myquests"), "sample1count - 1 solves");
}

static void a_realm_with_the_command_off_is_noted_in_silence(void **state) {
    (void)state;
    play_server(start_realm(WORDS("--no-myquests")), "ann", "secret");
    create_and_enter("Wren");
    await_state(s->quests->command_off);
    assert_true(latest_state()->quests->listed == 0);
    assert_null(strstr(arwic("chat"), "myquests"));
    assert_contains(arwic("say", "@myquests"), "not currently enabled");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(aces_flags_give_the_stages_and_waits_that_it_then_sent),
        e2e_test(arwic_asks_at_each_arrival_and_says_nothing_of_it),
        e2e_test(a_realm_with_the_command_off_is_noted_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
