// The window while it follows a relayed game: nothing that would send, no dialogs, and the switcher.
#include "rig.h"

enum { PLAYER = 0x50000001, WARDEN = 0x7A000001, APPLE = 0x40000001, CELL = 0x29B40019, FIRST_GAME = 11 };

static void show_session(uint32_t id) {
    STATE_EDIT(rig.state, connection, next.relayed = id != 0, next.session = id);
}

// The games are sessions FIRST_GAME and up, and the first is shown.
static void watch_games(size_t count, phase where) {
    arena memory = {0};
    relay_client *games = arena_take(&memory, count, sizeof *games);
    for (uint32_t i = 0; i < count; i++)
        games[i] = (relay_client){
            .session = FIRST_GAME + i, .character = arena_format(&memory, "Mule %u", i + 1), .phase = where};
    STATE_EDIT(rig.state, relay, next.clients.items = games, next.clients.count = count);
    arena_free(&memory);
    show_session(FIRST_GAME);
    go_to(where);
}

static void use_skin(skin_kind kind) { STATE_EDIT(rig.state, setup, next.skin = kind); }

static void assert_absent(const uint32_t *ids) {
    for (; *ids; ids++)
        if (shown(.id = *ids)) fail_test("element 0x%08X is on screen", *ids);
}

static void assert_keys_send_nothing(const int *keys) {
    for (; *keys; keys++) {
        press_key(*keys, 0);
        assert_nothing_sent();
    }
}

static void furnish_world(void) {
    STATE_EDIT(rig.state, player, next.id = PLAYER, next.place.cell = CELL);
    state_put(rig.state, PART_objects, &(world_object){.id = WARDEN, .name = "Warden", .place.cell = CELL});
    state_put(rig.state, PART_objects, &(world_object){.id = APPLE, .name = "Apple", .container = PLAYER});
    state_put(rig.state, PART_chat,
              &(chat_line){
                  .number = 1, .text = "Bob waves", .links = {&(chat_link){.length = 3, .name = "Bob"}, 1}});
    hold_contract(1, 6, 0);
    STATE_EDIT(rig.state, view, next.object = WARDEN, next.item = APPLE);
    STATE_EDIT(rig.state, panel, next.selected = 1);
}

static void the_world_has_no_control_that_sends(void **state) {
    (void)state;
    watch_games(1, PHASE_WORLD);
    furnish_world();
    for (skin_kind kind = SKIN_MODERN; kind <= SKIN_RETAIL; kind++) {
        use_skin(kind);
        assert_non_null(shown(.id = WORLD_WATCHING));
        assert_absent((uint32_t[]){NEARBY_USE, INVENTORY_USE, INVENTORY_GIVE, CHAT_ENTRY, CONTRACTS_ABANDON,
                                   WORLD_LOG_OFF, 0});
        where_drawn("Bob waves"); // in one piece, so with no link
        assert_keys_send_nothing((int[]){'U', 'G', KEY_ENTER, 0});
        type_text("@die");
        assert_keys_send_nothing((int[]){KEY_ENTER, 0});
        click_on(.id = CONTRACTS_ROW_NAME);
        assert_int_equal(sent(select_contract)->id, 1);
        assert_keys_send_nothing((int[]){KEY_DELETE, 0});
        double_click_on(.id = ITEM_NAME, .text = "Warden");
        assert_int_equal(sent(select_object)->id, WARDEN);
        double_click_on(.id = ITEM_NAME, .text = "Apple");
        assert_int_equal(sent(select_object)->id, APPLE);
    }
}

static void the_screens_before_the_world_say_where_the_game_is(void **state) {
    (void)state;
    static const character WREN = {.id = 1, .name = "Wren"};
    watch_games(1, PHASE_SELECT);
    STATE_EDIT(rig.state, roster, next.characters.items = &WREN, next.characters.count = 1, next.slots = 3,
               next.selected = 1);
    for (skin_kind kind = SKIN_MODERN; kind <= SKIN_RETAIL; kind++) {
        use_skin(kind);
        assert_contains(shown_text(.id = SWITCHER_NOTE), "The game is at character select");
        assert_absent((uint32_t[]){SELECT_ENTER, SELECT_CREATE, SELECT_DELETE, SELECT_RESTORE, SELECT_LOG_OUT,
                                   SELECT_FREE_SLOT, 0});
        assert_keys_send_nothing((int[]){KEY_ENTER, 'N', KEY_DELETE, 'R', 0});
        double_click_on(.text = "Wren");
        assert_int_equal(sent(select_character)->id, 1);
    }
    const phase waiting[] = {PHASE_LOGIN, PHASE_CONNECTING, PHASE_ENTERING, PHASE_CREATE};
    for (size_t i = 0; i < COUNT_OF(waiting); i++) {
        go_to(waiting[i]);
        assert_contains(shown_text(.id = WAIT_TITLE), "The game is");
        assert_null(shown(.id = WAIT_CANCEL));
        assert_keys_send_nothing((int[]){KEY_ESCAPE, 0});
    }
}

static void any_of_twenty_games_can_be_chosen(void **state) {
    (void)state;
    watch_games(20, PHASE_WORLD);
    click_on(.text = "All 20 games");
    click_on(.id = ITEM_NAME, .text = "Mule 9");
    assert_int_equal(sent(select_session)->id, FIRST_GAME + 8);
    assert_null(shown(.id = SWITCHER_LIST));

    press_key('G', MODIFIER_CONTROL);
    press_key(KEY_END, 0);
    assert_nothing_sent();
    press_key(KEY_ENTER, 0);
    assert_int_equal(sent(select_session)->id, FIRST_GAME + 19);
    show_session(FIRST_GAME + 19);
    assert_non_null(shown(.id = SWITCHER_TAB_5, .text = "Mule 20", .selected = true));
    watch_games(2, PHASE_WORLD);
    assert_string_equal(shown_text(.id = SWITCHER_TAB_1), "Mule 1");
}

static json_int_t first_contract_row(void) {
    return json_integer_value(json_object_get(shown(.id = CONTRACTS_ROW_NAME), "row"));
}

static void nothing_is_kept_from_another_session_of_the_same_generation(void **state) {
    (void)state;
    watch_games(2, PHASE_WORLD);
    for (uint32_t id = 1; id <= 50; id++) hold_contract(id, 2, 0);
    STATE_EDIT(rig.state, panel, next.selected = 1);
    assert_true(first_contract_row() > 0);
    ui_refused(rig.ui, "Not now.");
    assert_non_null(shown(.text = "Not now."));

    STATE_EDIT(rig.state, panel, next.selected = 0);
    show_session(FIRST_GAME + 1);
    assert_null(shown(.text = "Not now."));
    assert_int_equal(first_contract_row(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(the_world_has_no_control_that_sends),
        rig_test(the_screens_before_the_world_say_where_the_game_is),
        rig_test(any_of_twenty_games_can_be_chosen),
        rig_test(nothing_is_kept_from_another_session_of_the_same_generation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
