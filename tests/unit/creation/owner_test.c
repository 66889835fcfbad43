// The creation owner's pages, history and kept draft.
#include "common/base/files.h"
#include "statesvc/persist/autosave.h"
#include "statesvc/persist/saver.h"
#include "test_machine.h"

#define NOW (s->m->state)

static test_machine *creating(void **state) {
    test_machine *s = *state;
    log_in(s, fixture_rules(), "player");
    apply(s, command_of(begin_creation, 0));
    return s;
}

static void it_opens_on_a_whole_random_character(void **state) {
    test_machine *s = creating(state);
    assert_int_equal(NOW->connection->phase, PHASE_CREATE);
    assert_int_equal(NOW->creation->page, PAGE_HERITAGE);
    assert_true(draft_check(fixture_rules(), &NOW->creation->draft, NULL));
    assert_int_equal(draft_unspent_credits(fixture_rules(), &NOW->creation->draft), 0);
}

static void edits_belong_to_the_creation_screen(void **state) {
    test_machine *s = *state;
    log_in(s, fixture_rules(), "player");
    assert_int_equal(try(s, command_of(set_heritage, .heritage = SHO)), REFUSAL_WRONG_PHASE);
    assert_int_equal(try(s, command_of(finish, 0)), REFUSAL_WRONG_PHASE);
}

static void next_takes_the_olthoi_the_short_way(void **state) {
    test_machine *s = creating(state);
    apply(s, command_of(set_heritage, .heritage = HERITAGE_OLTHOI));
    static const creation_page pages[] = {PAGE_APPEARANCE, PAGE_SUMMARY, PAGE_SUMMARY};
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        apply(s, command_of(turn_page, 0));
        assert_int_equal(NOW->creation->page, pages[i]);
    }
    assert_int_equal(try(s, command_of(select_spin, .spin = SPIN_SHIRT)), REFUSAL_INVALID);
}

static void back_from_the_first_page_asks_and_yes_discards(void **state) {
    test_machine *s = creating(state);
    for (int yes = 0; yes <= 1; yes++) {
        apply(s, command_of(turn_page, .back = true));
        assert_string_equal(NOW->dialog->text, "Leave without making this character?");
        apply(s, command_of(close_dialog, .yes = yes));
        assert_int_equal(NOW->connection->phase, yes ? PHASE_SELECT : PHASE_CREATE);
        assert_int_equal(NOW->creation->unfinished, !yes);
    }
}

static void random_on_summary_asks_first(void **state) {
    test_machine *s = creating(state);
    apply(s, command_of(set_name, .name = "Keep"));
    apply(s, command_of(show_page, .page = PAGE_SUMMARY));
    for (int yes = 0; yes <= 1; yes++) {
        apply(s, command_of(randomize, 0));
        assert_int_equal(NOW->dialog->kind, DIALOG_RANDOMIZE);
        apply(s, command_of(close_dialog, .yes = yes));
        assert_string_equal(NOW->creation->draft.name, yes ? "" : "Keep");
    }
    apply(s, command_of(undo, 0));
    assert_string_equal(NOW->creation->draft.name, "Keep");
}

static void the_tabs_move_the_camera_and_keep_the_hat(void **state) {
    test_machine *s = creating(state);
    do apply(s, command_of(step_spin, .spin = SPIN_HEADGEAR));
    while (NOW->creation->draft.appearance.headgear.style != 1);
    assert_true(NOW->creation->zoomed_out);
    apply(s, command_of(select_spin, .spin = SPIN_HAIR));
    assert_false(NOW->creation->zoomed_out);
    assert_int_equal(NOW->creation->draft.appearance.headgear.style, 1);
}

static void a_drag_or_a_typed_name_is_one_step(void **state) {
    test_machine *s = creating(state);
    const creation_draft start = NOW->creation->draft;
    apply(s, command_of(show_page, .page = PAGE_PROFESSION));
    for (int32_t value = 61; value < 70; value++)
        apply(s, command_of(set_attribute, .attribute = SELF, .value = value));
    const creation_draft dragged = NOW->creation->draft;
    apply(s, command_of(show_page, .page = PAGE_SUMMARY));
    apply(s, command_of(set_name, .name = "A"));
    apply(s, command_of(set_name, .name = "An"));

    apply(s, command_of(undo, 0));
    assert_same_draft(&NOW->creation->draft, &dragged);
    apply(s, command_of(undo, 0));
    assert_same_draft(&NOW->creation->draft, &start);
    assert_int_equal(NOW->creation->page, PAGE_PROFESSION);
    assert_int_equal(try(s, command_of(undo, 0)), REFUSAL_NOT_FOUND);
    apply(s, command_of(redo, 0));
    apply(s, command_of(redo, 0));
    assert_string_equal(NOW->creation->draft.name, "An");
}

static void a_new_edit_forgets_what_was_undone(void **state) {
    test_machine *s = creating(state);
    for (attribute_slot i = STRENGTH; i <= FOCUS; i++)
        apply(s, command_of(lock_attribute, .attribute = i, .locked = true));
    for (int i = 0; i < 3; i++) apply(s, command_of(undo, 0));
    apply(s, command_of(lock_attribute, .attribute = SELF, .locked = true));
    assert_int_equal(try(s, command_of(redo, 0)), REFUSAL_NOT_FOUND);
    assert_int_equal(NOW->creation->draft.locks, 1 << STRENGTH | 1 << ENDURANCE | 1 << SELF);
}

static void the_history_keeps_a_hundred_edits(void **state) {
    test_machine *s = creating(state);
    for (int i = 0; i < 150; i++) apply(s, command_of(lock_attribute, .locked = i % 2 == 0));
    int undone = 0;
    while (!try(s, command_of(undo, 0))) undone++;
    assert_int_equal(undone, 100);
}

static void a_lost_connection_offers_the_draft_to_its_account_alone(void **state) {
    test_machine *s = creating(state);
    apply(s, command_of(set_name, .name = "Unfinished"));
    apply(s, command_of(show_page, .page = PAGE_SKILLS));
    apply(s, event_of(disconnected, .reason = "Lost."));
    log_in(s, fixture_rules(), "PLAYER");
    apply(s, command_of(begin_creation, 0));
    assert_string_equal(NOW->creation->draft.name, "Unfinished");
    assert_int_equal(NOW->creation->page, PAGE_SKILLS);

    apply(s, command_of(logout, 0));
    log_in(s, fixture_rules(), "guest");
    apply(s, command_of(begin_creation, 0));
    assert_string_equal(NOW->creation->draft.name, "");
}

// Whether a new statesvc, logging in, finds something on the disk.
static bool relaunch(test_machine *s) {
    autosave before = {0};
    autosave_queue_all(&before, s->m);
    saver_flush(&(saver){.data = &s->m->data}, &s->m->saves);
    autosave_free(&before);
    machine_free(s->m);
    s->m = machine_new();
    log_in(s, fixture_rules(), "player");
    message offer;
    bool offered = autosave_offer_draft(&(autosave){0}, s->m, &offer, &s->memory);
    if (offered) apply(s, &offer);
    return offered;
}

static void the_draft_outlasts_the_program_until_it_is_discarded(void **state) {
    test_machine *s = creating(state);
    apply(s, command_of(set_name, .name = "Unfinished"));
    apply(s, command_of(set_attribute, .attribute = ENDURANCE, .value = 11));
    const creation_draft draft = NOW->creation->draft;
    assert_true(relaunch(s));
    apply(s, command_of(begin_creation, 0));
    assert_same_draft(&NOW->creation->draft, &draft);
    apply(s, command_of(leave_creation, .confirmed = true));
    assert_false(relaunch(s));
}

static void a_damaged_draft_is_set_aside_and_reported(void **state) {
    test_machine *s = *state;
    file_path path =
        path_format("%s/%s.json", path_in_data("drafts").text, path_escape("player@127.0.0.1").text);
    assert_true(file_replace(path.text, (span){(const uint8_t *)"{\"na", 4}, NULL));
    assert_true(relaunch(s));
    assert_false(NOW->creation->unfinished);
    assert_contains(NOW->toasts.rows[0]->text, ".json.damaged");
    assert_true(file_exists(path_format("%s.damaged", path.text).text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        machine_test(it_opens_on_a_whole_random_character),
        machine_test(edits_belong_to_the_creation_screen),
        machine_test(next_takes_the_olthoi_the_short_way),
        machine_test(back_from_the_first_page_asks_and_yes_discards),
        machine_test(random_on_summary_asks_first),
        machine_test(the_tabs_move_the_camera_and_keep_the_hat),
        machine_test(a_drag_or_a_typed_name_is_one_step),
        machine_test(a_new_edit_forgets_what_was_undone),
        machine_test(the_history_keeps_a_hundred_edits),
        machine_test(a_lost_connection_offers_the_draft_to_its_account_alone),
        machine_test(the_draft_outlasts_the_program_until_it_is_discarded),
        machine_test(a_damaged_draft_is_set_aside_and_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
