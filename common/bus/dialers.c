#include "common/bus/dialers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <nng/protocol/pubsub0/sub.h>
#include <nng/protocol/reqrep0/req.h>

#include "common/base/files.h"
#include "common/bus/feed.h"

static const seconds MIN_RECONNECT_DELAY = 0.25, MAX_RECONNECT_DELAY = 2;

static void on_pipe(nng_pipe pipe, nng_pipe_ev event, void *user) {
    (void)pipe;
    dialed_socket *s = user;
    if (event == NNG_PIPE_EV_ADD_POST) {
        s->pipes++;
        s->connects++;
    } else {
        s->pipes--;
        s->disconnects++;
    }
    waker_wake(s->wake);
}

static bool open_socket(dialed_socket *s, int (*open)(nng_socket *), waker *wake, failure *why) {
    s->wake = wake;
    if (!endpoint_open(&s->socket, open, wake, why)) return false;
    nng_socket_set_size(s->socket, NNG_OPT_RECVMAXSZ, 0); // a snapshot grows with the number of sessions
    nng_socket_set_ms(s->socket, NNG_OPT_RECONNMINT, 4);
    nng_socket_set_ms(s->socket, NNG_OPT_RECONNMAXT, 60);
    nng_pipe_notify(s->socket, NNG_PIPE_EV_ADD_POST, on_pipe, s);
    nng_pipe_notify(s->socket, NNG_PIPE_EV_REM_POST, on_pipe, s);
    return true;
}

static void dial(const dialers *d, dialed_socket *s, const char *kind) {
    nng_dialer_close(s->dialer);
    nng_dial(s->socket, endpoint_url(d->folder, d->name, kind).text, &s->dialer, NNG_FLAG_NONBLOCK);
}

static void dial_both(dialers *d) {
    dial(d, &d->sub, "pub");
    dial(d, &d->req, "rep");
}

bool dialers_open(dialers *d, const char *name, waker *wake, failure *why) {
    *d = (dialers){.name = name, .folder = endpoint_open_folder(why), .reconnect_at = NEVER};
#if OLD_NNG
    d->publisher_watch = -1;
#endif
    if (d->folder < 0) return false;
    if (!open_socket(&d->sub, nng_sub0_open, wake, why)) return false;
    if (!open_socket(&d->req, nng_req0_open, wake, why)) return false;
    nng_socket_set(d->sub.socket, NNG_OPT_SUB_SUBSCRIBE, "", 0);
    // The feed reader resends requests itself.
    nng_socket_set_ms(d->req.socket, NNG_OPT_REQ_RESENDTIME, NNG_DURATION_INFINITE);
    dial_both(d);
    return true;
}

void dialers_close(dialers *d, void (*release)(void *user), void *user) {
    nng_dialer_close(d->sub.dialer);
    nng_dialer_close(d->req.dialer);
#if OLD_NNG
    if (d->req.wake) close(d->publisher_watch);
#endif
    close(d->folder);
    endpoint_close(d->sub.socket, d->req.socket, release, user);
}

// The folder may have been removed and made again since we opened it.
static void reopen_folder(const dialers *d) {
    int folder = endpoint_open_folder(NULL);
    if (folder < 0) return;
    dup3(folder, d->folder, O_CLOEXEC);
    close(folder);
}

#if OLD_NNG
static void ask_publisher_to_relisten(dialers *d) {
    int fifo = endpoint_open_file(d->folder, d->name, "relisten", O_RDWR);
    file_write_all(fifo, (span){(const uint8_t *)"!", 1});
    close(fifo);
}

// Either end may have hung, and restarting one can hang the other, so restart them in turn.
static void restart_an_end(dialers *d) {
    if (d->failures == 1) return; // the publisher may only just have started
    if (d->failures % 2)
        ask_publisher_to_relisten(d);
    else
        dial_both(d);
}

// False if the publisher has died. It is watched from the time that it is first heard.
static bool publisher_lives(dialers *d, bool receiving) {
    if (d->publisher_watch >= 0) return poll(&(struct pollfd){.fd = d->publisher_watch}, 1, 0) <= 0;
    if (!receiving) return true;
    d->disconnects_at_watch = d->req.disconnects;
    d->publisher_watch = endpoint_open_file(d->folder, d->name, "relisten", O_WRONLY | O_NONBLOCK);
    if (d->publisher_watch < 0) return errno != ENXIO;
    waker_watch(d->req.wake, d->publisher_watch);
    return true;
}

// A peer that dies in mid-message can hang the thread on which nng closes pipes. From then on nng reports no
// disconnect and never dials again, so this does both. Returns when to call it again.
static seconds redial_after_death(dialers *d, bool receiving, seconds now) {
    static const seconds TIME_FOR_NNG = 0.05;
    if (d->redial_at == 0 && !publisher_lives(d, receiving)) {
        close(d->publisher_watch);
        d->publisher_watch = -1;
        d->redial_at = now + TIME_FOR_NNG;
    }
    if (d->redial_at == 0) return NEVER;
    if (now < d->redial_at) return d->redial_at;
    d->redial_at = 0;
    if (d->req.disconnects == d->disconnects_at_watch) {
        d->req.disconnects++;
        dial_both(d);
    }
    return now; // to take in the disconnect, or to watch the successor
}
#endif

static void try_to_reconnect(dialers *d) {
    d->failures = feed_is_up(d->name, NULL) ? d->failures + 1 : 0;
    if (d->failures == 0) return;
    reopen_folder(d);
#if OLD_NNG
    restart_an_end(d);
#endif
}

static seconds reconnect_after_silence(dialers *d, bool receiving, seconds now) {
    if (receiving && d->sub.pipes > 0 && d->req.pipes > 0) {
        d->failures = 0;
        d->reconnect_at = NEVER;
        return NEVER;
    }
    bool due = now >= d->reconnect_at;
    if (due) try_to_reconnect(d);
    if (due || d->reconnect_at == NEVER)
        d->reconnect_at = now + fmin(MIN_RECONNECT_DELAY * fmax(1, d->failures - 1.0), MAX_RECONNECT_DELAY);
    return d->reconnect_at;
}

seconds dialers_reconnect_if_due(dialers *d, bool receiving, seconds now) {
    seconds next = reconnect_after_silence(d, receiving, now);
#if OLD_NNG
    next = fmin(next, redial_after_death(d, receiving, now));
#endif
    return next;
}
