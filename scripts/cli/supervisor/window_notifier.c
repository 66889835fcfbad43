#include "scripts/cli/supervisor/window_notifier.h"

#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/waker.h"
#include "common/store/notifier_setting.h"
#include "scripts/cli/process.h"
#include "scripts/cli/supervisor/logs.h"

static const seconds STOP_TIMEOUT = 5;

static pid_t start(failure *why) {
    if (!notifier_setting_check_bus(why)) return 0;
    file_path program = path_of_program("notifier");
    int log = logs_open("launcher");
    pid_t pid = process_start(
        &(process_desc){.path = program.text, .arguments = ARGUMENTS("--window"), .output = log}, why);
    close(log);
    return pid > 0 ? pid : 0;
}

void window_notifier_step(window_notifier *n, bool wanted) {
    if (n->pid && waitpid(n->pid, NULL, WNOHANG) == n->pid) n->pid = 0;
    if (n->started || !wanted) return;
    failure why;
    n->started = true;
    n->pid = start(&why);
    if (!n->pid) logs_note("launcher", why.text);
}

void window_notifier_stop(window_notifier *n) {
    if (!n->pid) return;
    int ended = (int)syscall(SYS_pidfd_open, n->pid, 0);
    kill(n->pid, SIGTERM);
    if (!waker_wait_for(ended, clock_now() + STOP_TIMEOUT)) kill(n->pid, SIGKILL);
    close(ended);
    process_succeeds(n->pid);
}
