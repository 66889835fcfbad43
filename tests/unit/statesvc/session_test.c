// Several sessions in one machine, what each may do, and how long pointers into the state last.
#include "rig.h"
#include "statesvc/owners/entry.h"

enum { GAME = 7, OTHER_GAME = 9 };

static refusal feed_to(uint32_t id, const message *entry) {
    message addressed = *entry;
    addressed.session = id;
    return feed_as(ORIGIN_LIVE, &addressed);
}

static const app_state *relay_into_world(uint32_t id) {
    app_state *s = sessions_open(&rig->sessions, id);
    STATE_EDIT(s, connection, next.live = true, next.relayed = true);
    feed_to(id, event_of(connecting, .address = "example.net:9000"));
    feed_to(id, event_of(character_list, .characters = {&(character){.id = BRAM, .name = "Bram"}, 1},
                         .slots = 11));
    feed_to(id, event_of(enter_request_sent, 0));
    feed_to(id, event_of(enter_ready, 0));
    feed_to(id, event_of(enter_sent, .id = BRAM));
    feed_to(id, event_of(object_created, .id = BRAM, .name = "Bram", .place = {.cell = START_CELL}));
    return s;
}

static void each_session_has_its_own_state_and_generation(void **state) {
    (void)state;
    reach_world();
    uint32_t own_generation = rig->state->connection->generation;
    const app_state *game = relay_into_world(GAME);
    const app_state *other = relay_into_world(OTHER_GAME);
    uint32_t generation = game->connection->generation;
    feed_to(GAME, event_of(contract_update, .id = 1, .stage = 2));
    feed_to(OTHER_GAME, event_of(logged_off, 0));

    assert_true(game->connection->phase == PHASE_WORLD && game->contracts.count == 1);
    assert_int_equal(game->connection->generation, generation);
    assert_true(other->connection->phase == PHASE_SELECT && other->connection->generation == generation + 1);
    assert_true(rig->state->contracts.count == 0 && rig->state->connection->generation == own_generation);
}

static void a_relayed_session_sends_nothing_and_never_times_out(void **state) {
    (void)state;
    const app_state *game = relay_into_world(GAME);
    feed_to(GAME, event_of(contract_update, .id = 1, .stage = 2));
    const message *commands[] = {command_of(say, .text = "hello"), command_of(abandon, .id = 1),
                                 command_of(use, .id = WARDEN), command_of(logoff, 0)};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_int_equal(feed_to(GAME, commands[i]), REFUSAL_OFFLINE);
        assert_contains(rig->reason.text, "only watches");
    }
    feed_to(GAME, event_of(teleported, 0));
    feed_to(GAME, event_of(logoff_sent, .id = BRAM));
    assert_true(machine_deadline(rig) == NEVER);
    rig_now += 1000;
    feed_to(GAME, event_of(tick, 0));
    assert_true(game->connection->phase == PHASE_WORLD && game->connection->pending == PENDING_LOGOFF);
    assert_null(take_request());
}

static void an_edit_leaves_earlier_pointers_valid(void **state) {
    (void)state;
    app_state *s = rig->state;
    STATE_EDIT(s, connection, next.world = "First");
    state_put(s, PART_toasts, &(toast){.number = 1, .text = "old"});
    const char *world = s->connection->world;
    const toast *row = s->toasts.rows[0];
    const toast **rows = s->toasts.rows;

    STATE_EDIT(s, connection, next.world = "Second");
    for (uint32_t number = 2; number < 100; number++) state_put(s, PART_toasts, &(toast){.number = number});
    state_clear(s, PART_toasts);
    assert_string_equal(world, "First");
    assert_string_equal(row->text, "old");
    assert_ptr_equal(rows[0], row);
}

static void an_answer_applies_only_to_the_prompt_that_it_names(void **state) {
    (void)state;
    reach_world();
    live(event_of(question_asked, .kind = 7, .context = 1, .text = "Take the quest?"));
    uint32_t seen = rig->state->question->number;
    live(event_of(question_closed, .kind = 7, .context = 1));
    live(event_of(question_asked, .kind = 1, .context = 2, .text = "Swear allegiance?"));
    expect_refusal(command_of(answer, .yes = true, .number = seen), REFUSAL_STALE, "earlier question");
    live(command_of(answer, .yes = true, .number = rig->state->question->number));
    assert_int_equal(expect_request(EVENT_answer_sent)->answer_sent->context, 2);

    live(event_of(contract_update, .id = 1, .stage = 2));
    live(event_of(popup, .text = "Welcome."));
    seen = rig->state->dialog->number;
    live(command_of(abandon, .id = 1));
    expect_refusal(command_of(close_dialog, .yes = true, .number = seen), REFUSAL_STALE, "earlier question");
    assert_int_equal(rig->state->dialog->kind, DIALOG_ABANDON);
}

static void ask_twenty_times(machine *m, const message *entry) {
    (void)entry;
    for (uint32_t id = 1; id <= 20; id++) entry_request(m, event_of(use_sent, .id = id));
}

static void every_request_has_a_higher_serial_however_many_an_entry_makes(void **state) {
    (void)state;
    reach_world();
    rig->owners = (const owner *const[]){&(owner){.apply = ask_twenty_times}, NULL};
    live(event_of(tick, 0));
    live(event_of(tick, 0));
    uint64_t last = 0;
    for (int i = 0; i < 40; i++) {
        uint64_t serial = expect_request(EVENT_use_sent)->serial;
        assert_true(serial > last);
        last = serial;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(each_session_has_its_own_state_and_generation),
        rig_test(a_relayed_session_sends_nothing_and_never_times_out),
        rig_test(an_answer_applies_only_to_the_prompt_that_it_names),
        rig_test(every_request_has_a_higher_serial_however_many_an_entry_makes),
        rig_test(an_edit_leaves_earlier_pointers_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
