// The view's scenes, its loading and its camera, without Vulkan.
#include "uiproc/draw/scene.h"

#include <unistd.h>

#include "../world/world_fixture.h"
#include "common/base/files.h"
#include "common/base/log.h"
#include "uiproc/view/loader.h"
#include "uiproc/view/ray.h"
#include "uiproc/view/view.h"

static const rect AREA = {0, 0, 320, 200};
static const world_position ON_THE_ROAD = {0xA9B40019, 84, 7, 96}, TO_THE_NORTH = {0xA9B40019, 84, 90, 96};

static const scene *compose(world_view *v, bool waits) {
    draw_list list = {0};
    draw_begin(&list, AREA.w, AREA.h, 1);
    view_draw(v, &list, AREA, 0);
    scene_source source = draw_find_figure(&list)->figure.source;
    draw_list_free(&list);
    return source.compose(source.user, &(scene_request){320, 200, .waits = waits, .reduced = true});
}

static world_view *open_on_the_road(const char *folder) {
    world_view *v = view_open(folder, NULL);
    require(v && view_look(v, ON_THE_ROAD, TO_THE_NORTH));
    return v;
}

static void a_frame_does_not_wait_for_what_is_loading(void **state) {
    (void)state;
    world_view *v = open_on_the_road(test_data("world").text);
    const scene *shown = compose(v, false);
    assert_int_equal(shown->count, 1); // the sky
    assert_true(shown->better_at < NEVER);
    shown = compose(v, true);
    uint32_t most_repeats = 0;
    EACH (const scene_batch, batch, *shown) {
        if (batch->instance_count > most_repeats) most_repeats = batch->instance_count;
    }
    assert_true(most_repeats >= 5); // trees share a batch
    assert_true(rect_is_empty(compose(v, true)->changed));
    view_close(v);
}

static void a_damaged_model_is_left_out_and_logged_once(void **state) {
    (void)state;
    world_view *sound = open_on_the_road(test_data("world").text);
    world_view *damaged = open_on_the_road(damaged_copy(DAT_PORTAL, 0x0100010A).text);
    size_t all = compose(sound, true)->instance_count;
    file_path log = scratch_file("log", "");
    int saved = dup(STDERR_FILENO);
    log_to_file(log.text);
    size_t left = compose(damaged, true)->instance_count;
    view_model *unknown[] = {view_model_new(damaged, &(figure_desc){0x02FFFFFF}),
                             view_model_new(damaged, &(figure_desc){0x02FFFFFF})};
    dup2(saved, STDERR_FILENO);
    close(saved);
    assert_in_range(left, all / 2, all - 1);
    assert_true(!unknown[0] && !unknown[1]);

    buffer text = {0};
    require(file_read(log.text, LOG_SIZE_LIMIT, &text, NULL));
    size_t lines = 0;
    for (size_t i = 0; i < text.size; i++) lines += text.data[i] == '\n';
    buffer_add_u8(&text, 0);
    assert_contains((const char *)text.data, "GfxObj 0x0100010A is damaged");
    assert_contains((const char *)text.data, "0x02FFFFFF");
    assert_int_equal(lines, 2);
    buffer_free(&text);
    view_close(sound);
    view_close(damaged);
}

static const view_chunk *load(view_loader *l, uint32_t id) {
    loader_chunk(l, id, 0);
    loader_end_frame(l);
    loader_wait(l);
    return loader_chunk(l, id, 0);
}

static void what_has_long_been_unused_is_dropped(void **state) {
    (void)state;
    const uint32_t first = 0xA9B4FFFF;
    view_loader *l = loader_start(test_data("world").text, NULL);
    assert_non_null(load(l, first));
    assert_non_null(load(l, 0xF3E8FFFF));
    assert_non_null(loader_chunk(l, first, 0));
    for (int x = 0; x < 50; x++) load(l, world_block_at(x, 0xB4) | DAT_LANDBLOCK);
    assert_null(loader_chunk(l, first, 0));
    assert_non_null(load(l, first));
    loader_stop(l);
}

static void the_camera_stays_out_of_walls(void **state) {
    const world_fixture *f = *state;
    size_t pulled_in = 0;
    EACH_JSON(named, AT(f->expected, "places")) {
        world_position feet = position_in(AT(named, "position"));
        for (int turn = 0; turn < 360 && world_is_indoors(feet.cell); turn += 40) {
            view_follower follower = {0};
            camera_orbit orbit = {.turn = turn, .tilt = turn % 3 * 30 - 30, .zoom = -4};
            view_follower_update(&follower, f->world, &orbit, feet, 0, 0);
            view_ray back = {follower.eye, follower.forward, follower.distance, .skips_trunks = true};
            view_hit hit;
            bool in_rock =
                !world_cell_at(f->world, follower.eye.cell, world_point_in(follower.eye.cell, follower.eye));
            if (in_rock || view_ray_cast(f->world, &back, &hit))
                fail_record(named, "hidden at %d degrees", turn);
            pulled_in += follower.distance < 4;
        }
    }
    assert_true(pulled_in > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_frame_does_not_wait_for_what_is_loading),
                                       cmocka_unit_test(a_damaged_model_is_left_out_and_logged_once),
                                       cmocka_unit_test(what_has_long_been_unused_is_dropped),
                                       cmocka_unit_test(the_camera_stays_out_of_walls)};
    return cmocka_run_group_tests(tests, open_world_fixture, close_world_fixture);
}
