// The fixture's figures.
#include "fixture.h"

#include "common/base/files.h"
#include "common/dat/container.h"

json_t *fixture_appearances(void) {
    json_t *all = json_load_file(test_data("figure/appearances.json").text, 0, NULL);
    require(json_array_size(all) > 0);
    return all;
}

appearance fixture_looks(size_t index) {
    json_t *all = fixture_appearances();
    appearance looks;
    arena memory = {0};
    failure why;
    require_ok(record_from_json(json_object_get(json_array_get(all, index), "looks"), appearance_schema(),
                                &looks, &memory, &why),
               why);
    arena_free(&memory);
    json_decref(all);
    return looks;
}

dat_set *fixture_open(const char *folder) {
    failure why;
    dat_set *set = dat_set_open(folder ? folder : test_data("fixture").text, &why);
    require_ok(set, why);
    return set;
}

static void copy_dat(const char *name, const char *folder, size_t spoil_at) {
    enum { SPOILED = 16 };
    buffer bytes = {0};
    failure why;
    require_ok(file_read(path_format("%s/%s", test_data("fixture").text, name).text, DAT_MAX_FILE_SIZE,
                         &bytes, &why),
               why);
    if (spoil_at) memset(bytes.data + spoil_at, 0xEE, SPOILED);
    require_ok(file_replace(path_format("%s/%s", folder, name).text, buffer_span(&bytes), &why), why);
    buffer_free(&bytes);
}

file_path fixture_with_damaged(dat_id id) {
    dat_set *set = fixture_open(NULL);
    dat_entry entry;
    require(dat_container_find(dat_set_container(set, DAT_PORTAL), id, &entry, NULL) == DAT_FOUND);
    dat_set_close(set);
    file_path folder = scratch_folder();
    copy_dat("client_portal.dat", folder.text,
             entry.first_block + sizeof(uint32_t)); // past the link to the next block
    copy_dat("client_local_English.dat", folder.text, 0);
    return folder;
}
