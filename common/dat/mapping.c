#include "common/dat/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static _Thread_local sigjmp_buf *volatile guard;
static struct sigaction earlier_action;

static void on_bus_error(int signal_number) {
    if (guard) siglongjmp(*guard, 1);
    sigaction(signal_number, &earlier_action, NULL);
    raise(signal_number);
}

static void catch_bus_errors(void) {
    struct sigaction ours = {.sa_handler = on_bus_error, .sa_flags = SA_NODEFER}, earlier;
    sigaction(SIGBUS, &ours, &earlier);
    if (earlier.sa_handler != on_bus_error) earlier_action = earlier;
}

static bool map_descriptor(int fd, const char *path, span *out, failure *why) {
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) return failed(why, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode)) return failed(why, "%s is not a file", path);
    if (status.st_size == 0) return failed(why, "%s is empty", path);
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, fd, 0);
    if (bytes == MAP_FAILED) return failed(why, "cannot read %s: %s", path, strerror(errno));
    *out = (span){bytes, (size_t)status.st_size};
    return true;
}

bool mapping_open(const char *path, span *out, failure *why) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool mapped = map_descriptor(fd, path, out, why);
    if (fd >= 0) close(fd);
    if (mapped) catch_bus_errors();
    return mapped;
}

void mapping_close(span mapping) { munmap((void *)mapping.data, mapping.size); }

void mapping_release_pages(span mapping) { madvise((void *)mapping.data, mapping.size, MADV_DONTNEED); }

bool mapping_guard(void (*work)(void *context), void *context) {
    sigjmp_buf here;
    if (sigsetjmp(here, 0)) {
        guard = NULL;
        return false;
    }
    guard = &here;
    work(context);
    guard = NULL;
    return true;
}
