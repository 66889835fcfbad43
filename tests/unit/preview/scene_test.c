// The preview's scenes, before any pixel is drawn.
#include <malloc.h>
#include <unistd.h>

#include "common/base/random.h"
#include "fixture.h"
#include "uiproc/scene/preview.h"
#include "uiproc/scene/preview_assets.h"

enum { WIDTH = 400, HEIGHT = 600, MOST_BATCHES = 256 };

static const scene *scene_of(preview *p, figure_shot shot) {
    return preview_scene(p, &shot, &(figure_style){COLOR_BLACK}, WIDTH, HEIGHT);
}
static const scene *facing(preview *p, appearance looks) { return scene_of(p, (figure_shot){looks, 180}); }

static void surfaces_blend_as_their_type_and_translucency_say(void **state) {
    (void)state;
    static const struct {
        dat_id surface;
        scene_pass pass;
        int least_alpha;
        float occlusion;
    } rows[] = {
        {0x0800010A, SCENE_CUTOUT, 100, 1},  // an indexed clipmap
        {0x08000111, SCENE_CUTOUT, 200, 1},  // a DXT1 clipmap
        {0x0800010B, SCENE_BLENDED, 0, 1},   // translucent, without the type's bit
        {0x08000110, SCENE_BLENDED, 0, 1},   // by the texture's alpha
        {0x08000112, SCENE_BLENDED, 0, 0},   // additive
        {0x08000114, SCENE_BLENDED, 100, 1}, // a translucent clipmap
    };
    dat_set *set = fixture_open(NULL);
    material_cache cache = {0};
    material m;
    failure why;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        require_ok(materials_get(&cache, set, rows[i].surface,
                                 dat_get_surface(set, rows[i].surface, NULL)->texture, NULL, &m, &why),
                   why);
        if (m.pass != rows[i].pass || (int)ceilf(m.alpha_cutoff * 255) != rows[i].least_alpha ||
            m.occlusion != rows[i].occlusion || !m.texture)
            fail_test("surface 0x%08X", rows[i].surface);
    }
    require_ok(materials_get(&cache, set, 0x08000108, 0, NULL, &m, &why), why); // wholly translucent
    assert_null(m.texture);
    materials_sweep(&cache);
    dat_set_close(set);
}

static void blended_things_come_last(void **state) {
    (void)state;
    preview *p = preview_open(test_data("fixture").text);
    const scene *s = facing(p, fixture_looks(0));
    assert_int_equal(s->items[s->count - 1].pass, SCENE_BLENDED);
    for (size_t i = 1; i < s->count; i++)
        assert_true(s->items[i - 1].pass != SCENE_BLENDED || s->items[i].pass == SCENE_BLENDED);
    preview_close(p);
}

static uint64_t texture_serial(const scene_batch *batch) {
    return batch->texture ? batch->texture->serial : 0;
}

static void a_new_eye_colour_remakes_one_texture_and_no_mesh(void **state) {
    (void)state;
    preview *p = preview_open(test_data("fixture").text);
    appearance looks = fixture_looks(0);
    const scene *s = facing(p, looks);
    size_t count = s->count, remade = 0;
    require(count <= MOST_BATCHES);
    uint64_t serials[MOST_BATCHES];
    uint64_t meshes[MOST_BATCHES];
    for (size_t i = 0; i < count; i++) {
        serials[i] = texture_serial(&s->items[i]);
        meshes[i] = s->items[i].mesh->serial;
    }
    looks.eye_color++;
    s = facing(p, looks);
    assert_int_equal(s->count, count);
    for (size_t i = 0; i < count; i++) {
        remade += texture_serial(&s->items[i]) != serials[i];
        assert_int_equal(s->items[i].mesh->serial, meshes[i]);
    }
    assert_int_equal(remade, 1);
    assert_in_range(s->changed.w * s->changed.h, 1, WIDTH * HEIGHT / 50);
    preview_close(p);
}

static void only_the_figure_s_surroundings_change_while_the_camera_is_still(void **state) {
    (void)state;
    preview *p = preview_open(test_data("fixture").text);
    appearance looks = fixture_looks(0);
    assert_true(rect_covers(facing(p, looks)->changed, (rect){0, 0, WIDTH, HEIGHT}));
    assert_true(rect_is_empty(facing(p, looks)->changed));
    rect waved = scene_of(p, (figure_shot){looks, 180, .frame = 1})->changed;
    assert_in_range(waved.w * waved.h, 1, WIDTH * HEIGHT / 2);
    rect zoomed = scene_of(p, (figure_shot){looks, 180, .zoom = 0.1f})->changed;
    assert_true(zoomed.w * zoomed.h > WIDTH * HEIGHT / 2.0f);
    preview_close(p);
}

static void missing_or_damaged_art_is_named_and_leaves_something_to_show(void **state) {
    (void)state;
    static const struct {
        dat_id file;
        preview_quality quality;
    } rows[] = {
        {0x02000001, PREVIEW_PLACEHOLDER}, // the setup
        {0x0E000002, PREVIEW_PLACEHOLDER}, // the creation table
        {0x01000109, PREVIEW_PARTIAL},     // a mesh
        {0x05000113, PREVIEW_PARTIAL},     // a texture
        {0x04000101, PREVIEW_PARTIAL},     // the base palette
        {0x10000101, PREVIEW_PARTIAL},     // a garment
        {0x0200010E, PREVIEW_PARTIAL},     // the backdrop
    };
    appearance looks = fixture_looks(0);
    looks.trousers.style = -1;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        dat_set *set = fixture_open(fixture_with_damaged(rows[i].file).text);
        preview_assets c = {0};
        failure why;
        assert_false(preview_assets_load(&c, set, &(figure_shot){.looks = looks}, &why));
        assert_contains(why.text, path_format("0x%08X", rows[i].file).text);
        assert_true(c.quality == rows[i].quality && c.figure.count > 0);
        preview_assets_free(&c);
        dat_set_close(set);
    }
}

static size_t texels_of_plain_figure(const char *dat_dir) {
    preview *p = preview_open(dat_dir);
    const scene *s = facing(p, (appearance){1, 1, .headgear.style = -1, .shirt.style = -1});
    size_t texels = 0;
    EACH (const scene_batch, batch, *s) {
        if (batch->texture) texels += (size_t)batch->texture->width * batch->texture->height;
    }
    assert_null(preview_label(p));
    preview_close(p);
    return texels;
}

static void the_high_resolution_file_is_used_when_it_is_there(void **state) {
    (void)state;
    static const char *const files[] = {"client_portal.dat", "client_local_English.dat",
                                        "optional/client_highres.dat"};
    file_path folder = scratch_folder(), fixture = test_data("fixture");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        require(symlink(path_format("%s/%s", fixture.text, files[i]).text,
                        path_format("%s/%s", folder.text, basename(files[i])).text) == 0);
    assert_true(texels_of_plain_figure(folder.text) > texels_of_plain_figure(fixture.text));
}

static void no_game_data_gives_a_labelled_placeholder(void **state) {
    (void)state;
    preview *p = preview_open(scratch_folder().text);
    assert_int_equal(facing(p, fixture_looks(0))->count, 2); // and the sky
    assert_contains(preview_label(p), "no art");
    preview_close(p);
}

static size_t heap_in_use(void) {
#ifdef __SANITIZE_ADDRESS__
    size_t __sanitizer_get_current_allocated_bytes(
        void); // NOLINT(bugprone-reserved-identifier): gcc has no header for it
    return __sanitizer_get_current_allocated_bytes();
#else
    return mallinfo2().uordblks;
#endif
}

static void memory_stays_flat_over_ten_thousand_changes(void **state) {
    (void)state;
    enum { CHANGES = 10000, WARM_UP = 1000, ALLOWED_BYTES = 64 << 10 };
    preview *p = preview_open(test_data("fixture").text);
    const appearance first = fixture_looks(0);
    appearance looks = first;
    int32_t *choices[] = {&looks.hair_style,     &looks.hair_color,  &looks.eyes,
                          &looks.eye_color,      &looks.nose,        &looks.mouth,
                          &looks.headgear.style, &looks.shirt.style, &looks.trousers.style,
                          &looks.footwear.style};
    rng random = {1};
    size_t warm = 0;
    for (int i = 0; i < CHANGES; i++) {
        *choices[rng_below(&random, COUNT_OF(choices))] = (int32_t)rng_below(&random, 3);
        looks.shirt.shade = rng_unit(&random);
        if (i % 20 == 0) looks.heritage = 1 + (uint32_t)i / 20 % 13;
        facing(p, i == WARM_UP || i == CHANGES - 1 ? first : looks);
        if (i == WARM_UP) warm = heap_in_use();
    }
    assert_in_range(heap_in_use(), 1, warm + ALLOWED_BYTES);
    preview_close(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surfaces_blend_as_their_type_and_translucency_say),
        cmocka_unit_test(blended_things_come_last),
        cmocka_unit_test(a_new_eye_colour_remakes_one_texture_and_no_mesh),
        cmocka_unit_test(only_the_figure_s_surroundings_change_while_the_camera_is_still),
        cmocka_unit_test(missing_or_damaged_art_is_named_and_leaves_something_to_show),
        cmocka_unit_test(the_high_resolution_file_is_used_when_it_is_there),
        cmocka_unit_test(no_game_data_gives_a_labelled_placeholder),
        cmocka_unit_test(memory_stays_flat_over_ten_thousand_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
