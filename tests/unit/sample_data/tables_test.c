// The sample set as a whole, and its tables.
#include <stdlib.h>

#include "built_set.h"
#include "common/base/files.h"
#include "common/dat/animation.h"
#include "common/dat/chargen.h"
#include "common/dat/check.h"
#include "common/dat/contracts.h"
#include "common/dat/experience.h"
#include "common/dat/image.h"
#include "common/dat/skills.h"
#include "common/dat/spells.h"
#include "common/dat/strings.h"
#include "scripts/sample_data/sample.h"
#include "scripts/sample_data/world/sites.h"

enum { SIZE_LIMIT = 16 << 20 };

static void another_run_gives_the_same_bytes(void **state) {
    static const char *const names[] = {"client_portal.dat", "client_local_English.dat", "client_cell_1.dat"};
    failure why;
    file_path again = scratch_folder();
    require_ok(sample_write(again.text, &why), why);
    buffer first = {0}, second = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        require_ok(
            file_read(path_format("%s/%s", dat_set_folder(*state), names[i]).text, SIZE_LIMIT, &first, &why),
            why);
        require_ok(file_read(path_format("%s/%s", again.text, names[i]).text, SIZE_LIMIT, &second, &why),
                   why);
        assert_int_equal(first.size, second.size);
        require(memcmp(first.data, second.data, first.size) == 0);
    }
    buffer_free(&first);
    buffer_free(&second);
}

static void every_file_decodes(void **state) {
    static dat_check_result checked;
    dat_check_set(*state, &checked);
    if (checked.problem_count) fail_test("%s", checked.problems[0].text);
    for (dat_role role = DAT_PORTAL; role < DAT_ROLE_COUNT; role++) {
        if (role == DAT_HIGHRES) continue;
        size_t decoded = 0;
        for (size_t i = 0; i < DAT_TYPE_COUNT; i++) decoded += checked.types[i].files[role];
        assert_int_equal(decoded, checked.files[role] - 1); // all but the iteration
    }
}

static int32_t cost_of(const dat_skill_table *skills, const dat_heritage *heritage, dat_numbers ids,
                       bool specialized) {
    int32_t sum = 0;
    EACH (const uint32_t, id, ids) {
        const dat_skill *skill = dat_skill_find(skills, *id);
        require(skill);
        dat_skill_cost cost = {*id, skill->trained_cost, skill->specialized_cost};
        EACH (const dat_skill_cost, own, heritage->skills)
            if (own->skill == *id) cost = *own;
        sum += specialized ? cost.specialized_cost : cost.trained_cost;
    }
    return sum;
}

static void every_profession_costs_exactly_330_and_52(void **state) {
    const dat_chargen *chargen = dat_get_chargen(*state, NULL);
    const dat_skill_table *skills = dat_get_skills(*state, NULL);
    require(chargen && skills);
    assert_int_equal(chargen->heritages.count, 13);
    assert_int_equal(skills->count, 38);
    for (const dat_heritage *h = chargen->heritages.items; h->id <= 11; h++) {
        assert_int_equal(h->attribute_credits, 330);
        assert_int_equal(h->skill_credits, 52);
        assert_int_equal(h->templates.count, 7);
        for (const dat_template *t = h->templates.items + 1; t < h->templates.items + 7; t++) {
            assert_int_equal(t->strength + t->endurance + t->coordination + t->quickness + t->focus + t->self,
                             330);
            assert_int_equal(cost_of(skills, h, t->trained, false) + cost_of(skills, h, t->specialized, true),
                             52);
        }
    }
}

// The reference has a line for each skill: | id | name | to train | to specialize | minimum level | formula |
static void skills_agree_with_the_reference(void **state) {
    static const char *const attributes[] = {"", "Str", "End", "Qui", "Coo", "Foc", "Self"};
    failure why;
    buffer page = {0};
    require_ok(file_read(reference_data("retail/chargen.md").text, SIZE_LIMIT, &page, &why), why);
    const dat_skill_table *skills = dat_get_skills(*state, NULL);
    require(skills);
    arena memory = {0};
    EACH (const dat_skill, s, *skills) {
        dat_formula f = s->formula;
        const char *sum = f.y   ? arena_format(&memory, "(%s + %s)", attributes[f.attr1], attributes[f.attr2])
                          : f.x ? attributes[f.attr1]
                                : "none";
        const char *formula = f.z == 1 ? sum : arena_format(&memory, "%s / %u", sum, f.z);
        const char *line = arena_format(&memory, "| %u | %s | %d | %d | %u | %s |", s->id, s->name,
                                        s->trained_cost, s->specialized_cost, s->min_level, formula);
        if (!strstr((const char *)page.data, line)) fail_test("the reference lacks %s", line);
    }
    arena_free(&memory);
    buffer_free(&page);
}

static void texts_lie_under_retails_keys(void **state) {
    static const uint32_t keys[] = {0x06592947, 0x0BB50507, 0x097313D7, 0x041CB807, 0x02CD0277,
                                    0x0F5126A7, 0x0E1EB664, 0x09D6D694, 0x09D434FE, 0x003AD454,
                                    0x03C7E934, 0x04FFCB24, 0x05DB3724};
    const dat_string_table *table = dat_get_string_table(*state, 0x23000002, NULL);
    require(table);
    for (size_t i = 0; i < COUNT_OF(keys); i++) assert_non_null(dat_string_find(table, keys[i]));
    for (size_t i = 1; i < table->strings.count; i++)
        assert_int_not_equal(table->strings.items[i].hash, table->strings.items[i - 1].hash);
    assert_string_equal(dat_text(*state, DAT_CHARGEN_STRINGS, "ID_CharGen_Heritage_StartingSkills_Header"),
                        "Starting skills\n");
}

static void contracts_overfill_a_tracker_and_show_every_arm(void **state) {
    const dat_contract_table *table = dat_get_contracts(*state, NULL);
    require(table);
    assert_true(table->count > 100);
    assert_string_equal(table->items[0].name, "Water for the Garden");
    struct {
        size_t no_start, no_end, two_contacts, timed, once, counted, uncounted, indoors, nowhere, namesakes;
    } seen = {0};
    EACH (const dat_contract, c, *table) {
        seen.no_start += !*c->npc_start;
        seen.no_end += !*c->npc_end;
        seen.two_contacts += *c->npc_start && *c->npc_end && strcmp(c->npc_start, c->npc_end) != 0;
        seen.timed += *c->flag_timer != 0;
        seen.once += !*c->flag_repeat_time;
        seen.counted += *c->progress != 0;
        seen.uncounted += !*c->progress;
        seen.indoors += (c->quest_area_pos.cell & 0xFFFF) > 64;
        seen.nowhere += !c->quest_area_pos.cell;
        for (const dat_contract *earlier = table->items; earlier < c; earlier++)
            seen.namesakes += strcmp(earlier->name, c->name) == 0;
    }
    assert_true(seen.no_start && seen.no_end && seen.two_contacts);
    assert_true(seen.timed && seen.once && seen.counted && seen.uncounted);
    assert_true(seen.indoors && seen.nowhere && seen.namesakes);
}

static void every_rank_and_level_costs_more_than_the_last(void **state) {
    const dat_xp_table *xp = dat_get_xp_table(*state, NULL);
    require(xp && xp->attribute.count == 191 && xp->level.count == 276);
    const dat_numbers ladders[] = {xp->attribute, xp->vital, xp->trained, xp->specialized};
    for (size_t i = 0; i < COUNT_OF(ladders); i++) {
        const uint32_t *totals = ladders[i].items;
        assert_int_equal(totals[0], 0);
        for (size_t rank = 2; rank < ladders[i].count; rank++)
            require(totals[rank] - totals[rank - 1] > totals[rank - 1] - totals[rank - 2] &&
                    totals[rank] > totals[rank - 1]);
    }
    assert_true(xp->level.items[1] == 0 && xp->level.items[2] == 1000);
    for (size_t level = 2; level < xp->level.count; level++)
        require(xp->level.items[level] > xp->level.items[level - 1]);
}

static void spells_have_names_and_icons(void **state) {
    const dat_spell_table *spells = dat_get_spells(*state, NULL);
    const dat_spell *vitae = dat_spell_find(spells, SAMPLE_SPELL_VITAE);
    require(vitae);
    assert_string_equal(vitae->name, "Vitae");
    EACH (const dat_spell, spell, *spells) assert_in_range(spell->icon, ICON_COINS, ICON_END - 1);
}

static void every_icon_and_model_that_a_server_can_name_is_there(void **state) {
    for (dat_id id = ICON_COINS; id < ICON_END; id++) {
        dat_pixels icon;
        require(dat_image_decode(*state, id, (dat_image_options){0}, &icon, NULL));
        require(icon.width == 32 && icon.height == 32);
        size_t opaque = 0;
        for (size_t i = 0; i < (size_t)icon.width * icon.height; i++) opaque += icon.rgba[4 * i + 3] == 255;
        assert_in_range(opaque, 100, 1000);
        free(icon.rgba);
    }
    for (dat_id id = SETUP_DOOR; id < SETUP_END; id++) {
        const dat_setup *setup = dat_get_setup(*state, id, NULL);
        require(setup && setup->parts.count && setup->height > 0);
    }
}

static void doors_and_chests_rest_closed_and_swing_open(void **state) {
    enum { OPEN = 0x003D000B };
    for (dat_id id = SETUP_DOOR; id <= SETUP_CHEST; id++) {
        const dat_setup *setup = dat_get_setup(*state, id, NULL);
        const dat_motion_table *table = dat_get_motion_table(*state, setup->default_motion_table, NULL);
        require(table && table->cycles.count == 2 && dat_idle_motion(table)->id != OPEN);
        EACH (const dat_motion, cycle, table->cycles) {
            const dat_clip *clip = cycle->anims.items;
            const dat_animation *swing = dat_get_animation(*state, clip->animation, NULL);
            require(swing && swing->num_parts == setup->parts.count);
            float unturned = swing->part_frames.items[clip->low_frame].items[0].w;
            assert_true(cycle->id == OPEN ? unturned < 0.75f : unturned == 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_run_gives_the_same_bytes),
        cmocka_unit_test(every_file_decodes),
        cmocka_unit_test(every_profession_costs_exactly_330_and_52),
        cmocka_unit_test(skills_agree_with_the_reference),
        cmocka_unit_test(texts_lie_under_retails_keys),
        cmocka_unit_test(contracts_overfill_a_tracker_and_show_every_arm),
        cmocka_unit_test(every_rank_and_level_costs_more_than_the_last),
        cmocka_unit_test(spells_have_names_and_icons),
        cmocka_unit_test(every_icon_and_model_that_a_server_can_name_is_there),
        cmocka_unit_test(doors_and_chests_rest_closed_and_swing_open),
    };
    return cmocka_run_group_tests(tests, open_built_set, close_built_set);
}
