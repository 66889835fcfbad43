// Names, prices, what using a thing does, equipment, contracts' wares, and the lists.
#include <jansson.h>

#include "common/rules/equipment.h"
#include "common/rules/examine_text.h"
#include "common/rules/inventory.h"
#include "common/rules/item_text.h"
#include "common/rules/item_use.h"
#include "common/rules/shop.h"
#include "common/rules/surroundings.h"
#include "common/rules/ware_contract.h"
#include "proto/bus/codes.h"
#include "tests/support/support.h"

enum { ME = 0x50000001, CELL = 0x29B40019, STUCK = OBJECT_DESCRIPTION_STUCK };
enum { ON_REMOTE = USABLE_CONTAINED | USABLE_REMOTE << USABLE_TARGET_SHIFT };

static arena memory;
static app_state *s;

static int set_up(void **state) {
    (void)state;
    s = state_new();
    STATE_EDIT(s, player, next.id = ME, next.place = (place){CELL, 10, 10});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    state_free(s);
    arena_free(&memory);
    return 0;
}

static const world_object *add(world_object object) {
    object.id = (uint32_t)s->objects.count + 1;
    if (!object.stack) object.stack = 1;
    if (!object.container && !object.wielder && !object.place.cell) object.place = (place){CELL, 12, 10};
    state_put(s, PART_objects, &object);
    return state_find(s, PART_objects, object.id);
}

static void names_have_their_material_and_their_plural(void **state) {
    (void)state;
    assert_string_equal(item_name_with_material("Salvage (100)", 0x3D, &memory), "Iron Salvage (100)");
    assert_string_equal(item_name_with_material("Leather Cap", 0x34, &memory), "Leather Cap");
    assert_string_equal(item_name_with_material("Golden Orb", 0x3C, &memory), "Gold Golden Orb");
    assert_string_equal(item_name_with_material("Wand", 999, &memory), "Wand");
    assert_string_equal(item_material_name(0x32), "Zircon");
    assert_string_equal(item_material_name(0x4D), "Teak");
    assert_string_equal(item_counted(&(world_object){.name = "Torch"}, 1002003, &memory),
                        "1,002,003 Torches");
    assert_string_equal(item_counted(&(world_object){.name = "Loaf", .traits.plural = "Loaves"}, 2, &memory),
                        "2 Loaves");
    assert_string_equal(item_counted(&(world_object){.name = "Loaf", .traits.plural = "Loaves"}, 1, &memory),
                        "Loaf");
    assert_string_equal(item_location_text(EQUIP_CHEST | EQUIP_UPPER_ARMS, &memory), "Chest, upper arms");
}

static void prices_are_rounded_in_single_precision_a_stack_at_a_time(void **state) {
    (void)state;
    shop_terms terms = {.pays_rate = 0.9F, .charges_rate = 1.5F};
    ware arrow = {.item = {.stack = 1, .traits = {.value = 1, .max_stack = 5}}};
    ware sword = {.item = {.stack = 1, .traits.value = 7}};
    ware note = {.item = {.stack = 1,
                          .item_type = ITEM_TYPE_PROMISSORY_NOTE,
                          .traits = {.value = 250000, .max_stack = 250}}};
    assert_int_equal(shop_price(&terms, &arrow, 11), 8 + 8 + 2);
    assert_int_equal(shop_price(&terms, &sword, 3), 3 * 11);
    assert_int_equal(shop_price(&terms, &(ware){0}, 2), 2);
    assert_int_equal(shop_price(&terms, &note, 1), 287500);
    assert_int_equal(shop_payout(&terms, &note.item), 250000);
    assert_int_equal(shop_payout(&terms, &(world_object){.traits.value = 21}), 18);
    assert_int_equal(shop_payout(&terms, &arrow.item), 1);
}

static void using_a_thing_never_asks_ace_for_what_it_logs_as_an_error(void **state) {
    (void)state;
    static const struct {
        world_object object;
        const char *caption;
    } rows[] = {
        {{.name = "Gauntlets on the floor",
          .item_type = ITEM_TYPE_ARMOR,
          .traits.valid_locations = EQUIP_HANDS},
         "Take"},
        {{.name = "Sword", .container = ME, .traits.valid_locations = EQUIP_MELEE_WEAPON}, "Equip"},
        {{.name = "Sword in hand", .wielder = ME, .traits.valid_locations = EQUIP_MELEE_WEAPON}, "Unequip"},
        {{.name = "Sword in a stone", .description = STUCK, .item_type = ITEM_TYPE_MELEE_WEAPON}, "Examine"},
        {{.name = "Another's sword", .wielder = 77}, NULL},
        {{.name = "Kit", .container = ME, .description = OBJECT_DESCRIPTION_HEALER}, "Use on…"},
        {{.name = "Key", .container = ME, .item_type = ITEM_TYPE_KEY}, "Use on…"},
        {{.name = "Oil", .container = ME, .traits.usable = ON_REMOTE}, "Use on…"},
        {{.name = "Pebble", .container = ME, .traits.usable = USABLE_NO}, NULL},
        {{.name = "Letter", .container = ME, .description = OBJECT_DESCRIPTION_BOOK}, "Read"},
        {{.name = "Letter on the floor", .description = OBJECT_DESCRIPTION_BOOK}, "Take"},
        {{.name = "Plaque", .description = STUCK | OBJECT_DESCRIPTION_BOOK}, "Read"},
        {{.name = "Sign", .description = STUCK, .traits.usable = USABLE_NO}, "Examine"},
        {{.name = "Chest", .description = STUCK, .item_type = ITEM_TYPE_CONTAINER}, "Open"},
        {{.name = "Lever", .description = STUCK, .traits.usable = USABLE_REMOTE}, "Use"},
        {{.name = "Grocer", .kind = OBJECT_NPC, .description = OBJECT_DESCRIPTION_VENDOR}, "Shop"},
        {{.name = "Warden", .kind = OBJECT_NPC}, "Talk"},
        {{.name = "Rat", .kind = OBJECT_CREATURE, .traits.usable = USABLE_NO}, NULL},
        {{.name = "Contract", .container = ME, .traits.cooldown = 100}, "Take on"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *caption = item_use_caption(s, add(rows[i].object));
        if (!caption != !rows[i].caption || (caption && strcmp(caption, rows[i].caption) != 0))
            fail_test("%s: %s", rows[i].object.name, caption ? caption : "nothing");
    }
}

static void a_target_must_be_of_the_right_kind_and_in_the_right_place(void **state) {
    (void)state;
    const world_object *key = add((world_object){
        .name = "Key", .container = ME, .traits = {.usable = ON_REMOTE, .target_type = ITEM_TYPE_MISC}});
    const world_object *oil =
        add((world_object){.name = "Oil",
                           .container = ME,
                           .item_type = ITEM_TYPE_MISC,
                           .traits = {.usable = (USABLE_CONTAINED | USABLE_SELF) << USABLE_TARGET_SHIFT,
                                      .target_type = ITEM_TYPE_MISC | ITEM_TYPE_CREATURE}});
    const world_object *door = add((world_object){.name = "Door", .item_type = ITEM_TYPE_MISC});
    assert_null(item_target_problem(s, key, door->id, &memory));
    assert_null(item_target_problem(s, oil, ME, &memory));
    assert_string_equal(item_target_problem(s, key, ME, &memory), "Key cannot be used on yourself");
    assert_string_equal(item_target_problem(s, oil, key->id, &memory), "Oil cannot be used on Key");
    assert_string_equal(item_target_problem(s, oil, oil->id, &memory), "Oil cannot be used on itself");
    assert_contains(item_target_problem(s, oil, door->id, &memory), "only if you carry");
}

static void what_is_in_the_way_is_what_ace_would_refuse_for(void **state) {
    (void)state;
    enum { SWORD, SHIELD, BOW, DART, WAND, SPEAR, ARROW, BOLT, SHIRT, COAT, ROBE, KINDS };
    static const world_object gear[KINDS] = {
        [SWORD] = {.traits.location = EQUIP_MELEE_WEAPON},
        [SHIELD] = {.traits.location = EQUIP_SHIELD},
        [BOW] = {.traits = {.location = EQUIP_MISSILE_WEAPON, .ammo_type = 1}},
        [DART] = {.traits.location = EQUIP_MISSILE_WEAPON},
        [WAND] = {.item_type = ITEM_TYPE_CASTER, .traits.location = EQUIP_HELD},
        [SPEAR] = {.traits.location = EQUIP_TWO_HANDED},
        [ARROW] = {.traits = {.location = EQUIP_AMMUNITION, .ammo_type = 1}},
        [BOLT] = {.traits = {.location = EQUIP_AMMUNITION, .ammo_type = 2}},
        [SHIRT] = {.traits = {.location = EQUIP_CHEST, .coverage = 0x8}},
        [COAT] = {.traits = {.location = EQUIP_CHEST_ARMOR, .coverage = 0x400}},
        [ROBE] = {.traits = {.location = EQUIP_CHEST_ARMOR | EQUIP_FEET, .coverage = 0x10400}},
    };
    static const char *const clashes[KINDS] = {"x.xxxx.....", ".xx.xx.....", "xxxxxx.x...", "x.xxxx.....",
                                               "xxxxxx.....", "xxxxxx.....", "......xx...", "..x...xx...",
                                               "........x..", ".........xx", ".........xx"};
    for (size_t a = 0; a < KINDS; a++)
        for (size_t b = 0; b < KINDS; b++) {
            world_object worn = gear[a];
            worn.id = 1;
            if (equipment_is_in_the_way(&worn, &gear[b], gear[b].traits.location) != (clashes[a][b] == 'x'))
                fail_test("wearing %zu, and equipping %zu", a, b);
        }
}

static void a_ring_goes_on_a_free_finger_and_clothes_on_all_their_places(void **state) {
    (void)state;
    world_object ring = {.traits.valid_locations = EQUIP_LEFT_FINGER | EQUIP_RIGHT_FINGER};
    world_object dagger = {.traits.valid_locations = EQUIP_MELEE_WEAPON};
    assert_int_equal(equipment_location(s, &ring, false), EQUIP_RIGHT_FINGER);
    assert_int_equal(equipment_location(s, &ring, true), EQUIP_LEFT_FINGER);
    add((world_object){.wielder = ME, .traits.location = EQUIP_RIGHT_FINGER});
    assert_int_equal(equipment_location(s, &ring, false), EQUIP_LEFT_FINGER);
    assert_int_equal(equipment_location(s, &dagger, true), EQUIP_SHIELD);
    assert_int_equal(equipment_location(s, &(world_object){.traits.valid_locations = 0x1E}, false), 0x1E);
}

static uint32_t contract_named(const dat_contract_table *table, const char *name) {
    const dat_contract *found =
        ware_contract_of(table, &(world_object){.name = name, .traits.cooldown = 100});
    return found ? found->id : 0;
}

static void a_ware_is_a_contract_only_when_just_one_has_its_name(void **state) {
    (void)state;
    dat_contract entries[] = {{.id = 1, .name = "Nalicana's Test"},      {.id = 2, .name = "Soc: Palm Fort"},
                              {.id = 3, .name = "Soc: Vaeshok"},         {.id = 4, .name = "Soc: Vaeshok"},
                              {.id = 5, .name = "Kill: Gurog Soldiers"}, {.id = 6, .name = ""}};
    dat_contract_table table = {.items = entries, .count = COUNT_OF(entries)};
    assert_int_equal(contract_named(&table, "Nalicanas Test (Level 200+)"), 1);
    assert_int_equal(contract_named(&table, "Contract for Palm Fort"), 2);
    assert_int_equal(contract_named(&table, "Contract for Vaeshok"), 0);
    assert_int_equal(contract_named(&table, "Contract for Killtask: Gurog Soldiers"), 5);
    assert_int_equal(contract_named(&table, "Contract for ???"), 0);
    assert_null(ware_contract_of(&table, &(world_object){.name = "Palm Fort"}));
}

// The catalogue's names are not at hand, so ACE's labels for them stand in: Soc__Palm_Fort is "Soc: Palm
// Fort".
static void no_real_ware_is_taken_for_another_contract(void **state) {
    (void)state;
    json_t *all = json_load_file(reference_data("public/contract-names.json").text, 0, NULL), *row;
    dat_contract *entries = arena_take(&memory, json_array_size(all), sizeof *entries);
    size_t i, matched = 0;
    json_array_foreach(all, i, row) {
        char *name = arena_format(&memory, "%s", json_string_value(json_object_get(row, "enum_label")));
        char *heading_end = strstr(name, "__");
        if (heading_end) memcpy(heading_end, (char[]){':', ' '}, 2);
        entries[i] =
            (dat_contract){.id = (uint32_t)json_integer_value(json_object_get(row, "id")), .name = name};
    }
    dat_contract_table table = {.items = entries, .count = json_array_size(all)};
    json_array_foreach(all, i, row) {
        const char *item = json_string_value(json_object_get(row, "item_name"));
        uint32_t found = item ? contract_named(&table, item) : 0;
        if (found && found != entries[i].id) fail_test("%s is %u, not %u", item, entries[i].id, found);
        matched += found != 0;
    }
    assert_true(matched > 150);
    json_decref(all);
}

static const char *names_nearby(nearby_filter filter) {
    const char *text = "";
    seen_objects seen = surroundings_filtered(s, &filter, &memory);
    EACH (const seen_object, one, seen) text = arena_format(&memory, "%s%s;", text, one->object->name);
    return text;
}

static void nearby_leaves_out_the_hidden_and_the_far_and_can_be_searched(void **state) {
    (void)state;
    add((world_object){.name = "Generator", .description = OBJECT_DESCRIPTION_HIDDEN});
    add((world_object){.name = "Bolt", .physics = PHYSICS_STATE_MISSILE});
    add((world_object){.name = "Left behind", .place = {CELL + 0x40000000, 1, 1}});
    add((world_object){.name = "Gate", .description = OBJECT_DESCRIPTION_DOOR});
    add((world_object){.name = "Grocer", .kind = OBJECT_NPC, .description = OBJECT_DESCRIPTION_VENDOR});
    add((world_object){.name = "Apple", .place = {CELL + 0x01000000, 1, 1}});
    assert_string_equal(names_nearby((nearby_filter){0}), "Gate;Grocer;Apple;");
    assert_string_equal(names_nearby((nearby_filter){.no_doors = true}), "Grocer;Apple;");
    assert_string_equal(names_nearby((nearby_filter){.kind = NEARBY_VENDORS}), "Grocer;");
    assert_string_equal(names_nearby((nearby_filter){.kind = NEARBY_ITEMS}), "Apple;");
    assert_string_equal(names_nearby((nearby_filter){.search = "DOOR"}), "Gate;");
    assert_string_equal(names_nearby((nearby_filter){.search = "roc"}), "Grocer;");
}

static void the_shops_rows_are_filtered_sorted_and_kept_while_creatures_move(void **state) {
    (void)state;
    dat_contract entries[] = {{.id = 1, .name = "Rats"}, {.id = 2, .name = "Wasps"}};
    dat_contract_table table = {.items = entries, .count = COUNT_OF(entries)};
    const ware wares[] = {
        {.item = {.id = 11, .name = "Contract for Wasps", .traits = {.value = 200, .cooldown = 100}}},
        {.item = {.id = 12, .name = "Contract for Rats", .traits = {.value = 100, .cooldown = 100}}},
        {.item = {.id = 13, .name = "Oat Cake", .traits.value = 7}}};
    STATE_EDIT(s, shop, next.vendor = 9, next.terms.charges_rate = 1, next.wares.items = wares,
               next.wares.count = COUNT_OF(wares));
    STATE_EDIT(s, sheet, next.coins = 100);
    state_put(s, PART_contracts, &(held_contract){.id = 1});
    shop_rows rows = shop_list(s, &(shop_filter){.kind = WARES_NEW_CONTRACTS}, &table, &memory);
    assert_true(rows.count == 1 && rows.items[0].contract->id == 2 && !rows.items[0].affordable);
    rows = shop_list(s, &(shop_filter){.kind = WARES_AFFORDABLE, .order = WARES_BY_PRICE}, &table, &memory);
    assert_true(rows.count == 2 && rows.items[0].price == 7 && rows.items[1].held);

    uint64_t version = shop_version(s);
    add((world_object){.name = "Rat"});
    assert_true(shop_version(s) == version);
    STATE_EDIT(s, shop_view, next.filter.tab = SHOP_TAB_SELL);
    version = shop_version(s);
    add((world_object){.name = "Gem", .container = ME});
    assert_true(shop_version(s) != version);
}

static void an_examination_reads_as_lines(void **state) {
    (void)state;
    examination_state sword = {.object = {.id = 1, .traits.valid_locations = EQUIP_MELEE_WEAPON},
                               .error = "",
                               .appraisal = {.success = true,
                                             .description = "Sharp.",
                                             .short_description = "A sword.",
                                             .value = 1600,
                                             .burden = 350,
                                             .attuned = 1,
                                             .bonded = 1,
                                             .wield_kinds = {WIELD_LEVEL, WIELD_RAW_ATTRIBUTE},
                                             .wield_subjects = {0, ATTRIBUTE_ID_QUICKNESS},
                                             .wield_amounts = {20, 90},
                                             .weapon = {.damage_type = 3,
                                                        .damage = 14,
                                                        .variance = 0.4F,
                                                        .damage_modifier = 1,
                                                        .attack_modifier = 1.05}}};
    const char *text = "";
    examine_lines lines = examine_describe(&sword, NULL, &memory);
    EACH (const examine_line, line, lines)
        text = arena_format(&memory, "%s%s=%s|", text, line->label, line->text);
    assert_string_equal(
        text, "=Sharp.|Value=1,600 pyreals|Burden=350|Worn on=Main hand|Damage=8.4 to 14, slashing, piercing|"
              "Attack bonus=+5%|To wield=Level 20|To wield=Base Quickness 90|Properties=Attuned, Bonded|");
}

#define rules_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        rules_test(names_have_their_material_and_their_plural),
        rules_test(prices_are_rounded_in_single_precision_a_stack_at_a_time),
        rules_test(using_a_thing_never_asks_ace_for_what_it_logs_as_an_error),
        rules_test(a_target_must_be_of_the_right_kind_and_in_the_right_place),
        rules_test(what_is_in_the_way_is_what_ace_would_refuse_for),
        rules_test(a_ring_goes_on_a_free_finger_and_clothes_on_all_their_places),
        rules_test(a_ware_is_a_contract_only_when_just_one_has_its_name),
        rules_test(no_real_ware_is_taken_for_another_contract),
        rules_test(nearby_leaves_out_the_hidden_and_the_far_and_can_be_searched),
        rules_test(the_shops_rows_are_filtered_sorted_and_kept_while_creatures_move),
        rules_test(an_examination_reads_as_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
