// The server's yes-or-no questions.
#include "proto/bus/codes.h"
#include "rig.h"

static void expect_answer(uint32_t kind, uint32_t context, bool yes) {
    const answer_sent_event *sent = expect_request(EVENT_answer_sent)->answer_sent;
    assert_int_equal(sent->kind, kind);
    assert_int_equal(sent->context, context);
    assert_int_equal(sent->yes, yes);
}

static void a_question_is_answered_once(void **state) {
    (void)state;
    reach_world();
    live(event_of(question_asked, .kind = CONFIRMATION_YES_NO, .context = 3, .text = "Will you?"));
    live(event_of(question_closed, .kind = CONFIRMATION_YES_NO, .context = 2));
    live(command_of(answer, .yes = true));
    expect_answer(CONFIRMATION_YES_NO, 3, true);
    expect_refusal(command_of(answer, .yes = true), REFUSAL_NOT_FOUND, "no question");
    live(event_of(question_closed, .kind = CONFIRMATION_YES_NO, .context = 3)); // it crossed the answer
    assert_null(take_request());
}

static void a_lapsed_question_is_answered_no_where_ace_still_waits(void **state) {
    (void)state;
    reach_world();
    for (uint32_t kind = CONFIRMATION_SWEAR_ALLEGIANCE; kind <= CONFIRMATION_YES_NO; kind++) {
        live(event_of(question_asked, .kind = kind, .context = kind + 10, .text = "Pal"));
        live(event_of(question_closed, .kind = kind, .context = kind + 10));
        if (kind != CONFIRMATION_SWEAR_ALLEGIANCE && kind != CONFIRMATION_FELLOWSHIP)
            expect_answer(kind, kind + 10, false);
        assert_null(take_request());
        assert_false(rig->state->question->open);
        assert_contains(last_chat(), "lapsed");
    }
}

static void questions_of_other_kinds_wait_their_turn(void **state) {
    (void)state;
    reach_world();
    live(event_of(question_asked, .kind = CONFIRMATION_YES_NO, .context = 1, .text = "Will you?"));
    live(event_of(question_asked, .kind = CONFIRMATION_FELLOWSHIP, .context = 2, .text = "Pal"));
    live(event_of(question_asked, .kind = CONFIRMATION_AUGMENTATION, .context = 3, .text = "It costs much."));
    live(event_of(question_closed, .kind = CONFIRMATION_AUGMENTATION, .context = 3));
    expect_answer(CONFIRMATION_AUGMENTATION, 3, false);
    live(command_of(answer, .yes = true));
    expect_answer(CONFIRMATION_YES_NO, 1, true);
    live(command_of(answer, .yes = false));
    expect_answer(CONFIRMATION_FELLOWSHIP, 2, false);
    assert_false(rig->state->question->open);
}

static void each_kind_is_a_whole_sentence(void **state) {
    (void)state;
    reach_world();
    static const struct {
        uint32_t kind;
        const char *sent, *shown;
    } rows[] = {
        {CONFIRMATION_SWEAR_ALLEGIANCE, "Pal", "Pal offers you allegiance. Will you be their patron?"},
        {CONFIRMATION_FELLOWSHIP, "Pal", "Pal invites you to a fellowship. Will you join it?"},
        {CONFIRMATION_ALTER_SKILL, "It costs 4.", "It costs 4. Will you change the skill?"},
        {CONFIRMATION_ALTER_ATTRIBUTE, "Ten move.", "Ten move. Will you move the points?"},
        {CONFIRMATION_CRAFT_INTERACTION, "Odds: 38%. Go on?", "Odds: 38%. Go on?"},
        {CONFIRMATION_AUGMENTATION, "", "Will you take the augmentation?"},
        {CONFIRMATION_YES_NO, "Help me.", "Help me."},
        {99, "Odd.", "Odd. Do you agree?"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        live(event_of(question_asked, .kind = rows[i].kind, .text = rows[i].sent));
        assert_string_equal(rig->state->question->text, rows[i].shown);
        assert_int_equal(rig->state->question->binding, rows[i].kind != CONFIRMATION_YES_NO);
        live(command_of(answer, .yes = false));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_question_is_answered_once),
        rig_test(a_lapsed_question_is_answered_no_where_ace_still_waits),
        rig_test(questions_of_other_kinds_wait_their_turn),
        rig_test(each_kind_is_a_whole_sentence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
