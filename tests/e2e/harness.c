#include "tests/e2e/harness.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"

enum { OUTPUT_LIMIT = 512 << 20, MAX_CHILDREN = 256, RETRY_MS = 10, SIGNALLED = 128 };

static struct {
    file_path home;
    arena memory;
    json_t *documents;
    bus_client *bus;
    const char *bus_instance;
    unsigned started;
} test;

const char *textf(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text;
    require(vasprintf(&text, format, args) >= 0);
    va_end(args);
    const char *kept = arena_text(&test.memory, text, strlen(text));
    free(text);
    return kept;
}

const char *in_home(const char *name) { return textf("%s/%s", test.home.text, name); }

const char *contents_of(const char *path) {
    buffer file = {0};
    const char *text = "";
    if (file_read(path, OUTPUT_LIMIT, &file, NULL))
        text = arena_text(&test.memory, (char *)file.data, file.size);
    buffer_free(&file);
    return text;
}

const char *log_of(const char *program) {
    return contents_of(path_in_state(textf("logs/%s/%s.log", instance_name(), program)).text);
}

const char *arwic_path(void) {
    static file_path path;
    if (!path.text[0]) require(realpath(path_of_program("../../bin/arwic").text, path.text));
    return path.text;
}

void fail_waiting(const char *what) {
    enum { LOG_SHOWN = 600 };
    for (const char *const *program = WORDS("launcher", "netd", "statesvc", "uiproc"); *program; program++) {
        const char *log = log_of(*program);
        fprintf(stderr, "%s.log: %s\n", *program,
                log + (strlen(log) > LOG_SHOWN ? strlen(log) - LOG_SHOWN : 0));
    }
    if (test.bus) {
        const app_state *s = bus_state(test.bus);
        fprintf(stderr, "statesvc is %s; phase %s; errors \"%s\" and \"%s\"\n",
                bus_connected(test.bus) ? "connected" : "disconnected", phase_text(s->connection->phase),
                s->connection->error, s->player->error);
    }
    fail_test("never came true: %s", what);
}

void pause_before_retry(seconds deadline, const char *what) {
    if (clock_now() > deadline) fail_waiting(what);
    poll(NULL, 0, RETRY_MS);
}

process start_program(const char *const *words, const char *input) {
    process p = {.command = basename(words[0])};
    for (const char *const *word = words + 1; *word; word++) p.command = textf("%s %s", p.command, *word);
    test.started++;
    p.out_path = in_home(textf("output/%u.out", test.started));
    p.err_path = in_home(textf("output/%u.err", test.started));
    int streams[] = {open(input ? scratch_file("input", input).text : "/dev/null", O_RDONLY | O_CLOEXEC),
                     open(p.out_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600),
                     open(p.err_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600)};
    p.pid = fork();
    if (p.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        setsid(); // away from the terminal, so that nothing can prompt on it
        for (int fd = 0; fd < 3; fd++) dup2(streams[fd], fd);
        execvp(words[0], (char *const *)words);
        _exit(127);
    }
    for (int fd = 0; fd < 3; fd++) close(streams[fd]);
    require(p.pid > 0);
    return p;
}

static bool wait_for_exit(pid_t pid, seconds deadline) {
    struct pollfd ended = {.fd = (int)syscall(SYS_pidfd_open, pid, 0), .events = POLLIN};
    if (ended.fd < 0) return errno == ESRCH;
    bool in_time = poll(&ended, 1, clock_poll_ms(deadline)) == 1;
    close(ended.fd);
    return in_time;
}

void await_exit(pid_t pid) {
    if (!wait_for_exit(pid, clock_now() + WAIT_TIMEOUT)) fail_test("process %d is still running", pid);
}

outcome finish(process p) {
    int status;
    if (!wait_for_exit(p.pid, clock_now() + 4 * WAIT_TIMEOUT) || waitpid(p.pid, &status, 0) != p.pid)
        fail_test("`%s` did not end: %s", p.command, contents_of(p.err_path));
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status),
                     contents_of(p.out_path), contents_of(p.err_path)};
}

// To kill(), 0 and -1 mean many processes.
void send_signal(pid_t pid, int signal) {
    if (pid <= 0 || kill(pid, signal) != 0) fail_test("there is no process %d to signal", pid);
}

outcome interrupt(process p, int signal) {
    send_signal(p.pid, signal);
    return finish(p);
}

void await_text(const char *path, const char *text) {
    seconds deadline = clock_now() + WAIT_TIMEOUT;
    while (!strstr(contents_of(path), text)) {
        if (clock_now() > deadline) fail_test("\"%s\" never appeared in \"%s\"", text, contents_of(path));
        poll(NULL, 0, RETRY_MS);
    }
}

const char *output_of(process p) {
    outcome o = finish(p);
    if (o.status != 0) fail_test("`%s` exited with %d: %s", p.command, o.status, o.err);
    return o.out;
}

void expect_failure(process p, int status, const char *cause) {
    outcome o = finish(p);
    const char *line_end = strchr(o.err, '\n');
    if (o.status != status || o.out[0] || !strstr(o.err, cause) || !line_end || line_end[1])
        fail_test("`%s` should exit with %d and one line with \"%s\"; it gave %d, \"%s\" and \"%s\"",
                  p.command, status, cause, o.status, o.out, o.err);
}

json_t *json_of(const char *text) {
    json_error_t error;
    json_t *document = json_loads(text, 0, &error);
    if (!document) fail_test("%s in %s", error.text, text);
    json_array_append_new(test.documents, document);
    return document;
}

json_t *json_at(json_t *root, const char *path) {
    json_t *at = root;
    for (const char *step = path; *step; step += *step == '.') {
        size_t length = strcspn(step, ".");
        at = json_is_array(at) ? json_array_get(at, strtoul(step, NULL, 10))
                               : json_object_getn(at, step, length);
        step += length;
    }
    if (!at) fail_test("there is no %s in %s", path, json_dumps(root, 0));
    return at;
}

const char *text_at(json_t *root, const char *path) {
    if (!json_is_string(json_at(root, path))) fail_test("%s is not text", path);
    return json_string_value(json_at(root, path));
}

json_int_t number_at(json_t *root, const char *path) {
    if (!json_is_integer(json_at(root, path))) fail_test("%s is not a whole number", path);
    return json_integer_value(json_at(root, path));
}

static void close_bus(void) {
    if (test.bus) bus_close(test.bus);
    test.bus = NULL;
}

bus_client *test_bus(void) {
    if (test.bus && strcmp(test.bus_instance, instance_name()) == 0) return test.bus;
    close_bus();
    failure why;
    test.bus_instance = textf("%s", instance_name());
    test.bus = bus_open(NULL, &why);
    require_ok(test.bus, why);
    require_ok(bus_sync(test.bus, clock_now() + WAIT_TIMEOUT, &why), why);
    return test.bus;
}

const app_state *latest_state(void) {
    failure why;
    require_ok(bus_inject(test_bus(), NULL, 0, clock_now() + WAIT_TIMEOUT, &why), why);
    return bus_state(test.bus);
}

void send_command(const message *command) {
    bus_reply reply;
    latest_state();
    if (!bus_call(test.bus, command, clock_now() + WAIT_TIMEOUT, &reply))
        fail_test("%s was refused: %s", message_name(command->type), reply.reason);
}

// The test is a subreaper, so every process that it started and that still runs is one of these or a
// descendant.
static size_t living_children(pid_t children[MAX_CHILDREN]) {
    size_t count = 0;
    DIR *all = opendir("/proc");
    require(all);
    for (struct dirent *entry = readdir(all); entry && count < MAX_CHILDREN; entry = readdir(all)) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        siginfo_t ended = {0};
        if (pid <= 0 || waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0) continue;
        if (ended.si_pid) continue;
        children[count] = pid;
        count++;
    }
    closedir(all);
    return count;
}

size_t processes_left(void) { return living_children((pid_t[MAX_CHILDREN]){0}); }

// Newest first, so that clients leave before their server or display does.
static bool end_everything(void) {
    pid_t children[MAX_CHILDREN];
    seconds deadline = clock_now() + WAIT_TIMEOUT;
    for (size_t left = living_children(children); left > 0; left--) {
        size_t i = left - 1;
        siginfo_t stopped = {0};
        waitid(P_PID, (id_t)children[i], &stopped, WSTOPPED | WNOHANG | WNOWAIT);
        kill(children[i], SIGTERM);
        if (stopped.si_pid) kill(children[i], SIGCONT); // an unneeded SIGCONT can hang the leak check
        wait_for_exit(children[i], deadline);
    }
    bool clean = true;
    while (living_children(children)) {
        if (wait_for_exit(children[0], deadline)) continue;
        print_error("%s was left running\n", contents_of(textf("/proc/%d/cmdline", children[0])));
        kill(children[0], SIGKILL);
        waitpid(children[0], NULL, 0);
        clean = false;
    }
    while (waitpid(-1, NULL, WNOHANG) > 0) continue;
    return clean;
}

// Of sanitizers, and of a realm that has checked a client's steps.
static bool no_fault_reports(void) {
    glob_t files;
    glob(in_home("{output/*.err,state/arwic/logs/*/*}"), GLOB_BRACE, NULL, &files);
    bool silent = true;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *text = contents_of(files.gl_pathv[i]);
        if (!strstr(text, "Sanitizer") && !strstr(text, "runtime error:") && !strstr(text, "illegal step"))
            continue;
        fprintf(stderr, "%s:\n%s\n", files.gl_pathv[i], text);
        silent = false;
    }
    globfree(&files);
    return silent;
}

int e2e_setup(void **state) {
    (void)state;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    test.home = scratch_home();
    test.documents = json_array();
    setenv("ARWIC_CHECK_STEPS", "1", 1);
    setenv("ARWIC_STILL_ANIMALS", "1", 1); // or no two states would be equal
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("WINEPREFIX");
    return !file_make_folders(in_home("output"), NULL);
}

int e2e_teardown(void **state) {
    (void)state;
    close_bus();
    bool clean = end_everything();
    clean &= no_fault_reports();
    json_decref(test.documents);
    arena_free(&test.memory);
    return !clean;
}
