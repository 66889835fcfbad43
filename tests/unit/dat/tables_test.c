// The game tables and interface texts, against the values that independent readers found in the fixture.
#include "common/dat/chargen.h"
#include "common/dat/contracts.h"
#include "common/dat/enums.h"
#include "common/dat/strings.h"
#include "expected.h"

static void same_subpalette(json_t *j, const dat_subpalette *sub) {
    SAME(j, sub, palette);
    SAME(j, sub, offset);
    SAME(j, sub, count);
}

static void same_texture_swap(json_t *j, const dat_texture_swap *swap) {
    SAME(j, swap, part);
    SAME_AS(AT(j, "old"), swap->old_texture);
    SAME_AS(AT(j, "new"), swap->new_texture);
}

static void same_part_swap(json_t *j, const dat_part_swap *swap) {
    SAME(j, swap, part);
    SAME(j, swap, gfxobj);
}

static void same_objdesc(json_t *j, const dat_objdesc *desc) {
    SAME(j, desc, palette);
    SAME_LIST(AT(j, "subpalettes"), desc->subpalettes, same_subpalette);
    SAME_LIST(AT(j, "texture_changes"), desc->textures, same_texture_swap);
    SAME_LIST(AT(j, "part_changes"), desc->parts, same_part_swap);
}

static void same_hair_style(json_t *j, const dat_hair_style *style) {
    SAME(j, style, icon);
    SAME(j, style, bald);
    SAME(j, style, alternate_setup);
    same_objdesc(AT(j, "objdesc"), &style->objdesc);
}

static void same_eye_strip(json_t *j, const dat_eye_strip *strip) {
    SAME(j, strip, icon);
    SAME(j, strip, bald_icon);
    same_objdesc(AT(j, "objdesc"), &strip->objdesc);
    same_objdesc(AT(j, "bald_objdesc"), &strip->bald_objdesc);
}

static void same_face_strip(json_t *j, const dat_face_strip *strip) {
    SAME(j, strip, icon);
    same_objdesc(AT(j, "objdesc"), &strip->objdesc);
}

static void same_gear(json_t *j, const dat_gear *gear) {
    SAME(j, gear, name);
    SAME(j, gear, clothing_table);
    SAME(j, gear, weenie);
}

static void same_gender(json_t *j, const dat_gender *g) {
    SAME(j, g, id);
    SAME(j, g, name);
    SAME(j, g, scale);
    SAME(j, g, setup);
    SAME(j, g, sound_table);
    SAME(j, g, icon);
    SAME(j, g, base_palette);
    SAME(j, g, skin_palset);
    SAME(j, g, physics_table);
    SAME(j, g, motion_table);
    SAME(j, g, combat_table);
    SAME(j, g, hair_colors);
    SAME(j, g, eye_colors);
    SAME(j, g, clothing_colors);
    same_objdesc(AT(j, "base_objdesc"), &g->base_objdesc);
    SAME_LIST(AT(j, "hair_styles"), g->hair_styles, same_hair_style);
    SAME_LIST(AT(j, "eye_strips"), g->eye_strips, same_eye_strip);
    SAME_LIST(AT(j, "nose_strips"), g->nose_strips, same_face_strip);
    SAME_LIST(AT(j, "mouth_strips"), g->mouth_strips, same_face_strip);
    SAME_LIST(AT(j, "headgear"), g->headgear, same_gear);
    SAME_LIST(AT(j, "shirts"), g->shirts, same_gear);
    SAME_LIST(AT(j, "trousers"), g->trousers, same_gear);
    SAME_LIST(AT(j, "footwear"), g->footwear, same_gear);
}

static void same_template(json_t *j, const dat_template *t) {
    SAME(j, t, name);
    SAME(j, t, icon);
    SAME(j, t, title);
    SAME(j, t, trained);
    SAME(j, t, specialized);
    SAME(j, t, strength);
    SAME(j, t, endurance);
    SAME(j, t, coordination);
    SAME(j, t, quickness);
    SAME(j, t, focus);
    SAME(j, t, self);
}

static void same_skill_cost(json_t *j, const dat_skill_cost *cost) {
    SAME(j, cost, skill);
    SAME(j, cost, trained_cost);
    SAME(j, cost, specialized_cost);
}

static void same_location(json_t *j, const dat_position *location) { SAME_AS(j, *location); }

static void same_start_area(json_t *j, const dat_start_area *area) {
    SAME(j, area, name);
    SAME_LIST(AT(j, "locations"), area->locations, same_location);
}

static void the_creation_table_matches(void **state) {
    const fixture *f = fixture_in(state);
    const dat_chargen *chargen = dat_get_chargen(f->set, NULL);
    require(chargen && chargen->heritages.count == 13);
    SAME_LIST(AT(AT(f->expected, "chargen"), "start_areas"), chargen->start_areas, same_start_area);
    size_t i;
    json_t *j;
    json_array_foreach(AT(AT(f->expected, "chargen"), "heritages"), i, j) {
        const dat_heritage *h = dat_heritage_find(chargen, number_in(AT(j, "id")));
        require(h);
        SAME(j, h, name);
        SAME(j, h, icon);
        SAME(j, h, setup);
        SAME(j, h, environment_setup);
        SAME(j, h, attribute_credits);
        SAME(j, h, skill_credits);
        SAME(j, h, primary_start_areas);
        SAME(j, h, secondary_start_areas);
        SAME_LIST(AT(j, "skills"), h->skills, same_skill_cost);
        SAME_LIST(AT(j, "templates"), h->templates, same_template);
        SAME_LIST(AT(j, "genders"), h->genders, same_gender);
    }
    assert_true(i > 0);
}

static void same_contract(json_t *j, const dat_contract *c) {
    SAME(j, c, id);
    SAME(j, c, version);
    SAME(j, c, name);
    SAME(j, c, description);
    SAME(j, c, progress);
    SAME(j, c, npc_start);
    SAME(j, c, npc_end);
    SAME(j, c, flag_stamped);
    SAME(j, c, flag_started);
    SAME(j, c, flag_finished);
    SAME(j, c, flag_progress);
    SAME(j, c, flag_timer);
    SAME(j, c, flag_repeat_time);
    SAME(j, c, npc_start_pos);
    SAME(j, c, npc_end_pos);
    SAME(j, c, quest_area_pos);
}

static void the_contracts_match(void **state) {
    const fixture *f = fixture_in(state);
    const dat_contract_table *table = dat_get_contracts(f->set, NULL);
    require(table);
    SAME_LIST(AT(f->expected, "contracts"), *table, same_contract);
    EACH (const dat_contract, contract, *table)
        assert_ptr_equal(dat_contract_find(table, contract->id), contract);
    assert_null(dat_contract_find(table, 0xFFFFFFFF));
}

static void enums_lead_to_their_files(void **state) {
    const fixture *f = fixture_in(state);
    size_t i;
    json_t *j;
    json_array_foreach(AT(f->expected, "enums"), i, j)
        SAME_AS(AT(j, "id"), dat_id_by_enum(f->set, number_in(AT(j, "value")), number_in(AT(j, "group"))));
    assert_int_equal(i, 13);
    assert_int_equal(dat_id_by_enum(f->set, 0x1234, DAT_GROUP_LAYOUTS), 0);
    assert_int_equal(dat_id_by_enum(f->set, 1, 0x1234), 0);
}

static void tokens_lead_to_their_strings(void **state) {
    const fixture *f = fixture_in(state);
    size_t i;
    json_t *j;
    json_array_foreach(AT(f->expected, "strings"), i, j) {
        uint32_t hash = dat_token_hash(json_string_value(AT(j, "token")));
        const dat_string *string =
            dat_string_find(dat_get_string_table(f->set, number_in(AT(j, "table")), NULL), hash);
        require(string);
        SAME(j, string, hash);
        SAME(j, string, parts);
    }
    assert_true(i > 0);
}

static void texts_are_unescaped_and_joined(void **state) {
    dat_set *set = fixture_in(state)->set;
    assert_string_equal(dat_text(set, DAT_CHARGEN_STRINGS, "ID_Fixture_Escapes"),
                        "First line\nSecond \"quoted\" line");
    assert_null(dat_text(set, DAT_CHARGEN_STRINGS, "ID_FIXTURE_ESCAPES"));
    assert_string_equal(dat_text(set, DAT_CHARGEN_STRINGS, "ID_Fixture_Variables"),
                        "Hello , you have  credits.");
}

static void every_escape_stands_for_its_character(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"\\[ Name \\]", "[ Name ]"}, {"\\!\\{\\}\\#\\|\\^\\$", "!{}#|^$"}, {"\\n\\r\\t\\q", "\n\r\t\""},
        {"C:\\\\new", "C:\\new"},     {"\\z and \\", "\\z and \\"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char text[32];
        dat_string_unescape(text, rows[i][0]);
        assert_string_equal(text, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_escape_stands_for_its_character),
        cmocka_unit_test(the_creation_table_matches),
        cmocka_unit_test(the_contracts_match),
        cmocka_unit_test(enums_lead_to_their_files),
        cmocka_unit_test(tokens_lead_to_their_strings),
        cmocka_unit_test(texts_are_unescaped_and_joined),
    };
    const struct CMUnitTest every_heritage[] = {cmocka_unit_test(the_creation_table_matches)};
    return cmocka_run_group_tests(tests, open_fixture, close_fixture) +
           cmocka_run_group_tests(every_heritage, open_whole_fixture, close_fixture);
}
