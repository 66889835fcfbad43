// `arwic demo`, and that its recording reproduces each of its steps.
#include <glob.h>
#include <signal.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "tests/e2e/compare.h"
#include "tests/e2e/harness.h"

static void assert_nothing_is_left(void) {
    assert_int_equal(processes_left(), 0);
    assert_string_equal(output_of(start_program(WORDS("find", in_home("tmp"), in_home("data"),
                                                      in_home("config"), in_home("run"), "-mindepth", "1"),
                                                NULL)),
                        "");
}

static void keep_temporary_files_at_home(void) {
    require(file_make_folders(in_home("tmp"), NULL));
    setenv("TMPDIR", in_home("tmp"), 1);
}

static void with_no_display_arwic_plays_the_demo_and_leaves_nothing(void **state) {
    (void)state;
    keep_temporary_files_at_home();
    outcome first = finish(start_program(WORDS(arwic_path()), NULL));
    assert_int_equal(first.status, 0);
    assert_contains(first.err, "no display");
    assert_contains(first.out, "Contract \"Water for the Garden\": 2/3 Buckets drawn");
    assert_contains(first.out, "Contract \"Water for the Garden\": Done (");
    assert_contains(arwic("demo", "--dat-dir", test_data("fixture").text), "Back at character select.");
    assert_nothing_is_left();
}

static void an_interrupted_demo_cleans_up(void **state) {
    (void)state;
    keep_temporary_files_at_home();
    process demo = arwic_start("demo");
    await_text(demo.out_path, "== Log in");
    interrupt(demo, SIGINT);
    assert_nothing_is_left();
}

// A countdown or a fading notice follows the clock, and the ledger is a file that injection never writes.
static bool shows_more_than_the_state(const app_state *s) {
    return s->toasts.count || (s->contracts.count && s->contracts.rows[0]->waiting) || s->view->ledger_open;
}

static void the_demos_recording_gives_the_same_state_and_picture_at_every_step(void **state) {
    (void)state;
    arwic("demo", "--out", in_home("new/steps"), "--record");
    assert_contains(arwic_try("demo", "--out", in_home("new/steps"), "--record").err, "--force");
    glob_t pictures;
    require(glob(in_home("new/steps/*.png"), 0, NULL, &pictures) == 0);
    assert_int_equal(pictures.gl_pathc, 14);
    arwic("play", "--headless", "--detach"); // never logged in, but its login screen offers the realm too
    size_t compared = 0;
    for (size_t i = 0; i < pictures.gl_pathc; i++) {
        const char *picture = pictures.gl_pathv[i],
                   *stem = textf("%.*s", (int)(strlen(picture) - strlen(".png")), picture);
        const char *recording = textf("%s.jsonl", stem);
        arwic("inject", recording);

        assert_same_state(json_of(contents_of(textf("%s.json", stem))), arwic_json("state"),
                          WORDS("setup", "learning", "connection.live", "connection.starting"));
        if (shows_more_than_the_state(latest_state())) continue;
        if (latest_state()->chat.count) // it shows times of day, which only the recording's own clock repeats
            arwic("screenshot", in_home("again.png"), "--recording", recording);
        else
            arwic("screenshot", in_home("again.png"));
        output_of(start_program(WORDS("cmp", picture, in_home("again.png")), NULL));
        compared++;
    }
    globfree(&pictures);
    assert_int_equal(compared, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(with_no_display_arwic_plays_the_demo_and_leaves_nothing),
        e2e_test(an_interrupted_demo_cleans_up),
        e2e_test(the_demos_recording_gives_the_same_state_and_picture_at_every_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
