// Every pixel format, against the fixture's pictures.
#include <stdlib.h>

#include "common/dat/image.h"
#include "common/dat/material.h"
#include "expected.h"

enum { INDEXED_IMAGE = 0x06000124, BASELINE_JPEG = 0x06000128, HIGHRES_IMAGE = 0x06000103 };

static dat_pixels decode(dat_set *set, dat_id id, dat_image_options options) {
    dat_pixels pixels;
    failure why;
    require_ok(dat_image_decode(set, id, options, &pixels, &why), why);
    return pixels;
}

static void check_probes(dat_id id, json_t *expected, dat_pixels pixels) {
    size_t i;
    json_t *probe;
    json_array_foreach(AT(expected, "probes"), i, probe) {
        uint32_t x = number_in(json_array_get(probe, 0)), y = number_in(json_array_get(probe, 1));
        for (size_t channel = 0; channel < 4; channel++) {
            int error = pixels.rgba[4 * (y * pixels.width + x) + channel] -
                        (int)number_in(json_array_get(probe, 2 + channel));
            if (abs(error) > (int)number_in(AT(expected, "tolerance")))
                fail_test("0x%08X is out by %d at %u,%u", id, error, x, y);
        }
    }
    assert_true(i > 0 || AT(expected, "sha256"));
}

static size_t check_images(dat_set *set, json_t *records) {
    digests sums = {0};
    size_t i, checked = 0;
    json_t *record;
    json_array_foreach(records, i, record) {
        json_t *expected = AT(record, "rgba");
        if (!expected) continue;
        dat_id id = number_in(AT(record, "id"));
        for (int clipmap = 0; clipmap <= !!AT(expected, "clipmap_sha256"); clipmap++) {
            dat_pixels pixels = decode(set, id, (dat_image_options){.clipmap = clipmap});
            SAME(expected, &pixels, width);
            SAME(expected, &pixels, height);
            json_t *sha256 = AT(expected, clipmap ? "clipmap_sha256" : "sha256");
            if (sha256) digests_add(&sums, id, (span){pixels.rgba, 4 * pixels.width * pixels.height}, sha256);
            if (!clipmap) check_probes(id, expected, pixels);
            free(pixels.rgba);
        }
        SAME(expected, dat_get_image(set, id, NULL), width);
        checked++;
    }
    digests_check(&sums);
    return checked;
}

static void every_image_matches(void **state) {
    const fixture *f = fixture_in(state);
    assert_int_equal(check_images(f->set, AT(f->expected, "files")), 93);
}

static dat_id texture_with_first_image(dat_set *set, dat_id image) {
    for (dat_id id = 0x05000101; id < 0x05000200; id++) {
        const dat_texture *texture = dat_get_texture(set, id, NULL);
        if (texture && texture->images.count == 2 && texture->images.items[0] == image) return id;
    }
    fail_test("no texture starts with 0x%08X", image);
}

static void the_high_resolution_dat_is_used_when_it_is_there(void **state) {
    const fixture *f = fixture_in(state);
    file_path folder = folder_of("client_portal.dat", "client_portal.dat", "optional/client_highres.dat",
                                 "client_highres.dat", NULL);
    dat_set *sharp = dat_set_inspect(folder.text, NULL);
    assert_int_equal(check_images(sharp, AT(f->expected, "optional_files")), 3);
    dat_id texture = texture_with_first_image(sharp, HIGHRES_IMAGE);
    assert_int_equal(dat_texture_image(sharp, texture, NULL), HIGHRES_IMAGE);
    assert_int_equal(dat_texture_image(f->set, texture, NULL),
                     dat_get_texture(f->set, texture, NULL)->images.items[1]);
    dat_set_close(sharp);
}

static void a_callers_palette_is_used_and_bounded(void **state) {
    const dat_palette one_color = {(const dat_argb[]){0x80102030}, 1};
    dat_pixels pixels =
        decode(fixture_in(state)->set, INDEXED_IMAGE, (dat_image_options){.palette = &one_color});
    size_t colored = 0, clear = 0, count = pixels.width * pixels.height;
    for (size_t i = 0; i < count; i++) {
        colored += memcmp(pixels.rgba + 4 * i, "\x10\x20\x30\x80", 4) == 0;
        clear += memcmp(pixels.rgba + 4 * i, "\0\0\0\0", 4) == 0;
    }
    assert_true(colored > 0 && clear > 0 && colored + clear == count);
    free(pixels.rgba);
}

static void a_damaged_image_is_refused(void **state) {
    enum { WIDTH = 2, FORMAT = 4, DATA_SIZE = 5, HEADER_SIZE = 24, CUT = 200 };
    static const struct {
        dat_id id;
        size_t field;
        uint32_t value;
        const char *reason;
    } rows[] = {
        {INDEXED_IMAGE, WIDTH, 0, "a side must be"},
        {INDEXED_IMAGE, WIDTH, 0x80000000, "a side must be"},
        {INDEXED_IMAGE, WIDTH, 4096, "too few"},
        {INDEXED_IMAGE, FORMAT, 77, "unknown pixel format 77"},
        {INDEXED_IMAGE, FORMAT, 500, "no valid header"},
        {BASELINE_JPEG, DATA_SIZE, 0, "remature end"},
    };
    dat_set *set = fixture_in(state)->set;
    buffer file = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        require(dat_set_read(set, rows[i].id, &file, NULL));
        uint32_t value = rows[i].value;
        if (rows[i].field == DATA_SIZE) value = (uint32_t)(file.size -= CUT) - HEADER_SIZE;
        memcpy(file.data + 4 * rows[i].field, &value, sizeof value);
        failure why;
        assert_false(dat_image_decode_file(set, rows[i].id, buffer_span(&file), (dat_image_options){0},
                                           &(dat_pixels){0}, &why));
        assert_contains(why.text, rows[i].reason);
    }
    buffer_free(&file);
}

static void a_blank_image_is_one_clear_pixel(void **state) {
    const uint32_t file[] = {INDEXED_IMAGE, 6, 0, 0, 21, 0}; // id, category, width, height, format, size
    dat_pixels pixels;
    assert_true(dat_image_decode_file(fixture_in(state)->set, INDEXED_IMAGE,
                                      (span){(const uint8_t *)file, sizeof file}, (dat_image_options){0},
                                      &pixels, NULL));
    assert_int_equal(pixels.width * pixels.height, 1);
    assert_int_equal(pixels.rgba[3], 0);
    free(pixels.rgba);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_image_matches),
        cmocka_unit_test(the_high_resolution_dat_is_used_when_it_is_there),
        cmocka_unit_test(a_callers_palette_is_used_and_bounded),
        cmocka_unit_test(a_damaged_image_is_refused),
        cmocka_unit_test(a_blank_image_is_one_clear_pixel),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
