// The relay of a running instance, while it decodes, beside a bare forwarding loop and socat.
//
// One thread plays both the games and the server. A round trip is a position report and the server's echo of
// it, with right keys, so that each gives statesvc two events. The paths take turns, and medians are
// reported.
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "common/base/waker.h"
#include "product.h"
#include "proto/ace/isaac.h"
#include "tests/support/support.h"
#include "tests/traffic/loopback.h"
#include "tests/traffic/relay_ends.h"

enum { WINDOW = 32, PLAYER = 0x50000001, MANY_GAMES = 20, ROOM = 256 };
static const seconds WAIT_LIMIT = 10;
static const char SOCAT[] = "/usr/bin/socat";

typedef struct {
    isaac_stream keys;
    uint32_t sent; // packets, of one message each
    buffer usual;  // the message of a round trip
} sender;

typedef struct {
    int socket;
    uint16_t port;          // that it sends to
    uint16_t upstream_port; // that the server sees
    sender senders[2];
} game;

static relay_ends ends;
static buffer scratch, fragments;

// Sending and receiving.

static span next_packet(sender *s, side from, span payload) {
    fragments.size = 0;
    fragment_write(&fragments, &(fragment){.number = datagram_first_message_number(from) + s->sent,
                                           .count = 1,
                                           .queue = QUEUE_UI,
                                           .data = payload});
    datagram_write(&scratch, &(datagram){.sequence = FIRST_SEQUENCE + s->sent,
                                         .flags = FLAG_ENCRYPTED_CHECKSUM | FLAG_BLOB_FRAGMENTS,
                                         .key = isaac_next_key(&s->keys),
                                         .fragments = buffer_span(&fragments)});
    s->sent++;
    return buffer_span(&scratch);
}

static int socket_of(const game *g, side at) {
    return at == SIDE_CLIENT ? g->socket : ends.server_sockets[PORT_LOGIN];
}
static uint16_t destination_of(const game *g, side from) {
    return from == SIDE_CLIENT ? g->port : g->upstream_port;
}

static void send_usual(game *g, side from, unsigned count) {
    static uint8_t bytes[WINDOW][ROOM];
    struct iovec contents[WINDOW];
    struct mmsghdr batch[WINDOW];
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons(destination_of(g, from)),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    for (unsigned i = 0; i < count; i++) {
        span packet = next_packet(&g->senders[from], from, buffer_span(&g->senders[from].usual));
        contents[i] =
            (struct iovec){.iov_base = memcpy(bytes[i], packet.data, packet.size), .iov_len = packet.size};
        batch[i].msg_hdr = (struct msghdr){
            .msg_name = &to, .msg_namelen = sizeof to, .msg_iov = &contents[i], .msg_iovlen = 1};
    }
    if (count) require(sendmmsg(socket_of(g, from), batch, count, 0) == (int)count);
}

// Discards up to a window of datagrams, and returns how many.
static unsigned receive_some(const game *g, side at) {
    struct mmsghdr batch[WINDOW] = {0};
    int count = recvmmsg(socket_of(g, at), batch, WINDOW, 0, NULL);
    return count > 0 ? (unsigned)count : 0;
}

static void receive_one(const game *g, side at) {
    require(waker_wait_for(socket_of(g, at), clock_now() + WAIT_LIMIT));
    require(recv(socket_of(g, at), NULL, 0, 0) == 0);
}

static void pass_message(game *g, side from, const message *m) {
    buffer payload = {0};
    game_queue queue;
    require(game_encode(from, m, &(game_stamp){0}, &payload, &queue, NULL));
    loopback_send(socket_of(g, from), destination_of(g, from),
                  next_packet(&g->senders[from], from, buffer_span(&payload)));
    receive_one(g, from == SIDE_CLIENT ? SIDE_SERVER : SIDE_CLIENT);
    buffer_free(&payload);
}

// The first datagram is repeated until the forwarder is up.
static void shake_hands(game *g, uint64_t seed) {
    int server = socket_of(g, SIDE_SERVER);
    seconds deadline = clock_now() + WAIT_LIMIT;
    datagram_write(&scratch, &(datagram){.flags = FLAG_LOGIN_REQUEST});
    do {
        require(clock_now() < deadline);
        loopback_send(g->socket, g->port, buffer_span(&scratch));
    } while (!waker_wait_for(server, clock_now() + 1));
    struct sockaddr_in upstream = {0};
    recvfrom(server, NULL, 0, 0, (struct sockaddr *)&upstream, &(socklen_t){sizeof upstream});
    g->upstream_port = ntohs(upstream.sin_port);

    handshake_params handshake = {.cookie = seed | 1, .seeds = {(uint32_t)seed, (uint32_t)(seed >> 32)}};
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++) isaac_init(&g->senders[s].keys, handshake.seeds[s]);
    datagram_write(&scratch, &(datagram){.flags = FLAG_CONNECT_REQUEST, .handshake = handshake});
    loopback_send(server, g->upstream_port, buffer_span(&scratch));
    receive_one(g, SIDE_CLIENT);
    receive_some(g, SIDE_SERVER);
}

static void enter_world(game *g, uint16_t port, rng *random) {
    static const character characters[] = {{.id = PLAYER, .name = "Osk"}};
    place where = {.cell = 0xA9B40019, .x = 72 + 24 * rng_unit(random), .y = 12, .z = 94, .qw = 1};
    *g = (game){.socket = loopback_socket(INADDR_LOOPBACK, 0), .port = port};
    shake_hands(g, rng_next(random));
    pass_message(g, SIDE_SERVER,
                 event_of(character_list, .characters = {characters, 1}, .slots = 11, .account = "osk"));
    pass_message(g, SIDE_CLIENT, event_of(enter_sent, .id = PLAYER, .account = "osk"));
    pass_message(g, SIDE_SERVER, event_of(player_created, .id = PLAYER));
    pass_message(g, SIDE_SERVER,
                 event_of(object_created, .id = PLAYER, .name = "Osk", .description = 0x1C, .place = where));
    const message *usual[] = {[SIDE_CLIENT] = event_of(position_sent, .place = where),
                              [SIDE_SERVER] = event_of(object_moved, .id = PLAYER, .place = where)};
    game_queue queue;
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++)
        require(game_encode(s, usual[s], &(game_stamp){0}, &g->senders[s].usual, &queue, NULL));
}

static seconds round_trip(game *g) {
    seconds began = clock_now();
    send_usual(g, SIDE_CLIENT, 1);
    receive_one(g, SIDE_SERVER);
    send_usual(g, SIDE_SERVER, 1);
    receive_one(g, SIDE_CLIENT);
    return clock_now() - began;
}

static double round_trips_a_second(game *g, unsigned count) {
    struct pollfd watched[] = {{socket_of(g, SIDE_CLIENT), POLLIN}, {socket_of(g, SIDE_SERVER), POLLIN}};
    seconds began = clock_now();
    for (unsigned sent = 0, done = 0; done < count;) {
        unsigned room = WINDOW - (sent - done), more = count - sent < room ? count - sent : room;
        send_usual(g, SIDE_CLIENT, more);
        sent += more;
        require(poll(watched, COUNT_OF(watched), clock_poll_ms(clock_now() + WAIT_LIMIT)) > 0);
        if (watched[SIDE_SERVER].revents) send_usual(g, SIDE_SERVER, receive_some(g, SIDE_SERVER));
        if (watched[SIDE_CLIENT].revents) done += receive_some(g, SIDE_CLIENT);
    }
    return count / (clock_now() - began);
}

// The forwarders.

static _Noreturn void forward_for_ever(int near, int far) {
    struct pollfd watched[] = {{near, POLLIN}, {far, POLLIN}};
    struct sockaddr_in client = {0};
    uint8_t bytes[ROOM];
    for (;;) {
        poll(watched, COUNT_OF(watched), -1);
        if (watched[0].revents) {
            ssize_t size = recvfrom(near, bytes, sizeof bytes, 0, (struct sockaddr *)&client,
                                    &(socklen_t){sizeof client});
            if (size >= 0) loopback_send(far, ends.server_port, (span){bytes, (size_t)size});
        }
        if (watched[1].revents) {
            ssize_t size = recv(far, bytes, sizeof bytes, 0);
            if (size >= 0) loopback_send(near, ntohs(client.sin_port), (span){bytes, (size_t)size});
        }
    }
}

static pid_t start_bare_loop(uint16_t *port) {
    int pair[2];
    *port = loopback_open_pair(pair);
    pid_t pid = fork();
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        forward_for_ever(pair[0], pair[1]);
    }
    close(pair[0]);
    close(pair[1]);
    return pid;
}

static pid_t start_socat(uint16_t *port) {
    *port = loopback_free_pair();
    return product_start(SOCAT,
                         ARGUMENTS(path_format("UDP4-LISTEN:%u,bind=127.0.0.1", *port).text,
                                   path_format("UDP4:%s", ends.server_address).text),
                         NULL);
}

#define await_relay(bus, condition)                                                                          \
    for (seconds deadline_ = clock_now() + 6 * WAIT_LIMIT; !(condition);) require(bus_wait(bus, deadline_))

// The client is attached only between measurements.
static bus_client *attach(void) {
    bus_client *bus = bus_open(NULL, NULL);
    require(bus && bus_sync(bus, clock_now() + WAIT_LIMIT, NULL));
    return bus;
}

static pid_t start_relay(void) {
    pid_t instance = product_play("--offline", "--headless");
    bus_client *bus = attach();
    bus_send(bus, command_of(start_relay, .address = ends.server_address, .port = ends.relay_port));
    await_relay(bus, bus_state(bus)->relay->status == RELAY_LISTENING);
    bus_close(bus);
    return instance;
}

// An instance outlives a plain stop for as long as games are connected.
static void stop_relay(pid_t instance) {
    arwic("stop", "--force");
    product_stop(instance);
}

static bool has_heard(const app_state *s, const char *text) {
    return s->chat.count && strstr(s->chat.rows[s->chat.count - 1]->text, text);
}

// Waits for statesvc to have all of the first game's traffic, and fails if any went undecoded.
static void require_all_decoded(game *first, size_t games) {
    file_path line = path_format("Packet %u.", first->senders[SIDE_SERVER].sent);
    pass_message(first, SIDE_SERVER, event_of(system_chat, .text = line.text));
    bus_client *bus = attach();
    await_relay(bus, has_heard(bus_state(bus), line.text));
    require(bus_state(bus)->connection->coverage == COVERAGE_WHOLE &&
            bus_state(bus)->relay->clients.count == games);
    bus_close(bus);
}

// The measurements.

typedef enum { DIRECT, BARE_LOOP, RELAY, THROUGH_SOCAT, PATHS } path_kind;

static void measure_latency(game *games, rng *random) {
    enum { TRIPS = 10000 };
    samples taken[THROUGH_SOCAT] = {0};
    for (int i = 0; i < TRIPS * THROUGH_SOCAT; i++) {
        path_kind kind = rng_below(random, THROUGH_SOCAT);
        samples_add(&taken[kind], round_trip(&games[kind]) * 1e6);
    }
    require_all_decoded(&games[RELAY], 1);
    double direct = samples_at(&taken[DIRECT], 0.5);
    bench_print((bench_row){.path = "Relay, while decoding: added to a round trip",
                            .value = samples_at(&taken[RELAY], 0.5) - direct,
                            .unit = "µs",
                            .floor = samples_at(&taken[BARE_LOOP], 0.5) - direct,
                            .floor_name = "a bare forwarding loop"});
    for (size_t i = 0; i < COUNT_OF(taken); i++) samples_free(&taken[i]);
}

static void measure_throughput(game *games, path_kind paths) {
    enum { ROUNDS = 21, TRIPS = 10000 };
    samples rates[PATHS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (path_kind kind = BARE_LOOP; kind < paths; kind++) {
            samples_add(&rates[kind], round_trips_a_second(&games[kind], TRIPS) / 1000);
            if (kind == RELAY) require_all_decoded(&games[RELAY], 1);
        }
    }
    bench_row row = {.path = "Relay, while decoding: round trips, 32 at a time",
                     .value = samples_at(&rates[RELAY], 0.5),
                     .unit = "k/s",
                     .floor = samples_at(&rates[BARE_LOOP], 0.5),
                     .floor_name = "a bare forwarding loop"};
    bench_print(row);
    row.floor = samples_at(&rates[THROUGH_SOCAT], 0.5);
    row.floor_name = "socat";
    if (paths > THROUGH_SOCAT) bench_print(row);
    for (size_t i = 0; i < COUNT_OF(rates); i++) samples_free(&rates[i]);
}

static void compare_forwarders(rng *random) {
    static game games[PATHS];
    path_kind paths = access(SOCAT, X_OK) == 0 ? PATHS : THROUGH_SOCAT;
    if (paths != PATHS) fprintf(stderr, "install socat to compare the relay with it\n");
    uint16_t ports[PATHS] = {[DIRECT] = ends.server_port, [RELAY] = ends.relay_port};
    pid_t pids[PATHS] = {0};
    pids[BARE_LOOP] = start_bare_loop(&ports[BARE_LOOP]);
    pids[RELAY] = start_relay();
    if (paths == PATHS) pids[THROUGH_SOCAT] = start_socat(&ports[THROUGH_SOCAT]);
    for (path_kind kind = DIRECT; kind < paths; kind++) enter_world(&games[kind], ports[kind], random);
    measure_latency(games, random);
    measure_throughput(games, paths);
    product_stop(pids[BARE_LOOP]);
    stop_relay(pids[RELAY]);
    if (paths == PATHS) product_stop(pids[THROUGH_SOCAT]);
}

static void measure_many_games(rng *random) {
    enum { SECONDS = 10, TRIPS_A_SECOND = 10 };
    static game games[MANY_GAMES];
    pid_t instance = start_relay();
    for (size_t i = 0; i < MANY_GAMES; i++) enter_world(&games[i], ends.relay_port, random);
    require_all_decoded(&games[0], MANY_GAMES);

    pid_t netd = product_pid("netd"), statesvc = product_pid("statesvc");
    seconds began = clock_now(), netd_before = processor_time(netd),
            statesvc_before = processor_time(statesvc);
    for (int i = 0; i < SECONDS * TRIPS_A_SECOND * MANY_GAMES; i++) {
        poll(NULL, 0, clock_poll_ms(began + (seconds)i / (TRIPS_A_SECOND * MANY_GAMES)));
        round_trip(&games[i % MANY_GAMES]);
    }
    double percent = 100 / (clock_now() - began);
    double netd_cpu = (processor_time(netd) - netd_before) * percent;
    double statesvc_cpu = (processor_time(statesvc) - statesvc_before) * percent;
    double netd_memory = proc_megabytes(netd, "smaps_rollup", "\nPss:");
    double statesvc_memory = proc_megabytes(statesvc, "smaps_rollup", "\nPss:");
    require_all_decoded(&games[0], MANY_GAMES);
    stop_relay(instance);

    const bench_row rows[] = {
        {.path = "Relay, 20 games of 20 datagrams a second: netd's memory",
         .value = netd_memory,
         .unit = "MB"},
        {.path = "The same, with statesvc's", .value = netd_memory + statesvc_memory, .unit = "MB"},
        {.path = "Relay, those 20 games: netd's CPU", .value = netd_cpu, .unit = "% of a core"},
        {.path = "The same, with statesvc's", .value = netd_cpu + statesvc_cpu, .unit = "% of a core"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) bench_print(rows[i]);
}

// A desktop's runtime folder is in memory, and the scratch folder may not be.
static char runtime_folder[] = "/dev/shm/arwic-bench-XXXXXX";

static void remove_runtime_folder(void) { product_time("/bin/rm", ARGUMENTS("-r", runtime_folder)); }

int main(void) {
    rng random = {bench_seed()};
    scratch_home();
    require(mkdtemp(runtime_folder));
    atexit(remove_runtime_folder);
    setenv("XDG_RUNTIME_DIR", runtime_folder, 1);
    ends = ends_open();
    compare_forwarders(&random);
    measure_many_games(&random);
    ends_close(&ends);
}
