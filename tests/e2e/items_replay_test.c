// The commands for shops and items show what another client brought up, and refuse to act on it.
#include "tests/e2e/harness.h"

static void replay_until(const char *name, const char *record) {
    arwic("replay", test_data(textf("ace/%s.pcap", name)).text, "--until", record);
}

static void a_replayed_shop_is_listed_and_its_ware_described(void **state) {
    (void)state;
    play_offline();
    replay_until("09_vendor_contract", "70");
    json_t *wares = arwic_json("shop", "Quartermaster", "--json");
    assert_int_equal(json_array_size(wares), 4);
    assert_string_equal(text_at(wares, "0.name"), "Contract for Pest Control");
    assert_int_equal(number_at(wares, "0.price"), 150);
    assert_contains(arwic("shop", "--only", "affordable"), "You have 168 pyreals.");
    assert_int_equal(number_at(arwic_json("shop", "--selling", "--search", "cake", "--json"), "0.price"), 18);
    assert_contains(arwic("examine"), "Clear out the cellar rats.");
    arwic_fails(1, "write its whole name", "sell", "Oat");
    arwic_fails(1, "no server", "sell", "Oat Cakes");
}

static void a_replayed_chest_and_the_packs_are_listed(void **state) {
    (void)state;
    play_offline();
    replay_until("10_doors_items", "63");
    assert_string_equal(text_at(arwic_json("open", "Armoury Chest", "--json"), "0.name"), "Brass Key");
    replay_until("10_doors_items", "184");
    arwic_fails(1, "no chest or corpse is open", "open");
    assert_int_equal(number_at(arwic_json("open", "Sack", "--json"), "0.stack"), 3);
    assert_string_equal(text_at(arwic_json("inventory", "--worn", "--search", "weapon", "--json"), "0.where"),
                        "Main hand");
    assert_int_equal(json_array_size(arwic_json("nearby", "--only", "doors", "--json")), 2);
    arwic_fails(1, "add --on NAME", "use", "Brass Key");
}

static void a_text_is_printed_without_its_control_characters(void **state) {
    (void)state;
    play_offline();
    inject_lines("{\"type\": \"book_opened\", \"id\": 7, \"pages\": [{\"included\": true, \"text\": "
                 "\"Dear\\u001b[2J\\nfriend\"}]}\n");
    assert_string_equal(arwic("read"), "Dear?[2J\nfriend\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_replayed_shop_is_listed_and_its_ware_described),
        e2e_test(a_replayed_chest_and_the_packs_are_listed),
        e2e_test(a_text_is_printed_without_its_control_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
