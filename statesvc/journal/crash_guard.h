// Remembers which entry was being applied when the process crashed, so that its successor can avoid that
// entry when the sender repeats it. Being killed is no crash.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t sender, serial;
} entry_id;

void crash_guard_start(const char *path); // where crashes are noted
void crash_guard_stop(void);

void crash_guard_enter(entry_id entry);
void crash_guard_leave(void);
unsigned crash_guard_count(entry_id entry); // of earlier crashes on that entry
