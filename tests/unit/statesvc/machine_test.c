// What the machine guarantees to every owner: lasting pointers, rising serials, and answers to the right
// prompt.
#include "rig.h"
#include "statesvc/owners/entry.h"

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
    drop_requests();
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
        rig_test(an_answer_applies_only_to_the_prompt_that_it_names),
        rig_test(every_request_has_a_higher_serial_however_many_an_entry_makes),
        rig_test(an_edit_leaves_earlier_pointers_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
