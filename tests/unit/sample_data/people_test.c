// The sample people, dressed by the same rules as retail's.
#include <math.h>
#include <stdlib.h>

#include "built_set.h"
#include "common/dat/image.h"
#include "common/rules/figure.h"

enum { GEAR_KNIGHT = 6, FIRST_OLTHOI = 12, MOST_TRIANGLES = 12500 };

typedef struct {
    dat_set *set;
    const dat_heritage *heritage;
    const dat_gender *gender;
    arena memory;
} subject;

static void for_everyone(dat_set *set, void (*check)(subject *)) {
    const dat_chargen *chargen = dat_get_chargen(set, NULL);
    require(chargen);
    EACH (const dat_heritage, heritage, chargen->heritages) {
        assert_int_equal(heritage->genders.count, 2);
        EACH (const dat_gender, gender, heritage->genders) {
            subject s = {set, heritage, gender};
            check(&s);
            arena_free(&s.memory);
        }
    }
}

static int32_t nth(size_t n, size_t count) {
    require(count > 0);
    return (int32_t)(n % count);
}

static garment nth_garment(subject *s, dat_gear_list list, size_t n) {
    int32_t style = nth(n, list.count);
    dat_numbers colors = figure_garment_colors(s->set, s->gender, &list.items[style], &s->memory);
    return (garment){style, colors.items[nth(n, colors.count)], 0.5};
}

// The nth of every list, going round again in those that are shorter.
static appearance nth_looks(subject *s, size_t n) {
    const dat_gender *g = s->gender;
    return (appearance){.heritage = s->heritage->id,
                        .gender = g->id,
                        .hair_style = nth(n, g->hair_styles.count),
                        .hair_color = nth(n, g->hair_colors.count),
                        .eyes = nth(n, g->eye_strips.count),
                        .eye_color = nth(n, g->eye_colors.count),
                        .nose = nth(n, g->nose_strips.count),
                        .mouth = nth(n, g->mouth_strips.count),
                        .hair_shade = (double)n / 8,
                        .skin_shade = (double)n / 8,
                        .headgear = nth_garment(s, g->headgear, n),
                        .shirt = nth_garment(s, g->shirts, n),
                        .trousers = nth_garment(s, g->trousers, n),
                        .footwear = nth_garment(s, g->footwear, n)};
}

static figure_body dress(subject *s, const appearance *looks) {
    failure why;
    figure_desc desc;
    figure_body body;
    require_ok(figure_describe(s->set, looks, &s->memory, &desc, &why), why);
    require_ok(figure_assemble(s->set, &desc, &s->memory, &body, &why), why);
    return body;
}

static void check_every_choice(subject *s) {
    for (size_t n = 0; n <= 8; n++) {
        appearance looks = nth_looks(s, n);
        figure_body body = dress(s, &looks);
        size_t triangles = 0;
        EACH (const figure_part, part, body.parts) {
            const dat_gfxobj *mesh = dat_get_gfxobj(s->set, part->mesh, NULL);
            require(mesh && (part->recolored || !mesh->polygons.count));
            triangles += 2 * mesh->polygons.count; // all are quads
        }
        assert_in_range(triangles, 4000, MOST_TRIANGLES);
    }
}

static void every_choice_makes_a_whole_figure_that_software_can_draw(void **state) {
    for_everyone(*state, check_every_choice);
}

// An index outside the ramps would come out clear, and so would one whose subpalette missed it.
static void check_colours(subject *s) {
    if (s->gender->id != 1 + s->heritage->id % 2) return; // one of each heritage is enough
    appearance looks = nth_looks(s, s->heritage->id % 5);
    figure_body body = dress(s, &looks);
    EACH (const figure_part, part, body.parts) {
        EACH (const dat_id, texture, part->textures) {
            dat_pixels pixels;
            require(dat_image_decode(s->set, dat_texture_image(s->set, *texture, NULL),
                                     (dat_image_options){&body.palette}, &pixels, NULL));
            for (size_t i = 0; i < (size_t)pixels.width * pixels.height; i++)
                require(pixels.rgba[4 * i + 3] == 255);
            free(pixels.rgba);
        }
    }
}

static void every_texel_finds_a_colour(void **state) { for_everyone(*state, check_colours); }

static void check_wardrobe(subject *s) {
    const dat_gear_list lists[] = {s->gender->headgear, s->gender->shirts, s->gender->trousers,
                                   s->gender->footwear};
    bool wears_clothes = s->heritage->id != GEAR_KNIGHT && s->heritage->id < FIRST_OLTHOI;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        assert_true(lists[i].count >= 3);
        EACH (const dat_gear, gear, lists[i]) {
            const dat_clothing *table = dat_get_clothing(s->set, gear->clothing_table, NULL);
            assert_int_equal(dat_clothing_base_find(table, s->gender->setup) != NULL, wears_clothes);
            dat_numbers colors = figure_garment_colors(s->set, s->gender, gear, &s->memory);
            assert_in_range(colors.count, 5, 9);
            EACH (const uint32_t, key, colors) {
                assert_true(*key > s->gender->clothing_colors.count);
                assert_true(
                    figure_palset_swatch(s->set, figure_template_palset(s->set, gear, *key), SWATCH_GARMENT) &
                    0xFFFFFF);
            }
        }
    }
}

static void garments_have_dyes_whose_keys_are_never_positions(void **state) {
    for_everyone(*state, check_wardrobe);
}

static void check_strips(subject *s) {
    EACH (const dat_eye_strip, eyes, s->gender->eye_strips)
        assert_true(eyes->objdesc.textures.count && eyes->bald_objdesc.textures.count);
    EACH (const dat_face_strip, nose, s->gender->nose_strips) assert_true(nose->objdesc.textures.count);
    EACH (const dat_face_strip, mouth, s->gender->mouth_strips) assert_true(mouth->objdesc.textures.count);
}

static void every_strip_changes_a_texture_as_ace_requires(void **state) {
    for_everyone(*state, check_strips);
}

static float greatest_move(const dat_pose *a, const dat_pose *b) {
    float most = 0;
    for (size_t i = 0; i < a->count; i++) {
        dat_vec3 p = a->items[i].origin, q = b->items[i].origin;
        most = fmaxf(most, fabsf(p.x - q.x) + fabsf(p.y - q.y) + fabsf(p.z - q.z));
    }
    return most;
}

static void check_idle(subject *s) {
    appearance looks = nth_looks(s, 0);
    dat_motion idle = figure_idle(s->set, &looks, &s->memory);
    const dat_pose *rest = figure_rest_pose(s->set, &looks), *previous = rest;
    require(rest && idle.anims.count);
    assert_int_equal(rest->count, dress(s, &looks).parts.count);
    float furthest = 0;
    for (uint32_t tick = 0; tick < 300; tick++) { // past the end of the loop
        const dat_pose *pose = figure_pose_at(s->set, &idle, tick);
        assert_true(greatest_move(previous, pose) < 0.02f);
        furthest = fmaxf(furthest, greatest_move(rest, pose));
        previous = pose;
    }
    assert_true(furthest > 0.02f);
}

static void the_idle_starts_at_rest_moves_and_loops_without_a_jump(void **state) {
    for_everyone(*state, check_idle);
}

// Half a cycle apart, one leg is ahead and then the other.
static void check_gaits(subject *s) {
    enum { WALK = 0x003D0005, RUN = 0x003D0007, RIGHT_THIGH = 6, LEFT_THIGH };
    const dat_motion_table *table = dat_get_motion_table(s->set, s->gender->motion_table, NULL);
    require(table);
    size_t gaits = 0;
    EACH (const dat_motion, cycle, table->cycles) {
        if (cycle->id != WALK && cycle->id != RUN) continue;
        const dat_animation *gait = dat_get_animation(s->set, cycle->anims.items[0].animation, NULL);
        require(gait && gait->num_parts > LEFT_THIGH);
        for (size_t quarter = 1; quarter < 4; quarter += 2) {
            const dat_frame *parts = gait->part_frames.items[gait->part_frames.count * quarter / 4].items;
            float right_ahead = parts[RIGHT_THIGH].x - parts[LEFT_THIGH].x;
            assert_true(quarter == 1 ? right_ahead > 0.3f : right_ahead < -0.3f);
        }
        gaits++;
    }
    assert_int_equal(gaits, 2);
}

static void everyone_walks_and_runs_on_alternate_legs(void **state) { for_everyone(*state, check_gaits); }

static void check_body(subject *s) {
    const dat_setup *setup = dat_get_setup(s->set, s->gender->setup, NULL);
    require(setup && setup->spheres.count == 2);
    for (size_t i = 0; i < 2; i++) {
        assert_float_equal(setup->spheres.items[i].radius, 0.48, 1e-6);
        assert_float_equal(setup->spheres.items[i].center.z, i ? 1.35 : 0.475, 1e-6);
    }
}

static void everyone_collides_as_retails_people_do(void **state) { for_everyone(*state, check_body); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_choice_makes_a_whole_figure_that_software_can_draw),
        cmocka_unit_test(every_texel_finds_a_colour),
        cmocka_unit_test(garments_have_dyes_whose_keys_are_never_positions),
        cmocka_unit_test(every_strip_changes_a_texture_as_ace_requires),
        cmocka_unit_test(the_idle_starts_at_rest_moves_and_loops_without_a_jump),
        cmocka_unit_test(everyone_walks_and_runs_on_alternate_legs),
        cmocka_unit_test(everyone_collides_as_retails_people_do),
    };
    return cmocka_run_group_tests(tests, open_built_set, close_built_set);
}
