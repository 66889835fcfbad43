// The `arwic dat` commands, on the fixture and on the sample set.
#include <png.h>

#include "common/base/files.h"
#include "common/dat/container.h"
#include "common/dat/contracts.h"
#include "tests/e2e/harness.h"

#define ON_FIXTURE "--dat-dir", fixture()
#define IN_WORLD "--dat-dir", test_world()

static const char *fixture(void) { return textf("%s", test_data("fixture").text); }
static const char *test_world(void) { return textf("%s", test_data("world").text); }
static json_t *expected(const char *key) {
    return json_at(json_of(contents_of(test_data("dat/expected.json").text)), key);
}

static void contracts_are_listed_with_their_texts(void **state) {
    (void)state;
    static const char *const keys[] = {"id", "name", "description", "progress", "npc_start", "npc_end"};
    json_t *listed = arwic_json("dat", "contracts", "--json", ON_FIXTURE), *wanted = expected("contracts");
    assert_int_equal(json_array_size(listed), json_array_size(wanted));
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        for (size_t k = 0; k < COUNT_OF(keys); k++) {
            const char *path = textf("%zu.%s", i, keys[k]);
            if (!json_equal(json_at(listed, path), json_at(wanted, path))) fail_test("%s differs", path);
        }
    }
    assert_contains(arwic("dat", "contracts", ON_FIXTURE), "%d/25 Reed Rats");
}

static void a_layout_is_listed_after_inheritance(void **state) {
    (void)state;
    assert_true(json_equal(arwic_json("dat", "layout", "0x21000069", "--json", ON_FIXTURE),
                           expected("contracts_panel")));
    assert_contains(arwic("dat", "layout", "21000069", ON_FIXTURE),
                    "\n  0x100005DC  type 0x1  60x32 at 232,468  Abandon\n");
    outcome partly = arwic_try("dat", "layout", "0x21000001", ON_FIXTURE);
    assert_int_equal(partly.status, 0);
    assert_contains(partly.err, "Left out: element 0x10000823");
}

static void a_file_is_written_as_it_is_stored(void **state) {
    (void)state;
    const uint32_t palset[] = {0x0F000101, 5, 0x04000103, 0x04000104, 0x04000105, 0x04000106, 0x04000107};
    process cat = arwic_start("dat", "cat", "0x0F000101", ON_FIXTURE);
    output_of(cat);
    buffer written = {0};
    require(file_read(cat.out_path, 1000, &written, NULL) && written.size == sizeof palset);
    assert_memory_equal(written.data, palset, sizeof palset);
    buffer_free(&written);

    cat = arwic_start("dat", "cat", "0xA9B4FFFF", IN_WORLD);
    output_of(cat);
    require(file_read(cat.out_path, 1000, &written, NULL) && written.size == 252);
    buffer_free(&written);
}

static void an_image_is_saved_as_rgba(void **state) {
    (void)state;
    arwic("dat", "image", "0x0600011C", "--out", in_home("image.png"), ON_FIXTURE);
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t pixels[7][13][4];
    require(png_image_begin_read_from_file(&image, in_home("image.png")));
    require(image.width == 13 && image.height == 7 && image.format == PNG_FORMAT_RGBA);
    require(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_memory_equal(pixels[0][12], ((uint8_t[]){255, 0, 162, 255}), 4);
    assert_memory_equal(pixels[6][0], ((uint8_t[]){0, 255, 8, 255}), 4);
}

static void mistakes_get_one_line(void **state) {
    (void)state;
    arwic_fails(1, "has no file 0x0F00FFFF", "dat", "cat", "0x0F00FFFF", ON_FIXTURE);
    arwic_fails(2, "palette", "dat", "cat", "palette", ON_FIXTURE);
    arwic_fails(1, "not the id of any RenderSurface", "dat", "image", "0x05000101", "--out", in_home("x.png"),
                ON_FIXTURE);
    arwic_fails(1, "not the id of any LayoutDesc", "dat", "layout", "0x0E000002", ON_FIXTURE);
    arwic_fails(1, "there is no client_portal.dat", "dat", "check", "--dat-dir", in_home("."));
    assert_false(file_exists(in_home("x.png")));
}

static void a_modded_set_passes_with_a_note(void **state) {
    (void)state;
    const char *report = arwic("dat", "check", ON_FIXTURE);
    assert_contains(report, "iteration of client_portal.dat: 12, retail 2072");
    assert_contains(report, "contracts                 mounts");
    assert_contains(report, "lacks element 0x100003CF");
    assert_contains(report, "All 2058 files decode.");
}

static void the_sample_set_is_sound_and_mounts_every_screen(void **state) {
    (void)state;
    const char *report = arwic("dat", "check", "--dat-dir", textf("%s", path_of_sample_data().text));
    assert_contains(report, "creation                  mounts");
    assert_null(strstr(report, "modern"));
}

static void a_damaged_file_fails_the_check_by_name(void **state) {
    (void)state;
    buffer portal = {0};
    require(file_read(test_data("fixture/client_portal.dat").text, 1 << 24, &portal, NULL));
    dat_container *c = dat_container_open(test_data("fixture/client_portal.dat").text, NULL);
    dat_entry entry;
    require(dat_container_find(c, DAT_CONTRACT_TABLE_ID, &entry, NULL) == DAT_FOUND);
    portal.data[entry.first_block + 8]++; // the number of contracts, after the link and the id
    require(file_replace(in_home("data/client_portal.dat"), buffer_span(&portal), NULL));
    dat_container_close(c);
    buffer_free(&portal);

    outcome check = arwic_try("dat", "check", "--dat-dir", in_home("data"));
    assert_int_equal(check.status, 1);
    assert_contains(check.err, "ContractTable 0x0E00001D is damaged");
    assert_contains(check.out, "there is no client_local_English.dat");
}

static outcome locate(const char *lines) {
    return finish(start_program(WORDS(arwic_path(), "dat", "locate", "-", IN_WORLD), lines));
}

static void places_are_located_a_line_each(void **state) {
    (void)state;
    outcome located = locate("0xA9B40001,129.229,37.6,95\r\n\n42.1N, 33.6E\n0x02D50100,150,-10,1");
    assert_int_equal(located.status, 0);
    assert_string_equal(located.out, "{\"cell\":\"0xA9B40107\",\"ground\":94.0}\n"
                                     "{\"cell\":\"0xA9B40019\",\"ground\":94.0}\n"
                                     "{\"cell\":null,\"ground\":0.0}\n");
    outcome mistaken = locate("42.1N, 33.6E\nHoltburg\n");
    assert_int_equal(mistaken.status, 1);
    assert_contains(mistaken.err, "line 2: \"Holtburg\" is not a place");
    assert_contains(locate(textf("%9000s42.1N, 33.6E\n", "")).err, "line 1: longer than the limit");
}

static void a_route_is_printed_or_refused(void **state) {
    (void)state;
    const char *cellar = "0xA9B40104,129.835,37.25,90.955", *pen = "0xA9B30018,59.402,181.282,94.005";
    json_t *found = arwic_json("dat", "route", "42.1N, 33.6E", cellar, "--json", IN_WORLD);
    assert_in_range(json_number_value(json_at(found, "metres")), 52, 63);
    assert_string_equal(text_at(found, "points.0.0"), "0xA9B40019");
    assert_string_equal(text_at(found, textf("points.%zu.0", json_array_size(json_at(found, "points")) - 1)),
                        "0xA9B40104");
    assert_contains(arwic("dat", "route", "42.1N,", "33.6E", "42.2N,", "33.6E", IN_WORLD),
                    "24.0 m on foot:\n  0xA9B40019,84.000,12.000,94.005\n");
    arwic_fails(1, "no way there on foot", "dat", "route", cellar, pen, "--json", IN_WORLD);
    arwic_fails(2, "\"there\" is not a place", "dat", "route", cellar, "there", IN_WORLD);
    arwic_fails(1, "client_cell_1.dat", "dat", "route", cellar, pen, ON_FIXTURE);
}

// Copies the test world to the folder "data", with one byte of a file of the cell DAT raised.
static void change_world(dat_id id, size_t offset) {
    static const char *const names[] = {"client_portal.dat", "client_local_English.dat", "client_cell_1.dat"};
    buffer file = {0};
    dat_container *cells = dat_container_open(test_data("world/client_cell_1.dat").text, NULL);
    dat_entry entry;
    require(dat_container_find(cells, id, &entry, NULL) == DAT_FOUND);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        require(file_read(textf("%s/%s", test_world(), names[i]), 1 << 24, &file, NULL));
        if (i + 1 == COUNT_OF(names))
            file.data[entry.first_block + sizeof(uint32_t) + offset]++; // after the link
        require(file_replace(in_home(textf("data/%s", names[i])), buffer_span(&file), NULL));
        buffer_free(&file);
    }
    dat_container_close(cells);
}

static void the_check_says_how_well_the_world_hangs_together(void **state) {
    (void)state;
    const char *report = arwic("dat", "check", IN_WORLD);
    assert_contains(report, "landblock edges that meet             100.0%  (108 of 108)");
    assert_contains(report, "portals that answer each other        100.0%  (132 of 132)");
    assert_contains(report, "contracts' contacts with a floor      100.0%  (212 of 212)");
    assert_contains(report, "neighbouring cells with a route        95.6%  (44 of 46)");
    assert_contains(arwic("dat", "check", ON_FIXTURE), "cannot be walked in: ");

    change_world(0xA9B4FFFF, 8 + 2 * 81 + 4); // a height on the west edge
    assert_contains(arwic("dat", "check", "--dat-dir", in_home("data")), "99.0%  (107 of 108)");
    change_world(0x02D50100, 64); // which of the next cell's portals answers its own
    assert_contains(arwic("dat", "check", "--dat-dir", in_home("data")), "(131 of 132)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(contracts_are_listed_with_their_texts),
        e2e_test(a_layout_is_listed_after_inheritance),
        e2e_test(a_file_is_written_as_it_is_stored),
        e2e_test(an_image_is_saved_as_rgba),
        e2e_test(mistakes_get_one_line),
        e2e_test(a_modded_set_passes_with_a_note),
        e2e_test(the_sample_set_is_sound_and_mounts_every_screen),
        e2e_test(a_damaged_file_fails_the_check_by_name),
        e2e_test(places_are_located_a_line_each),
        e2e_test(a_route_is_printed_or_refused),
        e2e_test(the_check_says_how_well_the_world_hangs_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
