// Finish's gates, and what the creation owner makes of the server's answers.
#include "test_machine.h"

#define NOW (s->m->state)

static test_machine *at_summary(void **state) {
    test_machine *s = *state;
    log_in(s, fixture_rules(), "player");
    apply(s, command_of(begin_creation, 0));
    apply(s, command_of(load_draft, .draft = character_of(fixture_rules(), ALUVIAN, BOW_HUNTER)));
    return s;
}

static size_t creates_sent(test_machine *s) { return take(s, &s->m->requests, EVENT_create_sent).count; }
static size_t failures_reported(test_machine *s) {
    return take(s, &s->m->reports, REPORT_creation_failed).count;
}
static void answer(test_machine *s, uint32_t code) { apply(s, event_of(character_answer, .code = code)); }

static void accept(test_machine *s, const char *name) {
    apply(s, event_of(character_answer, .code = 1, .id = NEWCOMER, .name = name));
}

static void submit(test_machine *s, const char *name) {
    apply(s, command_of(close_dialog, 0));
    apply(s, command_of(set_name, .name = name));
    apply(s, command_of(finish, 0));
    taken sent = take(s, &s->m->requests, EVENT_create_sent);
    assert_int_equal(sent.count, 1);
    apply(s, &sent.last); // netd reports what it sent
}

static void assert_entering(test_machine *s, const char *name) {
    assert_int_equal(NOW->connection->phase, PHASE_ENTERING);
    assert_string_equal(NOW->connection->character_name, name);
    assert_int_equal(NOW->dialog->kind, DIALOG_NONE);
    assert_int_equal(take(s, &s->m->requests, EVENT_enter_request_sent).count, 1);
}

static void ok_joins_the_roster_and_enters(void **state) {
    test_machine *s = at_summary(state);
    apply(s, command_of(set_name, .name = "al-Ra'id"));
    apply(s, command_of(finish, 0));
    const create_sent_event *sent = take(s, &s->m->requests, EVENT_create_sent).last.create_sent;
    assert_string_equal(sent->name, "Al-Ra'id");
    assert_memory_equal(sent->skills, NOW->creation->draft.skills, sizeof sent->skills);
    assert_int_equal(sent->slot, 0);

    accept(s, "Al-Ra'id");
    assert_entering(s, "Al-Ra'id");
    assert_int_equal(NOW->roster->characters.count, 2);
    assert_int_equal(take(s, &s->m->reports, REPORT_character_created).last.character_created->id, NEWCOMER);
    assert_false(NOW->creation->unfinished);
}

static void finish_needs_a_name(void **state) {
    test_machine *s = at_summary(state);
    apply(s, command_of(set_name, .name = " - "));
    apply(s, command_of(finish, 0));
    assert_string_equal(NOW->dialog->text, "Give the character a name first.");
    assert_int_equal(creates_sent(s), 0);
}

static void unspent_credits_stop_finish(void **state) {
    test_machine *s = at_summary(state);
    apply(s, command_of(set_attribute, .attribute = FOCUS, .value = 46));
    apply(s, command_of(finish, 0));
    assert_int_equal(NOW->dialog->kind, DIALOG_MESSAGE);
    assert_string_equal(NOW->dialog->text, "Some attribute credits are unspent.");
    assert_contains(NOW->creation->status, "4 attribute credits");
    apply(s, command_of(close_dialog, .yes = true));
    assert_int_equal(try(s, command_of(create_character, .draft = NOW->creation->draft)), REFUSAL_INVALID);
    assert_int_equal(creates_sent(s), 0);
}

static void unspent_credits_can_be_a_question(void **state) {
    test_machine *s = at_summary(state);
    apply(s, command_of(configure, .ask_unspent_credits = true));
    apply(s, command_of(set_attribute, .attribute = FOCUS, .value = 46));
    for (int yes = 0; yes <= 1; yes++) {
        apply(s, command_of(finish, 0));
        assert_int_equal(NOW->dialog->kind, DIALOG_UNSPENT_CREDITS);
        apply(s, command_of(close_dialog, .yes = yes));
        assert_int_equal(creates_sent(s), yes);
    }
}

static void the_olthoi_need_not_spend_their_credits(void **state) {
    test_machine *s = *state;
    log_in(s, sample_rules(), "player");
    apply(s, command_of(begin_creation, 0));
    apply(s, command_of(set_heritage, .heritage = HERITAGE_OLTHOI_ACID));
    assert_int_equal(draft_attribute_credits(sample_rules(), &NOW->creation->draft), 270);
    submit(s, "Spitter");
}

static void one_request_at_a_time_and_only_with_a_free_slot(void **state) {
    test_machine *s = at_summary(state);
    submit(s, "First");
    assert_int_equal(try(s, command_of(finish, 0)), REFUSAL_BUSY);
    assert_int_equal(try(s, command_of(leave_creation, .confirmed = true)), REFUSAL_BUSY);
    answer(s, 4);
    apply(s, event_of(character_list, .characters = {&(character){VETERAN, "Veteran"}, 1}, .slots = 1));
    assert_int_equal(try(s, command_of(finish, 0)), REFUSAL_INVALID);
    assert_contains(s->m->reason.text, "slots are in use");
    apply(s, command_of(leave_creation, .confirmed = true));
    assert_int_equal(try(s, command_of(begin_creation, 0)), REFUSAL_INVALID);
    assert_int_equal(creates_sent(s), 0);
}

static void a_bad_index_or_an_accent_never_leaves(void **state) {
    test_machine *s = at_summary(state);
    creation_draft draft = NOW->creation->draft;
    for (draft.profession = -1; draft.profession <= 99; draft.profession += 100) {
        assert_int_equal(try(s, command_of(set_profession, .profession = draft.profession)), REFUSAL_INVALID);
        assert_int_equal(try(s, command_of(load_draft, .draft = draft)), REFUSAL_INVALID);
        assert_int_equal(try(s, command_of(create_character, .draft = draft)), REFUSAL_INVALID);
    }
    assert_int_equal(try(s, command_of(set_name, .name = "Zoë")), REFUSAL_INVALID);
    assert_contains(s->m->reason.text, "ACE would misread");
    assert_int_equal(creates_sent(s), 0);
}

static void each_refusal_says_its_own_and_keeps_the_draft(void **state) {
    static const struct {
        uint32_t code;
        const char *dialog, *status;
    } rows[] = {
        {3, "Somebody already has that name.", "The name Aldric is already in use."},
        {4, "That name is not allowed here.", "banned"},
        {5, "The server cannot store characters now.", "corrupt"},
        {6, "The server cannot store characters now.", "database"},
        {7, "This account may not make that character.", "privileged"},
        {99, "The server cannot store characters now.", "code 99"},
        {2, "", "Olthoi play is off"},
        {0, "", "declined"},
    };
    test_machine *s = at_summary(state);
    const creation_draft draft = NOW->creation->draft;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        submit(s, "Aldric");
        answer(s, rows[i].code);
        assert_string_equal(NOW->dialog->text, rows[i].dialog);
        assert_contains(NOW->creation->status, rows[i].status);
        assert_int_equal(NOW->connection->pending, PENDING_NONE);
        assert_int_equal(take(s, &s->m->reports, REPORT_creation_failed).last.creation_failed->code,
                         rows[i].code);
        assert_same_draft(&NOW->creation->draft, &draft);
    }
}

static void the_stray_name_in_use_gives_no_second_dialog(void **state) {
    static const struct {
        uint32_t first;
        bool late; // the stray lands after the next request
    } rows[] = {{3, false}, {3, true}, {5, false}, {5, true}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        test_machine *s = at_summary(state);
        submit(s, "Taken");
        answer(s, rows[i].first);
        apply(s, command_of(close_dialog, 0));
        if (!rows[i].late) answer(s, 3);
        submit(s, "Free");
        if (rows[i].late) answer(s, 3);
        pass(s, 2);
        assert_int_equal(NOW->dialog->kind, DIALOG_NONE);
        assert_int_equal(failures_reported(s), 1);
        accept(s, "Free");
        assert_entering(s, "Free");
        apply(s, command_of(logout, 0));
    }
}

static void two_taken_names_give_two_dialogs_wherever_the_strays_land(void **state) {
    test_machine *s = at_summary(state);
    submit(s, "Taken");
    answer(s, 3);
    submit(s, "Also Taken");
    answer(s, 3);
    answer(s, 3);
    assert_contains(NOW->creation->status, "Also Taken");
    submit(s, "Free");
    answer(s, 3);
    assert_int_equal(failures_reported(s), 2);
    accept(s, "Free");
    assert_entering(s, "Free");
}

static void a_server_that_sends_no_stray_is_still_heard(void **state) {
    test_machine *s = at_summary(state);
    for (int attempt = 0; attempt < 3; attempt++) {
        submit(s, "Taken");
        answer(s, 3);
        pass(s, 6);
        assert_string_equal(NOW->dialog->text, "Somebody already has that name.");
        assert_int_equal(failures_reported(s), 1);
    }
}

static void silence_times_out_and_a_late_ok_still_enters(void **state) {
    test_machine *s = at_summary(state);
    submit(s, "Patient");
    pass(s, 60);
    assert_contains(NOW->dialog->text, "did not answer");
    assert_int_equal(failures_reported(s), 1);
    assert_string_equal(NOW->creation->draft.name, "Patient");
    accept(s, "Patient");
    assert_entering(s, "Patient");
}

static void a_closed_world_ends_the_request(void **state) {
    test_machine *s = at_summary(state);
    submit(s, "Early");
    apply(s, event_of(character_error, .code = 21));
    assert_contains(NOW->dialog->text, "not taking new characters");
    assert_int_equal(NOW->connection->pending, PENDING_NONE);
}

static void a_restore_is_no_creation(void **state) {
    test_machine *s = *state;
    log_in(s, fixture_rules(), "player");
    apply(s, event_of(character_list, .characters = {&(character){NEWCOMER, "Gone", 1}, 1}, .slots = 3));
    apply(s, command_of(restore_character, .id = NEWCOMER));
    answer(s, 3);
    apply(s, command_of(restore_character, .id = NEWCOMER));
    accept(s, "Gone");
    assert_int_equal(NOW->connection->phase, PHASE_SELECT);
    assert_int_equal(s->m->reports.size, 0);
}

static void the_stray_may_land_on_a_restore(void **state) {
    test_machine *s = *state;
    log_in(s, fixture_rules(), "player");
    apply(s, event_of(character_list, .characters = {&(character){NEWCOMER, "Gone", 1}, 1}, .slots = 3));
    apply(s, command_of(create_character, .draft = character_of(fixture_rules(), SHO, 2)));
    answer(s, 3);
    apply(s, command_of(restore_character, .id = NEWCOMER));
    answer(s, 3);
    assert_int_equal(NOW->connection->pending, PENDING_RESTORE);
    accept(s, "Gone");
    pass(s, 60);
    assert_int_equal(NOW->dialog->kind, DIALOG_NONE);
    assert_int_equal(NOW->roster->characters.items[0].greyed, 0);
}

static void a_direct_create_leaves_the_screen_and_the_draft_alone(void **state) {
    test_machine *s = at_summary(state);
    const creation_draft kept = NOW->creation->draft, other = character_of(fixture_rules(), SHO, 2);
    apply(s, event_of(disconnected, .reason = "Lost."));
    log_in(s, fixture_rules(), "player");
    apply(s, command_of(create_character, .draft = other));
    answer(s, 3);
    assert_int_equal(NOW->connection->phase, PHASE_SELECT);
    assert_int_equal(NOW->dialog->kind, DIALOG_NONE);
    assert_contains(NOW->connection->error, "already in use");
    apply(s, command_of(create_character, .draft = other));
    answer(s, 3);
    accept(s, "Aldric");
    assert_entering(s, "Aldric");
    assert_true(NOW->creation->unfinished);
    assert_same_draft(&NOW->creation->draft, &kept);
}

static void a_replayed_request_sets_the_latch_and_sends_nothing(void **state) {
    test_machine *s = *state;
    go_offline(s, fixture_rules());
    s->origin = ORIGIN_REPLAYED;
    const creation_draft draft = character_of(fixture_rules(), SHO, 2);
    create_sent_event sent;
    assert_true(draft_request(fixture_rules(), &draft, -1, &sent, &s->memory, NULL));
    apply(s, &(message){.type = EVENT_create_sent, .body = &sent});
    assert_int_equal(NOW->connection->phase, PHASE_CREATE);
    assert_same_draft(&NOW->creation->draft, &draft);
    pass(s, 600);
    assert_int_equal(NOW->connection->pending, PENDING_CREATE);
    accept(s, "Aldric");
    assert_int_equal(NOW->connection->phase, PHASE_SELECT);
    assert_int_equal(s->m->requests.size, 0);
}

static void offline_a_lone_refusal_implies_a_request(void **state) {
    test_machine *s = *state;
    go_offline(s, fixture_rules());
    for (uint32_t code = 2; code <= 7; code++) {
        answer(s, code);
        if (code == 3) answer(s, code);
        assert_int_equal(NOW->connection->phase, PHASE_CREATE);
        assert_int_equal(NOW->dialog->kind, code == 2 ? DIALOG_NONE : DIALOG_MESSAGE);
        assert_int_equal(failures_reported(s), 1);
    }
}

static void live_a_lone_refusal_is_ignored(void **state) {
    test_machine *s = at_summary(state);
    answer(s, 5);
    assert_int_equal(NOW->dialog->kind, DIALOG_NONE);
    assert_int_equal(failures_reported(s), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        machine_test(ok_joins_the_roster_and_enters),
        machine_test(finish_needs_a_name),
        machine_test(unspent_credits_stop_finish),
        machine_test(unspent_credits_can_be_a_question),
        machine_test(the_olthoi_need_not_spend_their_credits),
        machine_test(one_request_at_a_time_and_only_with_a_free_slot),
        machine_test(a_bad_index_or_an_accent_never_leaves),
        machine_test(each_refusal_says_its_own_and_keeps_the_draft),
        machine_test(the_stray_name_in_use_gives_no_second_dialog),
        machine_test(two_taken_names_give_two_dialogs_wherever_the_strays_land),
        machine_test(a_server_that_sends_no_stray_is_still_heard),
        machine_test(silence_times_out_and_a_late_ok_still_enters),
        machine_test(a_closed_world_ends_the_request),
        machine_test(a_restore_is_no_creation),
        machine_test(the_stray_may_land_on_a_restore),
        machine_test(a_direct_create_leaves_the_screen_and_the_draft_alone),
        machine_test(a_replayed_request_sets_the_latch_and_sends_nothing),
        machine_test(offline_a_lone_refusal_implies_a_request),
        machine_test(live_a_lone_refusal_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
