#include "common/bus/endpoint.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "common/bus/feed.h"

enum { FRAME_LIMIT = 2 * FEED_ITEM_LIMIT + 4096, SCRATCH_KEPT = 1 << 20 };

int endpoint_open_folder(failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return -1;
    int fd = open(folder.text, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) failure_set(why, "cannot open %s: %s", folder.text, strerror(errno));
    return fd;
}

int endpoint_open_file(int folder, const char *name, const char *kind, int flags) {
    return openat(folder, path_format("%s.%s", name, kind).text, flags | O_CLOEXEC | O_NONBLOCK, 0600);
}

file_path endpoint_url(int folder, const char *name, const char *kind) {
    return path_format("ipc:///proc/self/fd/%d/%s.%s", folder, name, kind);
}

// The length of the locked range is the holder's pid, so one F_OFD_GETLK tells whether it is held and by
// whom.
int endpoint_lock(int folder, const char *name, failure *why) {
    int fd = endpoint_open_file(folder, name, "lock", O_RDWR | O_CREAT);
    if (fd >= 0 && fcntl(fd, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK, .l_len = getpid()}) == 0)
        return fd;
    if (errno == EAGAIN)
        failure_set(why, "the instance '%s' already has a %s", instance_name(), name);
    else
        failure_set(why, "cannot lock the instance '%s': %s", instance_name(), strerror(errno));
    close(fd);
    return -1;
}

bool feed_is_up(const char *name, int *pid) {
    int folder = endpoint_open_folder(NULL);
    int fd = endpoint_open_file(folder, name, "lock", O_RDONLY);
    struct flock lock = {.l_type = F_RDLCK, .l_len = 1};
    bool up = fd >= 0 && fcntl(fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    if (up && pid) *pid = (int)lock.l_len;
    close(fd);
    close(folder);
    return up;
}

bool endpoint_open(nng_socket *socket, int (*open)(nng_socket *), waker *wake, failure *why) {
    int status = open(socket);
    if (!status) status = nng_socket_set_size(*socket, NNG_OPT_RECVMAXSZ, FRAME_LIMIT);
    if (!status && wake) {
        int fd;
        status = nng_socket_get_int(*socket, NNG_OPT_RECVFD, &fd);
        if (!status) waker_watch(wake, fd);
    }
    return !status || failed(why, "cannot open a bus socket: %s", nng_strerror(status));
}

static void close_now(nng_socket first, nng_socket second, void (*then)(void *user), void *user) {
    nng_close(first);
    nng_close(second);
    if (then) then(user);
}

#if OLD_NNG
typedef struct {
    nng_socket first, second;
    void (*then)(void *user);
    void *user;
} close_job;

static void *finish_closing(void *argument) {
    close_job *job = argument;
    close_now(job->first, job->second, job->then, job->user);
    free(job);
    return NULL;
}

void endpoint_close(nng_socket first, nng_socket second, void (*then)(void *user), void *user) {
    close_job *job = memory_allocate(1, sizeof *job);
    *job = (close_job){.first = first, .second = second, .then = then, .user = user};
    pthread_t thread;
    if (pthread_create(&thread, NULL, finish_closing, job) == 0)
        pthread_detach(thread);
    else
        finish_closing(job);
}
#else
void endpoint_close(nng_socket first, nng_socket second, void (*then)(void *user), void *user) {
    close_now(first, second, then, user);
}
#endif

bool endpoint_send(nng_socket socket, const schema *type, const void *frame, buffer *scratch, int flags) {
    scratch->size = 0;
    record_pack(scratch, type, frame);
    bool sent = nng_send(socket, scratch->data, scratch->size, flags) == 0;
    if (scratch->capacity > SCRATCH_KEPT) buffer_free(scratch);
    return sent;
}

nng_msg *endpoint_receive(nng_socket socket) {
    nng_msg *received;
    return nng_recvmsg(socket, &received, NNG_FLAG_NONBLOCK) == 0 ? received : NULL;
}

span endpoint_bytes(nng_msg *received) { return (span){nng_msg_body(received), nng_msg_len(received)}; }
