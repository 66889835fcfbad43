// A thread that wakes the window when a descriptor is readable.
#include "uiproc/fd_waker.h"

#include <errno.h>

#include "uiproc/window.h"

static void *watch(void *self) {
    fd_waker *w = self;
    while (!w->stopping) {
        if (!waker_wait_for(w->waker.fd, NEVER)) continue;
        w->fired = true;
        window_wake();
        while (sem_wait(&w->resume) != 0 && errno == EINTR) continue;
    }
    return NULL;
}

bool fd_waker_start(fd_waker *w, int fd, failure *why) {
    *w = (fd_waker){0};
    if (!waker_open(&w->waker, why)) return false;
    waker_watch(&w->waker, fd);
    sem_init(&w->resume, 0, 0);
    int error = pthread_create(&w->thread, NULL, watch, w);
    if (!error) return true;
    waker_close(&w->waker);
    return failed(why, "cannot start a thread: %s", strerror(error));
}

void fd_waker_stop(fd_waker *w) {
    w->stopping = true;
    waker_wake(&w->waker);
    sem_post(&w->resume);
    pthread_join(w->thread, NULL);
    sem_destroy(&w->resume);
    waker_close(&w->waker);
}

void fd_waker_resume(fd_waker *w) {
    if (atomic_exchange(&w->fired, false)) sem_post(&w->resume);
}
