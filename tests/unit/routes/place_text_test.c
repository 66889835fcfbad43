#include "common/rules/contract_text.h"
#include "common/rules/place_text.h"
#include "tests/support/support.h"

static void places_read_as_people_type_them(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t cell;
        double x, y, z;
        bool has_height;
    } rows[] = {
        {"0xA9B40019,84,7.1,94", 0xA9B40019, 84, 7.1, 94, true},
        {" a9b40019, 84, 7.1, 94\r\n", 0xA9B40019, 84, 7.1, 94, true},
        {"0x2D50100 150 \u221220 5e-3", 0x02D50100, 150, -20, 0.005, true},
        {"Your location is: 0xA9B40019 [84.0 7.1 94.0] 0.99 0.0 0.0 -0.07", 0xA9B40019, 84, 7.1, 94, true},
        {"42.1N, 33.6E", 0xA9B40019, 84, 12},
        {"42.1n33.6e", 0xA9B40019, 84, 12},
        {"33.6E42.1N", 0xA9B40019, 84, 12},
        {"(42.1 N,\u00A033.6 E).", 0xA9B40019, 84, 12},
        {"42,1N 33,6E", 0xA9B40019, 84, 12},
        {"42.1 north / 33.6 east", 0xA9B40019, 84, 12},
        {"21.5S, 1.8W", 0x7D64000D, 36, 108},
        {"0.0, 0.0", 0x7F7F001C, 84, 84},
        {".1N, 0", 0x7F7F001D, 84, 108},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        typed_place read;
        failure why;
        require_ok(place_text_parse(rows[i].text, &read, &why), why);
        double error =
            fabs(read.at.x - rows[i].x) + fabs(read.at.y - rows[i].y) + fabs(read.at.z - rows[i].z);
        if (read.at.cell != rows[i].cell || error > 1e-6 || read.has_height != rows[i].has_height)
            fail_test("%s gave 0x%08X %g %g %g", rows[i].text, read.at.cell, read.at.x, read.at.y, read.at.z);
        assert_true(place_text_is_place(rows[i].text));
    }
}

static void printed_coordinates_lead_back_to_their_square(void **state) {
    (void)state;
    for (uint32_t block = 0; block < 255; block++) {
        uint32_t cell = block << 24 | (254 - block) << 16 | (block % 64 + 1);
        typed_place read;
        require(place_text_parse(contract_location_text(cell).text, &read, NULL));
        assert_int_equal(read.at.cell, cell);
    }
}

static void wrong_places_are_refused_with_the_cause(void **state) {
    (void)state;
    static const struct {
        const char *text, *cause;
        bool meant;
    } rows[] = {
        {"", "not a place", false},
        {"Warden Maren", "not a place", false},
        {"2nd Guard", "not a place", false},
        {"42.1, 33.6", "not a place", false},
        {"42.1N", "not a place", true},
        {"42.1N, 33.6S", "not a place", true},
        {"42.1N, -33.6E", "not a place", true},
        {"142.1N, 33.6E", "off the map", true},
        {"0xA9B40019,84,7.1", "not a place", true},
        {"0xA9B40019,84,7,1,94", "not a place", true},
        {"0xA9B40019,nan,7.1,94", "not a place", true},
        {"0xA9B40019,1e30,7.1,94", "not a place", true},
        {"0xFFB40019,84,7.1,94", "outside the world", true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        typed_place read;
        failure why;
        if (place_text_parse(rows[i].text, &read, &why)) fail_test("took %s", rows[i].text);
        assert_contains(why.text, rows[i].cause);
        if (place_text_is_place(rows[i].text) != rows[i].meant) fail_test("misjudged %s", rows[i].text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_read_as_people_type_them),
        cmocka_unit_test(printed_coordinates_lead_back_to_their_square),
        cmocka_unit_test(wrong_places_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
