#include "uiproc/tester/results.h"

#include <errno.h>

#include "common/base/text.h"

static char *printable(arena *memory, const char *text) {
    char *copy = text_printable(memory, text);
    text_repair(copy);
    return copy;
}

char *results_describe(const char *path, const test_result *result, arena *memory) {
    const char *text = result->why.text;
    if (result->line) text = arena_format(memory, "%s: line %u: %s", path, result->line, text);
    if (result->expected.text[0])
        text = arena_format(memory, "%s: expected %s, got %s", text, result->expected.text, result->got.text);
    if (result->difference.text[0]) text = arena_format(memory, "%s; see %s", text, result->difference.text);
    return printable(memory, text);
}

void results_print_tap_plan(size_t count) { printf("TAP version 13\n1..%zu\n", count); }

static void print_yaml(const char *key, const char *text, arena *memory) {
    if (text[0]) printf("  %s: |-\n    %s\n", key, printable(memory, text + strspn(text, " ")));
}

void results_print_tap(size_t index, const char *path, const test_result *result) {
    arena memory = {0};
    printf("%s %zu - ", result->passed ? "ok" : "not ok", index + 1);
    for (const char *c = printable(&memory, path); *c; c++)
        printf(*c == '#' || *c == '\\' ? "\\%c" : "%c", *c);
    putchar('\n');
    if (result->updated) printf("# pictures updated: %u\n", result->updated);
    if (result->passed && !result->expectations) puts("# it plays whole, but expects nothing");
    if (!result->passed) {
        puts("  ---");
        if (result->line) printf("  line: %u\n", result->line);
        print_yaml("message", result->why.text, &memory);
        print_yaml("expected", result->expected.text, &memory);
        print_yaml("got", result->got.text, &memory);
        print_yaml("difference", result->difference.text, &memory);
        puts("  ...");
    }
    fflush(stdout);
    arena_free(&memory);
}

static void write_attribute(FILE *out, const char *name, const char *text) {
    fprintf(out, " %s=\"", name);
    while (*text) {
        uint32_t code = text_next(&text);
        if (code == 0xFFFE || code == 0xFFFF) code = '?'; // XML has neither
        if (code > '~' || strchr("<>&\"", (int)code))
            fprintf(out, "&#%u;", code);
        else
            fputc((int)code, out);
    }
    fputc('"', out);
}

static void write_case(FILE *out, const char *path, const test_result *result) {
    arena memory = {0};
    fputs("    <testcase classname=\"arwic\"", out);
    write_attribute(out, "name", printable(&memory, path));
    fprintf(out, " time=\"%.3f\">", result->took);
    if (!result->passed) {
        fputs("<failure", out);
        write_attribute(out, "message", results_describe(path, result, &memory));
        fputs("/>", out);
    }
    fputs("</testcase>\n", out);
    arena_free(&memory);
}

bool results_save_junit(const char *file, char *const *paths, const test_result *results, size_t count,
                        failure *why) {
    FILE *out = fopen(file, "we");
    if (!out) return failed(why, "cannot write %s: %s", file, strerror(errno));
    size_t failures = 0;
    for (size_t i = 0; i < count; i++) failures += !results[i].passed;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"arwic\" tests=\"%zu\" failures=\"%zu\">\n",
            count, failures);
    for (size_t i = 0; i < count; i++) write_case(out, paths[i], &results[i]);
    fputs("  </testsuite>\n</testsuites>\n", out);
    bool written = !ferror(out);
    if (fclose(out) != 0) written = false;
    return written || failed(why, "cannot write %s: %s", file, strerror(errno));
}
