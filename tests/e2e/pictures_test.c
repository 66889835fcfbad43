// `arwic map` and `arwic view`, and their parts of the state.
#include <png.h>
#include <signal.h>

#include "common/base/files.h"
#include "tests/e2e/harness.h"

#define IN_WORLD "--dat-dir", textf("%s", test_data("world").text)

static bool is_blue_at(const char *path, uint32_t width, uint32_t x, uint32_t y) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&image, path));
    assert_int_equal(image.width, width);
    image.format = PNG_FORMAT_RGB;
    uint8_t *rgb = memory_allocate((size_t)image.width * image.height, 3);
    require(png_image_finish_read(&image, NULL, rgb, 0, NULL));
    const uint8_t *pixel = rgb + 3 * ((size_t)y * width + x);
    bool blue = pixel[2] > pixel[0] + 30;
    free(rgb);
    return blue;
}

static bool are_same_files(const char *a, const char *b) {
    buffer first = {0}, second = {0};
    require(file_read(a, 1 << 24, &first, NULL) && file_read(b, 1 << 24, &second, NULL));
    bool same = first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return same;
}

static void a_place_is_drawn_with_nothing_running(void **state) {
    (void)state;
    const char *first = in_home("first.png"), *second = in_home("second.png");
    arwic("map", "0xA9B40025,96,96,94", "--metres", "600", "--size", "300x300", "--out", first, IN_WORLD);
    assert_true(is_blue_at(first, 300, 158, 75)); // the pond
    assert_false(is_blue_at(first, 300, 158, 225));
    arwic("map", "0xA9B40025,96,96,94", "--metres", "600", "--size", "300x300", "--out", second, IN_WORLD);
    assert_true(are_same_files(first, second));
    arwic("map", "43.1N,", "33.7E", "--size", "200x200", "--scale", "2", "--out", first, IN_WORLD);
    assert_true(is_blue_at(first, 200, 100, 50));
    arwic("map", "world", "--out", first, IN_WORLD);
    assert_true(is_blue_at(first, 1024, 512, 512));
}

static void what_cannot_be_drawn_is_refused(void **state) {
    (void)state;
    const char *out = in_home("map.png");
    arwic_fails(2, "is not a place", "map", "Holtburg", "--out", out, IN_WORLD);
    arwic_fails(1, "client_cell_1.dat", "map", "world", "--out", out, "--dat-dir",
                textf("%s", test_data("fixture").text));
    arwic_fails(1, "not running", "map", "--out", out);
    assert_false(file_exists(out));
}

static void the_session_is_drawn_as_its_map_shows_it(void **state) {
    (void)state;
    const char *first = in_home("first.png"), *second = in_home("second.png");
    play_practice();
    arwic_fails(1, "no character is in the world", "map", "--out", first);
    create_and_enter("Wren");
    arwic("map", "--size", "200x200", "--out", first);
    assert_false(is_blue_at(first, 200, 50, 100));
    send_command(command_of(show_on_map, .mark = {.at = {.cell = 0x40400001}, .name = "The open sea"}));
    arwic("map", "--size", "200x200", "--out", first);
    assert_true(is_blue_at(first, 200, 50, 50));
    end_program("statesvc", SIGKILL);
    await_state(s->map->view.anchor == MAP_ON_PLACE);
    arwic("map", "--size", "200x200", "--out", second);
    assert_true(are_same_files(first, second));
}

static void a_view_between_two_places_needs_nothing_running(void **state) {
    (void)state;
    const char *out = in_home("view.png"), *eye = "0xA9B40019,84,7,96";
    arwic_fails(2, "both --from and --to", "view", "--from", eye, "--out", out);
    arwic_fails(2, "is not a place", "view", "--from", eye, "--to", "Holtburg", "--out", out);
    arwic_fails(1, "the same point", "view", "--from", eye, "--to", eye, "--out", out, IN_WORLD);
    arwic_fails(1, "client_cell_1.dat", "view", "--from", eye, "--to", "43.1N, 33.7E", "--out", out,
                "--dat-dir", textf("%s", test_data("fixture").text));
    assert_false(file_exists(out));
    arwic("view", "--from", eye, "--to", "43.1N, 33.7E", "--size", "160x90", "--out", out, IN_WORLD);
    assert_true(is_blue_at(out, 160, 80, 2));
    assert_false(is_blue_at(out, 160, 80, 88));
}

static void the_session_is_viewed_through_its_camera(void **state) {
    (void)state;
    const char *out = in_home("view.png");
    play_practice();
    arwic_fails(1, "no character is in the world", "view", "--out", out);
    create_and_enter("Wren");
    arwic("view", "--size", "160x90", "--out", out);
    assert_true(is_blue_at(out, 160, 120, 0));
    send_command(command_of(set_camera, .orbit.tilt = 60));
    arwic("view", "--size", "160x90", "--out", out);
    assert_false(is_blue_at(out, 160, 120, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {e2e_test(a_place_is_drawn_with_nothing_running),
                                       e2e_test(what_cannot_be_drawn_is_refused),
                                       e2e_test(the_session_is_drawn_as_its_map_shows_it),
                                       e2e_test(a_view_between_two_places_needs_nothing_running),
                                       e2e_test(the_session_is_viewed_through_its_camera)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
