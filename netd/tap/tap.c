#include "netd/tap/tap.h"

#include <stdlib.h>

#include "common/base/log.h"
#include "netd/tap/pcap_writer.h"
#include "netd/tap/trace.h"
#include "proto/ace/login_request.h"
#include "proto/ace/secrets.h"

enum { SERVER_PORT = 9000, FIRST_CLIENT_PORT = 20000, CLIENT_PORTS = 40000 };

struct tap {
    publisher to;
    bool trace;
    pcap_writer *capture;
    uint32_t harmless_message; // of Arwic's own connection: see secrets_mask_fragments
    buffer masked, rewritten;
    arena memory;
};

tap *tap_new(publisher to) {
    tap *t = memory_allocate(1, sizeof *t);
    t->to = to;
    return t;
}

void tap_free(tap *t) {
    pcap_writer_close(t->capture);
    buffer_free(&t->masked);
    buffer_free(&t->rewritten);
    arena_free(&t->memory);
    free(t);
}

static void report(const tap *t, uint64_t datagrams, const char *error, seconds now) {
    publisher_send(&t->to, event_of(tap_changed, .datagrams = datagrams, .error = error), ORIGIN_LIVE, now);
}

static void end_capture(tap *t, seconds now) {
    failure why = {0};
    pcap_writer_flush(t->capture, &why);
    report(t, pcap_writer_count(t->capture), why.text, now);
    pcap_writer_close(t->capture);
    t->capture = NULL;
}

void tap_set(tap *t, const set_tap_request *wanted, seconds now) {
    failure why = {0};
    t->trace = wanted->trace;
    if (t->capture && !wanted->capture[0]) {
        end_capture(t, now);
        return;
    }
    if (!t->capture && wanted->capture[0]) t->capture = pcap_writer_open(wanted->capture, &why);
    report(t, 0, why.text, now);
}

void tap_flush(tap *t, seconds now) {
    if (t && t->capture && !pcap_writer_flush(t->capture, NULL)) end_capture(t, now);
}

static bool is_on(const tap *t) { return t && (t->trace || t->capture); }

static void write_out(tap *t, tap_source source, const datagram *d, span bytes) {
    if (t->trace) {
        log_line("%s", trace_line(source.connection, source.from, d, &t->memory));
        arena_reset(&t->memory);
    }
    if (!t->capture) return;
    bool second = source.second_port || d->flags & FLAG_CONNECT_RESPONSE;
    pcap_writer_add(t->capture,
                    &(pcap_datagram){
                        .from = source.from,
                        .client_port = (uint16_t)(FIRST_CLIENT_PORT + source.connection % CLIENT_PORTS),
                        .server_port = second ? SERVER_PORT + 1 : SERVER_PORT,
                        .unix_time = clock_wall() - (clock_now() - source.at),
                        .payload = bytes,
                    });
}

static void rewrite_out(tap *t, tap_source source, const datagram *d) {
    datagram_write(&t->rewritten, d);
    write_out(t, source, d, buffer_span(&t->rewritten));
}

// Masking spoils the checksum, so such a datagram is written anew under its key.
void tap_add_masked(tap *t, tap_source source, span bytes, uint32_t key) {
    datagram d;
    if (!is_on(t) || !datagram_read(bytes, &d)) return;
    if (d.key == key) {
        write_out(t, source, &d, bytes);
        return;
    }
    d.key = key;
    d.flags &= ~(uint32_t)FLAG_FLOW; // which datagram_write cannot write
    rewrite_out(t, source, &d);
}

void tap_add_login(tap *t, tap_source source, const char *account) {
    if (!is_on(t)) return;
    t->masked.size = 0;
    login_request_write(&t->masked, &(login_request){.version = CLIENT_VERSION,
                                                     .account = account,
                                                     .password = {(const uint8_t *)"*", 1}});
    rewrite_out(t, source, &(datagram){.flags = FLAG_LOGIN_REQUEST, .login = buffer_span(&t->masked)});
}

void tap_add(tap *t, tap_source source, span bytes) {
    datagram d;
    if (!is_on(t) || !datagram_read(bytes, &d)) return;
    if (d.flags & FLAG_LOGIN_REQUEST) {
        login_request login;
        t->harmless_message = 0;
        if (login_request_read(d.login, &login, &t->memory)) tap_add_login(t, source, login.account);
        arena_reset(&t->memory);
        return;
    }
    size_t headers = (size_t)(d.fragments.data - bytes.data);
    t->masked.size = 0;
    buffer_add(&t->masked, bytes.data, headers + d.fragments.size);
    secrets_mask_fragments(source.from, t->masked.data + headers, d.fragments.size, &t->harmless_message);
    tap_add_masked(t, source, buffer_span(&t->masked), d.key);
}
