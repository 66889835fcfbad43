#include "common/base/waker.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

bool waker_open(waker *w, failure *why) {
    *w = (waker){.fd = epoll_create1(EPOLL_CLOEXEC),
                 .timer_fd = timerfd_create(CLOCK_BOOTTIME, TFD_CLOEXEC | TFD_NONBLOCK),
                 .event_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                 .alarm = NEVER};
    if (w->fd < 0 || w->timer_fd < 0 || w->event_fd < 0)
        return failed(why, "cannot set up polling: %s", strerror(errno));
    waker_watch(w, w->timer_fd);
    waker_watch(w, w->event_fd);
    return true;
}

void waker_close(waker *w) {
    close(w->fd);
    close(w->timer_fd);
    close(w->event_fd);
}

void waker_watch(waker *w, int fd) {
    epoll_ctl(w->fd, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN});
}

void waker_set_alarm(waker *w, seconds deadline) {
    if (deadline >= w->alarm) return;
    w->alarm = deadline;
    double whole;
    double fraction = modf(deadline + 1e-6, &whole); // rounded up, so that it never fires early
    struct itimerspec when = {.it_value = {(time_t)whole, (long)(fraction * 1e9)}};
    timerfd_settime(w->timer_fd, TFD_TIMER_ABSTIME, &when, NULL);
}

void waker_wake(const waker *w) { eventfd_write(w->event_fd, 1); }

void waker_clear(waker *w) {
    eventfd_t count;
    eventfd_read(w->event_fd, &count);
    if (w->alarm > clock_now()) return;
    if (read(w->timer_fd, &count, sizeof count) > 0) w->alarm = NEVER;
}

bool waker_wait_for(int fd, seconds deadline) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, clock_poll_ms(deadline)) > 0;
}

int waker_watch_stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP); // nohup ignores it
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}
