#include "scripts/cli/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/paths.h"

enum { EXIT_NOT_STARTED = 127 };

static char **argument_list(const char *path, const char *const *arguments) {
    size_t count = 0;
    while (arguments[count]) count++;
    const char **list = memory_allocate(count + 2, sizeof *list);
    list[0] = path;
    memcpy(list + 1, arguments, count * sizeof *list);
    return (char **)list;
}

// Runs between fork and exec in a process with threads, so it may make only system calls.
static _Noreturn void exec_child(const process_desc *desc, char **argv, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, desc->orphan_signal ? desc->orphan_signal : SIGTERM);
    if (getppid() != parent) _exit(EXIT_NOT_STARTED);
    setpgid(0, 0);
    dup2(desc->input ? desc->input : open("/dev/null", O_RDONLY), STDIN_FILENO);
    if (desc->output) {
        dup2(desc->output, STDOUT_FILENO);
        dup2(desc->output, STDERR_FILENO);
    }
    if (desc->ready) {
        dup2(desc->ready, READY_FD);
        fcntl(READY_FD, F_SETFD, 0);
    }
    closefrom(desc->ready ? READY_FD + 1 : READY_FD);
    sigset_t none;
    sigemptyset(&none);
    signal(SIGTTOU, SIG_IGN); // it may write to the terminal from outside the foreground group
    sigprocmask(SIG_SETMASK, &none, NULL);
    execve(desc->path, argv, desc->environment ? desc->environment : environ);
    _exit(EXIT_NOT_STARTED);
}

pid_t process_start(const process_desc *desc, failure *why) {
    char **argv = argument_list(desc->path, desc->arguments);
    pid_t parent = getpid();
    pid_t pid = -1;
    if (access(desc->path, X_OK) == 0) pid = fork();
    if (pid == 0) exec_child(desc, argv, parent);
    if (pid < 0) failure_set(why, "cannot run %s: %s", desc->path, strerror(errno));
    free(argv);
    return pid;
}

bool process_exec(const char *program, const char *const *arguments, failure *why) {
    file_path path = path_of_program(program);
    char **argv = argument_list(path.text, arguments);
    fflush(NULL);
    execv(path.text, argv);
    failure_set(why, "cannot run %s: %s", path.text, strerror(errno));
    free(argv);
    return false;
}

bool process_succeeds(pid_t pid) {
    int status;
    if (TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) != pid) return false;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

int process_watch_children(void) {
    signal(SIGCHLD, SIG_DFL); // if it were inherited as ignored, children would leave no exit status
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigprocmask(SIG_BLOCK, &wanted, NULL);
    return signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK);
}

bool process_take_signal(int fd) {
    struct signalfd_siginfo info;
    return read(fd, &info, sizeof info) == sizeof info;
}
