// tester: the program behind `arwic test`. Its options come first, then `--`, then the files and folders.
#include <errno.h>
#include <fts.h>
#include <sched.h>
#include <sys/stat.h>

#include "common/base/options.h"
#include "uiproc/tester/results.h"
#include "uiproc/tester/workers.h"

enum { MOST_JOBS = 256, MOST_FILES = 100000 };

typedef struct {
    test_options test;
    const char *junit;
    uint32_t jobs;
    float timeout;
} tester_options;

typedef VECTOR(char *) path_list;

#define FIELD(parser, member) .parse = parser, .offset = offsetof(tester_options, member)

static const option_spec OPTIONS[] = {
    {"--update", NULL, FIELD(options_parse_flag, test.update)},
    {"--out", "DIR", FIELD(options_parse_text, test.out)},
    {"--dat-dir", "DIR", FIELD(options_parse_text, test.dat_dir)},
    {"--junit", "FILE", FIELD(options_parse_text, junit)},
    {"--jobs", "N", FIELD(options_parse_u32, jobs), .max = MOST_JOBS},
    {"--timeout", "SECONDS", FIELD(options_parse_float, timeout), .max = 1e9},
    {0},
};

static int by_name(const FTSENT **a, const FTSENT **b) { return strcmp((*a)->fts_name, (*b)->fts_name); }

static bool take_entry(const FTSENT *entry, path_list *paths, failure *why) {
    if (entry->fts_info == FTS_NS || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        return failed(why, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC) return true;
    const char *ending = strrchr(entry->fts_name, '.');
    bool is_test = ending && strcasecmp(ending, ".jsonl") == 0 && entry->fts_name[0] != '.';
    if (entry->fts_level == FTS_ROOTLEVEL || is_test) vector_push(paths, memory_copy_text(entry->fts_path));
    return paths->count <= MOST_FILES || failed(why, "more than the limit of %d files", MOST_FILES);
}

static bool add_tests_in(char *root, path_list *paths, failure *why) {
    FTS *tree = fts_open((char *[]){root, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    if (!tree) return failed(why, "cannot read %s: %s", root, strerror(errno));
    size_t before = paths->count;
    bool read = true;
    for (FTSENT *entry = fts_read(tree); entry && read; entry = fts_read(tree))
        read = take_entry(entry, paths, why);
    fts_close(tree);
    return read && (paths->count > before || failed(why, "%s holds no .jsonl file", root));
}

static uint32_t usable_processors(void) {
    cpu_set_t usable;
    return sched_getaffinity(0, sizeof usable, &usable) == 0 ? (uint32_t)CPU_COUNT(&usable) : 1;
}

static bool all_passed(const path_list *paths, const test_result *results, failure *why) {
    size_t failures = 0, first = 0;
    for (size_t i = 0; i < paths->count; i++) {
        if (!failures) first = i;
        failures += !results[i].passed;
    }
    if (!failures) return true;
    arena memory = {0};
    failure_set(why, "%zu of %zu failed: %s", failures, paths->count,
                results_describe(paths->items[first], &results[first], &memory));
    arena_free(&memory);
    return false;
}

static bool run_tests(const tester_options *given, const path_list *paths, failure *why) {
    stage_hide_user_files();
    test_result *results = memory_allocate(paths->count, sizeof *results);
    results_print_tap_plan(paths->count);
    bool passed = workers_run(&(workers_desc){.options = &given->test,
                                              .paths = paths->items,
                                              .count = paths->count,
                                              .jobs = given->jobs ? given->jobs : usable_processors(),
                                              .timeout = given->timeout,
                                              .on_result = results_print_tap},
                              results, why);
    if (passed && given->junit)
        passed = results_save_junit(given->junit, paths->items, results, paths->count, why);
    if (passed) passed = all_passed(paths, results, why);
    free(results);
    return passed;
}

int main(int argc, char **argv) {
    failure why = {"tester is run by `arwic test`"};
    int separator = 1;
    while (separator < argc && strcmp(argv[separator], "--") != 0) separator++;
    if (separator >= argc) return failure_report("arwic", &why, EXIT_USAGE);
    argv[separator] = NULL;
    tester_options given = {0};
    if (!options_parse(OPTIONS, (const char *const *)argv + 1, &given, &why))
        return failure_report("arwic", &why, EXIT_USAGE);

    path_list paths = {0};
    bool passed = true;
    for (int i = separator + 1; i < argc && passed; i++) passed = add_tests_in(argv[i], &paths, &why);
    if (passed) passed = run_tests(&given, &paths, &why);
    EACH (char *, path, paths) free(*path);
    vector_free(&paths);
    return passed ? EXIT_SUCCESS : failure_report("arwic", &why, EXIT_FAILURE);
}
