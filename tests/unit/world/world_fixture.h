// The world fixture, and comparing with its expected values, which are rounded.
#pragma once

#include "../dat/expected.h"
#include "common/world/body.h"

typedef struct {
    world *world;
    json_t *expected;
} world_fixture;

// A cmocka set-up and its teardown.
int open_world_fixture(void **state);
int close_world_fixture(void **state);

// Walks a JSON array that must not be empty.
#define EACH_JSON(item, array)                                                                               \
    require(json_array_size(array) > 0);                                                                     \
    for (size_t item##_index = 0; item##_index < json_array_size(array); item##_index++)                     \
        for (const json_t *item = json_array_get(array, item##_index); item; item = NULL)

double real_in(const json_t *record, const char *key);
double real_at(const json_t *array, size_t index);
world_vec vec_in(const json_t *array);
world_position position_in(const json_t *array);
dat_frame frame_in(const json_t *array);

// These fail with the text of `record`.
void fail_record(const json_t *record, const char *format, ...) __attribute__((format(printf, 2, 3)));
void near_real(const json_t *record, double value, double expected, double tolerance);
void near_vec(const json_t *record, world_vec value, world_vec expected, double tolerance);
void near_frame(const json_t *record, dat_frame value, dat_frame expected);

world_stance stand_at(world *w, world_position at); // a person
world_position place_named(const world_fixture *f, const char *name);

file_path dat_in(const file_path *folder, dat_role role);

// A copy of the fixture in which the file `id` of one DAT starts with a wrong id.
file_path damaged_copy(dat_role damaged, dat_id id);
