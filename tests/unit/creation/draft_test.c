// Heritage, appearance, Random, pages and the request, on the fixture, whose ids never equal their positions.
#include "common/rules/creation_text.h"
#include "common/rules/figure.h"
#include "data.h"

static creation_draft aluvian_man(void) {
    creation_draft draft = character_of(fixture_rules(), ALUVIAN, BOW_HUNTER);
    require(draft_set_gender(fixture_rules(), &draft, GENDER_MALE, NULL));
    return draft;
}

static void a_heritage_click_discards_what_was_set_by_hand(void **state) {
    (void)state;
    const creation_rules *rules = fixture_rules();
    creation_draft draft = aluvian_man(), before = draft;
    draft_set_attribute(rules, &draft, STRENGTH, 30);
    assert_true(draft_set_skill(rules, &draft, ARCANE_LORE, SKILL_TRAINED, NULL));
    assert_true(draft_set_town(rules, &draft, 2, NULL));
    assert_true(draft_set_heritage(rules, &draft, ALUVIAN, &(rng){1}, NULL));
    assert_same_draft(&draft, &before);
}

static void the_olthoi_take_their_first_template_and_their_lair(void **state) {
    (void)state;
    const creation_rules *rules = fixture_rules();
    creation_draft draft = aluvian_man();
    assert_true(draft_set_heritage(rules, &draft, HERITAGE_OLTHOI_ACID, &(rng){1}, NULL));
    assert_string_equal(draft_profession_name(rules, &draft), "Spitter");
    assert_string_equal(draft_town_name(rules, &draft), "OlthoiLair");
    assert_int_equal(draft.appearance.shirt.style, NO_STYLE);
    assert_false(draft_set_town(rules, &draft, 0, NULL));

    assert_true(draft_set_heritage(rules, &draft, SHO, &(rng){1}, NULL));
    assert_int_equal(draft.appearance.shirt.style, 0);
    assert_false(draft_set_town(rules, &draft, 4, NULL));
}

static void a_gender_change_clamps_and_nothing_more(void **state) {
    (void)state;
    const creation_rules *rules = fixture_rules();
    creation_draft draft = aluvian_man();
    assert_true(draft_set_style(rules, &draft, SPIN_NOSE, 2, NULL));
    assert_true(draft_set_style(rules, &draft, SPIN_HAIR, 3, NULL));
    assert_true(draft_set_gender(rules, &draft, GENDER_FEMALE, NULL));
    assert_int_equal(draft.appearance.nose, 1);
    assert_int_equal(draft.appearance.hair_style, 3);
    assert_false(draft_set_gender(rules, &draft, 3, NULL));
}

static void only_headgear_steps_through_none(void **state) {
    (void)state;
    static const struct {
        appearance_spin spin;
        bool back;
        int32_t styles[4];
    } rows[] = {{SPIN_HEADGEAR, false, {0, 1, -1, 0}},
                {SPIN_HEADGEAR, true, {0, -1, 1, 0}},
                {SPIN_SHIRT, false, {0, 1, 2, 0}},
                {SPIN_NOSE, true, {0, 2, 1, 0}}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        creation_draft draft = aluvian_man();
        assert_true(draft_set_style(fixture_rules(), &draft, rows[i].spin, 0, NULL));
        for (int step = 0; step < 4; step++) {
            spin_row row = draft_spin(fixture_rules(), &draft, rows[i].spin);
            assert_int_equal(row.style, rows[i].styles[step]);
            assert_int_equal(row.style == NO_STYLE && rows[i].spin == SPIN_HEADGEAR, row.colors == 0);
            assert_true(draft_step_style(fixture_rules(), &draft, rows[i].spin, rows[i].back, NULL));
        }
    }
}

static void gear_knights_and_olthoi_have_three_spins(void **state) {
    (void)state;
    for (uint32_t heritage = 1; heritage <= 13; heritage++) {
        creation_draft draft = character_of(fixture_rules(), heritage, 0);
        int offered = 0, stepping = 0;
        for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++) {
            spin_row row = draft_spin(fixture_rules(), &draft, spin);
            offered += row.offered;
            stepping += row.steps;
        }
        bool apart = heritage == 6 || heritage >= 12;
        assert_int_equal(offered, apart ? 3 : 9);
        assert_int_equal(stepping, apart ? 1 : 8);
    }
}

static void a_garment_color_is_sent_and_drawn_as_its_template_id(void **state) {
    (void)state;
    const creation_rules *rules = fixture_rules();
    arena memory = {0};
    creation_draft draft = aluvian_man();
    assert_true(draft_set_style(rules, &draft, SPIN_SHIRT, 0, NULL));
    uint32_t third = draft_palette_templates(rules, &draft, SPIN_SHIRT, &memory).items[2];
    assert_int_not_equal(third, 2);
    assert_true(draft_set_color(rules, &draft, SPIN_SHIRT, 2, NULL));
    assert_true(draft_set_color(rules, &draft, SPIN_HAIR, 2, NULL));

    create_sent_event request;
    assert_true(draft_request(rules, &draft, -1, &request, &memory, NULL));
    assert_int_equal(request.appearance.shirt.color, third);
    assert_int_equal(request.appearance.hair_color, 2);
    dat_id palset = figure_template_palset(rules->data, &draft_gender(rules, &draft)->shirts.items[0], third);
    assert_int_equal(draft_swatch(rules, &draft, SPIN_SHIRT, 2),
                     figure_palset_swatch(rules->data, palset, SWATCH_GARMENT));

    assert_true(draft_step_style(rules, &draft, SPIN_SHIRT, false, NULL));
    assert_int_equal(draft_spin(rules, &draft, SPIN_SHIRT).color, 2);
    arena_free(&memory);
}

static void random_is_seeded_and_keeps_to_retails_ranges(void **state) {
    (void)state;
    const creation_rules *rules = fixture_rules();
    uint32_t heritages = 0, professions = 0, towns = 0, hats = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        creation_draft draft = draft_roll(rules, 0, &(rng){seed}), again = draft_roll(rules, 0, &(rng){seed});
        assert_same_draft(&draft, &again);
        assert_int_equal(draft.start_area, draft_heritage(rules, &draft)->primary_start_areas.items[0]);
        heritages |= 1u << draft.appearance.heritage;
        professions |= 1u << draft.profession;
        hats |= 1u << (draft.appearance.headgear.style + 1);
        draft_roll_page(rules, &draft, PAGE_TOWN, SPIN_HAIR, &(rng){seed});
        towns |= 1u << draft.start_area;
    }
    assert_int_equal(heritages, 0x1E);
    assert_int_equal(professions, 0x7E);
    assert_int_equal(towns, 0x0F);
    assert_int_equal(hats, 0x07);
}

static void random_goes_by_id_and_not_by_position(void **state) {
    (void)state;
    creation_rules rules = *fixture_rules();
    const dat_heritage *all = rules.chargen->heritages.items,
                       few[] = {all[SHO - 1], all[HERITAGE_OLTHOI - 1]};
    rules.chargen =
        &(dat_chargen){.start_areas = rules.chargen->start_areas, .heritages = {few, COUNT_OF(few)}};
    for (uint64_t seed = 0; seed < 10; seed++)
        assert_int_equal(draft_roll(&rules, 0, &(rng){seed}).appearance.heritage, SHO);
}

static void random_on_a_page_gives_something_different_there_alone(void **state) {
    (void)state;
    const creation_rules *rules = fixture_rules();
    const creation_draft before = aluvian_man();
    const appearance *old = &before.appearance;
    for (uint64_t seed = 0; seed < 30; seed++) {
        creation_draft draft = before;
        const appearance *new = &draft.appearance;
        draft_roll_page(rules, &draft, PAGE_PROFESSION, SPIN_HAIR, &(rng){seed});
        assert_in_range(draft.profession, 2, 6);
        draft_roll_page(rules, &draft, PAGE_APPEARANCE, SPIN_NOSE, &(rng){seed});
        assert_true(new->hair_style != old->hair_style &&new->hair_color != old->hair_color &&new->eyes !=
                    old->eyes &&new->eye_color != old->eye_color &&new->nose != old->nose &&new->mouth !=
                    old->mouth);
        assert_true(record_equal(garment_schema(), &new->shirt, &old->shirt));
        draft_roll_page(rules, &draft, PAGE_APPEARANCE, SPIN_SHIRT, &(rng){seed});
        assert_true(new->headgear.style != old->headgear.style &&new->shirt.style != old->shirt.style);
        assert_string_equal(draft.name, "Aldric");
        draft_roll_page(rules, &draft, PAGE_SUMMARY, SPIN_HAIR, &(rng){seed});
        assert_string_equal(draft.name, "");
    }
}

static void the_olthoi_skip_three_pages(void **state) {
    (void)state;
    static const creation_page rows[][3] = {
        {PAGE_HERITAGE, PAGE_PROFESSION, PAGE_APPEARANCE}, {PAGE_HERITAGE, PAGE_SKILLS, PAGE_APPEARANCE},
        {PAGE_APPEARANCE, PAGE_SKILLS, PAGE_HERITAGE},     {PAGE_SUMMARY, PAGE_PROFESSION, PAGE_HERITAGE},
        {PAGE_APPEARANCE, PAGE_TOWN, PAGE_SUMMARY},        {PAGE_SUMMARY, PAGE_TOWN, PAGE_APPEARANCE},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(creation_page_reached(HERITAGE_OLTHOI, rows[i][0], rows[i][1]), rows[i][2]);
        assert_int_equal(creation_page_reached(ALUVIAN, rows[i][0], rows[i][1]), rows[i][1]);
    }
}

static void the_request_has_the_finished_name_and_the_weenie_class(void **state) {
    (void)state;
    static const uint32_t rows[][2] = {
        {ALUVIAN, 1}, {HERITAGE_OLTHOI, 0xA9D8}, {HERITAGE_OLTHOI_ACID, 0xA9D9}};
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        creation_draft draft = character_of(fixture_rules(), rows[i][0], 0);
        assert_true(draft_set_name(&draft, " al-Ra'id ", NULL));
        create_sent_event request;
        assert_true(draft_request(fixture_rules(), &draft, 3, &request, &memory, NULL));
        assert_string_equal(request.name, "Al-Ra'id");
        assert_int_equal(request.class_id, rows[i][1]);
        assert_int_equal(request.slot, 3);
    }
    arena_free(&memory);
}

#define EXPECT_REFUSED_AFTER(change, cause)                                                                  \
    do {                                                                                                     \
        creation_draft draft = aluvian_man();                                                                \
        draft.change;                                                                                        \
        expect_refusal(fixture_rules(), &draft, cause);                                                      \
    } while (0)

static void expect_refusal(const creation_rules *rules, const creation_draft *draft, const char *cause) {
    create_sent_event request;
    failure why;
    assert_false(draft_request(rules, draft, -1, &request, &(arena){0}, &why));
    assert_contains(why.text, cause);
}

static void what_ace_cannot_handle_is_refused(void **state) {
    (void)state;
    EXPECT_REFUSED_AFTER(profession = -1, "template: no template -1");
    EXPECT_REFUSED_AFTER(profession = 99, "template: no template 99");
    EXPECT_REFUSED_AFTER(appearance.heritage = 14, "heritage:");
    EXPECT_REFUSED_AFTER(appearance.gender = 0, "gender:");
    EXPECT_REFUSED_AFTER(start_area = 5, "town:");
    EXPECT_REFUSED_AFTER(appearance.hair_style = -1, "hair:");
    EXPECT_REFUSED_AFTER(appearance.hair_color = 4, "hair:");
    EXPECT_REFUSED_AFTER(appearance.eye_color = -1, "eyes:");
    EXPECT_REFUSED_AFTER(appearance.mouth = 3, "mouth:");
    EXPECT_REFUSED_AFTER(appearance.headgear.style = -2, "headgear:");
    EXPECT_REFUSED_AFTER(appearance.shirt.style = -1, "shirt:");
    EXPECT_REFUSED_AFTER(appearance.trousers.color = 1, "trousers:");
    EXPECT_REFUSED_AFTER(appearance.skin_shade = NAN, "shade");
    EXPECT_REFUSED_AFTER(attributes[FOCUS] = 101, "focus is 101");
    EXPECT_REFUSED_AFTER(attributes[SELF] = 11, "attributes: 1 credit over");
    EXPECT_REFUSED_AFTER(skills[0] = SKILL_UNTRAINED, "no skill 0");
    EXPECT_REFUSED_AFTER(skills[RUN] = SKILL_INACTIVE, "Run is at least trained");
    EXPECT_REFUSED_AFTER(skills[RUN] = 4, "no level 4");
    EXPECT_REFUSED_AFTER(skills[WAR_MAGIC] = SKILL_SPECIALIZED, "credits over");
    EXPECT_REFUSED_AFTER(name[0] = 0, "name:");
}

static void a_list_that_ace_needs_may_not_be_empty(void **state) {
    (void)state;
    creation_rules rules = *fixture_rules();
    dat_heritage heritage = rules.chargen->heritages.items[0];
    dat_gender gender = heritage.genders.items[0];
    gender.footwear.count = 0;
    heritage.genders.items = &gender;
    heritage.genders.count = 1;
    rules.chargen = &(dat_chargen){.start_areas = rules.chargen->start_areas, .heritages = {&heritage, 1}};
    creation_draft draft = character_of(&rules, ALUVIAN, BOW_HUNTER);
    assert_true(draft_check(&rules, &draft, NULL));
    expect_refusal(&rules, &draft, "footwear: the game data offers no choice");
}

static void texts_come_from_the_string_table_when_it_has_them(void **state) {
    (void)state;
    assert_string_equal(creation_phrase_text(fixture_rules()->data, PHRASE_NAME_IN_USE),
                        "Somebody already has that name.");
    assert_string_equal(creation_phrase_text(fixture_rules()->data, PHRASE_NAME_PROMPT),
                        creation_phrase_text(NULL, PHRASE_NAME_PROMPT));
    assert_contains(creation_phrase_text(NULL, PHRASE_NAME_IN_USE), "already in use");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heritage_click_discards_what_was_set_by_hand),
        cmocka_unit_test(the_olthoi_take_their_first_template_and_their_lair),
        cmocka_unit_test(a_gender_change_clamps_and_nothing_more),
        cmocka_unit_test(only_headgear_steps_through_none),
        cmocka_unit_test(gear_knights_and_olthoi_have_three_spins),
        cmocka_unit_test(a_garment_color_is_sent_and_drawn_as_its_template_id),
        cmocka_unit_test(random_is_seeded_and_keeps_to_retails_ranges),
        cmocka_unit_test(random_on_a_page_gives_something_different_there_alone),
        cmocka_unit_test(random_goes_by_id_and_not_by_position),
        cmocka_unit_test(the_olthoi_skip_three_pages),
        cmocka_unit_test(the_request_has_the_finished_name_and_the_weenie_class),
        cmocka_unit_test(what_ace_cannot_handle_is_refused),
        cmocka_unit_test(a_list_that_ace_needs_may_not_be_empty),
        cmocka_unit_test(texts_come_from_the_string_table_when_it_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
