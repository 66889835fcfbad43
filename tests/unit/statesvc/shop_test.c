// Opening a shop, buying, taking a contract on, and selling.
#include "proto/bus/codes.h"
#include "rig.h"
#include "statesvc/owners/entry.h"

enum { GROCER = 0x7A000002, CAKE = 0x40000010, CONTRACT, BOUGHT, TOKEN, TOKEN_CLASS = 77, COOLDOWN = 100 };

#define PLAYER (rig->state->player)

static const dat_contract *sold_contract(void) {
    failure why;
    dat_set *data = entry_game_data(rig, &why);
    require_ok(data, why);
    return dat_contract_find(dat_get_contracts(data, NULL), 2);
}

static file_path contract_item(void) { return path_format("Contract for %s", sold_contract()->name); }

static void send_wares(uint32_t currency) {
    file_path name = contract_item();
    const ware wares[] = {
        {.stock = WARE_STOCK_ENDLESS,
         .item = {.id = CAKE, .name = "Cake", .traits = {.value = 7, .max_stack = 100}}},
        {.stock = 1,
         .item = {.id = CONTRACT, .name = name.text, .traits = {.value = 10, .cooldown = COOLDOWN}}}};
    live(event_of(shop_opened, .vendor = GROCER, .wares = {wares, COUNT_OF(wares)},
                  .terms = {.item_types = ITEM_TYPE_FOOD,
                            .pays_rate = 0.5,
                            .charges_rate = 1.5,
                            .currency = currency,
                            .currency_held = 99,
                            .currency_name = "Tokens"}));
}

static void use_grocer(void) {
    reach_world();
    STATE_EDIT(rig->state, sheet, next.coins = 100);
    live(event_of(object_created, .id = GROCER, .name = "Grocer", .item_type = ITEM_TYPE_CREATURE,
                  .description = OBJECT_DESCRIPTION_VENDOR, .place = {START_CELL, 84.5, 12, 94}));
    live(command_of(use, .id = GROCER));
    expect_request(EVENT_use_sent);
    live(event_of(use_done, 0));
    assert_int_equal(PLAYER->activity, ACTIVITY_USING);
}

static void open_shop(void) {
    use_grocer();
    send_wares(0);
    assert_true(PLAYER->activity == ACTIVITY_NONE && rig->state->shop->vendor == GROCER);
}

static void a_vendor_that_sends_no_wares_is_a_failure(void **state) {
    (void)state;
    use_grocer();
    pass_time(6);
    assert_string_equal(PLAYER->error, "Grocer is not open for business.");
    expect_refusal(command_of(buy, .ware = CAKE), REFUSAL_NOT_FOUND, "no shop is open");
}

static void deliver(const char *name, uint32_t cooldown) {
    live(event_of(item_contained, .id = BOUGHT, .container = ARIA));
    send_wares(0);
    live(event_of(use_done, 0));
    assert_int_equal(PLAYER->activity, ACTIVITY_BUYING);
    live(
        event_of(object_created, .id = BOUGHT, .name = name, .container = ARIA, .traits.cooldown = cooldown));
}

static void a_purchase_is_over_when_the_item_is_in_the_pack(void **state) {
    (void)state;
    open_shop();
    expect_refusal(command_of(buy, .ware = CAKE, .amount = 10), REFUSAL_INVALID,
                   "10 Cakes would cost 105 pyreals, and you have 100");
    expect_refusal(command_of(buy, .ware = CONTRACT, .amount = 2), REFUSAL_INVALID, "has only 1");
    expect_refusal(command_of(buy, .ware = CAKE, .take_on = true), REFUSAL_INVALID, "not a contract");
    live(command_of(buy, .ware = CAKE, .amount = 3));
    assert_int_equal(expect_request(EVENT_buy_sent)->buy_sent->lines.items[0].amount, 3);
    deliver("Cake", 0);
    assert_true(PLAYER->activity == ACTIVITY_NONE && !PLAYER->error[0]);
    assert_string_equal(last_toast(), "You buy 3 Cakes for 32 pyreals.");

    live(command_of(buy, .ware = CAKE)); // as ACE answers for a ware that it no longer has
    send_wares(0);
    live(event_of(use_done, 0));
    assert_string_equal(PLAYER->error, "Grocer did not sell you Cake.");
}

static void buying_and_taking_on_waits_out_the_cooldown(void **state) {
    (void)state;
    const enchantment cooldown = {
        .spell = SPELL_COOLDOWN | COOLDOWN, .layer = 1, .duration = 2, .type = ENCHANTMENT_COOLDOWN};
    open_shop();
    live(event_of(enchantments_set, .enchantments = {&cooldown, 1}));
    live(command_of(buy, .ware = CONTRACT, .take_on = true));
    expect_request(EVENT_buy_sent);
    deliver(contract_item().text, COOLDOWN);
    pass_time(4); // ACE ends it at its next beat
    assert_null(take_request());
    live(
        event_of(enchantments_removed, .spells = {&(layered_spell){.spell = cooldown.spell, .layer = 1}, 1}));
    assert_int_equal(expect_request(EVENT_use_sent)->use_sent->id, BOUGHT);
    live(event_of(contract_update, .id = sold_contract()->id, .stage = 1));
    live(event_of(use_done, 0));
    assert_true(PLAYER->activity == ACTIVITY_NONE && !PLAYER->error[0]);
}

static void a_duplicate_contract_is_neither_bought_nor_used_unasked(void **state) {
    (void)state;
    open_shop();
    live(event_of(contract_update, .id = sold_contract()->id, .stage = 2));
    live(command_of(buy, .ware = CONTRACT));
    assert_contains(rig->state->dialog->text, "used up for nothing");
    assert_null(take_request());
    live(command_of(close_dialog, .yes = true));
    expect_request(EVENT_buy_sent);
    deliver(contract_item().text, COOLDOWN);
    live(command_of(use, .id = BOUGHT));
    assert_true(rig->state->dialog->kind == DIALOG_USE && !take_request());
    live(command_of(close_dialog, .yes = true));
    expect_request(EVENT_use_sent);
}

static void a_sale_is_asked_about_and_takes_the_whole_stack(void **state) {
    (void)state;
    open_shop();
    live(event_of(object_created, .id = BOUGHT, .name = "Cake", .item_type = ITEM_TYPE_FOOD, .stack = 3,
                  .container = ARIA, .traits.value = 21));
    expect_refusal(command_of(sell, .item = APPLE), REFUSAL_INVALID, "Grocer does not buy Apple");
    live(command_of(filter_shop, .filter.tab = SHOP_TAB_SELL));
    live(command_of(select_ware, .id = BOUGHT));
    live(command_of(sell, .item = BOUGHT));
    assert_string_equal(rig->state->dialog->text, "Sell 3 Cakes to Grocer for 10 pyreals?");
    live(command_of(close_dialog, .yes = true));
    expect_request(EVENT_sell_sent);
    live(event_of(item_contained, .id = BOUGHT, .container = GROCER));
    live(event_of(use_done, 0));
    assert_string_equal(rig->state->task->outcome, "You sell 3 Cakes for 10 pyreals.");
    assert_int_equal(rig->state->shop_view->selected, 0);
}

static void another_currency_is_counted_in_the_packs(void **state) {
    (void)state;
    use_grocer();
    send_wares(TOKEN_CLASS);
    live(event_of(object_created, .id = TOKEN, .name = "Token", .class_id = TOKEN_CLASS, .stack = 12,
                  .container = ARIA));
    expect_refusal(command_of(buy, .ware = CONTRACT), REFUSAL_INVALID, "15 Tokens, and you have 12");
    live(command_of(buy, .ware = CAKE));
    assert_int_equal(expect_request(EVENT_buy_sent)->buy_sent->currency, TOKEN_CLASS);
}

static void a_teleport_closes_the_shop_and_its_question(void **state) {
    (void)state;
    open_shop();
    live(event_of(object_created, .id = BOUGHT, .name = "Cake", .item_type = ITEM_TYPE_FOOD,
                  .container = ARIA, .traits.value = 7));
    live(command_of(sell, .item = BOUGHT));
    live(event_of(teleported, 0));
    assert_true(!rig->state->shop->vendor && rig->state->dialog->kind == DIALOG_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_vendor_that_sends_no_wares_is_a_failure),
        rig_test(a_purchase_is_over_when_the_item_is_in_the_pack),
        rig_test(buying_and_taking_on_waits_out_the_cooldown),
        rig_test(a_duplicate_contract_is_neither_bought_nor_used_unasked),
        rig_test(a_sale_is_asked_about_and_takes_the_whole_stack),
        rig_test(another_currency_is_counted_in_the_packs),
        rig_test(a_teleport_closes_the_shop_and_its_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
