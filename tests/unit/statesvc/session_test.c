// Several sessions in one machine, what each may do, and how long pointers into the state last.
#include "rig.h"

enum { GAME = 7, OTHER_GAME = 9 };

static refusal feed_to(uint32_t id, const message *entry) {
    message addressed = *entry;
    addressed.session = id;
    return feed_as(ORIGIN_LIVE, &addressed);
}

static const app_state *relay_into_world(uint32_t id) {
    const app_state *s = machine_open_session(rig, id)->state;
    feed_to(id, event_of(connecting, .address = "example.net:9000"));
    feed_to(id, event_of(character_list, .characters = {&(character){.id = BRAM, .name = "Bram"}, 1}, .slots = 11));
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

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(each_session_has_its_own_state_and_generation),
        rig_test(a_relayed_session_sends_nothing_and_never_times_out),
        rig_test(an_edit_leaves_earlier_pointers_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
