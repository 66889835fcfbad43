#include "common/store/account_process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/paths.h"
#include "common/base/waker.h"

// A buffer that holds a password gets its room first, so that growing leaves no copy behind.
enum { ROOM = 1 << 16 };

static void wipe(buffer *b) {
    if (b->data) explicit_bzero(b->data, b->capacity);
    buffer_free(b);
}

// Gives the program `channel` as its standard input and output. Returns 0, or the error.
static int spawn(char *program, int channel, pid_t *pid) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, channel, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, channel, STDOUT_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawn(pid, program, &files, &attributes, (char *[]){program, NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static void send_job(int fd, const account_job *job, const char *password) {
    buffer packed = {0};
    buffer_reserve(&packed, ROOM);
    message_pack_with_secrets(&packed, request_of(run_account_job, .job = *job, .password = password));
    send(fd, packed.data, packed.size, MSG_NOSIGNAL | MSG_DONTWAIT);
    shutdown(fd, SHUT_WR);
    wipe(&packed);
}

bool account_process_start(account_process *p, const account_job *job, const char *password, failure *why) {
    file_path program = path_of_program("accounts");
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return failed(why, "Cannot run %s: %s.", program.text, strerror(errno));
    pid_t pid;
    int error = spawn(program.text, ends[1], &pid);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        return failed(why, "Cannot run %s: %s.", program.text, strerror(error));
    }
    *p = (account_process){.pid = pid, .fd = ends[0], .task = job->task, .number = job->number};
    send_job(p->fd, job, password ? password : "");
    return true;
}

// True once the program has closed its end.
static bool receive(account_process *p) {
    for (;;) {
        if (p->answer.size == p->answer.capacity) buffer_reserve(&p->answer, ROOM);
        ssize_t size =
            recv(p->fd, p->answer.data + p->answer.size, p->answer.capacity - p->answer.size, MSG_DONTWAIT);
        if (size <= 0) return size == 0 || (errno != EAGAIN && errno != EINTR);
        p->answer.size += (size_t)size;
    }
}

account_job_done_event account_process_failure(account_task task, uint32_t number, const char *problem) {
    return (account_job_done_event){
        .task = task, .number = number, .problem = problem, .playing = "", .password = ""};
}

bool account_process_finish(account_process *p, account_job_done_event *answer, arena *memory) {
    if (!receive(p)) return false;
    reader in = reader_of(p->answer.data, p->answer.size);
    message got;
    if (p->answer.size && message_unpack(&in, &got, memory, NULL) && got.type == EVENT_account_job_done)
        *answer = *got.account_job_done;
    else
        *answer = account_process_failure(p->task, p->number, "The keyring did not answer.");
    account_process_abandon(p);
    return true;
}

void account_process_abandon(account_process *p) {
    if (!p->pid) return;
    kill(p->pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(p->pid, NULL, 0));
    close(p->fd);
    wipe(&p->answer);
    *p = (account_process){0};
}

account_job_done_event account_process_run(const account_job *job, arena *memory) {
    account_process p;
    failure why;
    if (!account_process_start(&p, job, NULL, &why))
        return account_process_failure(job->task, job->number, arena_format(memory, "%s", why.text));
    account_job_done_event answer;
    while (!account_process_finish(&p, &answer, memory)) waker_wait_for(p.fd, NEVER);
    return answer;
}
