// `arwic test`: every kind of expectation can fail, and says how.
#include <sys/stat.h>

#include "common/base/files.h"
#include "common/base/picture.h"
#include "tests/e2e/harness.h"

static const char *write_test(const char *name, const char *lines) {
    const char *path = in_home(name);
    require(
        file_replace_text_if_different(path,
                                       textf("\uFEFF# Two contracts.\r\n\r\n"
                                             "{\"type\": \"contract_update\", \"id\": 1, \"stage\": 6}\r\n"
                                             "{\"type\": \"contract_update\", \"id\": 2, \"stage\": 2}\r\n%s",
                                             lines),
                                       NULL));
    return path;
}

static void each_failure_names_its_line_and_what_came(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"{\"expect\": \"contracts[id=1].stage\", \"is\": 5}", "contracts[id=1].stage: expected 5, got 6"},
        {"{\"expect\": \"contracts[-1]\", \"is\": {\"id\": 1}}",
         "expected {&#34;id&#34;: 1}, got {&#34;id&#34;: 2"},
        {"{\"expect\": \"contracts\", \"count\": 3}", "the count of contracts: expected 3, got 2"},
        {"{\"expect\": \"connection.phase\", \"contains\": \"log\"}", "got &#34;world&#34;"},
        {"{\"expect\": \"contracts[9].stgae\", \"is\": null}", "has no field 'stgae'; it has id, version"},
        {"{\"expect_element\": \"CONTRACTS_COUNT\", \"is\": \"3\"}", "got &#34;2 / 100&#34;"},
        {"{\"expect_element\": \"CONTRACTS_COUNT\", \"shown\": false}", "expected not shown, got shown"},
        {"{\"expect_element\": \"CONTRACTS_CUONT\", \"shown\": false}",
         "no element is called CONTRACTS_CUONT; there are"},
        {"{\"expect_element\": \"CONTRACTS_SEARCH\", \"focused\": true}", "expected true, got false"},
        {"{\"expect_text\": \"3/3\", \"in\": \"CONTRACTS_LIST\"}", "2/3 Buckets drawn"},
        {"{\"expect_no_text\": \"Buckets\"}", "expected no text with"},
        {"{\"expect_sent\": \"abandon\"}", "expected abandon, got "},
        {"{\"expect_refused\": \"busy\"}", "got none"},
        {"{\"click\": \"CONTRACTS_ROW\"}", "2 elements match"},
        {"{\"click\": \"Abandun\"}", "is not on the screen; there are"},
        {"{\"clik\": \"A\"}", "one of click, double_click"},
        {"{\"click\": \"A\", \"on\": 1}", "click takes no 'on'; it takes in, row"},
        {"{\"press\": \"ctrl+entre\"}", "no key is called 'entre'"},
        {"{\"server\": \"b0f7 0g\"}", "byte 3 is not two hexadecimal digits"},
        {"{\"server\": \"b0f70000 01000050 01000000 15030000 01\"}", "cut short or malformed"},
        {"{\"advance\": -1}", "advance: expected a number from 0"},
        {"{\"type\": \"pin_contract\", \"id\": 9}", "pin_contract was refused"},
        {"{\"expect_picture\": \"../a.png\"}", "in the test's own folder"},
        {"{\"expect_picture\": \"a.png\"}", "`arwic test --update` makes it"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) write_test(textf("tests/%02zu.jsonl", i), rows[i][0]);
    write_test("tests/more/passes #1.jsonl", "{\"expect\": \"contracts[id=9]\", \"is\": null}");
    outcome ran = arwic_try("test", in_home("tests"), "--junit", in_home("results.xml"));
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, textf("%zu of %zu failed", COUNT_OF(rows), COUNT_OF(rows) + 1));
    assert_contains(
        ran.out,
        "  line: 5\n  message: |-\n    contracts[id=1].stage\n  expected: |-\n    5\n  got: |-\n    6\n");
    assert_contains(ran.out,
                    textf("\nok %zu - %s\n", COUNT_OF(rows) + 1, in_home("tests/more/passes \\#1.jsonl")));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *told = strstr(contents_of(in_home("results.xml")), textf("%02zu.jsonl: line 5: ", i));
        if (!told) fail_test("row %zu did not fail at its line", i);
        assert_contains(textf("%.*s", (int)strcspn(told, "\n"), told), rows[i][1]);
    }
}

static size_t count_red(const char *path) {
    picture p;
    failure why;
    require_ok(picture_load(path, 4096, &p, &why), why);
    size_t red = 0;
    for (size_t i = 0; i < (size_t)p.width * p.height; i++) red += memcmp(p.rgba + 4 * i, "\xFF\0\0", 3) == 0;
    free(p.rgba);
    return red;
}

static void a_picture_is_made_compared_and_renewed(void **state) {
    (void)state;
    const char *file = write_test("a.jsonl", "{\"expect_picture\": \"a.png\"}");
    assert_contains(arwic("test", file, "--update"), "pictures updated: 1");
    assert_null(strstr(arwic("test", file, "--update"), "updated"));

    // What a worker drew before leaves no trace.
    const char *other = write_test(
        "b.jsonl", "{\"type\": \"set_skin\", \"skin\": \"retail\"}\n{\"expect_picture\": \"b.png\"}");
    arwic("test", other, "--update");
    arwic("test", "--jobs", "1", other, file, other);

    write_test("a.jsonl",
               "{\"type\": \"contract_update\", \"id\": 1, \"stage\": 5}\n{\"expect_picture\": \"a.png\"}");
    outcome ran = arwic_try("test", file);
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "line 6: the picture");
    assert_in_range(count_red(in_home("a.diff.png")), 10, 20000);
    assert_true(file_exists(in_home("a.got.png")));
    arwic("test", file, "--update");
    assert_false(file_exists(in_home("a.diff.png")));
    arwic("test", file);
}

static void a_test_that_hangs_fails_alone(void **state) {
    (void)state;
    require(mkfifo(in_home("hangs.jsonl"), 0600) == 0);
    const char *passes = write_test("passes.jsonl", "");
    outcome ran = arwic_try("test", "--jobs", "1", "--timeout", "5", in_home("hangs.jsonl"), passes);
    assert_contains(ran.err, "1 of 2 failed");
    assert_contains(ran.err, "took more than 5 s");
    arwic_fails(1, "No such file", "test", in_home("missing"));
}

int main(void) {
    const struct CMUnitTest tests[] = {e2e_test(each_failure_names_its_line_and_what_came),
                                       e2e_test(a_picture_is_made_compared_and_renewed),
                                       e2e_test(a_test_that_hangs_fails_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
