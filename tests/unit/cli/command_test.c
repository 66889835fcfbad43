#include "scripts/cli/command_line.h"

#include "scripts/cli/commands/groups.h"
#include "scripts/cli/process.h"
#include "tests/support/support.h"

static bool parse(invocation *inv, const char *const *words, failure *why) {
    char *argv[16] = {"arwic"};
    int argc = 1;
    for (; *words; words++) {
        argv[argc] = (char *)*words;
        argc++;
    }
    *inv = (invocation){0};
    return command_line_parse(inv, command_groups, argc, argv, why);
}

static void options_may_stand_anywhere(void **state) {
    (void)state;
    const char *const *lines[] = {
        ARGUMENTS("give", "Warm Loaf", "Col", "--amount", "2", "--timeout", "5"),
        ARGUMENTS("--amount", "2", "--timeout=5", "give", "Warm Loaf", "Col"),
        ARGUMENTS("give", "--timeout", "9", "Warm Loaf", "--amount=2", "Col", "--timeout", "5"),
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        invocation inv;
        failure why;
        require_ok(parse(&inv, lines[i], &why), why);
        assert_string_equal(inv.command->name, "give");
        assert_int_equal(inv.argument_count, 2);
        assert_string_equal(inv.arguments[0], "Warm Loaf");
        assert_string_equal(invocation_option(&inv, "--amount"), "2");
        assert_true(inv.timeout == 5);
        arena_free(&inv.memory);
    }
}

static void words_become_the_command_and_its_argument(void **state) {
    (void)state;
    const struct {
        const char *const *words, *command, *argument;
    } rows[] = {
        {ARGUMENTS("--skin", "retail"), "", NULL},
        {ARGUMENTS("build", "--instance", "b", "check", "new"), "build check", "new"},
        {ARGUMENTS("use", "Warden", "Maren"), "use", "Warden Maren"},
        {ARGUMENTS("say", "--", "--help", "-5"), "say", "--help -5"},
        {ARGUMENTS("inject", "-"), "inject", "-"},
        {ARGUMENTS("realm", "--no-olthoi", "--dat-dir", "x"), "realm", "--no-olthoi"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        invocation inv;
        failure why;
        require_ok(parse(&inv, rows[i].words, &why), why);
        assert_string_equal(inv.command->name, rows[i].command);
        assert_int_equal(inv.argument_count, rows[i].argument != NULL);
        if (rows[i].argument) assert_string_equal(inv.arguments[0], rows[i].argument);
        arena_free(&inv.memory);
    }
}

static void a_command_after_two_dashes_keeps_its_words(void **state) {
    (void)state;
    char *argv[] = {"arwic", "companion", "--practice", "--", "game", "--help", "two words", NULL};
    invocation inv = {0};
    failure why;
    require_ok(command_line_parse(&inv, command_groups, (int)COUNT_OF(argv) - 1, argv, &why), why);
    assert_ptr_equal(inv.trailing, argv + 4);
    assert_int_equal(inv.argument_count, 0);
    assert_false(invocation_has_option(&inv, "--help"));
    arena_free(&inv.memory);
}

static void a_usage_error_names_its_mistake(void **state) {
    (void)state;
    const struct {
        const char *const *words, *cause;
    } rows[] = {
        {ARGUMENTS("status", "--jsno"), "no option --jsno"},
        {ARGUMENTS("--csv", "status"), "no option --csv"},
        {ARGUMENTS("status", "--json=1"), "takes no value"},
        {ARGUMENTS("status", "now"), "did not expect 'now'"},
        {ARGUMENTS("give", "Apple"), "expected ITEM NAME"},
        {ARGUMENTS("delete", "Wren"), "expected --yes"},
        {ARGUMENTS("play", "--server"), "needs a value"},
        {ARGUMENTS("play", "--server", "--headless"), "needs a value"},
        {ARGUMENTS("play", "--password=hunter2"), "never from an argument"},
        {ARGUMENTS("companion", "--practice", "game", "hunter2"), "expected `--` before COMMAND"},
        {ARGUMENTS("stop", "--timeout", "soon"), "--timeout takes a number"},
        {ARGUMENTS("stop", "--timeout", "nan"), "--timeout takes a number"},
        {ARGUMENTS("stop", "--timeout", "-1"), "--timeout takes a number"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        invocation inv;
        failure why;
        require(!parse(&inv, rows[i].words, &why) && inv.usage_error);
        assert_contains(why.text, rows[i].cause);
        assert_null(strstr(why.text, "hunter2"));
        arena_free(&inv.memory);
    }
}

static const option_spec *first_option_named(const char *name) {
    for (const command *each = command_next(command_groups, NULL); each;
         each = command_next(command_groups, each))
        for (const option_spec *o = each->options; o->name; o++)
            if (strcmp(o->name, name) == 0) return o;
    fail_test("no %s", name);
}

// An option ahead of the command's name is read before the command is known.
static void an_option_takes_a_value_in_every_command_or_in_none(void **state) {
    (void)state;
    for (const command *each = command_next(command_groups, NULL); each;
         each = command_next(command_groups, each))
        for (const option_spec *o = each->options; o->name; o++)
            if (!o->value != !first_option_named(o->name)->value) fail_test("%s %s", each->name, o->name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_may_stand_anywhere),
        cmocka_unit_test(words_become_the_command_and_its_argument),
        cmocka_unit_test(a_command_after_two_dashes_keeps_its_words),
        cmocka_unit_test(a_usage_error_names_its_mistake),
        cmocka_unit_test(an_option_takes_a_value_in_every_command_or_in_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
