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
} watcher;

// The watcher must not move.
bool watcher_start(watcher *w, int fd, failure *why);
void watcher_stop(watcher *w);

// It wakes the window once, and then waits for this: call it after serving the descriptor.
void watcher_resume(watcher *w);
