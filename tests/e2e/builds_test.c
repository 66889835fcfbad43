// Builds on the practice realm: back from the wire, from a planner's file, and followed in play.
#include <stdlib.h>

#include "common/dat/set.h"
#include "tests/e2e/harness.h"
#include "tests/support/recovered.h"

static void random_characters_come_back_from_the_wire(void **state) {
    (void)state;
    enum { CHARACTERS = 10 };
    creation_rules rules;
    failure why;
    dat_set *data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(data && creation_rules_load(&rules, data, &why), why);
    uint64_t seed = random_seed();
    print_message("seed %llu\n", (unsigned long long)seed);
    rng random = {seed};
    arena memory = {0};
    play_practice();
    for (int i = 0; i < CHARACTERS; i++) {
        creation_draft made = random_character(&rules, &random);
        draft_set_name(&made, textf("Wren %c", 'A' + i), NULL);
        char *text = build_write(&rules, &made);
        output_of(start_program(WORDS(arwic_path(), "create", "-"), text));
        free(text);
        outcome from = arwic_try("build", "from", made.name);
        if (from.status) fail_test("%s", from.err);
        loaded_build got;
        require_ok(
            build_read(&rules, (span){(const uint8_t *)from.out, strlen(from.out)}, &got, &memory, &why),
            why);
        assert_recovered(&rules, &got.draft, &made, from.err);
        arwic("logoff");
    }
    arwic_fails(1, "the ledger has no character named Nobody", "build", "from", "Nobody");
    arena_free(&memory);
    dat_set_close(data);
}

static void earn(const char *xp, uint32_t level) {
    arwic("say", "@grantxp", xp);
    await_state(s->sheet->level == level);
}

static void a_planners_file_becomes_a_character_that_follows_it(void **state) {
    (void)state;
    file_path file = test_data("builds/planner-mage.json");
    play_practice();
    outcome created = arwic_try("create", file.text);
    assert_int_equal(created.status, 0);
    assert_contains(created.err, "Left for later: Creature Enchantment");
    assert_contains(arwic("plan", "show"), "Train Creature Enchantment");
    arwic_fails(1, "no rank that the unspent experience pays for", "plan", "spend");

    earn("54000", 10);
    arwic("plan", "spend");
    assert_true(latest_state()->sheet->unspent_xp < 1000);
    arwic("logoff");
    arwic("enter", "Ren Tamura");
    earn("100955600", 100);
    arwic("train", "Creature Enchantment");
    arwic("train", "Item Enchantment");
    arwic("plan", "spend");
    assert_contains(arwic("plan", "show"), "Oswald's credit");

    json_t *planned = arwic_json("build", "check", file.text, "--level", "100", "--json"),
           *sheet = arwic_json("sheet", "--json");
    // ACE counts a new skill's ranks as 526 XP, and the realm as the 282 of its own table. Four such were
    // raised.
    assert_int_equal(number_at(sheet, "unspent_xp") + 4 * (526 - 282), number_at(planned, "unspent_xp"));
    assert_int_equal(number_at(sheet, "vitals.health.1"), number_at(planned, "vitals.health.value"));
    const char *name;
    json_t *skill;
    json_object_foreach(json_at(planned, "skills"), name, skill) {
        assert_int_equal(number_at(json_at(sheet, "skills"), name), number_at(skill, "value"));
    }
    arwic("plan", "drop");
    arwic_fails(1, "follows no plan", "plan", "show");
    assert_contains(arwic("build", "from", "ren tamura"), "\"War Magic\": 120");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(random_characters_come_back_from_the_wire),
        e2e_test(a_planners_file_becomes_a_character_that_follows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
