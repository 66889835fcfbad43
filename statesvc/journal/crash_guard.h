// Remembers which journal entry was being applied when the process crashed, so that recovery can avoid it.
// Being killed is no crash.
#pragma once

#include "common/base/bytes.h"

// On a crash, `unwritten` is appended to the journal at *journal_fd, and the entry's position to `path`.
void crash_guard_start(const char *path, const int *journal_fd, const buffer *unwritten);
void crash_guard_stop(void);

void crash_guard_applying(uint64_t position);  // 0 between entries
unsigned crash_guard_count(uint64_t position); // of earlier crashes on that entry
