#include "scripts/cli/supervisor/launcher_process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/waker.h"
#include "scripts/cli/game_command.h"
#include "scripts/cli/password.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"

bool launcher_process_start(launcher_process *p, invocation *inv, const launch_plan *plan, launcher_mode mode,
                            failure *why) {
    if (mode == LAUNCHER_FOREGROUND) inv->stop_signals = waker_watch_stop_signals();
    signal(SIGCHLD, SIG_DFL); // if it were inherited as ignored, the launcher would leave no exit status
    int ends[2];
    pid_t parent = getpid(), pid = -1;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) pid = fork();
    if (pid < 0) return failed(why, "cannot start the launcher: %s", strerror(errno));
    if (pid == 0) {
        game_command_forget(inv);
        if (mode != LAUNCHER_DETACHED) prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (mode != LAUNCHER_DETACHED && getppid() != parent) _exit(0);
        launcher_run(inv, plan, mode, ends[1]);
    }
    password_forget(inv);
    close(ends[1]);
    *p = (launcher_process){.pid = pid, .channel = ends[0]};
    return true;
}

// NEWS_NONE means that the launcher has ended, or that the deadline has passed.
static launcher_news await_news(const launcher_process *p, const invocation *inv, seconds deadline) {
    struct pollfd watched[] = {{.fd = p->channel, .events = POLLIN},
                               {.fd = inv->stop_signals ? inv->stop_signals : -1, .events = POLLIN}};
    while (!watched[0].revents && clock_now() < deadline) {
        poll(watched, COUNT_OF(watched), clock_poll_ms(deadline));
        if (watched[1].revents && process_take_signal(inv->stop_signals)) kill(p->pid, SIGTERM);
    }
    launcher_news news = {.kind = NEWS_NONE};
    recv(p->channel, &news, sizeof news, MSG_DONTWAIT);
    return news;
}

bool launcher_process_wait(launcher_process *p, invocation *inv, failure *why) {
    launcher_news news = {.kind = NEWS_STARTED};
    while (news.kind == NEWS_STARTED) news = await_news(p, inv, NEVER);
    close(p->channel);
    if (news.kind == NEWS_LINGERING) {
        print_note("arwic: %s", news.text.text);
        return true;
    }
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(p->pid, &status, 0));
    if (news.kind == NEWS_FAILED) return failed(why, "%s", news.text.text);
    if (WIFSIGNALED(status)) return failed(why, "the launcher died: %s", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0 || failed(why, "the launcher exited with status %d", WEXITSTATUS(status));
}

void launcher_process_end(launcher_process *p, invocation *inv) {
    kill(p->pid, SIGTERM);
    launcher_process_wait(p, inv, NULL);
}

bool launcher_process_await_start(launcher_process *p, invocation *inv, failure *why) {
    launcher_news news = await_news(p, inv, inv->deadline);
    if (news.kind == NEWS_STARTED) return true;
    if (news.kind != NEWS_NONE)
        *why = news.text;
    else if (clock_now() >= inv->deadline)
        failure_set(why, "Arwic did not start in time; `arwic logs` may say why");
    else
        failure_set(why, "Arwic was stopped while it started");
    launcher_process_end(p, inv);
    return false;
}
