#include "common/bus/dialers.h"

#include <fcntl.h>
#include <unistd.h>

#include <nng/protocol/pubsub0/sub.h>
#include <nng/protocol/reqrep0/req.h>

#include "common/base/files.h"
#include "common/bus/feed.h"

static const seconds PATIENCE = 0.25, MOST_PATIENCE = 2;

static void on_pipe(nng_pipe pipe, nng_pipe_ev event, void *user) {
    (void)pipe;
    dialed_socket *s = user;
    bool added = event == NNG_PIPE_EV_ADD_POST;
    s->pipes += added ? 1 : -1;
    ++*(added ? &s->arrivals : &s->losses);
    waker_ring(s->wake);
}

static bool open_socket(dialed_socket *s, int (*open)(nng_socket *), waker *wake, failure *why) {
    s->wake = wake;
    if (!endpoint_open(&s->socket, open, wake, why)) return false;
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
    *d = (dialers){.name = name, .folder = endpoint_open_folder(why), .mend_at = NEVER};
    if (d->folder < 0 || !open_socket(&d->sub, nng_sub0_open, wake, why) ||
        !open_socket(&d->req, nng_req0_open, wake, why))
        return false;
    nng_socket_set(d->sub.socket, NNG_OPT_SUB_SUBSCRIBE, "", 0);
    nng_socket_set_ms(d->req.socket, NNG_OPT_REQ_RESENDTIME,
                      NNG_DURATION_INFINITE); // the reader decides that
    dial_both(d);
    return true;
}

void dialers_close(dialers *d, void (*release)(void *user), void *user) {
    nng_dialer_close(d->sub.dialer);
    nng_dialer_close(d->req.dialer);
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

static void nudge_publisher(dialers *d) {
    int fifo = endpoint_open_file(d->folder, d->name, "nudge", O_RDWR);
    file_write_all(fifo, (span){(const uint8_t *)"!", 1});
    close(fifo);
}

seconds dialers_mend(dialers *d, bool hearing, seconds now) {
    if (hearing && d->sub.pipes > 0 && d->req.pipes > 0) {
        d->failures = 0;
        return d->mend_at = NEVER;
    }
    if (now >= d->mend_at) {
        // A publisher seen for the first time may only just have started.
        d->failures = feed_is_up(d->name, NULL) ? d->failures + 1 : 0;
        if (d->failures > 0) reopen_folder(d);
        // Either end may be stuck. They take turns, since each one's cure can stick the other.
        if (d->failures > 1) (d->failures % 2 ? nudge_publisher : dial_both)(d);
        d->mend_at = NEVER;
    }
    if (d->mend_at == NEVER) d->mend_at = now + fmin(PATIENCE * fmax(1, d->failures - 1.0), MOST_PATIENCE);
    return d->mend_at;
}
