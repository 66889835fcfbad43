#include "common/rules/build.h"

#include <stdlib.h>

#include "common/base/files.h"
#include "common/store/builds.h"
#include "data.h"

static creation_draft read_ok(const char *text) { return typed_build(text).draft; }

static void assert_round_trip(const creation_rules *rules, const creation_draft *draft) {
    char *text = build_write(rules, draft);
    loaded_build read = build_of_text(rules, text);
    assert_same_draft(&read.draft, draft);
    assert_contains(text, "\"version\": 1,");
    free(text);
}

static void every_heritage_and_template_round_trips(void **state) {
    (void)state;
    const creation_rules *sets[] = {sample_rules(), fixture_rules()};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        EACH (const dat_heritage, heritage, sets[i]->chargen->heritages)
            for (size_t profession = 0; profession < heritage->templates.count; profession++) {
                creation_draft draft = character_of(sets[i], heritage->id, (int32_t)profession);
                assert_round_trip(sets[i], &draft);
            }
}

static void names_that_repeat_in_the_data_round_trip(void **state) {
    (void)state;
    creation_rules rules = *fixture_rules();
    dat_heritage heritages[3];
    dat_template templates[4];
    memcpy(heritages, rules.chargen->heritages.items, sizeof heritages);
    memcpy(templates, heritages[0].templates.items, sizeof templates);
    for (int i = 0; i < 3; i++) {
        heritages[i].name = i == 2 ? "twin #2" : "Twin";
        heritages[i].templates.items = templates;
        heritages[i].templates.count = COUNT_OF(templates);
        templates[i + 1].name = i ? "" : "Adventurer";
    }
    rules.chargen = &(dat_chargen){.start_areas = rules.chargen->start_areas, .heritages = {heritages, 3}};
    for (uint32_t id = 1; id <= 3; id++)
        for (int32_t profession = 0; profession < 4; profession++) {
            creation_draft draft = character_of(&rules, id, profession);
            assert_round_trip(&rules, &draft);
        }
    loaded_build build;
    assert_true(
        read_typed_build(&rules, "{'heritage': 'Twin #2', 'template': 'adventurer 2'}", &build, NULL));
    assert_int_equal(build.draft.appearance.heritage, 2);
    assert_int_equal(build.draft.profession, 1);
}

static void what_people_type_reads_like_the_clean_build(void **state) {
    (void)state;
    const creation_draft clean = read_ok(
        "{'version': 1, 'name': 'Nas`ir ibn Ka', 'heritage': 'Gharu`ndim', 'template': 'War Mage', 'town': "
        "'Holtburg',"
        " 'attributes': {'strength': 20}, 'skills': {'specialized': ['War Magic'], 'trained': ['Life "
        "Magic']},"
        " 'appearance': {'hair': {'style': 2, 'color': 1}, 'skin': {'shade': 0.5}}}");
    static const char *const typed[] = {
        "{'NAME': ' Nas`ir ibn Ka ', 'Heritage': 'GHARUNDIM', 'Profession': 'war_mage', 'Town': 'holtburg',"
        " 'Attributes': {'Str': '20'}, 'Skills': {'Specialised': 'war magic', 'Trained': ['LifeMagic', "
        "'Run']},"
        " 'Appearance': {'Hair': {'Style': 2.0, 'Colour': '1'}, 'Skin': 0.5}}",
        "{'name': 'Nas’ir\u00A0ibn Ka', 'race': 'Gharu’ndim', 'gender': null, 'template': 4, 'town': '0',"
        " 'attributes': {'strength': 20, 'self': null}, 'skills': {'War Magic': 'specialized', '33': "
        "'Trained'},"
        " 'appearance': {'hair': {'style': 2, 'color': 1}, 'skin': '0.5'}}",
    };
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        creation_draft draft = read_ok(typed[i]);
        assert_same_draft(&draft, &clean);
    }
    assert_int_equal(clean.attributes[STRENGTH], 20);
    assert_int_equal(clean.appearance.hair_style, 1);
    assert_int_equal(draft_skill_credits(sample_rules(), &clean), 12);
}

static void whatever_is_left_out_is_filled_in_and_ready_to_send(void **state) {
    (void)state;
    static const char *const builds[] = {
        "{'name': 'Ann'}",
        "{'name': 'Ann', 'template': 'Custom'}",
        "{'name': 'Ann', 'template': 'Ripper'}",
        "{'name': 'Ann', 'heritage': 'Olthoi Acid'}",
        "{'name': 'Ann', 'heritage': 'gear knight', 'gender': 'FEMALE'}",
        "{'name': 'Ann', 'attributes': {'focus': 100, 'self': 100}}",
        "{'name': 'Ann', 'skills': {}, 'appearance': {'headgear': 'none'}}",
    };
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        creation_draft draft = read_ok(builds[i]), again = read_ok(builds[i]);
        assert_same_draft(&draft, &again);
        assert_int_equal(draft_unspent_credits(sample_rules(), &draft), 0);
        assert_true(draft_request(sample_rules(), &draft, -1, &(create_sent_event){0}, &memory, NULL));
    }
    arena_free(&memory);
}

static void a_mistake_is_named_with_its_field_and_the_choices(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"{'heritage': 'Aluvain'}", "heritage: no heritage 'Aluvain'; there are Aluvian, Gharu'ndim, Sho,"},
        {"{'heritage': ['Sho']}", "heritage: expected the name of a heritage"},
        {"{'heritage': 'Olthoi', 'template': 'Soldier'}", "template: no template 'Soldier'; there is Ripper"},
        {"{'template': 99}", "template: no template '99'; there are Adventurer,"},
        {"{'heritage': 'Sho', 'template': 'War Mage', 'skills': {'trained': [47, 21], 'specialized': [44, "
         "48, 6, 52]},"
         " 'attributes': {'str': 100, 'end': 60, 'coord': 100, 'quick': 50, 'focus': 10, 'self': 10}}",
         "template: it is War Mage, but \"attributes\" and \"skills\" are those of Soldier"},
        {"{'template': -1}", "template: no template '-1'"},
        {"{'heritage': 'Sho', 'town': 'OlthoiLair'}", "there are Holtburg, Shoushi, Yaraq, Sanamar"},
        {"{'gender': 'x'}", "gender: no gender 'x'; there are Male, Female"},
        {"{'heritge': 1}", "no field 'heritge'; there are version, name, heritage,"},
        {"{'name': 'A', 'Name': 'B'}", "name is given twice"},
        {"{'name': 'Zoë'}", "name: ACE would misread 'ë'"},
        {"{'name': 7}", "name: expected text"},
        {"{'version': 3, 'mount': 'horse'}", "version: this build is of version 3"},
        {"{'attributes': {'focus': 101}}", "attributes: focus: expected a whole number from 10 to 100"},
        {"{'attributes': {'str': 100, 'end': 100, 'focus': 100, 'self': 20}}", "attributes: 10 credits over"},
        {"{'skills': {'specialized': ['War Magic', 'Void Magic']}}", "skills: 4 credits over"},
        {"{'skills': {'trained': ['Sword']}}", "skills: no skill 'Sword'; there are Melee Defense,"},
        {"{'skills': {'expert': ['Run']}}", "skills: no level 'expert'; there are untrained, trained,"},
        {"{'skills': {'Run': 'expert'}}", "skills: no level 'expert'"},
        {"{'skills': {'specialized': ['Salvaging']}}", "skills: Salvaging cannot be specialized"},
        {"{'skills': {'untrained': ['Run']}}", "skills: Run is at least trained"},
        {"{'skills': {'trained': 'Shield', 'specialized': 'Shield'}}", "Shield is given as both"},
        {"{'appearance': {'nose': 0}}", "appearance: nose: style: expected a whole number from 1 to "},
        {"{'appearance': {'shirt': 'none'}}", "appearance: shirt: style: no style 'none'"},
        {"{'appearance': {'shirt': {'color': 3}}}", "appearance: shirt: color: this style comes in "},
        {"{'appearance': {'skin': {'shade': 2}}}", "appearance: skin: a shade is from 0 to 1"},
        {"{'name': 'A',\n}", "not JSON at line 2, column 1: remove the comma before this bracket"},
        {"{'name': 'A'\n 'town': 1}", "line 2, column 7: a comma is missing before this"},
        {"{'name': Ann}", "this word needs double quotes around it"},
        {"{name: 'Ann'}", "this word needs double quotes around it"},
        {"{`name`: `Ann`}", "text goes between straight double quotes"},
        {"{“name”: “Ann”}", "text goes between straight double quotes"},
        {"{'name' 'Ann'}", "a colon is missing"},
        {"{'name': 'Ann,\n'town': 1}", "a closing quote is missing on this line"},
        {"{// mine\n}", "a build cannot hold comments"},
        {"{'skills': {'trained': ['Run'}}", "this bracket does not match"},
        {"{'name': 'A', 'name': 'B'}", "this field is given twice"},
        {"{'name': 'A'", "the file ends before"},
        {"{'name': 'A'}}", "there is more after the last closing bracket"},
        {"{'name': }", "a value should come here"},
        {"name = Ann", "a build starts with {"},
        {"[]", "expected fields between { and }"},
        {"", "empty"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        if (read_typed_build(sample_rules(), rows[i][0], &(loaded_build){0}, &why))
            fail_test("accepted: %s", rows[i][0]);
        assert_contains(why.text, rows[i][1]);
    }
}

static void a_file_may_have_a_bom_and_crlf(void **state) {
    (void)state;
    file_path path = scratch_file(
        "windows.json", "\xEF\xBB\xBF{\r\n  \"name\": \"Ann\",\r\n  \"heritage\": \"Sho\"\r\n}\r\n");
    loaded_build build;
    creation_draft clean = read_ok("{'name': 'Ann', 'heritage': 'Sho'}");
    failure why;
    require_ok(build_load(sample_rules(), path.text, &build, lasting_memory(), &why), why);
    assert_same_draft(&build.draft, &clean);
}

static void saving_never_replaces_a_different_build(void **state) {
    (void)state;
    scratch_home();
    const creation_rules *rules = sample_rules();
    const creation_draft drafts[] = {character_of(rules, ALUVIAN, 1), character_of(rules, SHO, 2),
                                     character_of(rules, ALUVIAN, 1)};
    file_path saved;
    failure why;
    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        char *text = build_write(rules, &drafts[i]);
        require_ok(builds_save_text(name_finish(drafts[i].name).text, text, &saved, &why), why);
        free(text);
    }
    require_ok(file_replace(path_format("%s/broken.json", builds_folder().text).text,
                            (span){(const uint8_t *)"{", 1}, &why),
               why);

    arena memory = {0};
    saved_builds builds = builds_list(rules, &memory);
    assert_int_equal(builds.count, 3);
    assert_string_equal(builds.items[1].title, "Aldric 2");
    assert_same_draft(&builds.items[0].draft, &drafts[0]);
    assert_same_draft(&builds.items[1].draft, &drafts[1]);
    assert_contains(builds.items[2].problem, "not JSON");
    arena_free(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_heritage_and_template_round_trips),
        cmocka_unit_test(names_that_repeat_in_the_data_round_trip),
        cmocka_unit_test(what_people_type_reads_like_the_clean_build),
        cmocka_unit_test(whatever_is_left_out_is_filled_in_and_ready_to_send),
        cmocka_unit_test(a_mistake_is_named_with_its_field_and_the_choices),
        cmocka_unit_test(a_file_may_have_a_bom_and_crlf),
        cmocka_unit_test(saving_never_replaces_a_different_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
