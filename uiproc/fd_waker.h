// GLFW cannot wait on a descriptor, so a thread does, and wakes the window.
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "common/base/waker.h"

typedef struct {
    waker waker;
    pthread_t thread;
    sem_t resume;
    atomic_bool fired, stopping;
} fd_waker;

// The waker must not move.
bool fd_waker_start(fd_waker *w, int fd, failure *why);
void fd_waker_stop(fd_waker *w);

// It wakes the window once, and then waits for this: call it after serving the descriptor.
void fd_waker_resume(fd_waker *w);
