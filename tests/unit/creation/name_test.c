#include "common/rules/name.h"

#include "common/base/memory.h"
#include "tests/support/support.h"

static void names_are_formatted_as_in_retail(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"bob", "Bob"},
        {"BOB SMITH", "Bob Smith"},
        {"bob smith", "Bob smith"},
        {"mcDONALD", "McDonald"},
        {"macdonald", "Macdonald"},
        {"DEREK", "DeRek"},
        {"o'BRIEN", "O'Brien"},
        {"henry VIII", "Henry VIII"},
        {"anne--Marie", "Anne-Marie"},
        {"-bob-", "Bob"},
        {"'bob''s", "Bob's"},
        {"r2d2", "Rd"},
        {"bob - smith", "Bob  smith"},
        {"  bob  ", "Bob"},
        {"Al-Ra'id", "Al-Ra'id"},
        {"ann VANCE", "Ann VanCe"},
        {"VIXEN", "Vixen"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) assert_string_equal(name_format(rows[i][0]).text, rows[i][1]);
}

static void finish_formats_again(void **state) {
    (void)state;
    assert_string_equal(name_finish("bob - smith").text, "Bob smith");
    assert_string_equal(name_finish("[ bob ]").text, "Bob");
    assert_string_equal(name_finish("' - '").text, "");
}

static void a_name_holds_32_characters(void **state) {
    (void)state;
    failure why;
    assert_true(name_check("Abcdefghijklmnopqrstuvwxyzabcdef", &why));
    assert_false(name_check("Abcdefghijklmnopqrstuvwxyzabcdefg", &why));
    assert_contains(why.text, "at most 32");
}

static void what_cannot_be_typed_is_named(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"Zoë", "ACE would misread 'ë'"}, {"R2D2", "cannot hold '2'"}, {"a\x1b[2J", "control character"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        assert_false(name_check(rows[i][0], &why));
        assert_contains(why.text, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_formatted_as_in_retail),
        cmocka_unit_test(finish_formats_again),
        cmocka_unit_test(a_name_holds_32_characters),
        cmocka_unit_test(what_cannot_be_typed_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
