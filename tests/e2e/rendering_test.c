// uiproc as a program: what its window really shows, the sizes it survives, and how it fails.
#include <png.h>
#include <signal.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "tests/e2e/window.h"
#include "uiproc/skin/ids/creation_elements.h"

#define uiproc_start(...) start_program(WORDS(path_of_program("uiproc").text, __VA_ARGS__), NULL)
#define on_the_window(...) xdotool("search", "--class", "^arwic$", __VA_ARGS__)

typedef struct {
    png_image header;
    uint8_t *bgra;
} picture;

static picture load_picture(const char *path) {
    picture p = {.header.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&p.header, path));
    p.header.format = PNG_FORMAT_BGRA;
    p.bgra = memory_allocate((size_t)p.header.width * p.header.height, 4);
    require(png_image_finish_read(&p.header, NULL, p.bgra, 0, NULL));
    return p;
}

// Xvfb keeps its screen in an XWD file: a header of big-endian words, a colour map, then the rows.
static bool screen_shows(const picture *p) {
    enum { HEADER_SIZE = 0, BYTES_PER_ROW = 12, COLOR_COUNT = 19, BYTES_PER_COLOR = 12, TOLERANCE = 2 };
    buffer screen = {0};
    require(file_read(in_home("Xvfb_screen0"), 64 << 20, &screen, NULL));
    reader r = reader_of(screen.data, screen.size);
    size_t header[COLOR_COUNT + 1];
    for (size_t i = 0; i < COUNT_OF(header); i++) header[i] = __builtin_bswap32(reader_u32(&r));
    const uint8_t *row = screen.data + header[HEADER_SIZE] + header[COLOR_COUNT] * BYTES_PER_COLOR,
                  *wanted = p->bgra;
    bool same = true;
    size_t row_size = (size_t)p->header.width * 4;
    for (size_t y = 0; same && y < p->header.height; y++) {
        for (size_t x = 0; x < row_size; x++) same &= x % 4 == 3 || abs(row[x] - wanted[x]) <= TOLERANCE;
        row += header[BYTES_PER_ROW];
        wanted += row_size;
    }
    buffer_free(&screen);
    return same;
}

static void await_window_like_screenshot(const char *size, const char *scale) {
    xdotool("mousemove", "1919", "1079");
    arwic("screenshot", in_home("shot.png"), "--size", size, "--scale", scale);
    picture shot = load_picture(in_home("shot.png"));
    eventually(screen_shows(&shot));
    free(shot.bgra);
}

static void unset_variables(void) {
    static const char *const names[] = {"VK_INSTANCE_LAYERS", "VK_LAYER_SETTINGS_PATH", "LSAN_OPTIONS",
                                        "VK_DRIVER_FILES", "VK_ICD_FILENAMES"};
    for (size_t i = 0; i < COUNT_OF(names); i++) unsetenv(names[i]);
}

// The layer prints a line in each process that loads it, which proves that it was active.
static void use_validation(void) {
    file_path settings = scratch_file(
        "vk_layer_settings.txt",
        "khronos_validation.report_flags = error,warn,info\n"
        "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n"
        "khronos_validation.log_filename = stdout\n"
        "khronos_validation.enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT\n");
    setenv("VK_LAYER_SETTINGS_PATH", settings.text, 1);
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation", 1);
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1); // the layer itself leaks
}

static size_t count_in(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) count++;
    return count;
}

static void expect_valid(outcome ran, size_t least_processes) {
    unset_variables();
    const char *output = textf("%s%s", ran.out, ran.err);
    if (count_in(output, "Validation Error") || count_in(output, "Validation Warning") ||
        count_in(output, "Validation Layer Active") < least_processes)
        fail_test("%s", output);
}

static void the_validation_layers_are_silent_through_the_demo(void **state) {
    (void)state;
    use_validation();
    outcome demo = arwic_try("demo", "--out", in_home("demo"));
    expect_valid(demo, 8);
    assert_int_equal(demo.status, 0);
}

static void resize_to(const char *width, const char *height) {
    on_the_window("windowsize", "--sync", "%1", width, height);
}

static bool fills_width(json_int_t width) { return number_at(see(.id = NOTICES_ROOT), "w") == width; }

// Every resize makes the window recreate its swapchain.
static void the_window_survives_any_size_and_being_hidden_without_a_validation_error(void **state) {
    (void)state;
    play_practice();
    send_command(command_of(begin_creation, 0));
    send_command(command_of(show_page, .page = PAGE_APPEARANCE));
    use_validation();
    process window = open_window(NULL);
    unset_variables();
    click_on(.id = CAMERA_CLOCKWISE);
    click_on(.id = CAMERA_ZOOM_OUT);
    await_state(s->creation->zoomed_out);

    resize_to("1", "1");
    eventually(!on_screen(.id = NOTICES_ROOT) || !fills_width(1280));
    resize_to("1900", "3");
    on_the_window("windowunmap", "--sync");
    resize_to("1100", "700");
    on_the_window("windowmap", "--sync");
    eventually(fills_width(1100));

    send_command(command_of(turn_figure, .turn = TURN_NONE));
    send_command(command_of(show_page, .page = PAGE_SKILLS));
    await_window_like_screenshot("1100x700", "1");
    send_command(command_of(leave_creation, .confirmed = true));
    click_on(.id = SELECT_EXIT);
    outcome closed = finish(window);
    expect_valid(closed, 1);
    assert_int_equal(closed.status, 0);
}

// A software device draws the first frame of a figure at lower quality.
static void a_still_figure_settles_into_the_picture_that_a_screenshot_has(void **state) {
    (void)state;
    play_practice();
    send_command(command_of(begin_creation, 0));
    send_command(command_of(show_page, .page = PAGE_APPEARANCE));
    open_window(NULL);
    await_window_like_screenshot("1280x720", "1");
    on_the_window("windowunmap", "--sync", "%1", "windowmap", "--sync", "%1");
    await_window_like_screenshot("1280x720", "1");
}

static void clicks_land_on_what_is_drawn_at_150_and_200_per_cent(void **state) {
    (void)state;
    static const char *const scales[] = {"1.5", "2"};
    play_practice();
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        arwic("settings", "scale", scales[i]);
        process window = open_window(WORDS("--size", "1900x1060"));
        await_window_like_screenshot("1900x1060", scales[i]);
        click_element((element_query){.id = SELECT_CREATE}, 1, 0.98, 0.9);
        await_state(s->connection->phase == PHASE_CREATE);
        assert_int_equal(interrupt(window, SIGTERM).status, 128 + SIGTERM);
        send_command(command_of(leave_creation, .confirmed = true));
    }
}

static void a_window_draws_before_the_bus_is_there_and_joins_it_later(void **state) {
    (void)state;
    process window = open_window(NULL);
    assert_string_equal(on_the_window("getwindowname"), "Arwic\n");
    play_practice();
    create_and_enter("Wren");
    await_text(window.err_path, "drew the world screen");
    eventually(strcmp(on_the_window("getwindowname"), "Wren - Arwic\n") == 0);
}

static void what_is_missing_is_named_in_one_line(void **state) {
    (void)state;
    const char *fixture = textf("%s", test_data("fixture").text), *looks = "{\"heritage\": 1, \"gender\": 1}",
               *png = in_home("a.png");
    unsetenv("DISPLAY");
    expect_failure(uiproc_start("--skin", "modern"), 1, "no display");
    expect_failure(uiproc_start("--screenshot", png), 1, "not running");
    expect_failure(uiproc_start("--figure", png, "--dat-dir", in_home("none"), "--appearance", looks), 1,
                   "none");
    expect_failure(uiproc_start("--figure", png, "--dat-dir", fixture, "--appearance", "{\"hair\": 1}"), 2,
                   "hair");
    expect_failure(uiproc_start("--size", "0x0"), 2, "from 1 to 8192");
    expect_failure(uiproc_start("--scale", "nan"), 2, "from 0.5 to 4");

    open_display();
    setenv("VK_DRIVER_FILES", in_home("absent.json"), 1);
    setenv("VK_ICD_FILENAMES", in_home("absent.json"), 1);
    process window = uiproc_start("--skin", "modern"),
            figure = uiproc_start("--figure", png, "--dat-dir", fixture, "--appearance", looks);
    unset_variables();
    expect_failure(window, 1, "no working Vulkan driver");
    expect_failure(figure, 1, "absent.json");
    assert_false(file_exists(png));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(the_validation_layers_are_silent_through_the_demo),
        e2e_test(the_window_survives_any_size_and_being_hidden_without_a_validation_error),
        e2e_test(a_still_figure_settles_into_the_picture_that_a_screenshot_has),
        e2e_test(clicks_land_on_what_is_drawn_at_150_and_200_per_cent),
        e2e_test(a_window_draws_before_the_bus_is_there_and_joins_it_later),
        e2e_test(what_is_missing_is_named_in_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
