// The pointer and the keys in the view panel, and the figure on character select.
#include "common/dat/set.h"
#include "common/rules/contract_text.h"
#include "common/rules/looks.h"
#include "common/rules/place.h"
#include "common/store/ledger_writer.h"
#include "proto/bus/codes.h"
#include "rig.h"
#include "scripts/sample_data/world/sites.h"

enum { OWN = 0x50000001, WARDEN = 1, SCHOLAR, APPLE };

static place on_road(double x, double y) { return place_at((world_position){0xC6A90024, x, y, 20.005}, 0); }

static object_looks person(uint32_t id, arena *memory) {
    dat_set *set = dat_set_open(path_of_sample_data().text, NULL);
    object_looks looks = looks_of_appearance(set, &(appearance){.heritage = 3, .gender = 2}, memory);
    dat_set_close(set);
    looks.id = id;
    return looks;
}

static void put_person(uint32_t id, const char *name, place at) {
    arena memory = {0};
    object_looks looks = person(id, &memory);
    state_put(rig.state, PART_looks, &looks);
    if (name)
        state_put(rig.state, PART_objects,
                  &(world_object){.id = id,
                                  .name = name,
                                  .kind = OBJECT_NPC,
                                  .place = at,
                                  .item_type = ITEM_TYPE_CREATURE,
                                  .traits.usable = USABLE_REMOTE});
    arena_free(&memory);
}

// With the Warden 2 m ahead, in the middle of the picture, and no list to name anybody.
static void stand_on_road(void) {
    static const panel_placement lists[] = {{"nearby", true}, {"contracts", true}};
    go_to(PHASE_WORLD);
    STATE_EDIT(rig.state, arrangement, next.panels.items = lists, next.panels.count = COUNT_OF(lists));
    STATE_EDIT(rig.state, connection, next.live = true);
    STATE_EDIT(rig.state, player, next.id = OWN, next.place = on_road(97, 84), next.settled = true);
    put_person(OWN, NULL, (place){0});
    put_person(WARDEN, "Warden Maren", on_road(97, 86));
    draw_frame();
}

static point in_picture(double across, double down) {
    double x, y, w, h;
    require(json_unpack(shown(.id = VIEW_PICTURE), "{sF sF sF sF}", "x", &x, "y", &y, "w", &w, "h", &h) == 0);
    return (point){(float)(x + across * w), (float)(y + down * h)};
}

static size_t count_drawn(draw_kind kind, const char *text) {
    size_t count = 0;
    draw_frame();
    EACH (const draw_item, item, *rig.output.list)
        count += item->kind == kind && (!text || strcmp(item->text.text, text) == 0);
    return count;
}

static void a_click_selects_a_double_click_uses_and_the_ground_is_walked_to(void **state) {
    (void)state;
    stand_on_road();
    click_on(.id = VIEW_PICTURE);
    assert_int_equal(sent(select_object)->id, WARDEN);
    double_click_on(.id = VIEW_PICTURE);
    assert_int_equal(sent(use)->id, WARDEN);

    click_at(in_picture(0.6, 0.7), 1);
    const place *goal = &sent(go)->place;
    assert_true(goal->cell == 0xC6A90024 && goal->x > 97.5 && goal->y > 83 && fabs(goal->z - 20) < 0.01);
    click_at(in_picture(0.5, 0.02), 1); // the sky
    assert_nothing_sent();
    move_mouse(INPUT_MOUSE_DOWN, in_picture(0.6, 0.7));
    move_mouse(INPUT_MOUSE_UP, in_picture(0.7, 0.7));
    assert_non_null(sent(set_camera));

    STATE_EDIT(rig.state, connection, next.relayed = true);
    press_key('V', 0);
    assert_non_null(sent(place_panel));
    click_at(in_picture(0.6, 0.7), 1);
    assert_nothing_sent();
}

static void people_are_named_unless_a_wall_hides_them_and_things_when_hovered(void **state) {
    (void)state;
    stand_on_road();
    put_person(SCHOLAR, "Scholar Wick", (place){0xC6A90105, 83, 103, 23, .qw = 1});
    STATE_EDIT(rig.state, player, next.place = place_at((world_position){0xC6A9001C, 86, 88, 20.005}, 0));
    assert_int_equal(count_drawn(DRAW_TEXT, "Scholar Wick"), 0);

    rig.input.now += 5;
    draw_frame();
    STATE_EDIT(rig.state, player, next.place = on_road(97, 70));
    state_put(rig.state, PART_looks, &(object_looks){.id = APPLE, .model.setup = SETUP_APPLE});
    state_put(rig.state, PART_objects,
              &(world_object){.id = APPLE, .name = "Apple", .place = on_road(97, 81.8)});
    assert_true(count_drawn(DRAW_TEXT, "Warden Maren") == 1 && count_drawn(DRAW_TEXT, "Apple") == 0);
    move_mouse(INPUT_MOUSE_MOVE, in_picture(0.5, 0.5));
    assert_int_equal(count_drawn(DRAW_TEXT, "Apple"), 1);

    size_t circles = count_drawn(DRAW_CIRCLE, NULL);
    hold_contract(1, STAGE_IN_PROGRESS, 0); // the Warden's
    assert_true(count_drawn(DRAW_CIRCLE, NULL) > circles);
}

static void key_down(int letter) {
    rig.input.keys_down.letters |= input_letter_bit(letter);
    ui_input input = rig.input;
    input.events = &(input_event){INPUT_KEY, .key = letter, .position = letter};
    input.event_count = 1;
    ui_run(rig.ui, &input);
}

static void a_key_moves_the_picture_before_the_state_and_is_repeated_until_let_go(void **state) {
    (void)state;
    stand_on_road();
    point before = where_drawn("Warden Maren");
    key_down('Q');
    const steer_command *first = sent(steer);
    assert_true(first->keys.sidestep == -1 && !first->repeat);
    rig.input.now += 0.02;
    assert_true(where_drawn("Warden Maren").x > before.x);
    assert_nothing_sent();
    rig.input.now += 0.2;
    draw_frame();
    assert_true(sent(steer)->repeat);
    rig.input.unfocused = true;
    draw_frame();
    assert_int_equal(sent(steer)->keys.sidestep, 0);
    rig.input.now += 0.01;
    draw_frame();
    assert_true(rig.output.wake_at > rig.input.now + 0.2);
}

static void what_is_typed_in_the_chat_line_moves_nobody(void **state) {
    (void)state;
    stand_on_road();
    press_key(KEY_ENTER, 0);
    key_down('W');
    press_key(KEY_ESCAPE, 0);
    draw_frame();
    assert_nothing_sent();
    key_down('D');
    const held_keys *keys = &sent(steer)->keys;
    assert_true(keys->turn == 1 && !keys->forward);
}

static void character_select_shows_those_that_have_been_seen(void **state) {
    (void)state;
    static const character listed[] = {{OWN, "Aria"}, {OWN + 1, "Bram"}};
    arena memory = {0};
    write_ledger_request seen = {.server = "home", .character_id = OWN, .looks = person(OWN, &memory)};
    require(ledger_store(&(ledger_writer){0}, &seen, NULL));
    go_to(PHASE_SELECT);
    STATE_EDIT(rig.state, connection, next.server = "home");
    STATE_EDIT(rig.state, roster, next.characters.items = listed, next.characters.count = 2,
               next.selected = OWN);
    draw_frame();
    const figure_shot *shot = draw_find_figure(rig.output.list)->figure.shot;
    assert_true(looks_digest(shot->seen) == looks_digest(&seen.looks) && shot->looks.heritage == 3);
    STATE_EDIT(rig.state, roster, next.selected = OWN + 1);
    assert_int_equal(count_drawn(DRAW_FIGURE, NULL), 0);
    arena_free(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_click_selects_a_double_click_uses_and_the_ground_is_walked_to),
        rig_test(people_are_named_unless_a_wall_hides_them_and_things_when_hovered),
        rig_test(a_key_moves_the_picture_before_the_state_and_is_repeated_until_let_go),
        rig_test(what_is_typed_in_the_chat_line_moves_nobody),
        rig_test(character_select_shows_those_that_have_been_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
