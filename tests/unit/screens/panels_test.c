// Opening, closing and moving the world screen's panels.
#include "rig.h"

static rect box_of(uint32_t id) {
    double x, y, w, h;
    require(json_unpack(shown(.id = id), "{sF sF sF sF}", "x", &x, "y", &y, "w", &w, "h", &h) == 0);
    return (rect){(float)x, (float)y, (float)w, (float)h};
}

static void place_one(panel_placement placement) {
    STATE_EDIT(rig.state, arrangement, next.panels.items = &placement, next.panels.count = 1);
}

static void an_empty_arrangement_is_the_usual_one(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    rect nearby = box_of(NEARBY_ROOT), inventory = box_of(INVENTORY_ROOT), chat = box_of(CHAT_ROOT),
         contracts = box_of(CONTRACTS_ROOT);
    assert_true(inventory.y == nearby.y && inventory.x > nearby.x + nearby.w);
    assert_true(chat.x == nearby.x && chat.y > nearby.y + nearby.h);
    assert_true(contracts.x > chat.x + chat.w && contracts.x > inventory.x + inventory.w);
}

static void a_closed_panel_gives_up_its_room_and_its_keys(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    state_put(rig.state, PART_objects, &(world_object){.id = 2, .name = "Well", .place.cell = 0xA9B40019});
    STATE_EDIT(rig.state, view, next.object = 2);
    rect nearby = box_of(NEARBY_ROOT), inventory = box_of(INVENTORY_ROOT);
    press_key('U', 0);
    assert_int_equal(sent(use)->id, 2);
    place_one((panel_placement){.name = "nearby", .closed = true});
    assert_null(shown(.id = NEARBY_LIST));
    assert_true(box_of(INVENTORY_ROOT).x == nearby.x && box_of(INVENTORY_ROOT).w > inventory.w);
    press_key('U', 0);
    assert_nothing_sent();
}

static void moving_one_panel_leaves_the_typing_in_another(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    click_on(.id = CHAT_ENTRY);
    type_text("hel");
    place_one((panel_placement){.name = "contracts", .column = 1, .order = 3});
    assert_true(box_of(CONTRACTS_ROOT).y > box_of(CHAT_ROOT).y);
    place_one((panel_placement){.name = "inventory", .column = 3});
    assert_true(box_of(INVENTORY_ROOT).x > box_of(CONTRACTS_ROOT).x);
    assert_string_equal(shown_text(.id = CHAT_ENTRY, .focused = true), "hel");
}

static void an_injected_arrangement_may_be_nonsense(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    place_one((panel_placement){.name = "no_such_panel", .closed = true});
    assert_non_null(shown(.id = CHAT_ENTRY));
    place_one((panel_placement){.name = "chat", .column = UINT32_MAX, .order = UINT32_MAX});
    assert_true(box_of(CHAT_ROOT).x > box_of(CONTRACTS_ROOT).x);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(an_empty_arrangement_is_the_usual_one),
        rig_test(a_closed_panel_gives_up_its_room_and_its_keys),
        rig_test(moving_one_panel_leaves_the_typing_in_another),
        rig_test(an_injected_arrangement_may_be_nonsense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
