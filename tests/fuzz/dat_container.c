// A DAT container: its header, directory, block chains and compression.
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/dat/container.h"
#include "fuzz.h"
#include "tests/support/support.h"

void fuzz_seeds(void) {
    fuzz_add_seed_file(test_data("fixture/client_local_English.dat").text);
    fuzz_add_seed_file(test_data("fixture/optional/client_highres.dat").text);
    fuzz_add_seed_file(test_data("fixture/optional/compressed.dat").text);
}

typedef struct {
    dat_container *container;
    buffer file;
} reading;

static void read_entry(void *context, const dat_entry *entry) {
    reading *r = context;
    dat_entry found;
    if (dat_container_find(r->container, entry->id, &found, NULL) == DAT_FOUND && found.id != entry->id)
        abort();
    if (dat_container_read(r->container, entry, &r->file, NULL) && r->file.size > DAT_MAX_FILE_SIZE) abort();
}

static dat_container *open_bytes(span bytes, failure *why) {
    int fd = memfd_create("dat", MFD_CLOEXEC);
    if (fd < 0 || !file_write_all(fd, bytes)) abort();
    dat_container *c = dat_container_open(path_format("/proc/self/fd/%d", fd).text, why);
    close(fd);
    return c;
}

void fuzz_one(span input) {
    failure why;
    reading r = {.container = open_bytes(input, &why)};
    if (!r.container) return;
    dat_container_iteration(r.container, &(uint32_t){0}, &why);
    dat_container_walk(r.container, read_entry, &r, &why);
    buffer_free(&r.file);
    dat_container_close(r.container);
}
