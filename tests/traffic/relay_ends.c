#include "tests/traffic/relay_ends.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/waker.h"
#include "proto/ace/observer.h"
#include "tests/support/support.h"
#include "tests/traffic/loopback.h"

static const seconds CROSSING_LIMIT = 60;

relay_ends ends_open(void) {
    relay_ends ends = {0};
    ends.server_port = loopback_open_pair(ends.server_sockets);
    ends.relay_port = loopback_free_pair();
    snprintf(ends.server_address, sizeof ends.server_address, "127.0.0.1:%u", ends.server_port);
    return ends;
}

void ends_close(relay_ends *ends) {
    close(ends->server_sockets[PORT_LOGIN]);
    close(ends->server_sockets[PORT_SECOND]);
}

game_end ends_open_game(void) { return (game_end){.socket = loopback_socket(INADDR_LOOPBACK, 0)}; }

// Returns the port that it came from.
static uint16_t expect_datagram(int socket, span wanted) {
    static uint8_t bytes[DATAGRAM_LIMIT];
    struct sockaddr_in sender = {0};
    require(waker_wait_for(socket, clock_now() + CROSSING_LIMIT));
    ssize_t size =
        recvfrom(socket, bytes, sizeof bytes, 0, (struct sockaddr *)&sender, &(socklen_t){sizeof sender});
    require(size == (ssize_t)wanted.size);
    require(!wanted.size || memcmp(bytes, wanted.data, wanted.size) == 0);
    return ntohs(sender.sin_port);
}

static void pass_up(const relay_ends *ends, game_end *game, server_port port, span bytes) {
    loopback_send(game->socket, (uint16_t)(ends->relay_port + port), bytes);
    uint16_t upstream = expect_datagram(ends->server_sockets[port], bytes);
    require(!game->upstream_port || upstream == game->upstream_port);
    game->upstream_port = upstream;
}

// Where the server speaks first, an empty datagram makes the route.
void ends_pass(const relay_ends *ends, game_end *game, const scripted_datagram *d) {
    if (d->from == SIDE_CLIENT) {
        pass_up(ends, game, d->port, d->bytes);
        return;
    }
    if (!game->upstream_port) pass_up(ends, game, PORT_LOGIN, (span){0});
    loopback_send(ends->server_sockets[d->port], game->upstream_port, d->bytes);
    require(expect_datagram(game->socket, d->bytes) == ends->relay_port + d->port);
}

static udp_endpoint client_of(captured_list list) {
    EACH (const captured, one, list) {
        datagram d;
        side from;
        if (datagram_read(one->udp.payload, &d) && observer_guess_sender(&d, &from))
            return from == SIDE_CLIENT ? one->udp.source : one->udp.destination;
    }
    fail_test("the capture holds no game");
}

traffic_script ends_read_script(const char *path, arena *memory) {
    captured_list list = captured_read(path, memory);
    udp_endpoint client = client_of(list);
    uint16_t first_port = UINT16_MAX;
    EACH (const captured, one, list)
        if (one->udp.source.port == client.port && one->udp.destination.port < first_port)
            first_port = one->udp.destination.port;

    scripted_datagram *items = arena_take(memory, list.count, sizeof *items);
    for (size_t i = 0; i < list.count; i++) {
        const udp_datagram *udp = &list.items[i].udp;
        bool up = udp->source.port == client.port;
        if (!up && udp->destination.port != client.port) fail_test("%s holds a second client", path);
        uint16_t server = up ? udp->destination.port : udp->source.port;
        items[i] = (scripted_datagram){.from = up ? SIDE_CLIENT : SIDE_SERVER,
                                       .port = server == first_port ? PORT_LOGIN : PORT_SECOND,
                                       .bytes = udp->payload};
    }
    return (traffic_script){items, list.count};
}

static capture_paths captures_in(file_path folder, arena *memory) {
    glob_t found;
    require(glob(path_format("%s/*.pcap", folder.text).text, 0, NULL, &found) == 0);
    capture_paths paths = {arena_take(memory, found.gl_pathc, sizeof(char *)), found.gl_pathc};
    for (size_t i = 0; i < paths.count; i++) paths.items[i] = arena_format(memory, "%s", found.gl_pathv[i]);
    globfree(&found);
    return paths;
}

capture_paths ends_own_captures(arena *memory) { return captures_in(test_data("ace"), memory); }

capture_paths ends_reference_captures(const char *folder, arena *memory) {
    return captures_in(reference_data(folder), memory);
}
