#include "uiproc/tester/test_file.h"

#include "uiproc/tester/expect_picture.h"
#include "uiproc/tester/expect_values.h"

static bool check(void *user, stage *s, const step *expectation, failure *why) {
    test_bench *bench = user;
    bench->result->expectations++;
    stage_screen(s); // what a screen sends as it opens is part of the state, as it is in a window
    if (expectation->verb == STEP_EXPECT_PICTURE) return expect_picture(bench, s, expectation, why);
    return expect_values(s, expectation, bench->result, why);
}

static bool play(test_bench *bench, stage *s, failure *why) {
    stage_desc desc = {.path = bench->path, .dat_dir = bench->options->dat_dir, .fonts = bench->fonts};
    if (!stage_open(s, &desc, why)) return false;
    if (!s->recording.entries.count) return failed(why, "%s: it has no lines to play", bench->path);
    if (stage_play(s, s->recording.entries.count, check, bench, why)) return true;
    bench->result->line = stage_line(s);
    return false;
}

void test_file_run(test_bench *bench, const char *path, test_result *result) {
    seconds began = clock_now();
    *result = (test_result){0};
    bench->path = path;
    bench->result = result;
    if (!bench->fonts) bench->fonts = font_library_open(&result->why);
    if (!bench->fonts) return;
    stage s;
    result->passed = play(bench, &s, &result->why);
    stage_close(&s);
    result->took = clock_now() - began;
}

void test_bench_close(test_bench *bench) {
    painter_close(&bench->painter);
    font_library_close(bench->fonts);
}
