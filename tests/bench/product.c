#include "product.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/bus/feed.h"
#include "tests/support/support.h"

enum { FILE_LIMIT = 2 << 20, WAIT_TIMEOUT = 60 };

static _Noreturn void fail_benchmark(const char *what, const char *detail) {
    fprintf(stderr, "bench: %s: %s\n", what, detail);
    exit(EXIT_FAILURE);
}

const char *product_path(void) {
    static file_path path;
    path = path_of_program("../../bin/arwic");
    return path.text;
}

pid_t product_start(const char *path, const char *const *arguments, const char *out_path) {
    failure why;
    int out = open(out_path ? out_path : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    pid_t pid = process_start(&(process_desc){.path = path, .arguments = arguments, .output = out}, &why);
    close(out);
    if (pid < 0) fail_benchmark(path, why.text);
    return pid;
}

seconds product_time(const char *path, const char *const *arguments) {
    seconds began = clock_now();
    if (!process_succeeds(product_start(path, arguments, NULL))) fail_benchmark("this failed", arguments[0]);
    return clock_now() - began;
}

void product_stop(pid_t pid) {
    kill(pid, SIGTERM);
    process_succeeds(pid);
}

void product_await_text(const char *path, const char *text) {
    buffer file = {0};
    seconds deadline = clock_now() + WAIT_TIMEOUT;
    while (!file_read(path, FILE_LIMIT, &file, NULL) || !strstr((char *)file.data, text)) {
        if (clock_now() > deadline) fail_benchmark("this never appeared", text);
        poll(NULL, 0, 1);
    }
    buffer_free(&file);
}

pid_t product_serve(const char *path, const char *const *arguments, long *number) {
    file_path out = scratch_file("out", "");
    pid_t pid = product_start(path, arguments, out.text);
    product_await_text(out.text, "\n");
    buffer output = {0};
    require(file_read(out.text, FILE_LIMIT, &output, NULL));
    *number = strtol((char *)output.data, NULL, 10);
    buffer_free(&output);
    return pid;
}

void product_create_character(const char *name) {
    arwic("create",
          scratch_file("build.json", path_format("{\"name\": \"%s\", \"heritage\": \"Aluvian\"}", name).text)
              .text);
}

pid_t product_pid(const char *program) {
    int pid;
    if (!feed_is_up(program, &pid)) fail_benchmark("not running", program);
    return pid;
}

double proc_megabytes(pid_t pid, const char *file, const char *key) {
    buffer contents = {0};
    file_path path = path_format("/proc/%d/%s", pid, file);
    const char *line =
        file_read(path.text, FILE_LIMIT, &contents, NULL) ? strstr((char *)contents.data, key) : NULL;
    if (!line) fail_benchmark("cannot read", path.text);
    double megabytes = strtod(line + strlen(key), NULL) / 1024;
    buffer_free(&contents);
    return megabytes;
}
