#include "common/base/text.h"
#include "tests/support/support.h"

static void windows_1252_becomes_utf8_and_back(void **state) {
    (void)state;
    arena memory = {0};
    buffer back = {0};
    assert_string_equal(text_from_cp1252(&memory, "Zo\xEB \x93hi\x94\x81!", 10), "Zoë “hi”\uFFFD!");
    assert_string_equal(text_from_utf16(&memory, "Z\0\xEB\0\0\xD8!\0", 4), "Zë\uFFFD!");
    text_to_cp1252(&back, "Zoë 漢 €");
    assert_int_equal(back.size, 7);
    assert_memory_equal(back.data, "Zo\xEB ? \x80", 7);
    buffer_free(&back);
    arena_free(&memory);
}

static void nothing_that_a_terminal_acts_on_survives(void **state) {
    (void)state;
    char text[] = "a\x1B[2Jb\r\n\tc\xC2\x9B"
                  "d\x9B\xE2\x80\xAE"
                  "ë\x7F";
    text_make_printable(text);
    assert_string_equal(text, "a?[2Jb   c?d??ë?");
}

static void only_well_formed_utf8_passes(void **state) {
    (void)state;
    static const char *const bad[] = {"\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                      "\xE2\x82", "\x80",         "\xFF"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        if (text_is_utf8(bad[i], strlen(bad[i]))) fail_test("row %zu", i);
    assert_true(text_is_utf8("aë€😀", strlen("aë€😀")));
    char cut[] = "ë\xE2\x82";
    text_repair(cut);
    assert_string_equal(cut, "ë??");
}

static void a_copy_never_splits_a_character(void **state) {
    (void)state;
    char out[4];
    text_copy(out, sizeof out, "Zoë");
    assert_string_equal(out, "Zo");
}

static void search_and_order_ignore_case(void **state) {
    (void)state;
    assert_true(text_contains_folded("The ÉCOLE rats", "école R"));
    assert_true(text_contains_folded("", ""));
    assert_false(text_contains_folded("rat", "rats"));
    assert_true(text_compare_folded("apple", "Banana") < 0);
    assert_int_equal(text_compare_folded("ZOË", "zoë"), 0);
    arena memory = {0};
    assert_string_equal(text_folded(&memory, "ZOË × 3 Ω\xC3"), "zoë × 3 Ω\xC3");
    arena_free(&memory);
}

static void numbers_are_whole_and_in_range(void **state) {
    (void)state;
    static const char *const bad[] = {"", "-1", " 1", "1x", "0x", "4294967296", "1.0"};
    uint32_t value;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        if (text_to_u32(bad[i], &value)) fail_test("'%s'", bad[i]);
    assert_true(text_to_u32("0x0E00001d", &value) && value == 0x0E00001D);
    assert_true(text_to_u32("010", &value) && value == 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_1252_becomes_utf8_and_back),
        cmocka_unit_test(nothing_that_a_terminal_acts_on_survives),
        cmocka_unit_test(only_well_formed_utf8_passes),
        cmocka_unit_test(a_copy_never_splits_a_character),
        cmocka_unit_test(search_and_order_ignore_case),
        cmocka_unit_test(numbers_are_whole_and_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
