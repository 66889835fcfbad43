// The container writer, judged by the reader.
#include <sys/stat.h>

#include "common/dat/container.h"
#include "scripts/sample_data/writer/archive.h"
#include "tests/support/support.h"

static uint32_t id_of(uint32_t n) { return n * 2654435761u >> 1; } // distinct enough, and in no order

static void every_file_reads_back_from_trees_of_each_height(void **state) {
    (void)state;
    // With the iteration file, 61 and 3843 entries just fill trees of one and two levels.
    static const uint32_t counts[] = {0, 60, 61, 3842, 3843}, sizes[] = {0, 1, 1020, 1021, 2040};
    uint8_t bytes[2040 + 256];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(i * 7);
    file_path path = path_format("%s/made.dat", scratch_folder().text);
    for (size_t row = 0; row < COUNT_OF(counts); row++) {
        failure why;
        archive a = {.data_set = 1, .iteration = 2072};
        for (uint32_t n = 0; n < counts[row]; n++)
            archive_add(&a, id_of(n), (span){bytes + n % 256, sizes[n % COUNT_OF(sizes)]});
        require_ok(archive_save(&a, path.text, &why), why);

        struct stat saved;
        assert_true(stat(path.text, &saved) == 0 && saved.st_mode & S_IROTH);
        dat_container *c = dat_container_open(path.text, &why);
        require_ok(c, why);
        uint32_t iteration;
        require_ok(dat_container_iteration(c, &iteration, &why), why);
        assert_int_equal(iteration, 2072);
        buffer read = {0};
        for (uint32_t n = 0; n < counts[row]; n++) {
            dat_entry entry;
            if (dat_container_find(c, id_of(n), &entry, &why) != DAT_FOUND)
                fail_test("file %u of %u is lost", n, counts[row]);
            require_ok(dat_container_read(c, &entry, &read, &why), why);
            assert_int_equal(read.size, sizes[n % COUNT_OF(sizes)]);
            assert_memory_equal(read.data, bytes + n % 256, read.size);
        }
        buffer_free(&read);
        dat_container_close(c);
    }
}

static void an_id_added_twice_is_refused(void **state) {
    (void)state;
    failure why;
    archive a = {.data_set = 1};
    for (int i = 0; i < 2; i++) archive_add(&a, 0x06000001, (span){0});
    assert_false(archive_save(&a, path_format("%s/made.dat", scratch_folder().text).text, &why));
    assert_contains(why.text, "0x06000001 was added twice");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_reads_back_from_trees_of_each_height),
        cmocka_unit_test(an_id_added_twice_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
