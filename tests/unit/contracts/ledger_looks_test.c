// The looks that the ledger keeps of each character.
#include "common/store/ledger_looks.h"

#include "common/store/database_schema.h"
#include "ledger_fixture.h"

static arena memory;

static const object_looks capped = {
    .id = 1,
    .model = {.setup = 0x02000001, .motion_table = 0x09000001, .scale = 1.25},
    .obj_desc = {.palette = 0x0400007E, .parts = {(const part_swap[]){{16, 0x01000005}}, 1}}};

static void store_looks(object_looks looks) {
    failure why;
    write_ledger_request update = {.server = "home", .character_id = 1, .character = "Aria", .looks = looks};
    require_ok(ledger_store(&(ledger_writer){0}, &update, &why), why);
}

static object_looks stored_looks(const char *server) {
    object_looks looks;
    failure why;
    require_ok(ledger_looks_read(server, 1, &looks, &memory, &why), why);
    return looks;
}

static void assert_stored(object_looks wanted) {
    object_looks found = stored_looks("home");
    assert_true(record_equal(object_looks_schema(), &found, &wanted));
}

static void the_last_looks_are_kept_until_the_character_is_forgotten(void **state) {
    (void)state;
    scratch_home();
    assert_stored((object_looks){.id = 1});
    store_looks((object_looks){.model.setup = 0x0200004E});
    store_looks(capped);
    store_looks((object_looks){0});
    assert_stored(capped);
    assert_int_equal(stored_looks("elsewhere").model.setup, 0);
    require(ledger_forget(&(ledger_writer){0}, "home", 1, NULL));
    assert_int_equal(run_sql("SELECT * FROM looks"), 0);
}

static void a_ledger_from_before_looks_is_read_and_then_upgraded(void **state) {
    (void)state;
    scratch_home();
    require(store_stage(2, 3, NULL));
    require(remove(database_path().text) == 0);
    run_sql(DATABASE_MIGRATIONS[0]);
    run_sql(DATABASE_MIGRATIONS[1]);
    run_sql("PRAGMA user_version = 2; INSERT INTO characters VALUES (1, 'home', 7, 'Bram', NULL, 5, NULL, "
            "NULL, 1)");
    assert_stored((object_looks){.id = 1});
    store_looks(capped);
    assert_stored(capped);
    assert_int_equal(run_sql("SELECT * FROM characters WHERE name IN ('Aria', 'Bram')"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_looks_are_kept_until_the_character_is_forgotten),
        cmocka_unit_test(a_ledger_from_before_looks_is_read_and_then_upgraded),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    return failures;
}
