// The character's messages that no recording holds, written by hand from their layouts.
#include "proto/ace/game.h"
#include "tests/support/record_text.h"
#include "tests/support/support.h"
#include "tests/traffic/examples.h"

#define EVENT_HEADER "b0f700000000000001000000"
#define ACTION_HEADER "b1f7000001000000"

static arena memory;

static void assert_decodes_to(side from, span bytes, const message *wanted) {
    message got;
    require(game_decode(from, bytes, &got, &memory));
    assert_string_equal(message_name(got.type), message_name(wanted->type));
    const schema *type = message_schema(got.type);
    if (!record_equal(type, got.body, wanted->body)) fail_test("got %s", record_text(type, got.body));
}

static span encode(side from, const message *m) {
    buffer out = {0};
    failure why;
    require_ok(game_encode(from, m, &(game_stamp){0}, &out, &(game_queue){0}, &why), why);
    span copy = {memcpy(arena_take(&memory, out.size, 1), out.data, out.size), out.size};
    buffer_free(&out);
    return copy;
}

static void the_rarer_forms_go_both_ways(void **state) {
    (void)state;
    const layered_spell two[] = {{.spell = 2, .layer = 1}, {.spell = 27, .layer = 3}};
    // clang-format off
    const struct {
        side from;
        const char *hex;
        const message *event;
    } rows[] = {
        {SIDE_SERVER, "d5020000" "00" "01000000" "000000" "0300416e6e000000",
         event_of(property_set, .property = {.type = PROPERTY_STRING, .key = 1, .text = "Ann"})},
        {SIDE_SERVER, "d6020000" "00" "01000000" "09000000" "000000" "02004178",
         event_of(property_set, .object = 9, .property = {.type = PROPERTY_STRING, .key = 1, .text = "Ax"})},
        {SIDE_SERVER, "d3020000" "00" "7d000000" "000000000000f83f",
         event_of(property_set, .property = {.type = PROPERTY_FLOAT, .key = 125, .real = 1.5})},
        {SIDE_SERVER, "d8020000" "00" "09000000" "08000000" "34120006",
         event_of(property_set, .object = 9, .property = {.type = PROPERTY_DATA_ID, .key = 8, .id = 0x06001234})},
        {SIDE_SERVER, "cf020000" "00" "01000000" "0100000002000000",
         event_of(property_set, .property = {.type = PROPERTY_INT64, .key = 1, .integer64 = 0x200000001})},
        {SIDE_SERVER, "e8020000" "00" "09000000" "01000000" "02000000" "03000000" "04000000" "05000000",
         event_of(stat_set, .object = 9, .current = 5,
                  .stat = {.kind = STAT_VITAL, .id = 1, .ranks = 2, .start = 3, .spent = 4})},
        {SIDE_SERVER, EVENT_HEADER "c5020000" "02000000" "02000100" "1b000300",
         event_of(enchantments_removed, .spells = {two, 2})},
        {SIDE_SERVER, EVENT_HEADER "c7020000" "02000100",
         event_of(enchantments_removed, .spells = {two, 1}, .dispelled = true)},
        {SIDE_SERVER, EVENT_HEADER "c8020000" "02000000" "02000100" "1b000300",
         event_of(enchantments_removed, .spells = {two, 2}, .dispelled = true)},
        {SIDE_SERVER, EVENT_HEADER "12030000", event_of(enchantments_purged, .harmful_only = true)},
        {SIDE_CLIENT, ACTION_HEADER "8d020000", event_of(recall_sent, .to = RECALL_MARKETPLACE)},
        {SIDE_CLIENT, ACTION_HEADER "62020000", event_of(recall_sent, .to = RECALL_HOUSE)},
        {SIDE_CLIENT, ACTION_HEADER "78020000", event_of(recall_sent, .to = RECALL_MANSION)},
        {SIDE_CLIENT, ACTION_HEADER "ab020000", event_of(recall_sent, .to = RECALL_HOMETOWN)},
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        span bytes = bytes_of_hex(rows[i].hex, &memory), ours = encode(rows[i].from, rows[i].event);
        assert_decodes_to(rows[i].from, bytes, rows[i].event);
        assert_int_equal(ours.size, bytes.size);
        assert_memory_equal(ours.data, bytes.data, bytes.size);
    }
}

static void a_description_is_sorted_into_its_groups(void **state) {
    (void)state;
    const enchantment vitae = {.spell = SPELL_VITAE, .type = ENCHANTMENT_VITAE | ENCHANTMENT_MULTIPLICATIVE},
                      cooldown = {.spell = SPELL_COOLDOWN + 1, .type = ENCHANTMENT_COOLDOWN},
                      adding = {.spell = 2, .type = ENCHANTMENT_ADDITIVE, .set = 4},
                      multiplying = {.spell = 3, .type = ENCHANTMENT_MULTIPLICATIVE};
    const object_property name = {.type = PROPERTY_STRING, .key = 1, .text = "Ann"},
                          level = {.type = PROPERTY_INT, .key = 25, .integer = 7};
    const character_stat run = {.kind = STAT_SKILL,
                                .id = SKILL_ID_RUN,
                                .training = SKILL_TRAINED,
                                .ranks = 5},
                         mana = {.kind = STAT_VITAL, .id = VITAL_ID_MAX_MANA, .ranks = 2};
    const message *given =
        event_of(player_described, .properties = {(object_property[]){name, level}, 2},
                 .stats = {(character_stat[]){run, mana}, 2}, .mana = 9,
                 .enchantments = {(enchantment[]){vitae, cooldown, adding, multiplying}, 4});
    const message *sorted =
        event_of(player_described, .properties = {(object_property[]){level, name}, 2},
                 .stats = {(character_stat[]){mana, run}, 2}, .mana = 9,
                 .enchantments = {(enchantment[]){multiplying, adding, cooldown, vitae}, 4});
    assert_decodes_to(SIDE_SERVER, encode(SIDE_SERVER, given), sorted);
    const message *several =
        event_of(enchantments_set, .enchantments = {sorted->player_described->enchantments.items, 4});
    assert_decodes_to(SIDE_SERVER, encode(SIDE_SERVER, several), several);
}

static void options_are_found_behind_shortcuts_and_before_window_settings(void **state) {
    (void)state;
    // clang-format off
    static const char hex[] = EVENT_HEADER "13000000" "00000000" "0a000000" "00000000" "01000000"
                              "69060000" "11000000"                   // flags, and the first options
                              "01000000" "ffffffffffffffffffffffff"   // a shortcut
                              "01000000" "1b000000"                   // a bar with a spell, then seven without
                              "00000000000000000000000000000000000000000000000000000000"
                              "01002000" "ffffffffffffffff"           // components
                              "ff3f0000" "22000000"                   // filters, and the second options
                              "ffffffffffffffffffff";                 // window settings
    // clang-format on
    assert_decodes_to(SIDE_SERVER, bytes_of_hex(hex, &memory),
                      event_of(player_described, .options = {.first = 0x11, .second = 0x22}));
}

static int free_memory(void **state) {
    (void)state;
    arena_free(&memory);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rarer_forms_go_both_ways),
        cmocka_unit_test(a_description_is_sorted_into_its_groups),
        cmocka_unit_test(options_are_found_behind_shortcuts_and_before_window_settings),
    };
    return cmocka_run_group_tests(tests, NULL, free_memory);
}
