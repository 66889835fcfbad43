// The socket of a live connection. It is not connect()ed, because the server writes from two ports.
#include "netd/live/connection.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/log.h"
#include "netd/live/address.h"
#include "proto/ace/client_session.h"
#include "proto/bus/typed_text.h"

static const seconds LEAVE_TIMEOUT = 1;

enum {
    RECEIVE_BATCH = 32,
    SOCKET_BUFFER = 2 << 20, // entering a busy place brings hundreds of datagrams at once
};

struct connection {
    publisher to;
    tap *tap;
    server_address address;
    int lookup, socket; // the lookup's descriptor is closed before the socket is opened
    seconds lookup_deadline;
    socket_address server;
    client_session *session;
    failure fault; // of the address, the lookup or the socket
    int send_error;
    uint8_t received[DATAGRAM_LIMIT];
};

// The port is at the same place in both kinds of address.
static void transmit(void *user, server_port to, span bytes) {
    connection *c = user;
    c->server.v4.sin_port = htons((uint16_t)(c->address.port + to));
    ssize_t sent = sendto(c->socket, bytes.data, bytes.size, 0, &c->server.any, sizeof c->server);
    int error = sent < 0 ? errno : 0;
    if (error && error != c->send_error) log_line("cannot send to %s: %s", c->address.host, strerror(error));
    c->send_error = error;
    tap_add(c->tap, (tap_source){.from = SIDE_CLIENT, .second_port = to == PORT_SECOND, .at = clock_now()},
            bytes);
}

static void publish(void *user, const message *event) {
    const connection *c = user;
    c->to.publish(c->to.user, event);
}

static bool start_session(connection *c, const connect_request *wanted) {
    client_session_desc desc = {
        .host = c->address.host,
        .port = c->address.port,
        .account = wanted->account,
        .password = wanted->password,
        .iterations = {wanted->portal_iteration, wanted->language_iteration, wanted->cell_iteration},
        .timestamp = (uint32_t)clock_wall(),
        .user = c,
        .transmit = transmit,
        .publish = publish,
    };
    c->session = client_session_new(&desc, &c->fault);
    return c->session;
}

connection *connection_open(const connect_request *wanted, publisher to, tap *copies, seconds now) {
    connection *c = memory_allocate(1, sizeof *c);
    *c = (connection){
        .to = to, .tap = copies, .lookup = -1, .socket = -1, .lookup_deadline = now + ADDRESS_LOOKUP_LIMIT};
    bool parsed = server_address_parse(wanted->address, &c->address, &c->fault);
    char address[ADDRESS_TEXT_SIZE];
    server_address_format(&c->address, address);
    const char *account = typed_text_check_account(wanted->account, NULL) ? wanted->account : "";
    publisher_send(&to,
                   event_of(connecting, .address = parsed ? address : wanted->address, .account = account),
                   ORIGIN_LIVE, now);
    if (parsed && start_session(c, wanted)) c->lookup = address_lookup_start(c->address.host, &c->fault);
    return c;
}

void connection_close(connection *c, const char *reason, seconds now) {
    if (!c) return;
    if (!connection_outcome(c)) {
        client_session_leave(c->session, 0, now);
        client_session_flush(c->session, now);
    }
    const char *outcome = connection_outcome(c);
    publisher_send(&c->to, event_of(disconnected, .reason = *outcome ? outcome : reason), ORIGIN_LIVE, now);
    client_session_free(c->session);
    if (connection_fd(c) >= 0) close(connection_fd(c));
    free(c);
}

int connection_fd(const connection *c) { return c->lookup >= 0 ? c->lookup : c->socket; }

static void open_socket(connection *c) {
    bool found = address_lookup_finish(c->lookup, c->address.host, &c->server, &c->fault);
    close(c->lookup);
    c->lookup = -1;
    if (!found) return;
    c->socket = socket(c->server.any.sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (c->socket < 0) {
        failure_set(&c->fault, "Cannot open a UDP socket: %s.", strerror(errno));
        return;
    }
    setsockopt(c->socket, SOL_SOCKET, SO_RCVBUF, &(int){SOCKET_BUFFER}, sizeof(int));
}

static bool is_server(const connection *c, const socket_address *sender, server_port *port) {
    *port = (server_port)(ntohs(sender->v4.sin_port) - c->address.port);
    if (*port != PORT_LOGIN && *port != PORT_SECOND) return false;
    return address_is_same_host(&c->server, sender);
}

void connection_receive(connection *c, seconds now) {
    if (c->lookup >= 0) {
        open_socket(c);
        return;
    }
    for (int i = 0; i < RECEIVE_BATCH; i++) {
        socket_address sender = {0};
        socklen_t sender_size = sizeof sender;
        ssize_t size = recvfrom(c->socket, c->received, sizeof c->received, 0, &sender.any, &sender_size);
        if (size < 0) return;
        server_port port;
        if (!is_server(c, &sender, &port)) continue;
        span bytes = {c->received, (size_t)size};
        tap_add(c->tap, (tap_source){.from = SIDE_SERVER, .second_port = port == PORT_SECOND, .at = now},
                bytes);
        client_session_receive(c->session, port, bytes, now);
    }
}

void connection_flush(connection *c, seconds now) {
    if (c->socket >= 0)
        client_session_flush(c->session, now);
    else if (!connection_outcome(c) && now >= c->lookup_deadline)
        open_socket(c);
}

seconds connection_deadline(const connection *c) {
    return c->socket >= 0 ? client_session_deadline(c->session) : c->lookup_deadline;
}

bool connection_send(connection *c, const message *event, seconds now, failure *why) {
    if (!c || !c->session) return failed(why, "not logged in");
    return client_session_send(c->session, event, now, why);
}

void connection_leave(connection *c, seconds now) {
    if (c && c->session) client_session_leave(c->session, LEAVE_TIMEOUT, now);
}

const char *connection_outcome(const connection *c) {
    return *c->fault.text ? c->fault.text : client_session_outcome(c->session);
}
