#include "common/store/settings.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "tests/support/support.h"

static arena memory;

static int fresh_home(void **state) {
    (void)state;
    scratch_home();
    return 0;
}

static int release(void **state) {
    (void)state;
    arena_free(&memory);
    return 0;
}

static void write_file(const char *text) {
    require(
        file_replace(path_in_config("settings.ini").text, (span){(const uint8_t *)text, strlen(text)}, NULL));
}

static void assert_file(const char *wanted) {
    buffer file = {0};
    require(file_read(path_in_config("settings.ini").text, 1 << 20, &file, NULL));
    assert_string_equal((const char *)file.data, wanted);
    buffer_free(&file);
}

static settings load(void) {
    settings loaded;
    failure why;
    require_ok(settings_load(&loaded, &memory, &why), why);
    return loaded;
}

static void no_file_gives_the_defaults(void **state) {
    (void)state;
    settings s = load();
    assert_true(!s.dat_dir[0] && s.skin == SKIN_MODERN && !s.ask_unspent_credits && s.scale == 0 &&
                !s.servers.count);
}

static void the_file_reads_the_same_however_it_was_typed(void **state) {
    (void)state;
    static const char *const files[] = {
        "dat_dir = /g/Asheron's Call #2\nskin = retail\nunspent_credits = ask\nscale = 1.5\nserver = "
        "a.example:9050 Al B\n",
        "\uFEFFDAT_DIR=/g/Asheron's Call "
        "#2\r\nSkin=\u00A0Retail\r\nUnspent_Credits=ASK\r\nSCALE=1.50\r\nServer=a.example:9050 Al B",
        "[arwic]\n  dat-dir: \"/g/Asheron's Call #2\"\n  skin = 'retail' # old look\n; x\n\tunspent credits "
        "= ask ; y\n"
        "scale = 1.5  \rserver = a.example:9050\tAl B\r",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file(files[i]);
        settings s = load();
        assert_string_equal(s.dat_dir, "/g/Asheron's Call #2");
        assert_true(s.skin == SKIN_RETAIL && s.ask_unspent_credits && s.scale == 1.5 && s.servers.count == 1);
        assert_string_equal(s.servers.items[0].address, "a.example:9050");
        assert_string_equal(s.servers.items[0].account, "Al B");
    }
}

static void a_path_may_be_long_or_start_at_home(void **state) {
    (void)state;
    write_file(arena_format(&memory, "dat_dir = ~/%0900d\n", 7));
    assert_string_equal(load().dat_dir, arena_format(&memory, "%s/%0900d", getenv("HOME"), 7));
}

static void a_mistake_names_its_line_and_leaves_the_defaults(void **state) {
    (void)state;
    const char *const rows[][2] = {
        {"skin = shiny", "line 2: skin:"},
        {"colour = red", "line 2: there is no setting 'colour'"},
        {"scale = 1,5", "line 2: scale: '1,5'"},
        {"scale = 40", "line 2: scale:"},
        {"dat_dir = C:\\Turbine", "whole path"},
        {"colour = red\nversion = 2", "reads version 1"},
        {"retail", "line 2: write a setting as"},
        {arena_format(&memory, "dat_dir = /%05000d", 1), "line 2: longer than the limit of 4096 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file(arena_format(&memory, "unspent_credits = ask\n%s\n", rows[i][0]));
        settings s;
        failure why;
        assert_false(settings_load(&s, &memory, &why));
        assert_contains(why.text, rows[i][1]);
        assert_false(s.ask_unspent_credits);
    }
}

static void an_edit_keeps_every_other_line(void **state) {
    (void)state;
    write_file("# mine\nSKIN = modern\nnonsense\nskin = modern\n");
    failure why;
    require_ok(settings_set("skin", "retail", &why) && settings_set("scale", "2", &why), why);
    assert_file("# mine\nskin = retail\nnonsense\nscale = 2\n");
}

static void a_value_that_would_not_read_back_is_not_written(void **state) {
    (void)state;
    write_file("skin = retail\n");
    failure why;
    assert_false(settings_set("skin", "shiny", &why));
    assert_false(settings_set("dat_dir", "/a\nskin = modern", &why));
    assert_false(settings_remember_server("a.example", "al\nskin = modern", &why));
    assert_file("skin = retail\n");
}

static void no_edit_touches_a_file_of_a_later_version(void **state) {
    (void)state;
    const char *later = "server = a ann\r\nVersion = 2 ; new\r\nwings = long";
    write_file(later);
    failure why;
    assert_false(settings_set("skin", "retail", &why));
    assert_contains(why.text, "settings.ini is left as it is: this Arwic reads version 1, not '2'");
    assert_false(settings_set("version", "1", &why));
    assert_false(settings_remember_server("b", "bob", &why));
    assert_false(settings_forget_server("a", "ann", &why));
    assert_file(later);
}

static void a_path_keeps_what_looks_like_a_comment(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"/a ;b/AC", "/a ;b/AC"},   {"/a #b/AC", "/a #b/AC"}, {"\"/a ;b/AC\" ; mine", "/a ;b/AC"},
        {"/a/AC  ; mine", "/a/AC"}, {"; none yet", ""},       {"/vid\\xE9o", "/vid\xE9o"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file(arena_format(&memory, "dat_dir = %s\n", rows[i][0]));
        assert_string_equal(load().dat_dir, rows[i][1]);
    }
    for (const char *const *name = (const char *const[]){"a ; b", "a\\xE9", NULL}; *name; name++) {
        file_path folder = path_format("%s/%s", getenv("HOME"), *name);
        require(file_make_folders(folder.text, NULL));
        require(settings_set("dat_dir", folder.text, NULL));
        assert_string_equal(load().dat_dir, folder.text);
    }
}

static void the_last_server_used_comes_first_and_once(void **state) {
    (void)state;
    write_file("server = a ann\nserver = b bob\nserver = b cy\n");
    failure why;
    require_ok(settings_remember_server("B", "Bob", &why), why);
    assert_file("server = B Bob\nserver = a ann\nserver = b cy\n");
    require_ok(settings_forget_server("a", "ann", &why), why);
    assert_file("server = B Bob\nserver = b cy\n");
}

static void clients_that_save_at_once_lose_nothing(void **state) {
    (void)state;
    enum { CLIENTS = 8 };
    for (int i = 0; i < CLIENTS; i++)
        if (fork() == 0) _exit(!settings_remember_server("a.example", arena_format(&memory, "p%d", i), NULL));
    for (int status; wait(&status) > 0;) assert_int_equal(status, 0);
    assert_int_equal(load().servers.count, CLIENTS);
}

#define settings_test(test) cmocka_unit_test_setup_teardown(test, fresh_home, release)

static void a_password_in_a_saved_account_goes_no_further(void **state) {
    (void)state;
    scratch_home();
    const char *typed = "server = example.net ann:hunter2\n";
    require(file_replace_text_if_different(path_in_config("settings.ini").text, typed, NULL));
    settings loaded;
    require(settings_load(&loaded, &memory, NULL));
    assert_string_equal(loaded.servers.items[0].account, "ann");

    failure why;
    assert_false(settings_remember_server("example.org", "bob:hunter3", &why));
    assert_null(strstr(why.text, "hunter3"));
    assert_true(file_holds_text(path_in_config("settings.ini").text, typed));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_password_in_a_saved_account_goes_no_further),
        settings_test(no_file_gives_the_defaults),
        settings_test(the_file_reads_the_same_however_it_was_typed),
        settings_test(a_path_may_be_long_or_start_at_home),
        settings_test(a_mistake_names_its_line_and_leaves_the_defaults),
        settings_test(an_edit_keeps_every_other_line),
        settings_test(a_value_that_would_not_read_back_is_not_written),
        settings_test(no_edit_touches_a_file_of_a_later_version),
        settings_test(a_path_keeps_what_looks_like_a_comment),
        settings_test(the_last_server_used_comes_first_and_once),
        settings_test(clients_that_save_at_once_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
