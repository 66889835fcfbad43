#include "scripts/cli/table.h"

#include <stdlib.h>

#include "tests/support/support.h"

// A table of one or two names, as printed with `format`. Release it with free().
static char *printed(const char *format, const char *name, const char *second) {
    static const table_column columns[] = {{"name", "NAME"}, {"id", "ID"}, {0}};
    char *text;
    size_t size;
    FILE *real = stdout;
    stdout = open_memstream(&text, &size);
    option_value given = {.option = &(option_spec){.name = format}, .text = ""};
    table t = table_begin(&(invocation){.options = &given, .option_count = 1}, columns);
    table_add(&t, (table_cell[]){TEXT_CELL(name), INTEGER_CELL(17)});
    if (second) table_add(&t, (table_cell[]){TEXT_CELL(second), INTEGER_CELL(8)});
    table_end(&t, "");
    fclose(stdout);
    stdout = real;
    return text;
}

static void text_stays_text_in_a_spreadsheet(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"Zoë", "Zoë"},
        {"3/5 Rats", "3/5 Rats"},
        {"42.1N, 33.6E", "\"42.1N, 33.6E\""},
        {"say \"hi\"", "\"say \"\"hi\"\"\""},
        {"=1+1", "\"'=1+1\""},
        {"+Admin", "\"'+Admin\""},
        {"-2", "\"'-2\""},
        {"@SUM(A1)", "\"'@SUM(A1)\""},
        {"\t=1", "\"' =1\""},
        {"3/5", "\"'3/5\""},
        {"007", "\"'007\""},
        {"1e5", "\"'1e5\""},
        {"127.0.0.1:9050", "127.0.0.1:9050"},
        {"10.0.0.7", "10.0.0.7"},
        {"Eee", "Eee"},
        {"...", "..."},
        {"1h 2m 5s", "1h 2m 5s"},
        {"a\r\n=1", "a  =1"},
        {"a;=1", "\"a;=1\""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char *text = printed("--csv", rows[i][0], NULL);
        char *wanted = memory_format_text("name,id\n%s,17\n", rows[i][1]);
        assert_string_equal(text, wanted);
        free(text);
        free(wanted);
    }
}

static void columns_line_up_by_characters_and_hold_no_controls(void **state) {
    (void)state;
    char *text = printed("--plain", "Zoë Zoë", "\033[2J\n");
    assert_string_equal(text, "NAME     ID\nZoë Zoë  17\n?[2J     8\n");
    free(text);
}

static void json_escapes_what_a_terminal_acts_on_and_keeps_the_text(void **state) {
    (void)state;
    char *text = printed("--json", "Zoë\033\x7F\xC2\x9B", NULL);
    assert_string_equal(text, "[\n  {\"name\":\"Zoë\\u001B\\u007F\\u009B\",\"id\":17}\n]\n");
    free(text);
}

static void json_leaves_punctuation_inside_text_alone(void **state) {
    (void)state;
    char *text = printed("--json", "a:b,\"c:d\\", ",");
    assert_string_equal(text,
                        "[\n  {\"name\":\"a:b,\\\"c:d\\\\\",\"id\":17},\n  {\"name\":\",\",\"id\":8}\n]\n");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_text_in_a_spreadsheet),
        cmocka_unit_test(columns_line_up_by_characters_and_hold_no_controls),
        cmocka_unit_test(json_escapes_what_a_terminal_acts_on_and_keeps_the_text),
        cmocka_unit_test(json_leaves_punctuation_inside_text_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
