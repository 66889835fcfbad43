// One descriptor to poll that stands for several others, a timer, and a wake-up that any thread can send.
#pragma once

#include "common/base/clock.h"
#include "common/base/failure.h"

typedef struct {
    int fd; // readable when any of them is
    int timer_fd, event_fd;
    seconds alarm; // when the timer goes off, or NEVER
} waker;

bool waker_open(waker *w, failure *why);
void waker_close(waker *w);
void waker_watch(waker *w, int fd);

// Makes the descriptor readable by `deadline`. An earlier alarm stands.
void waker_set_alarm(waker *w, seconds deadline);

// Makes the descriptor readable now. Any thread may call it.
void waker_wake(const waker *w);

// Resets the wake-up, and the alarm if it has gone off. Call it before looking for what they announced.
void waker_clear(waker *w);

// Waits for `fd` to be readable. False at the deadline or on a signal.
bool waker_wait_for(int fd, seconds deadline);

// Blocks SIGTERM, SIGINT and SIGHUP, and returns a descriptor that is readable once one has come.
// Call it before starting any thread.
int waker_watch_stop_signals(void);
