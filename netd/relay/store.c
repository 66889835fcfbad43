#include "netd/relay/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "common/base/random.h"

// Raise the version when the store, or what a checkpoint holds, changes.
enum { LAYOUT_VERSION = 2 };
static const uint64_t LAYOUT = (uint64_t)LAYOUT_VERSION << 32 | sizeof(relay_store);

static bool find_path(file_path *path, failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return false;
    *path = path_format("%s/relay.memory", folder.text);
    return true;
}

static relay_store *map(int fd) {
    int sharing = fd < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED;
    void *mapped = mmap(NULL, sizeof(relay_store), PROT_READ | PROT_WRITE, sharing | MAP_POPULATE, fd, 0);
    if (mapped == MAP_FAILED) abort();
    return mapped;
}

static bool lock_if_whole(int fd) {
    struct stat status;
    uint64_t layout;
    if (flock(fd, LOCK_EX | LOCK_NB) != 0 || fstat(fd, &status) != 0) return false;
    if (pread(fd, &layout, sizeof layout, 0) != sizeof layout) return false;
    return status.st_size == sizeof(relay_store) && layout == LAYOUT;
}

bool store_reopen(store_mapping *out) {
    file_path path;
    if (!find_path(&path, NULL)) return false;
    int fd = open(path.text, O_RDWR | O_CLOEXEC);
    if (fd < 0) return false;
    if (!lock_if_whole(fd)) {
        close(fd);
        return false;
    }
    *out = (store_mapping){.store = map(fd), .fd = fd};
    return true;
}

static int create_file(failure *why) {
    file_path path;
    if (!find_path(&path, why)) return -1;
    unlink(path.text);
    int fd = open(path.text, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    int error = fd < 0 ? errno : posix_fallocate(fd, 0, sizeof(relay_store));
    if (!error) {
        flock(fd, LOCK_EX | LOCK_NB);
        return fd;
    }
    failure_set(why, "cannot make %s: %s", path.text, strerror(error));
    unlink(path.text);
    if (fd >= 0) close(fd);
    return -1;
}

bool store_create(store_mapping *out, failure *why) {
    int fd = create_file(why);
    relay_store *store = map(fd);
    store->epoch = random_seed();
    // Private memory cannot tell the next netd which ids are used, so they start from the clock.
    store->first_session = fd < 0 ? (uint32_t)(10 * clock_now()) : 1;
    atomic_thread_fence(memory_order_release);
    store->layout = LAYOUT;
    *out = (store_mapping){.store = store, .fd = fd};
    return fd >= 0;
}

void store_close(store_mapping *mapping) {
    munmap(mapping->store, sizeof(relay_store));
    if (mapping->fd >= 0) close(mapping->fd);
}
