// Starting processes that end with this one, and receiving signals in a poll loop.
#pragma once

#include <sys/types.h>

#include "common/base/failure.h"

// Where a child finds the descriptor given as `ready`.
enum { READY_FD = 3 };
#define READY_FD_TEXT "3"

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *path;
    const char *const *arguments; // after the program's name; ends with NULL
    char *const *environment;     // NULL keeps this process's
    int input;                    // for standard input; 0 gives it none
    int output;                   // for standard output and error; 0 keeps this process's
    int ready;                    // 0 for none
    int orphan_signal;            // what it gets when this process dies; 0 for SIGTERM
} process_desc;

// The child has a process group of its own, so Ctrl-C reaches only its parent, which stops its children in
// order. Returns -1 on failure.
pid_t process_start(const process_desc *desc, failure *why);

// Replaces this process with one of Arwic's programs, such as "uiproc". Returns only on failure.
bool process_exec(const char *program, const char *const *arguments, failure *why);

// Waits for a child, and says whether it exited with 0.
bool process_succeeds(pid_t pid);

// Like waker_watch_stop_signals, for the end of any child.
int process_watch_children(void);

// Whether a signal was waiting on either kind of descriptor.
bool process_take_signal(int fd);
