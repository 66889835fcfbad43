#include "world_fixture.h"

#include "common/base/files.h"
#include "common/dat/container.h"

#include <stdlib.h>

int open_world_fixture(void **state) {
    world_fixture *f = memory_allocate(1, sizeof *f);
    *state = f;
    f->world = world_open(test_data("world").text, NULL);
    f->expected = json_load_file(test_data("world/expected.json").text, 0, NULL);
    return !f->world || !f->expected;
}

int close_world_fixture(void **state) {
    world_fixture *f = *state;
    world_close(f->world);
    json_decref(f->expected);
    free(f);
    return 0;
}

static double real_of(const json_t *value) {
    require(json_is_number(value));
    return json_number_value(value);
}

double real_in(const json_t *record, const char *key) { return real_of(AT(record, key)); }
double real_at(const json_t *array, size_t index) { return real_of(json_array_get(array, index)); }
world_vec vec_in(const json_t *array) {
    return (world_vec){real_at(array, 0), real_at(array, 1), real_at(array, 2)};
}

world_position position_in(const json_t *array) {
    return (world_position){.cell = number_in(json_array_get(array, 0)),
                            .x = real_at(array, 1),
                            .y = real_at(array, 2),
                            .z = real_at(array, 3)};
}

dat_frame frame_in(const json_t *array) {
    float values[7];
    for (size_t i = 0; i < COUNT_OF(values); i++) values[i] = (float)real_at(array, i);
    dat_frame frame;
    memcpy(&frame, values, sizeof frame);
    return frame;
}

void fail_record(const json_t *record, const char *format, ...) {
    static arena memory;
    fail_test("%s, in %.400s", FORMAT_ARGUMENTS(&memory, format), json_dumps(record, JSON_REAL_PRECISION(8)));
}

void near_real(const json_t *record, double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance)) fail_record(record, "%.4f is not %.4f", value, expected);
}

void near_vec(const json_t *record, world_vec value, world_vec expected, double tolerance) {
    near_real(record, value.x, expected.x, tolerance);
    near_real(record, value.y, expected.y, tolerance);
    near_real(record, value.z, expected.z, tolerance);
}

void near_frame(const json_t *record, dat_frame value, dat_frame expected) {
    world_transform a = transform_of(&value, 1), b = transform_of(&expected, 1);
    near_vec(record, a.origin, b.origin, 0.002);
    for (size_t i = 0; i < COUNT_OF(a.axes); i++) near_vec(record, a.axes[i], b.axes[i], 0.002);
}

world_stance stand_at(world *w, world_position at) {
    world_stance stance;
    failure why;
    require_ok(world_place(w, &world_person, at, &stance, &why), why);
    return stance;
}

world_position place_named(const world_fixture *f, const char *name) {
    EACH_JSON(place, AT(f->expected, "places")) {
        if (strcmp(json_string_value(AT(place, "name")), name) == 0)
            return position_in(AT(place, "position"));
    }
    fail_test("there is no place called %s", name);
}

file_path dat_in(const file_path *folder, dat_role role) {
    return path_format("%s/%s", folder->text, dat_role_file(role));
}

file_path damaged_copy(dat_role damaged, dat_id id) {
    static const dat_role roles[] = {DAT_PORTAL, DAT_CELL};
    file_path folder = scratch_folder(), originals = test_data("world");
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        buffer bytes = {0};
        require(file_read(dat_in(&originals, roles[i]).text, 4 << 20, &bytes, NULL));
        if (roles[i] == damaged) {
            dat_container *container = dat_container_open(dat_in(&originals, damaged).text, NULL);
            dat_entry entry;
            require(dat_container_find(container, id, &entry, NULL) == DAT_FOUND);
            bytes.data[entry.first_block + 4] ^= 0x55;
            dat_container_close(container);
        }
        require(file_replace_unflushed(dat_in(&folder, roles[i]).text, buffer_span(&bytes), NULL));
        buffer_free(&bytes);
    }
    return folder;
}
