#include "statesvc/journal/crash_guard.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/memory.h"

enum { HISTORY_LIMIT = 1 << 20, STACK_BYTES = 1 << 16 };
static const int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};

static struct {
    file_path path;
    volatile bool applying;
    volatile entry_id entry;
    buffer history;
    struct sigaction earlier[NSIG];
    char stack[STACK_BYTES]; // to run on when the real one has overflowed
} guard;

static void on_crash(int number) {
    entry_id entry = guard.entry;
    if (guard.applying) {
        int fd = open(guard.path.text, O_WRONLY | O_CREAT | O_APPEND, 0600);
        file_write_all(fd, (span){(const uint8_t *)&entry, sizeof entry});
    }
    guard.applying = false;
    sigaction(number, &guard.earlier[number], NULL);
    raise(number);
}

void crash_guard_start(const char *path) {
    guard.path = path_format("%s", path);
    file_read(path, HISTORY_LIMIT, &guard.history, NULL);
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = guard.stack, .ss_size = sizeof guard.stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        sigaction(fatal[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
                  &guard.earlier[fatal[i]]);
}

void crash_guard_stop(void) {
    for (size_t i = 0; i < COUNT_OF(fatal); i++) sigaction(fatal[i], &guard.earlier[fatal[i]], NULL);
    buffer_free(&guard.history);
}

void crash_guard_enter(entry_id entry) {
    guard.entry = entry;
    guard.applying = true;
}

void crash_guard_leave(void) { guard.applying = false; }

unsigned crash_guard_count(entry_id entry) {
    unsigned count = 0;
    for (reader in = reader_of(guard.history.data, guard.history.size); reader_left(&in);) {
        uint64_t sender = reader_u64(&in);
        uint64_t serial = reader_u64(&in);
        if (sender == entry.sender && serial == entry.serial) count++;
    }
    return count;
}
