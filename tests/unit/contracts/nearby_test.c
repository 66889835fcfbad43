#include "common/base/random.h"
#include "common/rules/surroundings.h"
#include "tests/support/support.h"

static void objects_come_nearest_first_and_then_by_name(void **state) {
    (void)state;
    enum { CELL = 0xA9B40019, OBJECTS = 300 };
    const double odd[] = {NAN, INFINITY, 1e300, 5000};
    app_state *s = state_new();
    arena memory = {0};
    assert_int_equal(surroundings_nearby(s, &memory).count, 0);
    STATE_EDIT(s, player, next.place = (place){CELL, 10, 10});
    rng dice = {1};
    for (uint32_t id = 1; id <= OBJECTS; id++) {
        place at = {CELL, id <= COUNT_OF(odd) ? odd[id - 1] : rng_below(&dice, 20), rng_below(&dice, 20)};
        state_put(s, PART_objects, &(world_object){id, id % 2 ? "b" : "a", .place = at});
    }

    seen_objects seen = surroundings_nearby(s, &memory);
    require(seen.count == OBJECTS);
    for (const seen_object *a = seen.items, *b = a + 1; b < seen.items + seen.count; a++, b++) {
        assert_true(a->object != b->object && a->distance <= b->distance);
        assert_true(a->distance < b->distance || *a->object->name <= *b->object->name);
    }
    arena_free(&memory);
    state_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(objects_come_nearest_first_and_then_by_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
