#include "uiproc/tester/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t pid; // 0 when there is none
    int socket;
    bool busy;
    size_t test;
    seconds deadline;
} worker;

typedef struct {
    const workers_desc *desc;
    test_result *results;
    worker *workers;
    struct pollfd *watched;
    size_t started, reported;
} pool;

static _Noreturn void serve(const pool *p, int socket) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t i = 0; i < p->desc->jobs; i++)
        if (p->workers[i].pid) close(p->workers[i].socket);
    test_bench bench = {.options = p->desc->options};
    size_t index;
    while (recv(socket, &index, sizeof index, 0) == sizeof index) {
        test_result result;
        test_file_run(&bench, p->desc->paths[index], &result);
        send(socket, &result, sizeof result, MSG_NOSIGNAL);
    }
    test_bench_close(&bench);
    exit(EXIT_SUCCESS);
}

static bool start(pool *p, worker *w, failure *why) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return failed(why, "cannot start a process: %s", strerror(errno));
    fflush(stdout);
    pid_t pid = fork();
    if (pid < 0) failure_set(why, "cannot start a process: %s", strerror(errno));
    if (pid <= 0) close(ends[0]);
    if (pid == 0) serve(p, ends[1]);
    close(ends[1]);
    if (pid > 0) *w = (worker){.pid = pid, .socket = ends[0]};
    return pid > 0;
}

// Returns its wait status.
static int stop(worker *w) {
    int status = 0;
    close(w->socket);
    if (w->busy) kill(w->pid, SIGKILL);
    waitpid(w->pid, &status, 0);
    *w = (worker){0};
    return status;
}

static bool hand_out_tests(pool *p, failure *why) {
    for (size_t i = 0; i < p->desc->jobs && p->started < p->desc->count; i++) {
        worker *w = &p->workers[i];
        if (w->busy) continue;
        if (!w->pid && !start(p, w, why)) return false;
        w->busy = true;
        w->test = p->started;
        w->deadline = clock_now() + p->desc->timeout;
        p->started++;
        send(w->socket, &w->test, sizeof w->test, MSG_NOSIGNAL);
    }
    return true;
}

static void take_result(pool *p, worker *w) {
    test_result *result = &p->results[w->test];
    const char *path = p->desc->paths[w->test];
    bool whole = recv(w->socket, result, sizeof *result, 0) == sizeof *result;
    w->busy = false;
    if (whole) return;
    int status = stop(w);
    if (WIFSIGNALED(status))
        failure_set(&result->why, "%s: it crashed: %s", path, strsignal(WTERMSIG(status)));
    else
        failure_set(&result->why, "%s: its process exited with status %d", path, WEXITSTATUS(status));
}

static void give_up(pool *p, worker *w) {
    test_result *result = &p->results[w->test];
    result->took = p->desc->timeout;
    failure_set(&result->why, "%s: it took more than %g s; --timeout allows longer", p->desc->paths[w->test],
                p->desc->timeout);
    stop(w);
}

static void await_results(pool *p) {
    seconds deadline = NEVER;
    for (size_t i = 0; i < p->desc->jobs; i++) {
        const worker *w = &p->workers[i];
        p->watched[i] = (struct pollfd){.fd = w->busy ? w->socket : -1, .events = POLLIN};
        if (w->busy) deadline = fmin(deadline, w->deadline);
    }
    poll(p->watched, p->desc->jobs, clock_poll_ms(deadline));
    for (size_t i = 0; i < p->desc->jobs; i++) {
        worker *w = &p->workers[i];
        if (p->watched[i].revents)
            take_result(p, w);
        else if (w->busy && clock_now() >= w->deadline)
            give_up(p, w);
    }
}

static void report_in_order(pool *p) {
    size_t first_unfinished = p->started;
    for (size_t i = 0; i < p->desc->jobs; i++)
        if (p->workers[i].busy && p->workers[i].test < first_unfinished)
            first_unfinished = p->workers[i].test;
    for (; p->reported < first_unfinished; p->reported++)
        p->desc->on_result(p->reported, p->desc->paths[p->reported], &p->results[p->reported]);
}

bool workers_run(const workers_desc *desc, test_result *results, failure *why) {
    pool p = {.desc = desc,
              .results = results,
              .workers = memory_allocate(desc->jobs, sizeof *p.workers),
              .watched = memory_allocate(desc->jobs, sizeof *p.watched)};
    bool ran = true;
    while (ran && p.reported < desc->count) {
        ran = hand_out_tests(&p, why);
        if (!ran) break;
        await_results(&p);
        report_in_order(&p);
    }
    for (size_t i = 0; i < desc->jobs; i++)
        if (p.workers[i].pid && stop(&p.workers[i]) != 0 && ran)
            ran = failed(why, "a process that ran tests did not end cleanly");
    free(p.workers);
    free(p.watched);
    return ran;
}
