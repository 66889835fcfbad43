#include "expected.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"

int open_fixture(void **state) {
    fixture *f = *state = memory_allocate(1, sizeof *f);
    f->set = dat_set_open(test_data("fixture").text, NULL);
    f->expected = json_load_file(test_data("dat/expected.json").text, 0, NULL);
    return !f->set || !f->expected;
}

int open_whole_fixture(void **state) {
    fixture *f = *state = memory_allocate(1, sizeof *f);
    f->set = dat_set_open(test_data("fixture").text, NULL);
    return !f->set;
}

int close_fixture(void **state) {
    fixture *f = *state;
    dat_set_close(f->set);
    json_decref(f->expected);
    free(f);
    return 0;
}

const fixture *fixture_in(void **state) {
    fixture *f = *state;
    if (!f->expected) f->expected = json_load_file(reference_data("dat/fixture/expected.json").text, 0, NULL);
    require(f->expected);
    return f;
}

file_path folder_of(const char *source, ...) {
    file_path folder = scratch_folder(), originals = test_data("fixture");
    va_list args;
    va_start(args, source);
    for (; source; source = va_arg(args, const char *)) {
        file_path link = path_format("%s/%s", folder.text, va_arg(args, const char *));
        require(symlink(path_format("%s/%s", originals.text, source).text, link.text) == 0);
    }
    va_end(args);
    return folder;
}

uint32_t number_in(const json_t *value) {
    require(json_is_string(value) || json_is_integer(value));
    return (uint32_t)(json_is_string(value) ? strtoll(json_string_value(value), NULL, 0)
                                            : json_integer_value(value));
}

json_t *keyed_by(const json_t *object, uint32_t key) {
    char decimal[16], hex[16];
    snprintf(decimal, sizeof decimal, "%u", key);
    snprintf(hex, sizeof hex, "0x%08X", key);
    json_t *value = AT(object, hex) ? AT(object, hex) : AT(object, decimal);
    if (!value) fail_test("key %s is not expected", hex);
    return value;
}

void same_number(const json_t *expected, uint32_t value, const char *what) {
    if (!expected) fail_test("%s has no expected value", what);
    if (number_in(expected) != value) fail_test("%s is 0x%X, not 0x%X", what, value, number_in(expected));
}

void same_float(const json_t *expected, double value, const char *what) {
    if (!json_is_number(expected) || (float)json_number_value(expected) != (float)value)
        fail_test("%s is %g, not %g", what, value, json_number_value(expected));
}

void same_text(const json_t *expected, const char *value, const char *what) {
    if (!json_is_string(expected) || !value || strcmp(json_string_value(expected), value) != 0)
        fail_test("%s is \"%s\"", what, value ? value : "(absent)");
}

void same_numbers(const json_t *expected, dat_numbers values, const char *what) {
    require(json_is_array(expected) && json_array_size(expected) == values.count);
    for (size_t i = 0; i < values.count; i++) same_number(json_array_get(expected, i), values.items[i], what);
}

void same_texts(const json_t *expected, dat_texts values, const char *what) {
    require(json_is_array(expected) && json_array_size(expected) == values.count);
    for (size_t i = 0; i < values.count; i++) same_text(json_array_get(expected, i), values.items[i], what);
}

void same_vec3(const json_t *expected, dat_vec3 value, const char *what) {
    const float parts[] = {value.x, value.y, value.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++) same_float(json_array_get(expected, i), parts[i], what);
}

void same_frame(const json_t *expected, dat_frame value, const char *what) {
    same_vec3(expected, value.origin, what);
    const float parts[] = {value.w, value.x, value.y, value.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++) same_float(json_array_get(expected, 3 + i), parts[i], what);
}

void same_position(const json_t *expected, dat_position value, const char *what) {
    same_number(AT(expected, "cell"), value.cell, what);
    same_frame(AT(expected, "frame"), value.frame, what);
}

static void save(const char *path, span bytes) {
    FILE *file = fopen(path, "wb");
    require(file && file_write_all(fileno(file), bytes) && fclose(file) == 0);
}

void digests_add(digests *d, dat_id id, span bytes, const json_t *sha256) {
    if (!d->count++) d->folder = scratch_folder();
    file_path path = path_format("%s/%08X-%zu", d->folder.text, id, d->count);
    save(path.text, bytes);
    require(json_is_string(sha256));
    char *line = memory_format_text("%s  %s\n", json_string_value(sha256), path.text);
    buffer_add(&d->list, line, strlen(line));
    free(line);
}

void digests_check(digests *d) {
    require(d->count);
    FILE *checker = popen("sha256sum --check --quiet --strict", "w");
    require(checker && file_write_all(fileno(checker), buffer_span(&d->list)));
    buffer_free(&d->list);
    assert_int_equal(pclose(checker), 0);
}
