// Comparing decoded files with the fixture's expected values, where a number may be written "0x...".
#pragma once

#include <jansson.h>

#include "common/dat/set.h"
#include "tests/support/support.h"

typedef struct {
    dat_set *set;
    json_t *expected;
} fixture;

// cmocka set-ups and their teardown: with the values kept here, or with those of every file.
int open_fixture(void **state);
int open_whole_fixture(void **state);
int close_fixture(void **state);

// Skips the test when the reference data is absent.
const fixture *fixture_in(void **state);

// A new folder with the fixture's `source` files linked in under new names: source, name, ..., NULL.
file_path folder_of(const char *source, ...);

uint32_t number_in(const json_t *value);

void same_number(const json_t *expected, uint32_t value, const char *what);
void same_float(const json_t *expected, double value, const char *what);
void same_text(const json_t *expected, const char *value, const char *what);
void same_numbers(const json_t *expected, dat_numbers values, const char *what);
void same_texts(const json_t *expected, dat_texts values, const char *what);
void same_vec3(const json_t *expected, dat_vec3 value, const char *what);
void same_frame(const json_t *expected, dat_frame value, const char *what);
void same_position(const json_t *expected, dat_position value, const char *what);

#define AT(json, key) json_object_get(json, key)

#define SAME_AS(expected, value)                                                                             \
    _Generic((value), const char *: same_text, float: same_float, double: same_float, dat_numbers: same_numbers, dat_texts: same_texts, dat_vec3: same_vec3, dat_frame: same_frame, dat_position: same_position, default: same_number)(expected, value, #value)

// Compares record->field with json["field"].
#define SAME(json, record, field) SAME_AS(AT(json, #field), (record)->field)

// Checks that a list is as long as a JSON array, then calls compare(json item, list item) on each pair.
#define SAME_LIST(array, list, compare)                                                                      \
    do {                                                                                                     \
        require(json_is_array(array) && json_array_size(array) == (list).count);                             \
        for (size_t i_ = 0; i_ < (list).count; i_++) compare(json_array_get(array, i_), &(list).items[i_]);  \
    } while (0)

// The same for a JSON object whose keys are the items' `key` fields.
#define SAME_TABLE(object, list, key, compare)                                                               \
    do {                                                                                                     \
        require(json_is_object(object) && json_object_size(object) == (list).count);                         \
        for (size_t i_ = 0; i_ < (list).count; i_++)                                                         \
            compare(keyed_by(object, (list).items[i_].key), &(list).items[i_]);                              \
    } while (0)

json_t *keyed_by(const json_t *object, uint32_t key);

// Gathers byte strings with their expected SHA-256, for one run of sha256sum.
typedef struct {
    file_path folder;
    buffer list;
    size_t count;
} digests;

void digests_add(digests *d, dat_id id, span bytes, const json_t *sha256);
void digests_check(digests *d);
