#include "proto/bus/typed_text.h"
#include "rig.h"

#define TAG "<Tell:IIDString:1342177281:Bob>Bob<\\Tell>"

static void lines_read_as_retails_and_only_the_servers_hold_markup(void **state) {
    (void)state;
    reach_world();
    const struct {
        const message *event;
        const char *text, *link;
    } rows[] = {
        {event_of(speech, .text = "hi", .speaker = "Aria", .speaker_id = ARIA), "You say, \"hi\""},
        {event_of(speech, .text = "hi", .speaker = "Bram", .speaker_id = BRAM), "Bram says, \"hi\"", "Bram"},
        {event_of(tell, .text = TAG, .speaker = "Bram", .speaker_id = BRAM), "Bram tells you, \"" TAG "\"",
         "Bram"},
        {event_of(emote, .speaker_id = BRAM, .speaker = "Bram", .text = TAG), "Bram " TAG, "Bram"},
        {event_of(system_chat, .text = "You tell X, \"" TAG "\"", .channel = 4), "You tell X, \"" TAG "\""},
        {event_of(tell, .text = "Ask " TAG ".", .speaker = "Warden", .speaker_id = WARDEN),
         "Warden tells you, \"Ask Bob.\"", "Bob"},
        {event_of(soul_emote, .speaker_id = ARIA, .speaker = "Aria", .text = "bows."), "Aria bows."},
        {event_of(system_chat, .text = "<Tell:IIDString:0x50000001:A: B>him<any> won\n"), "him won", "A: B"},
        {event_of(system_chat, .text = "a < b <Tell:IIDString:x:Bob> <Tell:IIDString:1:> <"),
         "a < b <Tell:IIDString:x:Bob> <Tell:IIDString:1:> <"},
        {event_of(item_refused, .id = APPLE, .code = 0x043E), "It is too soon to repeat this quest."},
        {event_of(game_error, .code = 0x051D),
         "It is too soon to repeat this quest."}, // routine: no new line
        {event_of(game_error, .code = 0x7777), "The server reports error 0x7777."},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        live(rows[i].event);
        const chat_line *line = rig->state->chat.rows[rig->state->chat.count - 1];
        assert_string_equal(line->text, rows[i].text);
        assert_int_equal(line->links.count, rows[i].link != NULL);
        if (rows[i].link) assert_string_equal(line->links.items[0].name, rows[i].link);
    }
}

static void an_error_that_comes_twice_at_once_is_shown_once(void **state) {
    (void)state;
    reach_world();
    live(event_of(game_error, .code = 0x0474));
    live(event_of(use_done, .code = 0x0474));
    assert_int_equal(rig->state->chat.count, 1);
    pass_time(1);
    live(event_of(game_error, .code = 0x0474));
    assert_int_equal(rig->state->chat.count, 2);
}

static void a_popup_closes_once_play_goes_on(void **state) {
    (void)state;
    reach_world();
    live(event_of(popup, .text = "Welcome"));
    live(event_of(system_chat, .text = "later"));
    assert_int_equal(rig->state->dialog->kind, DIALOG_POPUP);
    live(event_of(use_sent, .id = WARDEN));
    assert_int_equal(rig->state->dialog->kind, DIALOG_NONE);
}

static void history_and_lines_are_bounded(void **state) {
    (void)state;
    reach_world();
    for (int i = 0; i < 1500; i++) live(event_of(system_chat, .text = "line"));
    assert_true(rig->state->chat.count == 1000 && rig->state->chat.rows[0]->number == 501);
    static char endless[10000];
    live(event_of(system_chat, .text = memset(endless, 'x', sizeof endless - 1)));
    assert_int_equal(strlen(last_chat()), 2048);
}

static void what_is_typed_becomes_the_right_action(void **state) {
    (void)state;
    reach_world();
    live(command_of(say, .text = "@tell Bram the Bold, hello, you"));
    const tell_sent_event *told = expect_request(EVENT_tell_sent)->tell_sent;
    assert_string_equal(told->target, "Bram the Bold");
    assert_string_equal(told->text, "hello, you");
    live(command_of(say, .text = "/t warden, work"));
    assert_int_equal(expect_request(EVENT_talk_direct_sent)->talk_direct_sent->target_id, WARDEN);
    live(command_of(say, .text = "@emote waves."));
    expect_request(EVENT_emote_sent);
    live(command_of(say, .text = "/time"));
    assert_string_equal(expect_request(EVENT_talk_sent)->talk_sent->text, "@time");
    expect_refusal(command_of(say, .text = "Zoë"), REFUSAL_INVALID, "ASCII");
    expect_refusal(command_of(say, .text = "@tell Bram"), REFUSAL_INVALID, "NAME, TEXT");
    assert_true(typed_text_password_arguments(" /PASSWD old new"));
    assert_false(typed_text_password_arguments("my passwd is safe"));
}

static void a_question_is_answered_once_or_closed(void **state) {
    (void)state;
    reach_world();
    live(event_of(question_asked, .kind = 7, .context = 3, .text = "Will you?"));
    live(event_of(question_closed, .kind = 7, .context = 2));
    live(command_of(answer, .yes = true));
    const answer_sent_event *sent = expect_request(EVENT_answer_sent)->answer_sent;
    assert_true(sent->kind == 7 && sent->context == 3 && sent->yes);
    expect_refusal(command_of(answer, .yes = true), REFUSAL_NOT_FOUND, "no question");
    live(event_of(question_asked, .kind = 7, .context = 4, .text = "And now?"));
    live(event_of(question_closed, .kind = 7, .context = 4));
    assert_false(rig->state->question->open);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(lines_read_as_retails_and_only_the_servers_hold_markup),
        rig_test(an_error_that_comes_twice_at_once_is_shown_once),
        rig_test(a_popup_closes_once_play_goes_on),
        rig_test(history_and_lines_are_bounded),
        rig_test(what_is_typed_becomes_the_right_action),
        rig_test(a_question_is_answered_once_or_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
