// Using, taking, dropping and equipping items; chests; examining and reading.
#include "proto/bus/codes.h"
#include "rig.h"
#include "statesvc/owners/world.h"

enum { CHEST = 0x7A000002, DOOR, SWORD = 0x40000010, BOW, SHIELD, SACK, KEY, GEM, CAKES, MORE_CAKES, LETTER };
enum { STUCK = OBJECT_DESCRIPTION_STUCK };

#define PLAYER (rig->state->player)
#define BESIDE                                                                                               \
    { START_CELL, 84.5, 12, 94 }

static void assert_done(const char *outcome) {
    assert_string_equal(PLAYER->error, "");
    assert_int_equal(PLAYER->activity, ACTIVITY_NONE);
    assert_string_equal(rig->state->task->outcome, outcome);
}

static void assert_failed(const char *cause) {
    assert_int_equal(PLAYER->activity, ACTIVITY_NONE);
    assert_contains(PLAYER->error, cause);
}

static void assert_waiting(void) { assert_int_not_equal(PLAYER->activity, ACTIVITY_NONE); }

static void expect_move(uint32_t item, uint32_t container) {
    const pickup_sent_event *move = expect_request(EVENT_pickup_sent)->pickup_sent;
    assert_true(move->item == item && move->container == container);
    assert_null(take_request());
    live(event_of(item_contained, .id = item, .container = container));
}

static void open_chest(void) {
    static const packed_item contents[] = {{.id = SWORD}, {.id = GEM}};
    reach_world();
    live(event_of(object_created, .id = CHEST, .name = "Chest", .item_type = ITEM_TYPE_CONTAINER,
                  .description = STUCK, .place = BESIDE, .traits.item_capacity = 9));
    live(command_of(use, .id = CHEST));
    expect_request(EVENT_use_sent);
    live(event_of(pack_contents, .container = CHEST, .contents = {contents, COUNT_OF(contents)}));
    live(event_of(use_done, 0));
    live(event_of(object_created, .id = GEM, .name = "Gem", .container = CHEST));
    assert_waiting();
    live(event_of(object_created, .id = SWORD, .name = "Sword", .container = CHEST, .traits.material = 0x3D));
    assert_done("");
}

static void a_chest_is_emptied_one_move_at_a_time_and_a_full_pack_spills(void **state) {
    (void)state;
    open_chest();
    STATE_EDIT(rig->state, player, next.item_capacity = 2);
    live(event_of(object_created, .id = SACK, .name = "Sack", .item_type = ITEM_TYPE_CONTAINER,
                  .container = ARIA, .traits.item_capacity = 1));
    live(command_of(take, 0));
    expect_refusal(command_of(take, .id = SWORD), REFUSAL_BUSY, "still taking Gem");
    expect_move(GEM, ARIA);
    expect_move(SWORD, SACK);
    assert_done("You take Gem.\nYou take Iron Sword, into Sack.");
    live(event_of(object_created, .id = KEY, .name = "Key", .container = CHEST));
    expect_refusal(command_of(take, .id = KEY), REFUSAL_INVALID, "no room for Key");
    expect_refusal(command_of(take, .id = CHEST), REFUSAL_INVALID, "cannot be picked up");

    live(command_of(use, .id = CHEST));
    expect_request(EVENT_close_container_sent);
    live(event_of(container_closed, .id = CHEST));
    assert_done("You close Chest.");
    assert_null(world_find_object(rig, KEY));
    assert_non_null(world_find_object(rig, SWORD));
}

static void walking_away_closes_the_chest_for_the_next_player(void **state) {
    (void)state;
    open_chest();
    live(event_of(object_moved, .id = ARIA, .place = {START_CELL, 95, 12, 94}, .counters.force_position = 1));
    assert_int_equal(expect_request(EVENT_close_container_sent)->close_container_sent->id, CHEST);
    assert_true(!rig->state->container->id && !world_find_object(rig, GEM));
}

static void whatever_loses_an_item_asks_first(void **state) {
    (void)state;
    open_chest();
    live(event_of(stack_changed, .id = APPLE, .stack = 5));
    live(command_of(move_item, .id = APPLE, .container = CHEST));
    assert_contains(rig->state->dialog->text, "Leave 5 Apples in Chest?");
    live(command_of(close_dialog, 0));
    live(command_of(drop, .id = APPLE, .amount = 2));
    assert_contains(rig->state->dialog->text, "Drop 2 Apples?");
    assert_null(take_request());
    live(command_of(close_dialog, .yes = true));
    assert_int_equal(expect_request(EVENT_drop_part_sent)->drop_part_sent->amount, 2);
    live(event_of(stack_changed, .id = APPLE, .stack = 3));
    assert_done("You drop 2 Apples.");

    live(command_of(drop, .id = APPLE, .amount = 3, .confirmed = true));
    expect_request(EVENT_drop_sent);
    live(event_of(item_refused, .id = APPLE, .code = WEENIE_ERROR_ATTUNED_ITEM));
    assert_failed("attuned");
    injected(event_of(system_chat, .text = "made up"));
    expect_refusal(command_of(drop, .id = APPLE, .confirmed = true), REFUSAL_TAINTED, "tainted");
}

static void equipping_first_puts_away_all_that_is_in_the_way(void **state) {
    (void)state;
    reach_world();
    live(event_of(object_created, .id = SWORD, .name = "Sword", .wielder = ARIA,
                  .traits.location = EQUIP_MELEE_WEAPON));
    live(event_of(object_created, .id = SHIELD, .name = "Shield", .wielder = ARIA,
                  .traits.location = EQUIP_SHIELD));
    live(event_of(object_created, .id = BOW, .name = "Bow", .container = ARIA,
                  .traits = {.valid_locations = EQUIP_MISSILE_WEAPON, .ammo_type = 1}));
    live(command_of(use, .id = BOW));
    expect_move(SWORD, ARIA);
    expect_move(SHIELD, ARIA);
    assert_int_equal(expect_request(EVENT_equip_sent)->equip_sent->location, EQUIP_MISSILE_WEAPON);
    live(event_of(item_wielded, .id = BOW, .location = EQUIP_MISSILE_WEAPON));
    live(event_of(property_set, .object = BOW,
                  .property = {.type = PROPERTY_INSTANCE_ID, .key = 3})); // ACE's wrong wielder
    live(event_of(object_picked_up, .id = BOW));
    assert_done("You unequip Sword.\nYou unequip Shield.\nYou equip Bow.");
    assert_int_equal(world_find_object(rig, BOW)->wielder, ARIA);
    expect_refusal(command_of(equip, .id = APPLE), REFUSAL_INVALID, "cannot be worn");
    expect_refusal(command_of(unequip, .id = SWORD), REFUSAL_INVALID, "not equipped");
}

static void stacks_are_split_and_merged_within_their_limits(void **state) {
    (void)state;
    reach_world();
    item_traits cakes = {.max_stack = 10, .burden = 160};
    live(event_of(object_created, .id = CAKES, .name = "Cake", .class_id = 5, .stack = 8, .container = ARIA,
                  .traits = cakes));
    expect_refusal(command_of(split_stack, .id = CAKES, .amount = 8), REFUSAL_INVALID, "from 1 to 7");
    expect_refusal(command_of(merge_stacks, .id = CAKES, .target = APPLE), REFUSAL_INVALID, "of its kind");
    live(command_of(split_stack, .id = CAKES, .amount = 1));
    expect_request(EVENT_split_sent);
    live(event_of(item_contained, .id = MORE_CAKES, .container = ARIA));
    live(event_of(stack_changed, .id = CAKES, .stack = 7));
    assert_waiting();
    live(event_of(object_created, .id = MORE_CAKES, .name = "Cake", .class_id = 5, .stack = 6,
                  .container = ARIA, .traits = cakes));
    assert_done("You split 8 Cakes into 7 and 1.");
    assert_int_equal(world_find_object(rig, CAKES)->traits.burden, 140);
    live(command_of(merge_stacks, .id = MORE_CAKES));
    assert_int_equal(expect_request(EVENT_merge_sent)->merge_sent->amount, 3);
    live(event_of(stack_changed, .id = CAKES, .stack = 10));
    assert_done("You make a stack of 10 Cakes.");
}

static void add_door(void) {
    live(event_of(object_created, .id = DOOR, .name = "Door", .item_type = ITEM_TYPE_MISC,
                  .description = STUCK | OBJECT_DESCRIPTION_DOOR, .place = BESIDE));
}

static void use_done_alone_is_no_success(void **state) {
    (void)state;
    reach_world();
    add_door();
    live(command_of(use, .id = DOOR));
    live(event_of(transient_text, .text = "The door is locked!"));
    live(event_of(use_done, 0));
    assert_failed("The door is locked!");
    live(command_of(use, .id = DOOR));
    live(event_of(use_done, 0));
    pass_time(3);
    assert_failed("Door did not move.");
    live(command_of(use, .id = DOOR));
    pass_time(21);
    assert_failed("The server did not answer.");
    live(event_of(object_created, .id = CHEST, .name = "Chest", .item_type = ITEM_TYPE_CONTAINER,
                  .description = STUCK, .place = BESIDE));
    live(command_of(use, .id = CHEST));
    live(event_of(use_done, 0));
    pass_time(3);
    assert_failed("Chest is locked.");

    live(event_of(object_created, .id = CAKES, .name = "Cake", .description = OBJECT_DESCRIPTION_FOOD,
                  .container = ARIA));
    live(command_of(use, .id = CAKES));
    live(event_of(use_done, 0));
    assert_waiting();
    live(event_of(item_removed, .id = CAKES));
    assert_done("");
}

static void a_key_asks_for_its_target_and_the_next_selection_names_it(void **state) {
    (void)state;
    reach_world();
    add_door();
    live(event_of(object_created, .id = KEY, .name = "Key", .item_type = ITEM_TYPE_KEY, .container = ARIA,
                  .traits.target_type = ITEM_TYPE_MISC));
    live(command_of(use, .id = KEY));
    assert_null(take_request());
    expect_refusal(command_of(select_object, .id = WARDEN), REFUSAL_INVALID, "Key cannot be used on Warden");
    live(command_of(select_object, .id = DOOR));
    assert_int_equal(expect_request(EVENT_use_on_sent)->use_on_sent->target, DOOR);
    live(event_of(property_set, .object = DOOR,
                  .property = {.type = PROPERTY_BOOL, .key = PROPERTY_BOOL_LOCKED}));
    live(event_of(use_done, 0));
    assert_done("");
    live(command_of(use, .id = KEY));
    live(command_of(select_object, 0));
    assert_true(!rig->state->inventory_view->aiming && !take_request());
}

static void what_is_too_early_is_sent_again_quietly_but_not_for_ever(void **state) {
    (void)state;
    reach_world();
    live(command_of(drop, .id = APPLE, .confirmed = true));
    int sent = 0;
    for (; take_request(); sent++) {
        assert_string_equal(last_toast(), "");
        live(event_of(game_error, .code = WEENIE_ERROR_YOURE_TOO_BUSY));
        live(event_of(item_refused, .id = APPLE));
        pass_time(1);
    }
    assert_int_equal(sent, 9);
    assert_failed("busy");
}

static void an_npc_that_only_looks_at_a_gift_has_not_refused_it(void **state) {
    (void)state;
    reach_world();
    live(event_of(object_moved, .id = WARDEN, .place = BESIDE));
    live(command_of(give, .item = APPLE, .receiver = WARDEN, .confirmed = true));
    live(event_of(item_refused, .id = APPLE, .code = WEENIE_ERROR_TRADE_AI_REFUSE_EMOTE));
    assert_done("");
}

static void a_busy_npc_is_waited_for(void **state) {
    (void)state;
    reach_world();
    live(event_of(object_moved, .id = WARDEN, .place = BESIDE));
    live(event_of(motion_set, .id = WARDEN, .motion = MOTION_OTHER));
    live(command_of(use, .id = WARDEN));
    pass_time(2);
    assert_null(take_request());
    live(event_of(motion_set, .id = WARDEN, .motion = MOTION_STANDING));
    expect_request(EVENT_use_sent);
    live(event_of(use_done, 0));
    live(event_of(motion_set, .id = WARDEN, .motion = MOTION_OTHER)); // a pose that it never leaves
    live(command_of(use, .id = WARDEN));
    pass_time(6);
    expect_request(EVENT_use_sent);
    live(event_of(use_done, 0));

    live(command_of(give, .item = APPLE, .receiver = WARDEN, .confirmed = true));
    expect_request(EVENT_give_sent);
    live(event_of(item_refused, .id = APPLE));
    live(event_of(game_error, .code = WEENIE_ERROR_AI_REFUSE_ITEM_DURING_EMOTE, .argument = "Warden"));
    pass_time(1);
    expect_request(EVENT_give_sent);
    live(event_of(item_refused, .id = APPLE));
    pass_time(1);
    assert_failed("Apple was not accepted.");
}

static void the_first_use_of_an_npc_that_turned_to_somebody_waits_for_its_answer(void **state) {
    (void)state;
    const uint32_t stranger = 0x50000777;
    reach_world();
    live(event_of(object_moved, .id = WARDEN, .place = BESIDE));
    live(event_of(object_created, .id = stranger, .name = "Bryn", .item_type = ITEM_TYPE_CREATURE,
                  .description = OBJECT_DESCRIPTION_PLAYER, .place = BESIDE));
    const uint32_t served[] = {stranger, ARIA};
    for (size_t i = 0; i < COUNT_OF(served); i++) {
        live(event_of(turn_ordered, .id = WARDEN, .target = served[i]));
        live(command_of(use, .id = WARDEN));
        expect_request(EVENT_use_sent);
        live(event_of(use_done, 0));
        pass_time(1);
        expect_request(EVENT_use_sent);
        live(event_of(use_done, 0));
        assert_waiting();
        live(event_of(turn_ordered, .id = WARDEN, .target = ARIA));
        assert_done("");
        pass_time(61);
    }
}

static void a_use_that_a_speaking_npc_ignores_is_sent_again(void **state) {
    (void)state;
    const message *line =
        event_of(tell, .speaker = "Warden", .speaker_id = WARDEN, .text = "And another thing.");
    const message *turn = event_of(turn_ordered, .id = WARDEN, .target = ARIA);
    reach_world();
    live(event_of(object_moved, .id = WARDEN, .place = BESIDE));
    live(command_of(use, .id = WARDEN));
    expect_request(EVENT_use_sent);
    live(event_of(use_done, 0));
    live(event_of(motion_set, .id = WARDEN, .motion = MOTION_STANDING));
    assert_done("");

    live(command_of(use, .id = WARDEN));
    expect_request(EVENT_use_sent);
    live(line);
    live(event_of(use_done, 0));
    assert_true(rig->state->chat.rows[rig->state->chat.count - 1]->late);
    pass_time(1);
    expect_request(EVENT_use_sent);
    live(event_of(use_done, 0));
    assert_waiting();
    live(turn);
    assert_done("");

    live(command_of(use, .id = WARDEN));
    expect_request(EVENT_use_sent);
    live(turn);
    live(line);
    assert_false(rig->state->chat.rows[rig->state->chat.count - 1]->late);
    live(event_of(use_done, 0));
    assert_done("");

    live(command_of(use, .id = WARDEN));
    while (take_request()) {
        live(event_of(use_done, 0));
        pass_time(1);
    }
    assert_failed("did not answer");

    pass_time(60); // by when no speech is still going on
    live(command_of(use, .id = WARDEN));
    live(event_of(use_done, 0));
    assert_done("");
}

static void a_letter_is_read_and_a_sign_examined(void **state) {
    (void)state;
    static const book_page pages[] = {{.included = true, .text = "Dear Aria"},
                                      {.included = true, .text = "Yours"}};
    reach_world();
    live(event_of(object_created, .id = LETTER, .name = "Letter", .description = OBJECT_DESCRIPTION_BOOK,
                  .container = ARIA));
    live(command_of(use, .id = LETTER));
    expect_request(EVENT_use_sent);
    live(event_of(book_opened, .id = LETTER, .pages = {pages, COUNT_OF(pages)}));
    live(event_of(use_done, 0));
    assert_done("");
    live(command_of(read_page, .page = 1));
    expect_refusal(command_of(read_page, .page = 2), REFUSAL_NOT_FOUND, "no such page");
    assert_string_equal(rig->state->reading->pages.items[rig->state->reading->page].text, "Yours");

    live(event_of(object_created, .id = DOOR, .name = "Sign", .description = STUCK, .place = BESIDE,
                  .traits.usable = USABLE_NO));
    live(command_of(use, .id = DOOR));
    expect_request(EVENT_examine_sent);
    live(event_of(appraised, .id = LETTER, .appraisal.description = "A late answer"));
    live(event_of(appraised, .id = DOOR, .appraisal.description = "Welcome"));
    assert_string_equal(rig->state->examination->appraisal.description, "Welcome");
    live(command_of(examine, .id = APPLE));
    pass_time(11);
    assert_string_equal(rig->state->examination->error, "The server did not answer.");
}

static void a_sign_is_put_away_when_it_is_left_behind_and_a_letter_is_not(void **state) {
    (void)state;
    reach_world();
    live(event_of(object_created, .id = DOOR, .name = "Sign", .description = STUCK, .place = BESIDE));
    live(event_of(book_opened, .id = DOOR));
    live(command_of(examine, .id = DOOR));
    assert_true(rig->state->reading->id && rig->state->examination->object.id);
    live(event_of(teleported, .teleport = 1));
    assert_false(rig->state->reading->id || rig->state->examination->object.id);
    live(event_of(book_opened, .id = APPLE));
    live(event_of(teleported, .teleport = 2));
    assert_int_equal(rig->state->reading->id, APPLE);
}

static void bags_of_salvage_differ_by_their_material_and_follow_their_properties(void **state) {
    (void)state;
    reach_world();
    live(event_of(object_created, .id = GEM, .name = "Salvage (40)", .container = ARIA,
                  .traits.material = 0x40));
    assert_string_equal(world_find_object(rig, GEM)->name, "Steel Salvage (40)");
    live(event_of(
        property_set, .object = GEM,
        .property = {.type = PROPERTY_STRING, .key = PROPERTY_STRING_NAME, .text = "Salvage (100)"}));
    live(event_of(property_set, .object = GEM, .property = {.key = PROPERTY_INT_STRUCTURE, .integer = 100}));
    assert_string_equal(world_find_object(rig, GEM)->name, "Steel Salvage (100)");
    assert_int_equal(world_find_object(rig, GEM)->traits.structure, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_chest_is_emptied_one_move_at_a_time_and_a_full_pack_spills),
        rig_test(walking_away_closes_the_chest_for_the_next_player),
        rig_test(whatever_loses_an_item_asks_first),
        rig_test(equipping_first_puts_away_all_that_is_in_the_way),
        rig_test(stacks_are_split_and_merged_within_their_limits),
        rig_test(use_done_alone_is_no_success),
        rig_test(a_key_asks_for_its_target_and_the_next_selection_names_it),
        rig_test(what_is_too_early_is_sent_again_quietly_but_not_for_ever),
        rig_test(an_npc_that_only_looks_at_a_gift_has_not_refused_it),
        rig_test(a_busy_npc_is_waited_for),
        rig_test(the_first_use_of_an_npc_that_turned_to_somebody_waits_for_its_answer),
        rig_test(a_use_that_a_speaking_npc_ignores_is_sent_again),
        rig_test(a_letter_is_read_and_a_sign_examined),
        rig_test(a_sign_is_put_away_when_it_is_left_behind_and_a_letter_is_not),
        rig_test(bags_of_salvage_differ_by_their_material_and_follow_their_properties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
