// The panels of objects: nearby, the inventory, the shop, an open chest, the examination and a text.
#include "proto/bus/codes.h"
#include "rig.h"
#include "uiproc/skin/item_pictures.h"

enum { BROKER = 100, DOOR, CHEST, GHOST, APPLES, MORE_APPLES, SACK, KEY, CAP, GEM, CONTRACT, BREAD };
enum { PLAYER = 0x50000001, CELL = 0xA9B40019, SAMPLE_ICON = 0x0600F000 };

#define PUT(...) state_put(rig.state, PART_objects, &(world_object){__VA_ARGS__})

static void enter_town(void) {
    go_to(PHASE_WORLD);
    file_path data = path_of_sample_data();
    STATE_EDIT(rig.state, connection, next.live = true, next.dat_dir = data.text);
    STATE_EDIT(rig.state, player, next.id = PLAYER, next.place = (place){CELL, 84, 7, .qw = 1});
    STATE_EDIT(rig.state, sheet, next.known = true, next.coins = 1200);
    PUT(BROKER, "Broker", OBJECT_NPC, {CELL, 84, 9}, .description = OBJECT_DESCRIPTION_VENDOR);
    PUT(DOOR, "Door", .place = {CELL, 84, 10}, .description = OBJECT_DESCRIPTION_DOOR);
    PUT(CHEST, "Chest", .place = {CELL, 84, 11}, .item_type = ITEM_TYPE_CONTAINER,
        .description = OBJECT_DESCRIPTION_STUCK);
    PUT(GHOST, "Generator", .place = {CELL, 84, 8}, .description = OBJECT_DESCRIPTION_HIDDEN);
    PUT(APPLES, "Apple", .stack = 10, .container = PLAYER, .class_id = 1, .item_type = ITEM_TYPE_FOOD,
        .traits = {.max_stack = 100, .value = 100});
    PUT(MORE_APPLES, "Apple", .stack = 3, .container = PLAYER, .class_id = 1, .traits.max_stack = 100);
    PUT(SACK, "Sack", .stack = 1, .container = PLAYER, .item_type = ITEM_TYPE_CONTAINER,
        .traits.item_capacity = 24);
    PUT(KEY, "Key", .stack = 1, .container = PLAYER, .item_type = ITEM_TYPE_KEY,
        .traits.target_type = ITEM_TYPE_CONTAINER);
    PUT(CAP, "Cap", .stack = 1, .container = PLAYER, .traits.valid_locations = EQUIP_HEAD);
}

static void open_shop(void) {
    static const ware WARES[] = {
        {-1,
         {CONTRACT, "Contract for Water for the Garden", .stack = 1, .item_type = ITEM_TYPE_GEM,
          .traits.value = 100}},
        {-1, {BREAD, "Loaf", .stack = 1, .traits = {.value = 50, .max_stack = 100}}}};
    state_set(rig.state, PART_shop,
              &(shop_state){.vendor = BROKER,
                            .opened_at = 1,
                            .name = "Broker",
                            .wares = {WARES, COUNT_OF(WARES)},
                            .terms = {.item_types = ITEM_TYPE_FOOD, .pays_rate = 0.5, .charges_rate = 1}});
}

static void open_chest(void) {
    PUT(GEM, "Opal", .stack = 1, .container = CHEST);
    STATE_EDIT(rig.state, container, next.id = CHEST, next.opened_at = 2);
}

static void open_book(void) {
    static const book_page PAGES[] = {{.author = "Ilse", .included = true, .text = "Dear Wren"},
                                      {.author = "", .included = true, .text = "Farewell"}};
    state_set(
        rig.state, PART_reading,
        &(reading_state){.id = 1, .opened_at = 3, .title = "Letter", .pages = {PAGES, COUNT_OF(PAGES)}});
}

static void drag(const char *from, point to) {
    move_mouse(INPUT_MOUSE_DOWN, where_drawn(from));
    sent(select_object);
    move_mouse(INPUT_MOUSE_MOVE, to);
    assert_non_null(shown(.id = DRAGGED_CAPTION));
    move_mouse(INPUT_MOUSE_UP, to);
    assert_null(shown(.id = DRAGGED_CAPTION));
}

static void nearby_hides_searches_and_filters(void **state) {
    (void)state;
    enter_town();
    assert_null(shown(.text = "Generator"));
    click_on(.id = NEARBY_FILTER);
    click_on(.id = MENU_CAPTION, .text = "No doors");
    assert_true(sent(filter_nearby)->filter.no_doors);
    assert_null(shown(.id = MENU_CARD));
    STATE_EDIT(rig.state, nearby_view, next.filter.no_doors = true);
    assert_null(shown(.text = "Door"));
    press_key('F', MODIFIER_CONTROL);
    type_text("c");
    const nearby_filter *filter = &sent(filter_nearby)->filter;
    assert_true(strcmp(filter->search, "c") == 0 && filter->no_doors);
    STATE_EDIT(rig.state, nearby_view, next.filter.search = "che");
    assert_string_equal(shown_text(.id = NEARBY_ACTIVITY), "1 in sight");
    press_key(KEY_ESCAPE, 0);
    assert_string_equal(sent(filter_nearby)->filter.search, "");
}

static void a_stack_is_split_moved_and_dropped_by_keys(void **state) {
    (void)state;
    enter_town();
    click_on(.id = ITEM_NOTE, .text = "×10");
    STATE_EDIT(rig.state, view, next.item = sent(select_object)->id);
    press_key(KEY_F1 + 9, MODIFIER_SHIFT);
    press_key(KEY_ENTER, 0);
    assert_string_equal(shown_text(.id = INVENTORY_AMOUNT, .focused = true), "5");
    type_text("10");
    press_key(KEY_ENTER, 0);
    assert_nothing_sent();
    press_key(KEY_BACKSPACE, 0);
    press_key(KEY_ENTER, 0);
    const split_stack_command *split = sent(split_stack);
    assert_true(split->id == APPLES && split->amount == 1);

    press_key(KEY_F1 + 9, MODIFIER_SHIFT);
    press_key(KEY_END, 0);
    press_key(KEY_ENTER, 0);
    assert_int_equal(sent(move_item)->container, SACK);
    press_key('E', 0);
    assert_int_equal(sent(examine)->id, APPLES);
    press_key(KEY_DELETE, 0);
    assert_false(sent(drop)->confirmed);
}

static void a_dragged_item_does_what_its_landing_place_means(void **state) {
    (void)state;
    enter_town();
    drag("Cap", where_drawn("Sack"));
    const move_item_command *move = sent(move_item);
    assert_true(move->id == CAP && move->container == SACK);
    drag("×3", where_drawn("×10"));
    assert_int_equal(sent(merge_stacks)->target, APPLES);
    drag("Cap", where_drawn("Broker"));
    assert_false(sent(give)->confirmed);
    drag("Key", where_drawn("Chest"));
    assert_int_equal(sent(use)->target, CHEST);
    drag("Cap", where_drawn("Door"));
    assert_nothing_sent();
    open_shop();
    drag("×10", where_drawn("Loaf"));
    const sell_command *sale = sent(sell);
    assert_true(sale->item == APPLES && !sale->confirmed);
    open_chest();
    drag("Cap", where_drawn("Opal"));
    assert_int_equal(sent(move_item)->container, CHEST);
}

static void arrow_keys_do_not_name_a_target(void **state) {
    (void)state;
    enter_town();
    click_on(.id = ITEM_NAME, .text = "Broker");
    STATE_EDIT(rig.state, view, next.object = sent(select_object)->id);
    draw_frame();
    STATE_EDIT(rig.state, inventory_view, next.aiming = KEY);
    press_key(KEY_DOWN, 0);
    press_key(KEY_DOWN, 0);
    assert_nothing_sent();
    press_key(KEY_ENTER, 0);
    assert_int_equal(sent(select_object)->id, CHEST);
    click_on(.id = ITEM_NAME, .text = "Sack");
    assert_int_equal(sent(select_object)->id, SACK);
    press_key(KEY_ESCAPE, 0);
    assert_int_equal(sent(select_object)->id, 0);
}

static size_t pictures_drawn(void) {
    draw_frame();
    size_t count = 0;
    EACH (const draw_item, item, *rig.output.list) count += item->kind == DRAW_IMAGE;
    return count;
}

static void an_icon_has_three_layers_or_is_plain(void **state) {
    (void)state;
    enter_town();
    size_t others = pictures_drawn();
    PUT(CAP, "Cap", .container = PLAYER, .icon = SAMPLE_ICON,
        .traits = {.icon_underlay = SAMPLE_ICON + 1, .icon_overlay = SAMPLE_ICON + 2});
    assert_int_equal(pictures_drawn(), others + 3);
    PUT(CAP, "Cap", .container = PLAYER, .icon = 0x06FFFFFF, .traits.icon_underlay = SAMPLE_ICON);
    assert_int_equal(pictures_drawn(), others);
}

static void the_icons_in_use_outlast_a_flood_of_others(void **state) {
    (void)state;
    static item_pictures pictures;
    failure why;
    dat_set *data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(data, why);
    uint64_t used = item_pictures_get(&pictures, data, SAMPLE_ICON)->serial;
    uint64_t unused = item_pictures_get(&pictures, data, SAMPLE_ICON + 1)->serial;
    for (uint32_t i = 0; i < 2 * ITEM_PICTURES_KEPT; i++) {
        assert_null(item_pictures_get(&pictures, data, 0x06F00000 + i));
        assert_int_equal(item_pictures_get(&pictures, data, SAMPLE_ICON)->serial, used);
    }
    assert_int_not_equal(item_pictures_get(&pictures, data, SAMPLE_ICON + 1)->serial, unused);
    item_pictures_free(&pictures);
    dat_set_close(data);
}

static void a_contract_is_bought_and_taken_on_in_one_click(void **state) {
    (void)state;
    enter_town();
    open_shop();
    assert_string_equal(shown_text(.id = SHOP_PURSE), "You have 1,200 pyreals");
    press_key(KEY_DOWN, 0);
    STATE_EDIT(rig.state, shop_view, next.selected = sent(select_ware)->id);
    click_on(.id = SHOP_TAKE_ON);
    const buy_command *bought = sent(buy);
    assert_true(bought->ware == CONTRACT && bought->take_on && !bought->confirmed);
    hold_contract(1, 2, 0);
    assert_non_null(shown(.id = ITEM_NOTE, .text = "Held · In Progress"));
    assert_contains(shown_text(.id = SHOP_REMARK), "already hold");
    press_key(KEY_ESCAPE, 0);
    assert_non_null(sent(close_shop));
    state_clear(rig.state, PART_shop);
    assert_non_null(shown(.id = CONTRACTS_ROOT));
}

static void an_amount_is_priced_and_must_be_affordable(void **state) {
    (void)state;
    enter_town();
    open_shop();
    STATE_EDIT(rig.state, shop_view, next.selected = BREAD, next.amount = 23);
    click_on(.id = SHOP_MORE);
    STATE_EDIT(rig.state, shop_view, next.amount = sent(select_ware)->amount);
    assert_string_equal(shown_text(.id = SHOP_TOTAL), "1,200 pyreals");
    click_on(.id = SHOP_DEAL);
    assert_int_equal(sent(buy)->amount, 24);
    STATE_EDIT(rig.state, shop_view, next.amount = 25);
    assert_non_null(shown(.id = SHOP_DEAL, .ghosted = true));
    assert_contains(shown_text(.id = SHOP_REMARK), "1,250 pyreals");

    click_on(.id = SHOP_SELL_PAGE);
    STATE_EDIT(rig.state, shop_view, next.filter = sent(filter_shop)->filter, next.selected = APPLES);
    assert_string_equal(shown_text(.id = SHOP_TOTAL), "50 pyreals");
    click_on(.id = SHOP_DEAL, .text = "Sell");
    assert_false(sent(sell)->confirmed);
}

static void a_chest_is_looted_and_closed(void **state) {
    (void)state;
    enter_town();
    open_chest();
    STATE_EDIT(rig.state, view, next.object = GEM);
    click_on(.id = CONTAINER_TAKE);
    assert_int_equal(sent(take)->id, GEM);
    press_key('T', 0);
    assert_int_equal(sent(take)->id, 0);
    click_on(.id = PANEL_CLOSE, .within = CONTAINER_ROOT);
    assert_non_null(sent(close_container));
}

static void pages_turn_and_an_examination_is_told(void **state) {
    (void)state;
    enter_town();
    open_book();
    assert_string_equal(shown_text(.id = READING_TEXT), "Dear Wren");
    press_key(KEY_LEFT, 0);
    assert_nothing_sent();
    press_key(KEY_RIGHT, 0);
    STATE_EDIT(rig.state, reading, next.page = sent(read_page)->page);
    assert_string_equal(shown_text(.id = READING_TEXT), "Farewell");
    assert_non_null(shown(.id = READING_FORWARD, .ghosted = true));

    STATE_EDIT(rig.state, examination, next.object.id = CAP, next.object.name = "Cap", next.opened_at = 4,
               next.deadline = 9);
    assert_string_equal(shown_text(.id = EXAMINATION_PROSE), "Examining…");
    STATE_EDIT(rig.state, examination, next.deadline = 0,
               next.appraisal = (appraisal){.success = true, .description = "Green felt.", .value = 1500});
    assert_string_equal(shown_text(.id = EXAMINATION_PROSE), "Green felt.");
    assert_string_equal(shown_text(.id = FACT_VALUE), "1,500 pyreals");
    assert_true(rig.output.wake_at == NEVER);
    press_key(KEY_ESCAPE, 0);
    assert_int_equal(sent(examine)->id, 0);
}

static void assert_nothing_acts(const char *row) {
    static const uint32_t CONTROLS[] = {NEARBY_BUTTONS, INVENTORY_FOOT, SHOP_BUTTONS, CONTAINER_BUTTONS};
    static const int KEYS[] = {'T', 'E', 'U', 'G', KEY_DELETE};
    assert_non_null(shown(.id = ITEM_NAME, .part = row));
    for (size_t i = 0; i < COUNT_OF(CONTROLS); i++) assert_null(shown(.id = CONTROLS[i]));
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) press_key(KEYS[i], 0);
    assert_nothing_sent();
}

static void a_relayed_or_replayed_session_is_shown_and_not_played(void **state) {
    (void)state;
    enter_town();
    open_shop();
    STATE_EDIT(rig.state, view, next.object = BROKER, next.item = APPLES);
    STATE_EDIT(rig.state, shop_view, next.selected = CONTRACT);
    for (int relayed = 0; relayed < 2; relayed++) {
        STATE_EDIT(rig.state, connection, next.live = relayed, next.relayed = relayed);
        STATE_EDIT(rig.state, playback, next.running = !relayed);
        state_clear(rig.state, PART_container);
        assert_nothing_acts("Water for the Garden");
        double_click_on(.id = ITEM_NAME, .text = "Loaf");
        assert_int_equal(sent(select_ware)->id, BREAD);
        open_chest();
        assert_nothing_acts("Opal");
        assert_null(shown(.id = PANEL_CLOSE, .within = CONTAINER_ROOT));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(nearby_hides_searches_and_filters),
        rig_test(a_stack_is_split_moved_and_dropped_by_keys),
        rig_test(a_dragged_item_does_what_its_landing_place_means),
        rig_test(arrow_keys_do_not_name_a_target),
        rig_test(an_icon_has_three_layers_or_is_plain),
        rig_test(the_icons_in_use_outlast_a_flood_of_others),
        rig_test(a_contract_is_bought_and_taken_on_in_one_click),
        rig_test(an_amount_is_priced_and_must_be_affordable),
        rig_test(a_chest_is_looted_and_closed),
        rig_test(pages_turn_and_an_examination_is_told),
        rig_test(a_relayed_or_replayed_session_is_shown_and_not_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
