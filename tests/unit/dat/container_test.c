// Containers and folders as players really have them, and damaged ones.
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/dat/check.h"
#include "common/dat/container.h"
#include "common/dat/contracts.h"
#include "common/dat/locate.h"
#include "common/dat/material.h"
#include "expected.h"

#define PORTAL "client_portal.dat"
#define LANGUAGE "client_local_English.dat"

enum { MAGIC_AT = 0x140, BLOCK_SIZE_AT = 0x144, ROOT_AT = 0x160, NODE_COUNT_AT = 4 + 62 * 4 };

static buffer load(const char *name) {
    buffer bytes = {0};
    require(file_read(path_format("%s/%s", test_data("fixture").text, name).text, 1 << 24, &bytes, NULL));
    return bytes;
}

static uint32_t peek(const buffer *b, size_t at) { return reader_u32(&(reader){b->data, b->size, at}); }
static void poke(buffer *b, size_t at, uint32_t value) { memcpy(b->data + at, &value, sizeof value); }

// Opens a copy of a fixture file. `bytes` maps the same copy, so the container sees whatever is poked there.
static dat_container *open_editable(const char *name, buffer *bytes) {
    buffer original = load(name);
    int fd = memfd_create("dat", MFD_CLOEXEC);
    require(file_write_all(fd, buffer_span(&original)));
    *bytes = (buffer){.data = mmap(NULL, original.size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0),
                      .size = original.size};
    dat_container *c = dat_container_open(path_format("/proc/self/fd/%d", fd).text, NULL);
    require(c && bytes->data != MAP_FAILED);
    close(fd);
    buffer_free(&original);
    return c;
}

static void close_editable(dat_container *c, buffer *bytes) {
    dat_container_close(c);
    munmap(bytes->data, bytes->size);
}

static file_path folder_with_portal(span portal) {
    file_path folder = folder_of(LANGUAGE, LANGUAGE, NULL);
    require(file_replace(path_format("%s/" PORTAL, folder.text).text, portal, NULL));
    return folder;
}

static void assert_refused(file_path folder, const char *reason) {
    failure why;
    assert_null(dat_set_open(folder.text, &why));
    assert_contains(why.text, reason);
}

static void names_match_in_any_case(void **state) {
    (void)state;
    dat_set *set = dat_set_open(
        folder_of(PORTAL, "CLIENT_PORTAL.DAT", LANGUAGE, "client_local_english.dat", NULL).text, NULL);
    require(set);
    dat_iterations iterations = dat_set_iterations(set);
    assert_true(iterations.portal == 12 && iterations.language == 7 && iterations.cell == 982);
    dat_set_close(set);
}

static void a_wrong_folder_is_explained(void **state) {
    (void)state;
    assert_refused(path_format("%s/none", scratch_folder().text), "No such file or directory");
    assert_refused(scratch_folder(), "there is no " PORTAL);
    assert_refused(folder_of(PORTAL, PORTAL, NULL), "there is no " LANGUAGE);
    assert_refused(folder_of(PORTAL, "Portal.dat", NULL), "before mid-2005");
    assert_refused(folder_of(LANGUAGE, PORTAL, NULL), "is a renamed " LANGUAGE);
    assert_refused(folder_of("optional/client_highres.dat", PORTAL, NULL), "is a renamed client_highres.dat");
    assert_refused(folder_of("optional", PORTAL, NULL), "is not a file");
    assert_refused(folder_of("README.md", PORTAL, NULL), "is not a DAT file");
    assert_refused(folder_of("gone", PORTAL, NULL), "No such file or directory");
    file_path with_pipe = scratch_folder();
    require(mkfifo(path_format("%s/" PORTAL, with_pipe.text).text, 0600) == 0);
    assert_refused(with_pipe, "is not a file");
}

static void a_bad_header_is_explained(void **state) {
    (void)state;
    buffer portal = load(PORTAL);
    assert_refused(folder_with_portal((span){portal.data, 0}), "is empty");
    assert_refused(folder_with_portal((span){portal.data, 100}), "too short");
    assert_refused(folder_with_portal((span){portal.data, 5000}),
                   "is truncated: it has 5000 of its 2783232 bytes");
    poke(&portal, BLOCK_SIZE_AT, 4);
    assert_refused(folder_with_portal((span){portal.data, 5000}), "its block size is 4");
    poke(&portal, 0x12C, peek(&portal, MAGIC_AT));
    poke(&portal, MAGIC_AT, 0);
    assert_refused(folder_with_portal((span){portal.data, 5000}), "before mid-2005");
    buffer_free(&portal);
}

static void a_damaged_optional_dat_is_left_out(void **state) {
    (void)state;
    file_path folder = folder_of(PORTAL, PORTAL, LANGUAGE, LANGUAGE, "README.md", "client_highres.dat", NULL);
    dat_set *set = dat_set_open(folder.text, NULL);
    require(set && !dat_set_container(set, DAT_HIGHRES));
    assert_contains(dat_set_problem(set, DAT_HIGHRES), "is not a DAT file");
    dat_set_close(set);
}

static void a_damaged_high_resolution_image_gives_way_to_the_smaller_one(void **state) {
    (void)state;
    enum { TEXTURE = 0x05000102, SHARP_IMAGE = 0x06000103 };
    buffer highres;
    dat_container *c = open_editable("optional/client_highres.dat", &highres);
    dat_entry entry;
    require(dat_container_find(c, SHARP_IMAGE, &entry, NULL) == DAT_FOUND);
    poke(&highres, entry.first_block + 4, 0); // its own id
    file_path folder = folder_of(PORTAL, PORTAL, NULL);
    require(
        file_replace(path_format("%s/client_highres.dat", folder.text).text, buffer_span(&highres), NULL));

    dat_set *set = dat_set_inspect(folder.text, NULL);
    dat_ids images = dat_get_texture(set, TEXTURE, NULL)->images;
    assert_int_equal(images.items[0], SHARP_IMAGE);
    assert_int_equal(dat_texture_image(set, TEXTURE, NULL), images.items[1]);
    dat_set_close(set);
    close_editable(c, &highres);
}

static void a_file_cut_short_while_open_gives_an_error(void **state) {
    (void)state;
    buffer portal = load(PORTAL);
    file_path folder = folder_with_portal(buffer_span(&portal));
    dat_set *set = dat_set_open(folder.text, NULL);
    require(set && truncate(path_format("%s/" PORTAL, folder.text).text, 0) == 0);
    failure why;
    assert_null(dat_get_contracts(set, &why));
    assert_contains(why.text, "can no longer be read");
    dat_set_close(set);
    buffer_free(&portal);
}

static void a_bad_chain_is_refused(void **state) {
    (void)state;
    buffer portal, file = {0};
    dat_container *c = open_editable(PORTAL, &portal);
    dat_entry entry;
    require(dat_container_find(c, DAT_CONTRACT_TABLE_ID, &entry, NULL) == DAT_FOUND);
    uint32_t second = peek(&portal, entry.first_block);
    const struct {
        uint32_t link;
        const char *reason;
    } rows[] = {
        {0, "ends too soon"},          {second | 0x80000000, "free list"}, {0x7FFFFFF0, "leaves the file"},
        {MAGIC_AT, "leaves the file"}, {entry.first_block, "loops"},       {second, "loops"},
    };
    failure why;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        poke(&portal, second, rows[i].link);
        assert_false(dat_container_read(c, &entry, &file, &why));
        assert_contains(why.text, rows[i].reason);
    }
    entry.size = 0xFFFFFFFF;
    assert_false(dat_container_read(c, &entry, &file, &why));
    assert_contains(why.text, "claims 4294967295 bytes");
    close_editable(c, &portal);
    buffer_free(&file);
}

static void ignore_entry(void *context, const dat_entry *entry) {
    (void)context;
    (void)entry;
}

static void a_bad_directory_is_refused(void **state) {
    (void)state;
    buffer portal;
    dat_container *c = open_editable(PORTAL, &portal);
    uint32_t root = peek(&portal, ROOT_AT), first_child = peek(&portal, root + 4);
    failure why;

    uint32_t count = peek(&portal, root + NODE_COUNT_AT);
    poke(&portal, root + NODE_COUNT_AT, 62);
    assert_int_equal(dat_container_find(c, 1, &(dat_entry){0}, &why), DAT_DAMAGED);
    assert_contains(why.text, "claims 62 entries");
    poke(&portal, root + NODE_COUNT_AT, count);

    poke(&portal, root + 8, first_child);
    assert_false(dat_container_walk(c, ignore_entry, NULL, &why));
    assert_contains(why.text, "out of order");

    poke(&portal, root + 4, root);
    assert_int_equal(dat_container_find(c, 1, &(dat_entry){0}, &why), DAT_DAMAGED);
    assert_contains(why.text, "its directory loops");
    assert_false(dat_container_walk(c, ignore_entry, NULL, &why));
    close_editable(c, &portal);
}

static void a_compressed_file_is_inflated(void **state) {
    json_t *expected = json_array_get(AT(fixture_in(state)->expected, "optional_files"), 4);
    buffer bytes, file = {0};
    dat_container *c = open_editable("optional/compressed.dat", &bytes);
    dat_entry entry;
    require(dat_container_find(c, number_in(AT(expected, "id")), &entry, NULL) == DAT_FOUND);
    require(dat_container_read(c, &entry, &file, NULL));
    digests sums = {0};
    digests_add(&sums, entry.id, buffer_span(&file), AT(expected, "sha256"));
    digests_check(&sums);

    const uint32_t wrong_sizes[] = {(uint32_t)file.size - 1, (uint32_t)file.size + 1, 0xFFFFFFFF};
    for (size_t i = 0; i < COUNT_OF(wrong_sizes); i++) {
        failure why;
        poke(&bytes, entry.first_block + 4, wrong_sizes[i]);
        assert_false(dat_container_read(c, &entry, &file, &why));
        assert_contains(why.text, "does not inflate");
    }
    close_editable(c, &bytes);
    buffer_free(&file);
}

static void a_file_must_end_on_its_last_byte(void **state) {
    dat_set *set = fixture_in(state)->set;
    buffer file = {0};
    failure why;
    require(dat_set_read(set, 0x0F000101, &file, NULL));
    assert_false(dat_check_file(set, 0x0F000102, buffer_span(&file), &why));
    assert_contains(why.text, "PalSet 0x0F000102 is damaged: it starts with another file's id");
    assert_false(dat_check_file(set, 0x0F000101, (span){file.data, file.size - 1}, &why));
    assert_contains(why.text, "ends too soon");
    buffer_add_zeros(&file, 4);
    assert_false(dat_check_file(set, 0x0F000101, buffer_span(&file), &why));
    assert_contains(why.text, "4 bytes are left over");
    poke(&file, 4, 0x7FFFFFFF);
    assert_false(dat_check_file(set, 0x0F000101, buffer_span(&file), &why));
    assert_contains(why.text, "counts 2147483647 items");
    buffer_free(&file);
}

static void a_servers_minimal_set_opens(void **state) {
    (void)state;
    static dat_check_result checked;
    dat_set *set = dat_set_open(reference_data("ace/dats").text, NULL);
    require(set && dat_set_container(set, DAT_CELL) && dat_get_contracts(set, NULL));
    dat_check_set(set, &checked);
    if (checked.problem_count) fail_test("%s", checked.problems[0].text);
    dat_set_close(set);
}

static file_path install_under(const char *top, const char *place) {
    file_path folder = path_format("%s/%s", top, place);
    require(file_replace(path_format("%s/Client_Portal.DAT", folder.text).text, (span){0}, NULL));
    return folder;
}

static void the_game_is_found_where_players_install_it(void **state) {
    (void)state;
    static const char *const places[] = {
        ".wine/drive_c/Turbine/Asheron's Call",
        ".wine/drive_c/turbine/ASHERON'S CALL",
        ".wine/drive_c/Program Files (x86)/Turbine/Asheron's Call - Throne of Destiny",
        "Games/asherons-call/drive_c/Turbine/Asheron's Call",
        ".local/share/bottles/bottles/My [AC]/drive_c/Games/Asheron's Call",
    };
    unsetenv("WINEPREFIX");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        scratch_home();
        file_path installed = install_under(getenv("HOME"), places[i]), found;
        require(dat_locate(NULL, &found, NULL));
        assert_string_equal(found.text, installed.text);
    }
}

static void the_configured_folder_comes_first_and_then_wineprefix(void **state) {
    (void)state;
    scratch_home();
    file_path home = path_format("%s", getenv("HOME")), found;
    install_under(home.text, ".wine/drive_c/Turbine/Asheron's Call");
    file_path in_prefix = install_under(home.text, "prefix/drive_c/Turbine/Asheron's Call");
    file_path configured = install_under(home.text, "my files");
    setenv("WINEPREFIX", path_format("%s/prefix", home.text).text, true);
    require(dat_locate(configured.text, &found, NULL));
    assert_string_equal(found.text, configured.text);
    require(dat_locate("", &found, NULL));
    assert_string_equal(found.text, in_prefix.text);
}

static void a_failed_search_says_where_it_looked(void **state) {
    (void)state;
    scratch_home();
    unsetenv("WINEPREFIX");
    failure why;
    assert_false(dat_locate("/nowhere/at all", &(file_path){0}, &why));
    assert_contains(why.text, "/nowhere/at all");
    assert_contains(why.text, "drive_c/Turbine/Asheron's Call under ~/.wine, ~/Games/*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_match_in_any_case),
        cmocka_unit_test(a_wrong_folder_is_explained),
        cmocka_unit_test(a_bad_header_is_explained),
        cmocka_unit_test(a_damaged_optional_dat_is_left_out),
        cmocka_unit_test(a_damaged_high_resolution_image_gives_way_to_the_smaller_one),
        cmocka_unit_test(a_file_cut_short_while_open_gives_an_error),
        cmocka_unit_test(a_bad_chain_is_refused),
        cmocka_unit_test(a_bad_directory_is_refused),
        cmocka_unit_test(a_compressed_file_is_inflated),
        cmocka_unit_test(a_file_must_end_on_its_last_byte),
        cmocka_unit_test(a_servers_minimal_set_opens),
        cmocka_unit_test(the_game_is_found_where_players_install_it),
        cmocka_unit_test(the_configured_folder_comes_first_and_then_wineprefix),
        cmocka_unit_test(a_failed_search_says_where_it_looked),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
