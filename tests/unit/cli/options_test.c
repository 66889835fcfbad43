// The option parser that every program uses.
#include "common/base/options.h"

#include "common/base/memory.h"
#include "scripts/cli/process.h"
#include "tests/support/support.h"

typedef struct {
    const char *out;
    uint32_t port;
    float turn;
    bool yes, help;
} example;

#define FIELD(parser, member) .parse = parser, .offset = offsetof(example, member)

static const option_spec table[] = {
    {"--out", "FILE", "", FIELD(options_parse_text, out), .required = true},
    {"--port", "N", "", FIELD(options_parse_u32, port), .max = 99},
    {"--turn", "X", "", FIELD(options_parse_float, turn), .min = -1, .max = 1},
    {"--yes", NULL, "", FIELD(options_parse_flag, yes)},
    {"--help", NULL, "", FIELD(options_parse_flag, help)},
    {0},
};

static void each_kind_of_value_is_stored(void **state) {
    (void)state;
    example got = {0};
    failure why;
    const char *const *words = ARGUMENTS("--port", "1", "--yes", "--out=a=b", "--turn", "-0.5", "--port=99");
    require_ok(options_parse(table, words, &got, &why), why);
    assert_string_equal(got.out, "a=b");
    assert_int_equal(got.port, 99);
    assert_true(got.turn == -0.5f && got.yes && !got.help);
}

static void help_needs_no_required_option(void **state) {
    (void)state;
    example got = {0};
    failure why;
    require_ok(options_parse(table, ARGUMENTS("-h"), &got, &why), why);
    assert_true(got.help);
}

static void a_mistake_is_named(void **state) {
    (void)state;
    const struct {
        const char *const *words, *cause;
    } rows[] = {
        {ARGUMENTS("--yes"), "--out is needed"},
        {ARGUMENTS("--y"), "no option '--y'"},
        {ARGUMENTS("--secret=hunter2"), "no option '--secret';"},
        {ARGUMENTS("--"), "no option '--'"},
        {ARGUMENTS("--yes", "please"), "did not expect 'please'"},
        {ARGUMENTS("--yes=1"), "--yes takes no value"},
        {ARGUMENTS("--out"), "--out needs a value: FILE"},
        {ARGUMENTS("--out", "--yes"), "--out needs a value: FILE"},
        {ARGUMENTS("--port", "100"), "up to 99, not '100'"},
        {ARGUMENTS("--turn", "nan"), "from -1 to 1, not 'nan'"},
        {ARGUMENTS("--turn="), "from -1 to 1, not ''"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        assert_false(options_parse(table, rows[i].words, &(example){0}, &why));
        assert_contains(why.text, rows[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_value_is_stored),
        cmocka_unit_test(help_needs_no_required_option),
        cmocka_unit_test(a_mistake_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
