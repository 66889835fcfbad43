// Opening, closing, moving and resizing the world screen's panels.
#include "common/base/files.h"
#include "common/store/arrangement_store.h"
#include "rig.h"
#include "uiproc/panels/dock_plan.h"

static rect box_of(uint32_t id) {
    double x, y, w, h;
    require(json_unpack(shown(.id = id), "{sF sF sF sF}", "x", &x, "y", &y, "w", &w, "h", &h) == 0);
    return (rect){(float)x, (float)y, (float)w, (float)h};
}

static void place_one(panel_placement placed) {
    STATE_EDIT(rig.state, arrangement, next.panels.items = &placed, next.panels.count = 1);
}

static point within(uint32_t id, float across, float down) {
    rect box = box_of(id);
    return (point){box.x + across * box.w, box.y + down * box.h};
}

static void drag(point from, point to) {
    move_mouse(INPUT_MOUSE_DOWN, from);
    move_mouse(INPUT_MOUSE_MOVE, to);
    move_mouse(INPUT_MOUSE_UP, to);
}

static void every_panel_has_a_tab_and_a_size(void **state) {
    (void)state;
    for (size_t i = 0; i < PANELS; i++) {
        const panel_desc *desc = DOCK_REGISTRY[i].desc;
        if (!desc->title || !desc->icon || !desc->column || !desc->order || !desc->width || !desc->height)
            fail_test("%s lacks its title, icon or place", DOCK_REGISTRY[i].name);
    }
}

static void an_empty_arrangement_is_the_usual_one(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    rect inventory = box_of(INVENTORY_ROOT), chat = box_of(CHAT_ROOT), contracts = box_of(CONTRACTS_ROOT);
    assert_true(chat.x > inventory.x + inventory.w && contracts.x > chat.x + chat.w);
    assert_true(chat.w > contracts.w && contracts.w > inventory.w);
}

static void a_closed_panel_gives_up_its_room_and_its_keys(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    state_put(rig.state, PART_objects, &(world_object){.id = 2, .name = "Well", .place.cell = 0xA9B40019});
    STATE_EDIT(rig.state, view, next.object = 2);
    STATE_EDIT(rig.state, connection, next.live = true);
    rect chat = box_of(CHAT_ROOT);
    press_key('U', 0);
    assert_int_equal(sent(use)->id, 2);
    click_on(.id = PANEL_CLOSE, .within = NEARBY_ROOT);
    assert_true(sent(place_panel)->closed);
    assert_null(shown(.id = NEARBY_LIST));
    press_key('U', 0);
    assert_nothing_sent();
    click_on(.id = PANEL_CLOSE, .within = CONTRACTS_ROOT);
    assert_true(box_of(CHAT_ROOT).w > chat.w);

    click_on(.id = WORLD_PANELS_BUTTON);
    click_on(.id = PANEL_MENU_NAME, .text = "Nearby");
    assert_false(sent(place_panel)->closed);
    click_on(.id = PANEL_MENU_RESET);
    assert_null(shown(.id = PANEL_MENU));
    assert_true(box_of(CHAT_ROOT).w == chat.w);
}

static void a_dragged_tab_joins_a_panel_or_stands_beside_it(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    drag(where_drawn("Inventory"), within(CONTRACTS_ROOT, 0.5f, 0.5f));
    assert_null(shown(.id = CONTRACTS_ROOT));
    rect shared = box_of(INVENTORY_ROOT);
    assert_true(shared.x > box_of(CHAT_ROOT).x);
    press_key('J', 0);
    assert_null(shown(.id = INVENTORY_ROOT));
    assert_true(box_of(CONTRACTS_ROOT).x == shared.x);

    drag(where_drawn("Contracts"), within(CONTRACTS_ROOT, 0.5f, 0.95f));
    assert_true(box_of(CONTRACTS_ROOT).y > box_of(INVENTORY_ROOT).y);
    drag(where_drawn("Contracts"), within(CHAT_ROOT, 0.02f, 0.6f));
    assert_true(box_of(CONTRACTS_ROOT).x < box_of(CHAT_ROOT).x);
}

static void a_tab_that_is_dropped_where_it_is_changes_nothing(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    point tab = where_drawn("Chat");
    move_mouse(INPUT_MOUSE_DOWN, tab);
    move_mouse(INPUT_MOUSE_MOVE, within(INVENTORY_ROOT, 0.5f, 0.5f));
    assert_non_null(shown(.id = DOCK_DROP_MARK));
    move_mouse(INPUT_MOUSE_UP, within(CHAT_ROOT, 0.5f, 0.6f));
    assert_null(shown(.id = DOCK_DROP_MARK));
    assert_nothing_sent();
}

static void the_keyboard_moves_a_tab_and_keeps_it_in_focus(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    click_at(where_drawn("Chat"), 1);
    press_key(KEY_RIGHT, MODIFIER_ALT);
    assert_null(shown(.id = CONTRACTS_ROOT));
    press_key(KEY_DOWN, MODIFIER_ALT);
    assert_true(box_of(CHAT_ROOT).y > box_of(CONTRACTS_ROOT).y &&
                box_of(CHAT_ROOT).x == box_of(CONTRACTS_ROOT).x);
    assert_string_equal(shown_text(.id = DOCK_TAB, .focused = true), "Chat");
}

static void a_splitter_follows_the_pointer_down_to_the_least_width(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    rect before = box_of(CONTRACTS_ROOT);
    point splitter = {before.x - 4, 300};
    drag(splitter, (point){splitter.x - 100, 300});
    assert_true(fabsf(box_of(CONTRACTS_ROOT).w - before.w - 100) <= 1);
    drag((point){splitter.x - 100, 300}, (point){rig.input.width - 1, 300});
    assert_true(fabsf(box_of(CONTRACTS_ROOT).w - contracts_panel.least_width) <= 1);

    rect lower = box_of(INVENTORY_ROOT);
    drag((point){lower.x + 50, lower.y - 4}, (point){lower.x + 50, lower.y - 54});
    assert_true(fabsf(box_of(INVENTORY_ROOT).h - lower.h - 50) <= 1);
}

static void a_moved_panel_keeps_what_was_typed_in_it(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    click_on(.id = CHAT_ENTRY);
    type_text("hel");
    place_one((panel_placement){.name = "chat", .column = 9});
    assert_true(box_of(CHAT_ROOT).x > box_of(CONTRACTS_ROOT).x);
    assert_string_equal(shown_text(.id = CHAT_ENTRY, .focused = true), "hel");
}

static void an_injected_arrangement_may_be_nonsense(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    place_one((panel_placement){.name = "no_such_panel", .closed = true});
    assert_non_null(shown(.id = CHAT_ENTRY));
    place_one((panel_placement){.name = "chat", .column = UINT32_MAX, .order = UINT32_MAX, .width = NAN});
    assert_true(box_of(CHAT_ROOT).x > box_of(CONTRACTS_ROOT).x);
}

static void any_run_of_moves_leaves_every_open_panel_a_place(void **state) {
    (void)state;
    dock_plan plan = dock_plan_of(rig.state);
    unsigned seed = 7;
    size_t open = 0;
    size_t made = 0;
    for (size_t i = 0; i < PANELS; i++) open += !plan.panels[i].closed;
    for (int i = 0; i < 2000; i++) {
        size_t panel = (size_t)rand_r(&seed) % PANELS;
        size_t beside = (size_t)rand_r(&seed) % PANELS;
        made += dock_plan_move(&plan, panel, beside, (dock_side)(rand_r(&seed) % (DOCK_RIGHT + 1)));
        dock_shape shape = dock_plan_shape(&plan);
        size_t placed = 0;
        for (size_t x = 0; x < shape.count; x++)
            for (size_t y = 0; y < shape.columns[x].count; y++) {
                placed += dock_plan_tab_count(&plan, shape.columns[x].groups[y].front);
                assert_true(shape.columns[x].groups[y].height >= 10);
            }
        assert_int_equal(placed, open);
        assert_true(shape.count <= 4);
    }
    assert_true(made > 100);
}

static void the_arrangement_is_remembered_and_no_file_is_lost(void **state) {
    (void)state;
    const panel_placement panels[] = {{.name = "chat", .column = 3, .width = 40, .raised = 9e6},
                                      {.name = "nearby", .closed = true, .raised = 8e6}};
    file_path path = path_in_config("panels.json");
    arena memory = {0};
    arrangement_file loaded;
    failure why;
    require_ok(file_replace_text_if_different(path.text, "{\"panels\": [", &why), why);
    assert_false(arrangement_load(&loaded, &memory, &why));
    assert_contains(why.text, "not JSON");
    require_ok(arrangement_save(panels, COUNT_OF(panels), &why), why);
    assert_true(file_exists(path_format("%s.damaged", path.text).text));
    require_ok(arrangement_load(&loaded, &memory, &why), why);
    const panel_placement *chat = &loaded.panels.items[0];
    assert_true(chat->column == 3 && chat->width == 40 && loaded.panels.items[1].closed);
    assert_true(chat->raised > loaded.panels.items[1].raised && chat->raised <= 1);

    require_ok(file_replace_text_if_different(path.text, "{\"version\": 2}", &why), why);
    assert_false(arrangement_load(&loaded, &memory, &why));
    assert_contains(why.text, "later version");
    require_ok(arrangement_save(panels, COUNT_OF(panels), &why), why);
    assert_true(file_holds_text(path.text, "{\"version\": 2}"));
    arena_free(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(every_panel_has_a_tab_and_a_size),
        rig_test(an_empty_arrangement_is_the_usual_one),
        rig_test(a_closed_panel_gives_up_its_room_and_its_keys),
        rig_test(a_dragged_tab_joins_a_panel_or_stands_beside_it),
        rig_test(a_tab_that_is_dropped_where_it_is_changes_nothing),
        rig_test(the_keyboard_moves_a_tab_and_keeps_it_in_focus),
        rig_test(a_splitter_follows_the_pointer_down_to_the_least_width),
        rig_test(a_moved_panel_keeps_what_was_typed_in_it),
        rig_test(an_injected_arrangement_may_be_nonsense),
        rig_test(any_run_of_moves_leaves_every_open_panel_a_place),
        rig_test(the_arrangement_is_remembered_and_no_file_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
