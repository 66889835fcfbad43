// The commands for shops, items and the character, against the practice realm and beside another client.
#include <stdlib.h>

#include "tests/e2e/harness.h"

static const char *const QUICK_REALM[] = {"--recall-wait", "0.1", "--blow-wait", "0.3", NULL};

static void enter_at(const char *address) {
    play_server(address, "wren", "secret");
    arwic("wait", "select");
    create_and_enter("Wren");
}

static void visit(const char *name) {
    uint32_t teleports = latest_state()->player->counters.teleport;
    send_command(command_of(say, .text = textf("@visit %s", name)));
    await_state(s->player->counters.teleport > teleports && s->player->settled);
    eventually(strstr(arwic("nearby"), name));
}

static json_int_t on_sheet(const char *path) { return number_at(arwic_json("sheet", "--json"), path); }

static void a_contract_is_bought_and_taken_on_and_goods_are_sold(void **state) {
    (void)state;
    enter_at(start_realm(QUICK_REALM));
    visit("Contract Broker");
    json_t *wares = arwic_json("shop", "Contract Broker", "--json");
    assert_string_equal(text_at(wares, "1.name"), "Contract for The Runaway Hens");
    assert_true(number_at(wares, "1.price") == 15 && number_at(wares, "1.contract") == 2);

    arwic_fails(1, "gave up", "wait", "--contract", "The Runaway Hens", "--timeout", "0.2");
    const char *bought = arwic("buy", "Runaway Hens", "--take-on");
    const char *paid = strstr(bought, "You buy Contract for The Runaway Hens for 15 pyreals.\n");
    assert_non_null(paid);
    assert_contains(paid, "accepted");
    arwic("wait", "--contract", "The Runaway Hens");
    arwic("buy", "Mushroom Supper", "--take-on"); // which waits out the cooldown
    arwic("wait", "--contract", "Mushroom Supper", "--stage", "available");
    arwic_fails(1, "already hold", "buy", "Runaway Hens", "--take-on");
    arwic_fails(1, "1,350 pyreals", "buy", "Blade");
    assert_contains(arwic("examine", "Blade"), "To wield: Level 5");

    assert_contains(arwic("buy", "Tonic", "--amount", "3"), "3 Runner's Tonics for 72 pyreals");
    json_int_t run = on_sheet("skills.Run");
    arwic("use", "Tonic");
    assert_int_equal(on_sheet("skills.Run"), run + 10);
    assert_contains(arwic("sell", "Runner's Tonic"), "2 Runner's Tonics for 28 pyreals");
    arwic_fails(1, "does not buy", "sell", "Letter of Welcome");
    assert_int_equal(on_sheet("coins"), 500 - 2 * 15 - 72 + 28);
}

static void a_chest_is_looted_and_its_items_are_worn_moved_and_dropped(void **state) {
    (void)state;
    enter_at(start_realm(QUICK_REALM));
    visit("Lost Property Chest");
    assert_string_equal(text_at(arwic_json("open", "Lost Property", "--json"), "1.name"),
                        "Copper Salvage (100)");
    assert_contains(arwic("take", "Drill Sword"), "You take Drill Sword.");
    arwic("take", "--all");
    arwic("close");
    assert_int_equal(on_sheet("burden"), 80 + 755);

    arwic("use", "Drill Sword");
    arwic("equip", "Felt Cap");
    arwic("unequip", "Shirt");
    json_t *worn = arwic_json("inventory", "--worn", "--json");
    assert_int_equal(json_array_size(worn), 2);
    assert_string_equal(text_at(worn, "1.name"), "Felt Cap");
    arwic("move", "Shirt", "Sack");
    arwic("split", "Pyreal", "100");
    assert_contains(arwic("merge", "Pyreal"), "500 Pyreals");

    arwic("drop", "Sack");
    assert_null(strstr(arwic("inventory"), "Shirt"));
    arwic("use", "Sack");
    arwic("take", "Sack");
    arwic("wait", "--item", "Shirt");
    assert_contains(arwic("use", "Letter"), "Dear newcomer");
}

static void a_key_opens_the_door_and_the_dead_wake_at_their_lifestone(void **state) {
    (void)state;
    enter_at(start_realm(QUICK_REALM));
    visit("Life Stone");
    assert_contains(arwic("use", "Life Stone"), "You will wake beside it.");
    const char *bound_at = arwic("where");
    visit("Guard's Chest");
    arwic("open", "Chest");
    arwic("take", "Iron Key");
    visit("Guardroom Door");
    arwic_fails(1, "locked", "use", "Guardroom Door");
    arwic_fails(1, "--on", "use", "Iron Key");
    assert_contains(arwic("use", "Iron Key", "--on", "Guardroom Door"), "unlocked");
    arwic("use", "Guardroom Door");
    arwic_fails(1, "no house", "recall", "house");
    arwic("recall");
    assert_string_equal(arwic("where"), bound_at);

    arwic("say", "@grantxp 1000");
    arwic("raise", "strength", "--ranks", "2");
    assert_true(on_sheet("level") == 2 && on_sheet("attributes.strength") == 102 &&
                on_sheet("unspent_xp") == 794);
    arwic("say", "@visit Storeroom Brute");
    arwic("wait", "--line", "You have died");
    await_state(!s->danger->dead && s->player->settled);
    assert_string_equal(arwic("where"), bound_at);
    assert_true(on_sheet("vitae") == 5 && on_sheet("deaths") == 1);
}

static void an_npc_that_is_still_speaking_is_used_once_it_has_finished(void **state) {
    (void)state;
    enter_at(start_realm(QUICK_REALM));
    visit("Scholar Wick");
    arwic("use", "Scholar Wick");
    assert_contains(arwic("use", "Scholar Wick"), "for the quiet");
}

static void commands_wait_out_aces_delays_and_follow_a_spell(void **state) {
    (void)state;
    enter_at(start_realm(WORDS("--turn-wait", "1", "--sight-wait", "1", "--start-in-dungeon")));
    visit("Wayfinder Sable");
    assert_contains(arwic("use", "Wayfinder Sable"), "Hold still");
    arwic("wait", "--line", "teleports you");
    assert_contains(arwic("use", "Warden Maren"), "three buckets");
}

#define in_game(...) arwic("--instance", "game", __VA_ARGS__)
#define assert_both_show(...) eventually(strcmp(arwic_try(__VA_ARGS__).out, in_game(__VA_ARGS__)) == 0)

static void a_relayed_session_shows_what_its_game_does(void **state) {
    (void)state;
    const char *relay = arwic("companion", "--server", start_realm(QUICK_REALM), "--listen", free_port(),
                              "--dat-dir", textf("%s", path_of_sample_data().text), "--headless", "--detach");
    setenv("ARWIC_INSTANCE", "game", 1);
    enter_at(textf("%.*s", (int)strcspn(relay, "\n"), relay));
    visit("Contract Broker");
    unsetenv("ARWIC_INSTANCE");

    in_game("shop", "Contract Broker");
    in_game("buy", "Runaway Hens", "--take-on");
    in_game("buy", "Round Shield");
    in_game("equip", "Round Shield");
    in_game("examine", "Round Shield");
    in_game("read", "Letter");
    arwic("wait", "--contract", "The Runaway Hens", "--stage", "available", "--item", "Round Shield");
    assert_both_show("read");
    assert_both_show("examine");
    assert_both_show("shop", "--json");
    assert_both_show("inventory", "--json");
    assert_both_show("sheet", "--json");
    assert_int_equal(on_sheet("coins"), 500 - 15 - 180);
    arwic_fails(1, "only watches your game", "buy", "Apple");

    in_game("say", "@visit Lost Property Chest");
    eventually(arwic_try("--instance", "game", "open", "Lost Property Chest").status == 0);
    in_game("take", "Felt Cap");
    assert_both_show("open", "--json");
    assert_contains(arwic("open"), "Drill Sword");
    in_game("stop");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_contract_is_bought_and_taken_on_and_goods_are_sold),
        e2e_test(a_chest_is_looted_and_its_items_are_worn_moved_and_dropped),
        e2e_test(a_key_opens_the_door_and_the_dead_wake_at_their_lifestone),
        e2e_test(an_npc_that_is_still_speaking_is_used_once_it_has_finished),
        e2e_test(commands_wait_out_aces_delays_and_follow_a_spell),
        e2e_test(a_relayed_session_shows_what_its_game_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
