// The chat panel.
#include "common/rules/chat_channels.h"
#include "rig.h"

static void add_line(chat_line line) {
    line.number = chat_last_number(rig.state) + 1;
    state_put(rig.state, PART_chat, &line);
}

static void enter_rooms(void) {
    go_to(PHASE_WORLD);
    STATE_EDIT(rig.state, rooms, next.ids[CHAT_CHANNEL_GENERAL] = 2, next.joined[CHAT_CHANNEL_GENERAL] = 1,
               next.ids[CHAT_CHANNEL_TRADE] = 3);
}

static void open_tab(chat_tab tab) { STATE_EDIT(rig.state, chat_view, next.tab = tab); }

static void send_line(const char *text) {
    click_on(.id = CHAT_ENTRY);
    type_text(text);
    press_key(KEY_ENTER, 0);
}

static void a_name_starts_a_tell_and_markup_stays_text(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    const chat_link links[] = {{0, 3, "Bob"}, {900, 3, "Past the end"}};
    add_line((chat_line){
        .kind = CHAT_SPEECH, .text = "Bob says, \"<Tell:IIDString:1:X>X<\\Tell>\"", .links = {links, 2}});
    click_at(where_drawn(" says, \"<Tell:IIDString:1:X>X<\\Tell>\""), 1);
    assert_string_equal(shown_text(.id = CHAT_ENTRY), "");
    click_at(where_drawn("Bob"), 1);
    type_text("hi");
    assert_string_equal(shown_text(.id = CHAT_TARGET), "Command");
    press_key(KEY_ENTER, 0);
    assert_string_equal(sent(say)->text, "/tell Bob, hi");
    assert_string_equal(shown_text(.id = CHAT_ENTRY), "");
}

static void a_tab_is_there_while_it_is_of_use_and_shows_its_own_lines(void **state) {
    (void)state;
    enter_rooms();
    add_line((chat_line){.text = "Welcome"});
    add_line((chat_line){.channel = CHAT_CHANNEL_GENERAL, .text = "[General] Oda says, \"hi\""});
    add_line((chat_line){.channel = CHAT_CHANNEL_PATRON, .text = "[To patron] Oda says, \"sir\""});
    add_line((chat_line){.also_in = CHAT_TAB_GENERAL, .text = "An answer"});
    assert_non_null(shown(.id = CHAT_SHOW_ALLEGIANCE));
    assert_null(shown(.id = CHAT_SHOW_TRADE));
    assert_null(shown(.id = CHAT_SHOW_FELLOWSHIP));
    assert_contains(shown_text(.id = CHAT_LOG), "Welcome\n[General] Oda says");

    click_on(.id = CHAT_SHOW_GENERAL);
    assert_int_equal(sent(open_chat_tab)->tab, CHAT_TAB_GENERAL);
    open_tab(CHAT_TAB_GENERAL);
    assert_string_equal(shown_text(.id = CHAT_LOG), "Oda says, \"hi\"\nAn answer\n");
    press_key(KEY_PAGE_UP, MODIFIER_CONTROL);
    assert_int_equal(sent(open_chat_tab)->tab, CHAT_TAB_ALLEGIANCE);
    press_key(KEY_PAGE_DOWN, MODIFIER_CONTROL);
    assert_int_equal(sent(open_chat_tab)->tab, CHAT_TAB_ALL);
    open_tab(CHAT_TAB_ALLEGIANCE);
    assert_string_equal(shown_text(.id = CHAT_LOG), "[To patron] Oda says, \"sir\"\n");
    open_tab(CHAT_TAB_TELLS);
    assert_contains(shown_text(.id = CHAT_NONE), "Tells");
}

static void unread_lines_are_counted_on_their_tab(void **state) {
    (void)state;
    enter_rooms();
    assert_null(shown(.id = CHAT_TAB_UNREAD));
    STATE_EDIT(rig.state, chat_view, next.unread[CHAT_TAB_GENERAL] = 7);
    assert_string_equal(shown_text(.id = CHAT_TAB_UNREAD), "7");
    STATE_EDIT(rig.state, chat_view, next.unread[CHAT_TAB_GENERAL] = 1234);
    assert_string_equal(shown_text(.id = CHAT_TAB_UNREAD), "99");
}

static void what_is_typed_goes_to_the_open_tab_if_it_can_carry_it(void **state) {
    (void)state;
    enter_rooms();
    send_line("café");
    assert_nothing_sent();
    assert_contains(shown_text(.id = NOTICES_NEWEST_TOAST), "'é'");
    assert_string_equal(shown_text(.id = CHAT_ENTRY), "café");

    open_tab(CHAT_TAB_GENERAL);
    assert_string_equal(shown_text(.id = CHAT_TARGET), "General");
    press_key(KEY_ENTER, 0);
    const say_command *said = sent(say);
    assert_string_equal(said->text, "café");
    assert_int_equal(said->tab, CHAT_TAB_GENERAL);

    char long_line[258] = {0};
    send_line(memset(long_line, 'x', sizeof long_line - 1));
    assert_nothing_sent();
    assert_string_equal(shown_text(.id = CHAT_ROOM_LEFT), "-2");

    STATE_EDIT(rig.state, chat_view, next.tab = CHAT_TAB_TELLS, next.partner = "Oda");
    assert_string_equal(shown_text(.id = CHAT_TARGET), "To Oda");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_name_starts_a_tell_and_markup_stays_text),
        rig_test(a_tab_is_there_while_it_is_of_use_and_shows_its_own_lines),
        rig_test(unread_lines_are_counted_on_their_tab),
        rig_test(what_is_typed_goes_to_the_open_tab_if_it_can_carry_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
