// The map panel.
#include "common/dat/contracts.h"
#include "common/dat/set.h"
#include "rig.h"

enum { GUARD = 0x80000001, PLAYER = 0x50000001, CELL = 0xA9B40019 };

#define VIEW (&rig.state->map->view)

static rect viewport;
static point middle;

// At a scale of two units to a metre.
static void enter_island(void) {
    go_to(PHASE_WORLD);
    press_key('M', 0);
    assert_false(sent(place_panel)->closed);
    STATE_EDIT(rig.state, map, next.view.outdoor_scale = 0.5);
    file_path data = test_data("world");
    STATE_EDIT(rig.state, connection, next.dat_dir = data.text);
    STATE_EDIT(rig.state, player, next.id = PLAYER, next.place = (place){CELL, 84, 7, 94, .qw = 1});
    state_put(rig.state, PART_objects,
              &(world_object){GUARD, "Guard", OBJECT_NPC, {CELL, 84, 37, 94}, .stack = 1});
    double x, y, w, h;
    require(json_unpack(shown(.id = MAP_VIEW), "{sF sF sF sF}", "x", &x, "y", &y, "w", &w, "h", &h) == 0);
    viewport = (rect){(float)x, (float)y, (float)w, (float)h};
    middle = rect_center(viewport);
}

// `text` may be from the last listing, which this leaves alone.
static point label_of(const char *text) {
    const draw_list *list = ui_run(rig.ui, &rig.input).list;
    EACH (const draw_item, item, *list)
        if (item->kind == DRAW_TEXT && strcmp(item->text.text, text) == 0 &&
            rect_covers(viewport, item->area))
            return rect_center(item->area);
    fail_test("\"%s\" is not on the map", text);
}

static point off_middle(float right, float down) { return (point){middle.x + right, middle.y + down}; }

static void assert_at(uint32_t cell, double x, double y, uint32_t wanted_cell, double wanted_x,
                      double wanted_y) {
    if (cell != wanted_cell || fabs(x - wanted_x) > 0.3 || fabs(y - wanted_y) > 0.3)
        fail_test("it is at 0x%08X,%g,%g", cell, x, y);
}

static void turn_wheel(point at, float notches) {
    ui_input input = rig.input;
    input.events = (input_event[]){{INPUT_MOUSE_MOVE, at}, {INPUT_WHEEL, at, .wheel.y = notches}};
    input.event_count = 2;
    ui_run(rig.ui, &input);
}

static void a_click_walks_and_a_drag_does_not(void **state) {
    (void)state;
    enter_island();
    click_at(off_middle(40, -20), 1);
    const go_command *go = sent(go);
    assert_at(go->place.cell, go->place.x, go->place.y, 0xA9B40021, 104, 17);
    assert_true(go->any_height);

    move_mouse(INPUT_MOUSE_DOWN, off_middle(-40, 20));
    move_mouse(INPUT_MOUSE_MOVE, off_middle(-60, 60));
    assert_nothing_sent();
    assert_float_equal(label_of("Guard").y, middle.y - 60 + 40, 1.5);
    move_mouse(INPUT_MOUSE_UP, off_middle(-60, 60));
    assert_int_equal(sent(set_map)->view.anchor, MAP_ON_PLACE);
    assert_at(VIEW->center.cell, VIEW->center.x, VIEW->center.y, 0xA9B4001A, 94, 27);
    press_key(KEY_RIGHT, 0);
    assert_float_equal(VIEW->center.x, 94 + 36, 0.3);
    press_key(KEY_HOME, 0);
    assert_int_equal(VIEW->anchor, MAP_ON_CHARACTER);
}

static void the_wheel_zooms_about_the_pointer(void **state) {
    (void)state;
    enter_island();
    turn_wheel(off_middle(5, 5), -2);
    assert_true(VIEW->anchor == MAP_ON_CHARACTER && fabs(VIEW->outdoor_scale - 1) < 1e-9);
    turn_wheel(off_middle(80, -60), 4);
    assert_float_equal(VIEW->outdoor_scale, 0.25, 1e-6);
    click_at(off_middle(80, -60), 1);
    const go_command *go = sent(go);
    assert_at(go->place.cell, go->place.x, go->place.y, 0xA9B40033, 164, 67);
    turn_wheel(middle, -100);
    assert_float_equal(VIEW->outdoor_scale, MAP_GREATEST_SCALE, 0);
}

static void heading_up_turns_the_map(void **state) {
    (void)state;
    enter_island();
    STATE_EDIT(rig.state, player, next.place.qw = M_SQRT1_2, next.place.qz = -M_SQRT1_2); // facing east
    click_on(.id = MAP_COMPASS);
    assert_true(VIEW->heading_up);
    click_at(off_middle(0, -40), 1);
    const go_command *go = sent(go);
    assert_at(go->place.cell, go->place.x, go->place.y, 0xA9B40021, 104, 7);
}

static void a_marker_is_selected_and_used(void **state) {
    (void)state;
    enter_island();
    click_at(off_middle(0, -60), 1);
    assert_int_equal(sent(select_object)->id, GUARD);
    rig.input.now += 1;
    click_at(label_of("Guard"), 2);
    assert_int_equal(sent(use)->id, GUARD);
}

static void a_companion_only_shows_the_way(void **state) {
    (void)state;
    enter_island();
    STATE_EDIT(rig.state, connection, next.relayed = true);
    click_at(off_middle(40, -20), 1);
    const plan_trip_command *plan = sent(plan_trip);
    assert_true(plan->to.place.cell == 0xA9B40021 && !plan->follow);
    click_at(off_middle(0, -60), 2);
    assert_false(sent(plan_trip)->follow);
}

static void indoors_a_click_goes_to_the_level_shown(void **state) {
    (void)state;
    enter_island();
    STATE_EDIT(rig.state, player, next.place = (place){0x02D50110, 170, -20, 0, .qw = 1});
    draw_frame();
    assert_string_equal(shown_text(.id = MAP_LEVEL), "3/4");
    click_on(.id = MAP_LEVEL_DOWN);
    assert_string_equal(shown_text(.id = MAP_LEVEL), "2/4");
    click_at(off_middle(16, 0), 1);
    const go_command *go = sent(go);
    assert_at(go->place.cell, go->place.x, go->place.y, 0x02D5010F, 172, -20);
    assert_true(!go->any_height && fabs(go->place.z + 6) < 0.01);
    click_at(off_middle(-160, -80), 1); // rock
    assert_nothing_sent();
}

static void find(const char *text) {
    click_on(.id = MAP_FIND);
    press_key('A', MODIFIER_CONTROL);
    type_text(text);
    press_key(KEY_ENTER, 0);
}

static void names_and_coordinates_are_found(void **state) {
    (void)state;
    enter_island();
    find(" gua ");
    assert_string_equal(sent(show_on_map)->mark.name, "Guard");
    find("42.5n 33.7e");
    assert_string_equal(sent(show_on_map)->mark.name, "42.5N, 33.7E");
    assert_true(VIEW->anchor == MAP_ON_PLACE && VIEW->center.cell == 0xA9B40025);
    find("Nobody");
    assert_nothing_sent();
    assert_non_null(shown(.text = "Nobody and nothing that the map knows of is called \"Nobody\"."));
}

static void selecting_a_contract_brings_its_places_into_view(void **state) {
    (void)state;
    enter_island();
    file_path data = path_of_sample_data();
    STATE_EDIT(rig.state, connection, next.dat_dir = data.text);
    STATE_EDIT(rig.state, player, next.place.cell = 0xA5B00019);
    hold_contract(1, 2, 0);
    STATE_EDIT(rig.state, panel, next.selected = 1);
    click_on(.id = CONTRACTS_ROW_NAME);
    assert_int_equal(VIEW->anchor, MAP_ON_CONTRACT);
    point label = label_of(shown_text(.id = CONTRACTS_CONTACT));
    click_at(label, 1);
    assert_int_equal(VIEW->anchor, MAP_ON_PLACE);
    assert_float_equal(label_of(shown_text(.id = CONTRACTS_CONTACT)).x, label.x, 1.5);
}

static void coordinates_in_chat_are_links(void **state) {
    (void)state;
    enter_island();
    state_put(rig.state, PART_chat, &(chat_line){1, CHAT_SPEECH, .text = "Meet at 7 by 40.2N,31.1E, then."});
    click_at(where_drawn("40.2N,31.1E"), 1);
    assert_string_equal(VIEW->mark.name, "40.2N, 31.1E");
    assert_string_equal(sent(place_panel)->name, "map");
}

static void with_no_cell_dat_it_says_so(void **state) {
    (void)state;
    enter_island();
    file_path data = test_data("fixture");
    STATE_EDIT(rig.state, connection, next.dat_dir = data.text);
    assert_float_equal(label_of("Guard").y, middle.y - 60, 1.5);
    bool said = false;
    EACH (const draw_item, item, *rig.output.list)
        said |= item->kind == DRAW_TEXT && strstr(item->text.text, "there is no client_cell_1.dat");
    assert_true(said);
}

int main(void) {
    const struct CMUnitTest tests[] = {rig_test(a_click_walks_and_a_drag_does_not),
                                       rig_test(the_wheel_zooms_about_the_pointer),
                                       rig_test(heading_up_turns_the_map),
                                       rig_test(a_marker_is_selected_and_used),
                                       rig_test(a_companion_only_shows_the_way),
                                       rig_test(indoors_a_click_goes_to_the_level_shown),
                                       rig_test(names_and_coordinates_are_found),
                                       rig_test(selecting_a_contract_brings_its_places_into_view),
                                       rig_test(coordinates_in_chat_are_links),
                                       rig_test(with_no_cell_dat_it_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
