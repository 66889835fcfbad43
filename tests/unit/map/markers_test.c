// Which markers show, where their labels go, and which one a click finds.
#include "common/base/random.h"
#include "tests/support/support.h"
#include "uiproc/map/markers.h"

static const map_camera CAMERA = {.scale = 0.1};
static const rect CONTROL = {0, 0, 200, 40};

static map_room room = {.area = {0, 0, 500, 400}, .camera = &CAMERA, .taken = &CONTROL, .taken_count = 1};

static bool overlap(rect a, rect b) { return !rect_is_empty(rect_intersect(a, b)); }

static void labels_in_a_crowd_do_not_overlap(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        rng dice = {seed};
        map_spot crowd[150];
        for (uint32_t i = 0; i < COUNT_OF(crowd); i++) {
            crowd[i] = (map_spot){.marker = {.name = i % 2 ? "Wren" : "A Rather Longer Name",
                                             .object = i + 1,
                                             .selected = i == 7}};
            crowd[i].marker.kind = MARKER_PORTAL + rng_below(&dice, 6);
            crowd[i].at.x = (float)rng_below(&dice, 500);
            crowd[i].at.y = (float)rng_below(&dice, 400);
        }
        point pointer = crowd[20].at;
        map_room hovered = room;
        hovered.pointer = &pointer;
        map_spots spots = {crowd, COUNT_OF(crowd)};
        map_markers_arrange(&spots, &hovered);
        size_t labels = 0;
        EACH (const map_spot, a, spots) {
            if (rect_is_empty(a->label)) continue;
            labels++;
            assert_true(rect_covers(room.area, a->label) && !overlap(a->label, CONTROL));
            EACH (const map_spot, b, spots) assert_true(a == b || !overlap(a->label, b->label));
        }
        assert_true(labels >= 10);
        assert_int_equal(spots.items[0].marker.object, 8);
    }
}

static void the_more_important_of_two_is_kept_and_picked(void **state) {
    (void)state;
    map_spot some[] = {{.marker = {.kind = MARKER_THING, .name = "Apple", .object = 1}, .at = {102, 100}},
                       {.marker = {.kind = MARKER_VENDOR, .name = "Alcott", .object = 2}, .at = {100, 100}},
                       {.marker = {.kind = MARKER_CHARACTER, .name = ""}, .at = {99, 100}},
                       {.marker = {.kind = MARKER_THING, .name = "Well", .object = 3}, .at = {300, 300}}};
    map_spots spots = {some, COUNT_OF(some)};
    map_markers_arrange(&spots, &room);
    assert_int_equal(spots.count, 3);
    const map_spot *vendor = map_markers_pick(spots, (point){99, 100});
    require(vendor && vendor->marker.object == 2);
    assert_ptr_equal(map_markers_pick(spots, rect_center(vendor->label)), vendor);
    assert_null(map_markers_pick(spots, (point){300, 320}));
    assert_true(rect_is_empty(spots.items[2].label));

    map_room hovered = room;
    hovered.pointer = &(point){303, 302};
    map_markers_arrange(&spots, &hovered);
    assert_false(rect_is_empty(spots.items[2].label));
}

int main(void) {
    failure why;
    room.fonts = font_library_open(&why);
    require_ok(room.fonts, why);
    const struct CMUnitTest tests[] = {cmocka_unit_test(labels_in_a_crowd_do_not_overlap),
                                       cmocka_unit_test(the_more_important_of_two_is_kept_and_picked)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    font_library_close(room.fonts);
    return failures;
}
