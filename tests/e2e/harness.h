// Runs the real programs as a user would. Each e2e_test has a scratch home of its own. Its teardown ends
// whatever was started, even after a failure, and fails the test if a process is left running, a sanitizer
// reported an error, or a realm saw an illegal step. All text and JSON returned here lasts until that
// teardown.
#pragma once

#include <sys/types.h>

#include "common/bus/client.h"
#include "tests/support/support.h"

enum { WAIT_TIMEOUT = 60 }; // seconds that any one wait may take, on the slowest machine

int e2e_setup(void **state);
int e2e_teardown(void **state);
#define e2e_test(test) cmocka_unit_test_setup_teardown(test, e2e_setup, e2e_teardown)

const char *in_home(const char *name);   // a path in the test's scratch folder
const char *log_of(const char *program); // the contents of this instance's log of "netd", "uiproc", ...
const char *contents_of(const char *path);
__attribute__((format(printf, 1, 2))) const char *textf(const char *format, ...);

// Processes.

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    pid_t pid;
    const char *command, *out_path, *err_path;
} process;

typedef struct {
    int status; // the exit status, or 128 + the signal
    const char *out, *err;
} outcome;

const char *arwic_path(void);

// Starts words[0], found on PATH, with `input` (may be NULL) as standard input.
process start_program(const char *const *words, const char *input);
outcome finish(process p);                // waits for it to end
outcome interrupt(process p, int signal); // the same after a signal
void send_signal(pid_t pid, int signal);

void await_text(const char *path, const char *text); // until the file holds it; a process's out_path, say
void await_exit(pid_t pid);                          // of any process
size_t processes_left(void);                         // started by this test, however indirectly

// Tries `condition` until it holds: eventually(pid_of("uiproc") != old);
#define eventually(condition)                                                                                \
    for (seconds deadline_ = clock_now() + WAIT_TIMEOUT; !(condition);)                                      \
    pause_before_retry(deadline_, #condition)
void pause_before_retry(seconds deadline, const char *what);
_Noreturn void fail_waiting(const char *what); // shows the state and the logs

// The command line.

#define arwic_start(...) start_program(WORDS(arwic_path(), __VA_ARGS__), NULL)
#define arwic_try(...) finish(arwic_start(__VA_ARGS__))

// Must succeed. Gives standard output: arwic("use", "Warden Maren");
#define arwic(...) output_of(arwic_start(__VA_ARGS__))
#define arwic_json(...) json_of(arwic(__VA_ARGS__))

// Must exit with `status`, print nothing, and name `cause` in one line on standard error.
#define arwic_fails(status, cause, ...) expect_failure(arwic_start(__VA_ARGS__), status, cause)

const char *output_of(process p);
void expect_failure(process p, int status, const char *cause);

json_t *json_of(const char *text);
// By a path such as "pids.netd" or "0.name". Each fails the test if that is missing or of another type.
json_t *json_at(json_t *root, const char *path);
const char *text_at(json_t *root, const char *path);
json_int_t number_at(json_t *root, const char *path);

// Common steps.

void play_practice(void); // headless, as far as character select
void play_offline(void);  // headless
void create_and_enter(const char *name);
void inject_lines(const char *lines);
pid_t pid_of(const char *program); // "netd", "statesvc" or "uiproc"; 0 when it is not running

void end_program(const char *program, int signal); // once it is running; waits for that process to end

int bind_port(unsigned *port); // UDP, on loopback; 0 takes any. Gives the socket, or -1
// With a free neighbour. Other tests run meanwhile, so the usual ports will not do.
const char *free_port(void);

// A realm of the test's own, on the sample data unless --dat-dir says otherwise. Gives "127.0.0.1:PORT".
// `options` may be NULL.
const char *start_realm(const char *const *options);
// Starts a headless client on the sample data that logs in to `address`, and does not wait for the outcome.
void play_server(const char *address, const char *account, const char *password);

// The bus, for the instance in $ARWIC_INSTANCE.

bus_client *test_bus(void);                // attached on first use
const app_state *latest_state(void);       // showing everything that statesvc had done before this call
void send_command(const message *command); // must be carried out

// Waits until an expression over the state `s` holds: await_state(s->contracts.count == 1);
#define await_state(condition)                                                                               \
    do {                                                                                                     \
        seconds deadline_ = clock_now() + WAIT_TIMEOUT;                                                      \
        for (const app_state *s = latest_state(); !(condition); s = bus_state(test_bus()))                   \
            if (!bus_wait(test_bus(), deadline_)) fail_waiting(#condition);                                  \
    } while (0)
