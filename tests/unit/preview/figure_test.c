// From looks to parts, palette and animation.
#include "common/rules/figure.h"

#include <stdio.h>

#include "common/base/files.h"
#include "fixture.h"

typedef struct {
    dat_set *set;
    arena memory;
} test_state;

static int open_bench(void **state) {
    static test_state b;
    b.set = fixture_open(NULL);
    *state = &b;
    return 0;
}

static int close_bench(void **state) {
    test_state *b = *state;
    dat_set_close(b->set);
    arena_free(&b->memory);
    return 0;
}

static const dat_gender *gender_of(dat_set *set, const appearance *looks) {
    return dat_gender_find(dat_heritage_find(dat_get_chargen(set, NULL), looks->heritage), looks->gender);
}

static void expect(const json_t *expected, const char *key, const char *actual) {
    const char *wanted = json_string_value(json_object_get(expected, key));
    if (*actual == ' ') actual++;
    if (strcmp(actual, wanted) != 0)
        fail_test("%s: %s is\n%s\nrather than\n%s", json_string_value(json_object_get(expected, "note")), key,
                  actual, wanted);
}

static void expect_objdesc(const json_t *expected, const dat_objdesc *objdesc, arena *memory) {
    const char *subs = "", *textures = "", *parts = "";
    EACH (const dat_subpalette, s, objdesc->subpalettes) {
        subs = arena_format(memory, "%s %08X:%u+%u", subs, s->palette, s->offset, s->count);
    }
    EACH (const dat_texture_swap, t, objdesc->textures) {
        textures = arena_format(memory, "%s %u:%08X>%08X", textures, t->part, t->old_texture, t->new_texture);
    }
    EACH (const dat_part_swap, p, objdesc->parts) {
        parts = arena_format(memory, "%s %u:%08X", parts, p->part, p->gfxobj);
    }
    expect(expected, "palette", arena_format(memory, "%08X", objdesc->palette));
    expect(expected, "subpalettes", subs);
    expect(expected, "texture_changes", textures);
    expect(expected, "part_changes", parts);
}

static const char *parts_text(const figure_body *body, arena *memory) {
    const char *text = "";
    EACH (const figure_part, part, body->parts) {
        text = arena_format(memory, "%s %08X>%08X", text, part->gfxobj, part->mesh);
        EACH (const dat_id, texture, part->textures) {
            text = arena_format(memory, "%s,%08X", text, *texture);
        }
        if (part->recolored) text = arena_format(memory, "%s*", text);
    }
    return text;
}

static const char *palette_sha256(dat_palette palette, arena *memory) {
    enum { DIGITS = 64 };
    buffer rgba = {0};
    EACH (const dat_argb, argb, palette) {
        buffer_add_u32(&rgba, __builtin_bswap32(*argb << 8 | *argb >> 24));
    }
    file_path path = scratch_file("palette", "");
    require(file_replace(path.text, buffer_span(&rgba), NULL));
    buffer_free(&rgba);
    FILE *sum =
        popen(arena_format(memory, "sha256sum < '%s'", path.text), "r"); // NOLINT(cert-env33-c): our own path
    char *digits = arena_take(memory, DIGITS + 1, 1);
    require(sum && fread(digits, 1, DIGITS, sum) == DIGITS);
    pclose(sum);
    return digits;
}

static void expect_colors(test_state *b, const json_t *expected, const appearance *looks) {
    const dat_gender *gender = gender_of(b->set, looks);
    const struct {
        const char *name;
        dat_gear_list list;
        int32_t style;
    } worn[] = {{"headgear", gender->headgear, looks->headgear.style},
                {"shirt", gender->shirts, looks->shirt.style},
                {"trousers", gender->trousers, looks->trousers.style},
                {"footwear", gender->footwear, looks->footwear.style}};
    for (size_t i = 0; i < COUNT_OF(worn); i++) {
        if (worn[i].style < 0) continue;
        const json_t *wanted = json_object_get(json_object_get(expected, "colors_offered"), worn[i].name);
        dat_numbers keys =
            figure_garment_colors(b->set, gender, &worn[i].list.items[worn[i].style], &b->memory);
        assert_int_equal(keys.count, json_array_size(wanted));
        for (size_t j = 0; j < keys.count; j++)
            assert_int_equal(keys.items[j], json_integer_value(json_array_get(wanted, j)));
    }
}

static void every_appearance_of_the_fixture_matches(void **state) {
    test_state *b = *state;
    json_t *all = fixture_appearances();
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *expected = json_array_get(all, i);
        appearance looks = fixture_looks(i);
        figure_desc desc;
        figure_body body;
        failure why;
        require_ok(figure_describe(b->set, &looks, &b->memory, &desc, &why), why);
        require_ok(figure_assemble(b->set, &desc, &b->memory, &body, &why), why);
        expect(expected, "setup", arena_format(&b->memory, "%08X", desc.setup));
        expect_objdesc(expected, &desc.objdesc, &b->memory);
        expect(expected, "parts", parts_text(&body, &b->memory));
        expect(expected, "palette_sha256", palette_sha256(body.palette, &b->memory));
        expect(expected, "idle",
               arena_format(&b->memory, "%08X",
                            figure_idle(b->set, &looks, &b->memory).anims.items[0].animation));
        expect_colors(b, expected, &looks);
    }
    json_decref(all);
}

static void choices_out_of_range_are_skipped(void **state) {
    test_state *b = *state;
    appearance looks = {1, 1, 99, -7, NAN, INT32_MAX, 99, INT32_MIN, 99, 2, {99}, {-1}, {-2}, {99, 8, -1}};
    figure_desc desc;
    failure why;
    require_ok(figure_describe(b->set, &looks, &b->memory, &desc, &why), why);
    assert_int_equal(desc.setup, 0x02000001);
    const dat_objdesc *base = &gender_of(b->set, &looks)->base_objdesc;
    assert_int_equal(desc.objdesc.subpalettes.count, base->subpalettes.count);
    assert_int_equal(desc.objdesc.textures.count, base->textures.count);
    assert_int_equal(desc.objdesc.parts.count, base->parts.count);

    looks.gender = 3;
    assert_false(figure_describe(b->set, &looks, &b->memory, &desc, &why));
    assert_contains(why.text, "no heritage 1 with gender 3");
}

static void a_palset_s_swatch_is_the_mean_of_its_palettes(void **state) {
    test_state *b = *state;
    appearance looks = fixture_looks(0);
    dat_id skin = gender_of(b->set, &looks)->skin_palset;
    dat_ids palettes = dat_get_palset(b->set, skin, NULL)->palettes;
    assert_true(palettes.count > 1);
    for (int shift = 0; shift < 24; shift += 8) {
        size_t sum = 0;
        EACH (const dat_id, id, palettes) {
            sum += dat_get_palette(b->set, *id, NULL)->items[176] >> shift & 0xFF;
        }
        assert_int_equal(figure_palset_swatch(b->set, skin, SWATCH_SKIN) >> shift & 0xFF,
                         sum / palettes.count);
    }
    assert_int_equal(figure_shade(b->set, skin, 1), palettes.items[palettes.count - 1]);
    assert_int_equal(figure_palset_swatch(b->set, 0x0F00FFFF, SWATCH_SKIN), 0);
}

static void without_its_animation_a_figure_idles_by_its_motion_table(void **state) {
    test_state *b = *state;
    dat_set *set = fixture_open(fixture_with_damaged(0x03000101).text);
    appearance looks = fixture_looks(0);
    dat_motion idle = figure_idle(set, &looks, &b->memory);
    assert_int_equal(idle.anims.count, 1);
    assert_int_equal(idle.anims.items[0].animation, 0x03000105);
    dat_set_close(set);
}

static void clips_play_in_order_and_the_last_loops(void **state) {
    test_state *b = *state;
    const dat_clip clips[] = {{0x03000101, 0, 3, 60}, {0x03000101, 1, 3, -15}};
    static const int frames[] = {0, 2, 3, 3, 2, 2, 1, 1, 3, 3};
    const dat_pose *first = dat_get_animation(b->set, clips[0].animation, NULL)->part_frames.items;
    for (uint32_t tick = 0; tick < COUNT_OF(frames); tick++)
        assert_int_equal(figure_pose_at(b->set, &(dat_motion){.anims = {clips, 2}}, tick) - first,
                         frames[tick]);
    assert_null(figure_pose_at(b->set, &(dat_motion){0}, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_appearance_of_the_fixture_matches),
        cmocka_unit_test(choices_out_of_range_are_skipped),
        cmocka_unit_test(a_palset_s_swatch_is_the_mean_of_its_palettes),
        cmocka_unit_test(without_its_animation_a_figure_idles_by_its_motion_table),
        cmocka_unit_test(clips_play_in_order_and_the_last_loops),
    };
    return cmocka_run_group_tests(tests, open_bench, close_bench);
}
