// The realm's items: the shop, chests, the ground, packs, keys and texts.
#include "common/base/random.h"
#include "scripts/practice_server/realm_state.h"
#include "tests/unit/practice_server/test_clients.h"

static uint32_t ware_of(item_id kind) { return FIRST_WARE_GUID + kind; }

static void buy(test_client *c, item_id kind, int32_t amount) {
    const trade_line line = {.amount = amount, .id = ware_of(kind)};
    forget_events(c);
    send_event(c, buy_sent, .vendor = village_guid(BROKER), .lines = {&line, 1});
}

static void sell(test_client *c, const char *name) {
    const trade_line line = {.amount = 1, .id = id_of(c, name)};
    forget_events(c);
    send_event(c, sell_sent, .vendor = village_guid(BROKER), .lines = {&line, 1});
}

static void take(test_client *c, const char *name, const char *player) {
    forget_events(c);
    send_event(c, pickup_sent, .item = id_of(c, name), .container = id_of(c, player));
}

static void the_wares_come_after_the_use_and_a_purchase_before_its_item(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    use(c, BROKER);
    assert_non_null(next_event(c, EVENT_use_done));
    assert_no_event(c, shop_opened);
    pass_time(0.5);
    assert_string_equal(expect_event(c, shop_opened)->wares.items[0].item.name,
                        "Contract for Water for the Garden");

    buy(c, ITEM_WATER_CONTRACT, 1);
    assert_int_equal(expect_event(c, stack_changed)->stack, 485);
    uint32_t bought = expect_event(c, item_contained)->id;
    assert_non_null(next_event(c, EVENT_shop_opened));
    assert_int_equal(expect_event(c, use_done)->code, 0);
    assert_int_equal(expect_event(c, object_created)->id, bought);

    buy(c, ITEM_BLADE, 1);
    assert_int_equal(expect_event(c, item_refused)->id, id_of(c, "Aria"));
    buy(c, ITEM_APPLE, INT32_MAX);
    assert_contains(expect_event(c, transient_text)->text, "pack space");
    buy(c, ITEM_LOCKET, 1); // which is not for sale
    assert_no_event(c, item_contained);
    assert_non_null(next_event(c, EVENT_shop_opened));
}

static void a_sale_takes_the_whole_stack_and_pays_in_a_new_one(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    buy(c, ITEM_APPLE, 10);
    sell(c, "Apple");
    assert_int_equal(expect_event(c, item_contained)->container, village_guid(BROKER));
    assert_int_equal(expect_event(c, object_created)->stack, 18);
    sell(c, "Letter of Welcome");
    assert_non_null(next_event(c, EVENT_item_refused));
}

static void contracts_share_a_cooldown_and_a_duplicate_is_used_up(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    send_event(c, use_sent, .id = id_of(c, "Contract for the Beacon"));
    assert_int_equal(expect_event(c, enchantments_set)->enchantments.items->spell, 0x8064);
    assert_int_equal(last_update(c).id, QUEST_BEACON);
    buy(c, ITEM_LIGHTING_CONTRACT, 1);
    send_event(c, use_sent, .id = id_of(c, "Contract for Light the Beacon"));
    assert_contains(expect_event(c, transient_text)->text, "too recently");
    pass_time(2);
    assert_non_null(next_event(c, EVENT_enchantments_removed));
    send_event(c, use_sent, .id = id_of(c, "Contract for Light the Beacon"));
    assert_no_event(c, contract_update);
    assert_non_null(next_event(c, EVENT_item_removed));
}

static void on_other_data_a_ware_is_named_after_the_contract_that_it_gives(void **state) {
    (void)state;
    realm *r = open_realm("--dat-dir", test_data("fixture").text);
    test_client *c = new_player(r, "Aria");
    use(c, BROKER);
    pass_time(0.5);
    const char *name = expect_event(c, shop_opened)->wares.items[0].item.name;
    buy(c, ITEM_WATER_CONTRACT, 1);
    send_event(c, use_sent, .id = id_of(c, name));
    assert_string_equal(name + strlen("Contract for "),
                        dat_contract_find(r->contracts, last_update(c).id)->name);
}

static void a_chest_serves_one_at_a_time_and_fills_again(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *aria = new_player(r, "Aria"), *bree = new_player(r, "Bree");
    use(aria, KEY_CHEST);
    uint32_t listed = expect_event(aria, pack_contents)->contents.items[0].id;
    assert_int_equal(expect_event(aria, object_created)->id, listed);
    use(bree, KEY_CHEST);
    assert_int_equal(expect_event(bree, game_error)->code, WEENIE_ERROR_THE_IS_CURRENTLY_IN_USE);
    take(aria, "Iron Key", "Aria");
    assert_int_equal(expect_event(aria, item_contained)->id, listed);
    send_event(aria, close_container_sent, .id = village_guid(KEY_CHEST));
    assert_non_null(next_event(aria, EVENT_container_closed));
    take(aria, "Apple", "Aria");
    assert_string_equal(expect_event(aria, transient_text)->text, "Source item not found!");

    use(bree, KEY_CHEST);
    assert_int_equal(expect_event(bree, pack_contents)->contents.count, 1);
    visit(bree, WARDEN);
    assert_non_null(next_event(bree, EVENT_container_closed));
    pass_time(31);
    use(bree, KEY_CHEST);
    assert_int_equal(expect_event(bree, pack_contents)->contents.count, 2);
}

static void a_key_unlocks_its_own_door_until_that_shuts(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    use(c, KEY_CHEST);
    take(c, "Iron Key", "Aria");
    visit(c, HALL_DOOR);
    send_event(c, use_on_sent, .item = id_of(c, "Iron Key"), .target = village_guid(HALL_DOOR));
    assert_int_equal(expect_event(c, use_done)->code, WEENIE_ERROR_KEY_DOESNT_FIT_THIS_LOCK);

    visit(c, IRON_DOOR);
    send_event(c, use_on_sent, .item = id_of(c, "Iron Key"), .target = village_guid(IRON_DOOR));
    assert_contains(expect_event(c, system_chat)->text, "has 2 uses left");
    use(c, IRON_DOOR);
    assert_int_equal(expect_event(c, motion_set)->motion, MOTION_OPEN);
    pass_time(33);
    use(c, IRON_DOOR);
    assert_string_equal(expect_event(c, transient_text)->text, "The door is locked!");
}

static void what_is_dropped_is_anybodys_until_it_decays(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *aria = new_player(r, "Aria"), *bree = new_player(r, "Bree");
    uint32_t sack = id_of(aria, "Sack"), apple = id_of(aria, "Apple");
    send_event(aria, drop_sent, .item = sack);
    assert_int_equal(expect_event(aria, item_dropped)->id, sack);
    send_event(bree, pickup_sent, .item = sack, .container = id_of(bree, "Bree"));
    assert_int_equal(expect_event(bree, item_contained)->id, sack);
    assert_int_equal(expect_event(bree, pack_contents)->contents.items->id, apple);
    assert_int_equal(expect_event(aria, object_deleted)->id, sack);

    forget_events(bree);
    send_event(aria, drop_part_sent, .item = id_of(aria, "Pyreal"), .amount = 20);
    assert_int_equal(expect_event(aria, stack_changed)->stack, 480);
    uint32_t coins = expect_event(bree, object_created)->id;
    pass_time(301);
    assert_int_equal(expect_event(bree, object_deleted)->id, coins);
}

static void stacks_split_and_merge_and_nothing_is_swapped(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    uint32_t purse = id_of(c, "Pyreal");
    send_event(c, split_sent, .item = purse, .container = id_of(c, "Sack"), .amount = 100);
    assert_int_equal(expect_event(c, stack_changed)->stack, 400);
    send_event(c, merge_sent, .item = id_of(c, "Pyreal"), .target = purse, .amount = 100);
    assert_non_null(next_event(c, EVENT_item_removed));
    assert_int_equal(expect_event(c, stack_changed)->stack, 500);

    buy(c, ITEM_SHIELD, 1);
    send_event(c, equip_sent, .item = id_of(c, "Round Shield"), .location = EQUIP_SHIELD);
    assert_int_equal(expect_event(c, item_wielded)->location, EQUIP_SHIELD);
    buy(c, ITEM_SHIELD, 1);
    send_event(c, equip_sent, .item = id_of(c, "Round Shield"), .location = EQUIP_SHIELD);
    assert_int_equal(expect_event(c, item_refused)->code, 0);
}

static void the_locket_is_attuned_even_in_a_pack(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    accept_quest(c, QUEST_LOCKET);
    use(c, OLD_OAK);
    take(c, "Silver Locket", "Sack");
    send_event(c, drop_sent, .item = id_of(c, "Sack"));
    assert_int_equal(expect_event(c, item_refused)->code, WEENIE_ERROR_ATTUNED_ITEM);
}

static void texts_are_read_and_anything_is_appraised(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    send_event(c, use_sent, .id = id_of(c, "Letter of Welcome"));
    assert_contains(expect_event(c, book_opened)->pages.items[1].text, "key");
    use(c, SIGNPOST);
    assert_contains(expect_event(c, book_opened)->pages.items[0].text, "Contract Broker");
    send_event(c, examine_sent, .id = ware_of(ITEM_BLADE));
    assert_int_equal(expect_event(c, appraised)->appraisal.weapon.damage, 22);
    send_event(c, examine_sent, .id = village_guid(HALL_DOOR));
    assert_true(expect_event(c, appraised)->appraisal.locked);
    send_event(c, examine_sent, .id = 1);
    assert_false(expect_event(c, appraised)->appraisal.success);
}

static uint32_t coins_in_the_realm(const realm *r) {
    uint32_t coins = 0;
    EACH (saved_character *, who, r->store.characters)
        coins += possessions_count(&(*who)->items, ITEM_PYREAL);
    EACH (pile *, p, r->piles) coins += possessions_count(&(*p)->items, ITEM_PYREAL);
    return coins;
}

// Mostly something that the player carries, or that lies about.
static uint32_t any_guid(const realm *r, const saved_character *who, rng *dice) {
    uint32_t sort = rng_below(dice, 8);
    if (sort < 4 && who->items.count) return who->items.items[rng_below(dice, who->items.count)].guid;
    if (sort < 6) return r->piles.items[rng_below(dice, r->piles.count)]->guid;
    return sort == 6 ? who->id : r->next_guid - rng_below(dice, 50);
}

static void random_moves_neither_make_nor_lose_a_coin(void **state) {
    (void)state;
    file_path save = path_format("%s/realm.json", scratch_folder().text);
    realm *r = open_realm("--save", save.text);
    test_client *players[] = {new_player(r, "Aria"), new_player(r, "Bree")};
    rng dice = {1};
    for (int turn = 0; turn < 5000; turn++) {
        test_client *c = players[turn % 2];
        const saved_character *who = r->store.characters.items[turn % 2];
        uint32_t one = any_guid(r, who, &dice),
                 other = rng_below(&dice, 2) ? who->id : any_guid(r, who, &dice);
        int32_t amount = (int32_t)rng_below(&dice, 9) - 2;
        switch (rng_below(&dice, 8)) {
        case 0: send_event(c, drop_sent, .item = one); break;
        case 1: send_event(c, drop_part_sent, .item = one, .amount = amount); break;
        case 2: send_event(c, split_sent, .item = one, .container = other, .amount = amount); break;
        case 3: send_event(c, merge_sent, .item = one, .target = other, .amount = amount); break;
        case 4: send_event(c, equip_sent, .item = one, .location = (uint32_t)amount); break;
        case 5: send_event(c, use_sent, .id = one); break;
        default: send_event(c, pickup_sent, .item = one, .container = other); break;
        }
        assert_int_equal(coins_in_the_realm(r), 1000);
    }
    assert_true(r->next_guid > FIRST_WARE_GUID + ITEM_COUNT + 20);
    close_realm(r);
    assert_int_equal(open_realm("--save", save.text)->store.characters.count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(the_wares_come_after_the_use_and_a_purchase_before_its_item),
        realm_test(a_sale_takes_the_whole_stack_and_pays_in_a_new_one),
        realm_test(contracts_share_a_cooldown_and_a_duplicate_is_used_up),
        realm_test(on_other_data_a_ware_is_named_after_the_contract_that_it_gives),
        realm_test(a_chest_serves_one_at_a_time_and_fills_again),
        realm_test(a_key_unlocks_its_own_door_until_that_shuts),
        realm_test(what_is_dropped_is_anybodys_until_it_decays),
        realm_test(stacks_split_and_merge_and_nothing_is_swapped),
        realm_test(the_locket_is_attuned_even_in_a_pack),
        realm_test(texts_are_read_and_anything_is_appraised),
        realm_test(random_moves_neither_make_nor_lose_a_coin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
