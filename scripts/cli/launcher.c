#include "scripts/cli/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/waker.h"
#include "scripts/cli/logs.h"
#include "scripts/cli/output.h"
#include "scripts/cli/password.h"
#include "scripts/cli/process.h"
#include "scripts/cli/supervisor.h"

const char PRACTICE_ACCOUNT[] = "player";

typedef struct {
    call *call;
    const launch_plan *plan;
    supervisor supervisor;
    bool detached, announced;
    int caller; // while a detached start is unconfirmed, the pipe to whoever asked for it; else -1
    enum { STAGE_STARTING, STAGE_SETTING_UP, STAGE_LOGGING_IN, STAGE_RUNNING } stage;
    uint32_t generation_told; // the last whose end was printed
} launcher;

login_command login_to_offered(const server_entry *entry, const char *account) {
    if (!account) account = entry->account;
    return (login_command){entry->name, entry->address, account, .password = account,
                           .dat_dir = entry->dat_dir};
}

// Each instance has a realm of its own, and the ledger tells their characters apart by its name.
static server_entry practice_realm(const launcher *l) {
    arena *memory = &l->call->memory;
    bool usual = strcmp(instance_name(), "default") == 0;
    return (server_entry){.name = usual ? "Practice realm"
                                        : arena_format(memory, "Practice realm (%s)", instance_name()),
                          .address = arena_format(memory, "127.0.0.1:%s", l->supervisor.realm_port),
                          .account = PRACTICE_ACCOUNT,
                          .dat_dir = l->plan->realm_data,
                          .open = true};
}

static void set_up(launcher *l) {
    server_entry realm = practice_realm(l);
    configure_command setup = l->plan->setup;
    setup.offered.items = &realm;
    setup.offered.count = l->plan->realm_data != NULL;
    bus_send(l->call->bus, &(message){COMMAND_configure, .body = &setup});

    login_command login = l->plan->login;
    if (login.account && !login.address) login = login_to_offered(&realm, login.account);
    if (login.account) bus_send(l->call->bus, &(message){COMMAND_login, .body = &login});
    password_forget(l->call);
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

// With no window and no way to hand the reason to `wait`, a first login that fails ends the run.
static void follow_connection(launcher *l) {
    const connection_state *connection = bus_state(l->call->bus)->connection;
    if (connection->phase >= PHASE_SELECT) l->stage = STAGE_RUNNING;
    if (connection->phase != PHASE_LOGIN || !connection->error[0] ||
        connection->generation == l->generation_told)
        return;
    l->generation_told = connection->generation;
    if (l->stage == STAGE_LOGGING_IN && !l->plan->window && !l->detached)
        supervisor_stop(&l->supervisor, connection->error);
    else
        print_note("arwic: %s", connection->error);
}

// An empty text is success.
static void tell_caller(launcher *l, const char *error) {
    if (l->caller < 0) return;
    file_write_all(l->caller, (span){(const uint8_t *)error, strlen(error) + 1});
    close(l->caller);
    l->caller = -1;
}

static void advance(launcher *l) {
    const supervisor *s = &l->supervisor;
    bus_pump(l->call->bus);
    if (s->stopping) return;
    bool realm_ready = !l->plan->realm_data || s->posts[CHILD_REALM].was_up;
    if (l->stage == STAGE_STARTING && realm_ready) set_up(l);
    if (l->stage < STAGE_LOGGING_IN) return;
    follow_connection(l);
    // Until netd has the login, a restart of statesvc would lose its password.
    if (supervisor_all_up(s) && !bus_state(l->call->bus)->connection->starting) tell_caller(l, "");
    if (l->stage == STAGE_RUNNING && !l->plan->window && !l->detached && !l->announced) {
        print_note("Running with no window; Ctrl-C or `arwic stop` ends it.");
        l->announced = true;
    }
}

static bool run(launcher *l, failure *why) {
    signal(SIGPIPE, SIG_IGN); // a reader of our output that goes away must not take the connection with it
    setvbuf(stdout, NULL, _IOLBF, 0);
    supervisor *s = &l->supervisor;
    if (!supervisor_open(s, &(supervisor_desc){l->plan->window, l->plan->realm_data}, why)) return false;
    bus_client *bus = l->call->bus =
        bus_open(&(bus_client_desc){l, on_message, .on_reply = on_reply, .news_only = true}, why);
    if (!bus) supervisor_stop(s, why->text);
    while (supervisor_step(s, bus ? bus_fd(bus) : -1))
        if (bus) advance(l);
    return supervisor_close(s, why);
}

// Lets go of the caller's terminal, folder and every descriptor, so that nobody waits on them.
static _Noreturn void run_detached(launcher *l, int caller) {
    setsid();
    dup2(caller, READY_FD);
    closefrom(READY_FD + 1);
    l->caller = READY_FD;
    int nothing = open("/dev/null", O_RDONLY), log = logs_open("launcher");
    dup2(nothing, STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    close(nothing);
    close(log);
    failure why = {"cannot change to the root folder"};
    bool done = chdir("/") == 0 && run(l, &why);
    if (!done) print_note("arwic: %s", why.text);
    tell_caller(l, done ? "Arwic was stopped while it started" : why.text);
    exit(done ? EXIT_SUCCESS : EXIT_FAILURE);
}

pid_t launch_detached(call *c, const launch_plan *plan, bool lasting, failure *why) {
    int ends[2];
    pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid < 0) {
        failure_set(why, "cannot start the launcher: %s", strerror(errno));
        return -1;
    }
    if (pid == 0) {
        if (!lasting) prctl(PR_SET_PDEATHSIG, SIGTERM);
        run_detached(&(launcher){c, plan, .detached = true}, ends[1]);
    }
    close(ends[1]);
    bool told = waker_wait_for(ends[0], c->deadline) && read(ends[0], why->text, sizeof why->text) > 0;
    close(ends[0]);
    if (told && !why->text[0]) return pid;
    if (!told) failure_set(why, "Arwic did not start in time; `arwic logs` may say why");
    kill(pid, SIGTERM);
    process_succeeds(pid);
    return -1;
}

bool launch(call *c, const launch_plan *plan, failure *why) {
    return run(&(launcher){c, plan, .caller = -1}, why);
}
