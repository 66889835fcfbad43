#include "scripts/cli/supervisor/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/waker.h"
#include "scripts/cli/login.h"
#include "scripts/cli/password.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/supervisor/logs.h"
#include "scripts/cli/supervisor/supervisor.h"

typedef struct {
    invocation *invocation;
    const launch_plan *plan;
    supervisor supervisor;
    bool detached;
    bool printed_hint;    // on how to stop an instance with no window
    bool printed_unsaved; // that writes are failing, and they still are
    int parent_pipe;      // on which a detached launcher reports the outcome of its start; else -1
    enum { STAGE_STARTING, STAGE_SETTING_UP, STAGE_LOGGING_IN, STAGE_RUNNING } stage;
    uint32_t reported_generation; // the last generation whose error was printed
} launcher;

// Each instance has a realm of its own, and the ledger tells their characters apart by its name.
static server_entry practice_realm(const launcher *l) {
    arena *memory = &l->invocation->memory;
    bool is_default = strcmp(instance_name(), "default") == 0;
    return (server_entry){.name = is_default ? "Practice realm"
                                             : arena_format(memory, "Practice realm (%s)", instance_name()),
                          .address = arena_format(memory, "127.0.0.1:%s", l->supervisor.realm_port),
                          .account = LOGIN_PRACTICE_ACCOUNT,
                          .dat_dir = l->plan->realm_data,
                          .open = true};
}

static void set_up(launcher *l) {
    server_entry realm = practice_realm(l);
    configure_command setup = l->plan->setup;
    setup.offered.items = &realm;
    setup.offered.count = l->plan->realm_data != NULL;
    bus_send(l->invocation->bus, &(message){.type = COMMAND_configure, .body = &setup});

    login_command login = l->plan->login;
    if (login.account && !login.address) login = login_for_entry(&realm, login.account);
    if (login.account) bus_send(l->invocation->bus, &(message){.type = COMMAND_login, .body = &login});
    password_forget(l->invocation);
    l->stage = STAGE_SETTING_UP;
}

static void on_reply(void *user, message_type sent, const bus_reply *reply) {
    launcher *l = user;
    if (reply->refused)
        supervisor_stop(&l->supervisor, reply->reason);
    else if (sent == COMMAND_login || !l->plan->login.account)
        l->stage = sent == COMMAND_login ? STAGE_LOGGING_IN : STAGE_RUNNING;
}

static void on_message(void *user, const message *m) {
    (void)user;
    if (m->type == REPORT_character_created) {
        const character_created_report *created = m->character_created;
        print_line("character_created: %s (0x%08X)", created->name, created->id);
    } else if (m->type == REPORT_creation_failed) {
        const creation_failed_report *refused = m->creation_failed;
        print_line("creation_failed: %s: %s", refused->name, refused->reason);
    }
}

// Prints why a connection ended. In the foreground with no window, a failed first login stops the instance.
static void report_connection(launcher *l) {
    const connection_state *connection = bus_state(l->invocation->bus)->connection;
    if (connection->phase >= PHASE_SELECT) l->stage = STAGE_RUNNING;
    if (connection->phase != PHASE_LOGIN || !connection->error[0] ||
        connection->generation == l->reported_generation)
        return;
    l->reported_generation = connection->generation;
    if (l->stage == STAGE_LOGGING_IN && !l->plan->window && !l->detached)
        supervisor_stop(&l->supervisor, connection->error);
    else
        print_note("arwic: %s", connection->error);
}

static void report_unsaved(launcher *l) {
    const char *problem = bus_state(l->invocation->bus)->storage->problem;
    if (problem[0] && !l->printed_unsaved) print_note("arwic: %s", problem);
    if (!problem[0] && l->printed_unsaved) print_note("arwic: Everything is saved now.");
    l->printed_unsaved = problem[0] != '\0';
}

// An empty `error` means that the start succeeded.
static void report_to_parent(launcher *l, const char *error) {
    if (l->parent_pipe < 0) return;
    file_write_all(l->parent_pipe, (span){(const uint8_t *)error, strlen(error) + 1});
    close(l->parent_pipe);
    l->parent_pipe = -1;
}

// Handles bus traffic, and moves on through the stages.
static void advance(launcher *l) {
    const supervisor *s = &l->supervisor;
    bus_pump(l->invocation->bus);
    if (s->stopping) return;
    bool realm_ready = !l->plan->realm_data || s->slots[CHILD_REALM].was_up;
    if (l->stage == STAGE_STARTING && realm_ready) set_up(l);
    if (l->stage < STAGE_LOGGING_IN) return;
    report_connection(l);
    report_unsaved(l);
    // Success is not reported until netd has the login: before that, a restart of statesvc would lose
    // the password.
    if (supervisor_all_up(s) && !bus_state(l->invocation->bus)->connection->starting) report_to_parent(l, "");
    if (l->stage == STAGE_RUNNING && !l->plan->window && !l->detached && !l->printed_hint) {
        print_note("Running with no window; Ctrl-C or `arwic stop` ends it.");
        l->printed_hint = true;
    }
}

static bool run(launcher *l, failure *why) {
    signal(SIGPIPE, SIG_IGN); // a closed output pipe must not end the connection
    signal(SIGXFSZ, SIG_IGN); // nor must a limit on file size; the programs inherit both
    setvbuf(stdout, NULL, _IOLBF, 0);
    supervisor *s = &l->supervisor;
    if (!supervisor_open(s, &(supervisor_desc){.window = l->plan->window, .realm_data = l->plan->realm_data},
                         why))
        return false;
    bus_client *bus = bus_open(
        &(bus_client_desc){.user = l, .on_message = on_message, .on_reply = on_reply, .news_only = true},
        why);
    l->invocation->bus = bus;
    if (!bus) supervisor_stop(s, why->text);
    while (supervisor_step(s, bus ? bus_fd(bus) : -1))
        if (bus) advance(l);
    return supervisor_close(s, why);
}

// Releases the parent's terminal, working folder and descriptors, so that nothing waits for them to close.
static _Noreturn void run_detached(launcher *l, int parent_pipe) {
    setsid();
    dup2(parent_pipe, READY_FD);
    closefrom(READY_FD + 1);
    l->parent_pipe = READY_FD;
    int null_fd = open("/dev/null", O_RDONLY);
    int log = logs_open("launcher");
    dup2(null_fd, STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    close(null_fd);
    close(log);
    failure why = {"cannot change to the root folder"};
    bool done = chdir("/") == 0;
    if (done) done = run(l, &why);
    if (!done) print_note("arwic: %s", why.text);
    report_to_parent(l, done ? "Arwic was stopped while it started" : why.text);
    exit(done ? EXIT_SUCCESS : EXIT_FAILURE);
}

pid_t launcher_start_detached(invocation *inv, const launch_plan *plan, launcher_lifetime lifetime,
                              failure *why) {
    int ends[2];
    pid_t pid = -1;
    if (pipe2(ends, O_CLOEXEC) == 0) pid = fork();
    if (pid < 0) {
        failure_set(why, "cannot start the launcher: %s", strerror(errno));
        return -1;
    }
    if (pid == 0) {
        if (lifetime == LAUNCHER_ENDS_WITH_PARENT) prctl(PR_SET_PDEATHSIG, SIGTERM);
        run_detached(&(launcher){.invocation = inv, .plan = plan, .detached = true}, ends[1]);
    }
    close(ends[1]);
    bool reported = waker_wait_for(ends[0], inv->deadline);
    if (reported) reported = read(ends[0], why->text, sizeof why->text) > 0;
    close(ends[0]);
    if (reported && !why->text[0]) return pid;
    if (!reported) failure_set(why, "Arwic did not start in time; `arwic logs` may say why");
    kill(pid, SIGTERM);
    process_succeeds(pid);
    return -1;
}

bool launcher_run(invocation *inv, const launch_plan *plan, failure *why) {
    return run(&(launcher){.invocation = inv, .plan = plan, .parent_pipe = -1}, why);
}
