#include <ctype.h>

#include "common/rules/chat_channels.h"
#include "common/rules/server_text.h"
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

static const chat_line *last_line(void) { return rig->state->chat.rows[rig->state->chat.count - 1]; }

static void each_channel_has_its_line(void **state) {
    (void)state;
    reach_world();
    const struct {
        const message *event;
        chat_channel channel;
        const char *text;
    } rows[] = {
        {event_of(room_chat, .speaker = "Bram", .speaker_id = BRAM, .text = "Zoë → 🐀",
                  .room_type = ROOM_TYPE_GENERAL),
         CHAT_CHANNEL_GENERAL, "[General] Bram says, \"Zoë → 🐀\""},
        {event_of(room_chat, .speaker = "Aria", .speaker_id = ARIA, .text = "tails",
                  .room_type = ROOM_TYPE_TRADE),
         CHAT_CHANNEL_TRADE, "[Trade] You say, \"tails\""},
        {event_of(room_chat, .room = 0x80000123, .speaker = "Bram", .speaker_id = BRAM, .text = "a\nb",
                  .room_type = ROOM_TYPE_ALLEGIANCE),
         CHAT_CHANNEL_ALLEGIANCE, "[Allegiance] Bram says, \"a b\""},
        {event_of(room_chat, .speaker = "Bram", .speaker_id = WARDEN, .text = TAG,
                  .room_type = ROOM_TYPE_ELDRYTCH_WEB),
         CHAT_CHANNEL_SOCIETY, "[Society] Bram says, \"" TAG "\""},
        {event_of(channel_chat, .channel = GAME_CHANNEL_FELLOW, .text = "go"), CHAT_CHANNEL_FELLOWSHIP,
         "[Fellowship] You say, \"go\""},
        {event_of(channel_chat, .channel = GAME_CHANNEL_FELLOW_BROADCAST, .text = "Well done."),
         CHAT_CHANNEL_FELLOWSHIP, "Well done."},
        {event_of(channel_chat, .channel = GAME_CHANNEL_PATRON, .speaker = "Bram", .text = "sir"),
         CHAT_CHANNEL_PATRON, "[To patron] Bram says, \"sir\""},
        {event_of(channel_chat, .channel = GAME_CHANNEL_ALLEGIANCE_BROADCAST, .speaker = "Aria",
                  .text = "hear"),
         CHAT_CHANNEL_ANNOUNCEMENT, "[Announcement] You say, \"hear\""},
        {event_of(player_killed, .text = "A rat kills Bram!", .victim = BRAM), CHAT_CHANNEL_LOCAL,
         "A rat kills Bram!"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        live(rows[i].event);
        const chat_line *line = state_find(rig->state, PART_chat, (uint32_t)i + 1);
        assert_string_equal(line->text, rows[i].text);
        assert_int_equal(line->channel, rows[i].channel);
        assert_true(line->arrived == rig_now);
    }
}

static void a_notice_or_a_success_fails_nothing(void **state) {
    (void)state;
    reach_world();
    live(command_of(use, .id = APPLE));
    live(event_of(game_error, .code = WEENIE_ERROR_AFK, .argument = "Bram is away: lunch"));
    assert_string_equal(last_chat(), "Bram is away: lunch");
    assert_int_equal(last_line()->kind, CHAT_NOTICE);
    live(event_of(game_error, .code = WEENIE_ERROR_YOU_HAVE_SUCCEEDED_SPECIALIZING_SKILL, .argument = "Run"));
    assert_string_equal(last_chat(), "You are now specialized in Run.");
    assert_int_equal(last_line()->kind, CHAT_SUCCESS);
    live(event_of(use_done, .code = WEENIE_ERROR_I_TELEPORTED));
    assert_string_equal(rig->state->player->error, "");
    assert_string_equal(last_toast(), "");
}

static void every_code_is_a_whole_sentence_with_or_without_its_argument(void **state) {
    (void)state;
    static const uint32_t codes[] = {
#define WEENIE_ERROR(name, code, kind, text) code,
#include "proto/bus/declared/weenie_errors.def"
#undef WEENIE_ERROR
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        server_outcome bare = server_text_outcome(codes[i], "", &memory);
        const char *filled = server_text_outcome(codes[i], "%s", &memory).text;
        assert_true(!i || codes[i] > codes[i - 1]);
        assert_true(bare.text || bare.kind != SERVER_OUTCOME_FAILURE);
        if (!bare.text) continue;
        if (!isupper(bare.text[0]) || bare.text[strlen(bare.text) - 1] != '.' || strpbrk(filled, "{}"))
            fail_test("0x%04X reads '%s'", codes[i], bare.text);
    }
    arena_free(&memory);
}

static void lines_are_unread_until_a_tab_that_shows_them_is_open(void **state) {
    (void)state;
    reach_world();
    const message *general = event_of(room_chat, .speaker = "Bram", .speaker_id = BRAM, .text = "hi",
                                      .room_type = ROOM_TYPE_GENERAL);
    live(general);
    live(event_of(tell, .text = "psst", .speaker = "Bram", .speaker_id = BRAM));
    assert_int_equal(rig->state->chat_view->unread[CHAT_TAB_GENERAL], 0);
    assert_int_equal(rig->state->chat_view->unread[CHAT_TAB_TELLS], 1);

    live(command_of(open_chat_tab, .tab = CHAT_TAB_TELLS));
    live(general);
    live(general);
    live(event_of(tell, .text = "me too", .speaker = "Cora", .speaker_id = BRAM + 1));
    assert_int_equal(rig->state->chat_view->unread[CHAT_TAB_GENERAL], 2);
    assert_int_equal(rig->state->chat_view->unread[CHAT_TAB_TELLS], 0);
    assert_string_equal(rig->state->chat_view->partner, "Bram");

    live(command_of(say, .text = "/loc", .tab = CHAT_TAB_TELLS));
    assert_true(chat_tab_shows(CHAT_TAB_TELLS, last_line()));
    assert_int_equal(rig->state->chat_view->unread[CHAT_TAB_LOCAL], 0);
    live(command_of(open_chat_tab, .tab = CHAT_TAB_ALL));
    assert_int_equal(rig->state->chat_view->unread[CHAT_TAB_GENERAL], 0);
}

static void an_npcs_words_are_late_once_another_action_has_begun(void **state) {
    (void)state;
    reach_world();
    const message *words = event_of(tell, .text = "Well?", .speaker = "Warden", .speaker_id = WARDEN);
    live(command_of(say, .text = "/t Warden, hello"));
    live(event_of(talk_direct_sent, .target_id = WARDEN));
    live(event_of(question_asked, .kind = CONFIRMATION_YES_NO, .text = "Will you?"));
    live(command_of(answer, .yes = true));
    live(words);
    assert_false(last_line()->unrelated);

    live(command_of(say, .text = "@time"));
    assert_int_equal(rig->state->chat_marks->searched, last_line()->number);
    live(words);
    assert_true(last_line()->late);
    live(event_of(system_chat, .text = "You've earned 5 experience."));
    assert_true(last_line()->unrelated);
    pass_time(1);
    live(event_of(system_chat, .text = "Double click the lifestone."));
    assert_true(last_line()->unrelated);
    live(command_of(say, .text = "@time"));
    live(event_of(system_chat, .text = "It is noon."));
    assert_false(last_line()->unrelated);
}

static void a_long_answer_is_kept_whole_for_a_while_and_within_bounds(void **state) {
    (void)state;
    reach_world();
    live(event_of(system_chat, .text = "before"));
    live(command_of(say, .text = "@list"));
    for (int i = 0; i < 1500; i++) live(event_of(system_chat, .text = "line"));
    assert_true(rig->state->chat.count == 1500 && rig->state->chat.rows[0]->number == 2);
    pass_time(61);
    live(event_of(system_chat, .text = "after"));
    assert_int_equal(rig->state->chat.count, 1000);

    static char wide[2000];
    memset(wide, 'x', sizeof wide - 1);
    live(command_of(say, .text = "@list"));
    for (int i = 0; i < 4000; i++) live(event_of(system_chat, .text = wide));
    assert_int_equal(rig->state->chat.count, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(lines_read_as_retails_and_only_the_servers_hold_markup),
        rig_test(an_error_that_comes_twice_at_once_is_shown_once),
        rig_test(a_popup_closes_once_play_goes_on),
        rig_test(history_and_lines_are_bounded),
        rig_test(each_channel_has_its_line),
        rig_test(a_notice_or_a_success_fails_nothing),
        rig_test(every_code_is_a_whole_sentence_with_or_without_its_argument),
        rig_test(lines_are_unread_until_a_tab_that_shows_them_is_open),
        rig_test(an_npcs_words_are_late_once_another_action_has_begun),
        rig_test(a_long_answer_is_kept_whole_for_a_while_and_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
