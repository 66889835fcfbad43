// The DAT reader on generated sets of 8,000 and 80,000 files; retail's portal DAT has 79,694.
// With a folder as its argument it leaves the sets there, for other readers to be run on.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench.h"
#include "common/base/files.h"
#include "common/base/random.h"
#include "common/base/vector.h"
#include "common/dat/chargen.h"
#include "common/dat/check.h"
#include "common/dat/container.h"
#include "common/dat/contracts.h"
#include "common/dat/mapping.h"
#include "common/dat/skills.h"
#include "scripts/sample_data/writer/archive.h"
#include "scripts/sample_data/writer/encode.h"
#include "tests/support/support.h"

enum { OPENS = 200, READS = 300000, CHECKS = 3, RENDER_SURFACE = 0x06, SURFACE = 0x08 };

typedef VECTOR(dat_entry) entry_list;

static void collect(void *context, const dat_entry *entry) {
    entry_list *entries = context;
    vector_push(entries, *entry);
}

static entry_list entries_of(const dat_set *set) {
    entry_list entries = {0};
    require(dat_container_walk(dat_set_container(set, DAT_PORTAL), collect, &entries, NULL));
    return entries;
}

static const dat_entry *any_of(const entry_list *entries, rng *r) {
    return &entries->items[rng_below(r, (uint32_t)entries->count)];
}

// Noise in one of the commonest formats, 15 KB on average.
static void add_image(archive *portal, rng *r) {
    static const struct {
        uint32_t format, bits;
    } kinds[] = {{21, 32}, {20, 24}, {101, 16}, {0x31545844, 4}, {0x35545844, 8}};
    uint32_t kind = rng_below(r, COUNT_OF(kinds));
    uint32_t width = 32u << rng_below(r, 4);
    uint32_t height = 32u << rng_below(r, 3);
    uint32_t size = width * height * kinds[kind].bits / 8;
    buffer file = archive_begin_file(archive_new_id(portal, RENDER_SURFACE << 24));
    ENCODE_U32S(&file, 4, width, height, kinds[kind].format, size);
    for (uint32_t at = 0; at < size; at += 8) buffer_add_u64(&file, rng_next(r) & 0x07FF07FF07FF07FF);
    if (kinds[kind].format == 101) buffer_add_u32(&file, 0x04000101);
    archive_end_file(portal, &file);
}

static void add_copy(archive *portal, const dat_set *fixture, dat_id original, dat_id id) {
    buffer file = {0};
    require(dat_set_read(fixture, original, &file, NULL));
    if (id >> 24 != SURFACE) memcpy(file.data, &id, sizeof id);
    archive_add(portal, id, buffer_span(&file));
    buffer_free(&file);
}

// The fixture's tables, with images and copies of its other files in about retail's proportions.
static void generate(const char *folder, size_t files, rng *r) {
    static const uint8_t mix[] = {1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 4,   5,    5,
                                  6, 6, 6, 6, 6, 6, 6, 6, 8, 8, 0xF, 0x10, 0x11};
    dat_set *fixture = dat_set_open(test_data("fixture").text, NULL);
    entry_list all = entries_of(fixture), by_type[256] = {0};
    EACH (const dat_entry, e, all) collect(&by_type[e->id >> 24], e);
    archive portal = {.data_set = 1, .iteration = 1};
    add_copy(&portal, fixture, DAT_CHARGEN_ID, DAT_CHARGEN_ID);
    add_copy(&portal, fixture, DAT_SKILL_TABLE_ID, DAT_SKILL_TABLE_ID);
    add_copy(&portal, fixture, DAT_CONTRACT_TABLE_ID, DAT_CONTRACT_TABLE_ID);
    for (size_t i = 0; i < files; i++) {
        uint32_t type = mix[rng_below(r, COUNT_OF(mix))];
        if (type == RENDER_SURFACE)
            add_image(&portal, r);
        else
            add_copy(&portal, fixture, any_of(&by_type[type], r)->id, archive_new_id(&portal, type << 24));
    }
    failure why;
    require_ok(archive_save(&portal, path_format("%s/client_portal.dat", folder).text, &why), why);
    archive language = {.data_set = 3, .data_subset = 1, .iteration = 1};
    require_ok(archive_save(&language, path_format("%s/client_local_English.dat", folder).text, &why), why);
    for (size_t type = 0; type < COUNT_OF(by_type); type++) vector_free(&by_type[type]);
    vector_free(&all);
    dat_set_close(fixture);
}

static uint64_t sum_of(span bytes) {
    reader r = reader_of(bytes.data, bytes.size);
    uint64_t sum = 0;
    while (reader_left(&r) >= 8) sum += reader_u64(&r);
    while (reader_left(&r)) sum += reader_u8(&r);
    return sum;
}

static void time_open(const char *folder, size_t files) {
    static uint8_t tables[40000]; // about the size of the two tables
    samples ours = {0}, floor = {0};
    for (int i = 0; i < OPENS; i++) {
        seconds start = clock_now();
        dat_set *set = dat_set_open(folder, NULL);
        require(set && dat_get_chargen(set, NULL) && dat_get_contracts(set, NULL));
        dat_set_close(set);
        seconds middle = clock_now();
        int fd = open(path_format("%s/client_portal.dat", folder).text, O_RDONLY);
        require(read(fd, tables, sizeof tables) > 0 && close(fd) == 0);
        samples_add(&floor, (clock_now() - middle) * 1e3);
        samples_add(&ours, (middle - start) * 1e3);
    }
    file_path name = path_format("Open a DAT of %zu files, decode CharGen and ContractTable, close", files);
    bench_print(
        (bench_row){name.text, samples_at(&ours, 0.5), "ms", samples_at(&floor, 0.5), "reading 40 KB"});
    samples_free(&ours);
    samples_free(&floor);
}

static void time_reading(const char *folder, size_t files, rng *r) {
    dat_set *set = dat_set_open(folder, NULL);
    entry_list entries = entries_of(set);
    buffer file = {0};
    size_t bytes = 0;
    rng again = *r;
    seconds start = clock_now();
    for (int i = 0; i < READS; i++) {
        require(dat_set_read(set, any_of(&entries, r)->id, &file, NULL));
        bench_keep(sum_of(buffer_span(&file)));
        bytes += file.size;
    }
    seconds ours = clock_now() - start;

    span whole;
    require(mapping_open(path_format("%s/client_portal.dat", folder).text, &whole, NULL));
    start = clock_now();
    for (int i = 0; i < READS; i++) {
        const dat_entry *entry = any_of(&entries, &again);
        bench_keep(sum_of((span){whole.data + entry->first_block, entry->size}));
    }
    seconds floor = clock_now() - start;
    file_path name =
        path_format("Random reads among %zu files, %.1f KB on average", files, (double)bytes / READS / 1e3);
    bench_print(
        (bench_row){name.text, READS / ours / 1e3, "k/s", READS / floor / 1e3, "summing them in place"});
    mapping_close(whole);
    vector_free(&entries);
    buffer_free(&file);
    dat_set_close(set);
}

static void time_checking(const char *folder, size_t files) {
    static dat_check_result checked;
    samples ours = {0}, floor = {0};
    span whole = {0};
    for (int i = 0; i < CHECKS; i++) {
        seconds start = clock_now();
        dat_set *set = dat_set_open(folder, NULL);
        dat_check_set(set, &checked);
        require(checked.problem_count == 0);
        dat_set_close(set);
        seconds middle = clock_now();
        require(mapping_open(path_format("%s/client_portal.dat", folder).text, &whole, NULL));
        bench_keep(sum_of(whole));
        mapping_close(whole);
        samples_add(&floor, (clock_now() - middle) * 1e3);
        samples_add(&ours, (middle - start) * 1e3);
    }
    file_path name = path_format("`dat check`'s decoding of %zu files, %zu MB", files, whole.size / 1000000);
    bench_print(
        (bench_row){name.text, samples_at(&ours, 0.5), "ms", samples_at(&floor, 0.5), "summing the DAT"});
    samples_free(&ours);
    samples_free(&floor);
}

int main(int argc, char **argv) {
    rng r = {bench_seed()};
    file_path top = argc > 1 ? path_format("%s", argv[1]) : scratch_folder();
    for (size_t files = 8000; files <= 80000; files *= 10) {
        file_path folder = path_format("%s/%zu", top.text, files);
        generate(folder.text, files, &r);
        time_open(folder.text, files);
        time_reading(folder.text, files, &r);
        time_checking(folder.text, files);
    }
    return 0;
}
