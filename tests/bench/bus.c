// The way from netd to a client's mirror of the state: how long one event takes, and how many get through.
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nng/nng.h>
#include <nng/protocol/pubsub0/pub.h>
#include <nng/protocol/pubsub0/sub.h>

#include "common/bus/client.h"
#include "product.h"
#include "scripts/sample_data/writer/archive.h"
#include "tests/support/support.h"
#include "tests/traffic/loopback.h"
#include "tests/traffic/recorder.h"

enum { ROUNDS = 2000, PAUSE_MS = 1, MESSAGE_BYTES = 100, RAW_MESSAGES = 500000 };

// A process's two sockets in a ring of two.
static void join_ring(const char *folder, int seat, nng_socket *pub, nng_socket *sub) {
    require(!nng_pub0_open(pub) && !nng_sub0_open(sub) &&
            !nng_socket_set(*sub, NNG_OPT_SUB_SUBSCRIBE, "", 0));
    require(!nng_listen(*pub, path_format("ipc://%s/%d", folder, seat).text, NULL, 0));
    require(!nng_dial(*sub, path_format("ipc://%s/%d", folder, !seat).text, NULL, NNG_FLAG_NONBLOCK));
}

// It forks, which nng does not survive, so this comes before any other use of nng.
static void start_relay(const char *folder) {
    if (fork()) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    nng_socket pub, sub;
    join_ring(folder, 1, &pub, &sub);
    for (nng_msg *m; nng_recvmsg(sub, &m, 0) == 0;) nng_sendmsg(pub, m, 0);
    _exit(0);
}

static seconds two_bare_hops(nng_socket pub, nng_socket sub) {
    char bytes[MESSAGE_BYTES] = {0};
    size_t size = sizeof bytes;
    seconds began = clock_now();
    nng_send(pub, bytes, size, 0);
    return nng_recv(sub, bytes, &size, 0) == 0 ? clock_now() - began : NEVER;
}

static double raw_socket_rate(void) {
    int ends[2];
    char bytes[MESSAGE_BYTES] = {0};
    require(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
    seconds began = clock_now();
    pid_t writer = fork();
    if (!writer) {
        for (int i = 0; i < RAW_MESSAGES; i++) require(send(ends[1], bytes, sizeof bytes, 0) > 0);
        _exit(0);
    }
    for (int i = 0; i < RAW_MESSAGES; i++) require(recv(ends[0], bytes, sizeof bytes, 0) > 0);
    waitpid(writer, NULL, 0);
    return RAW_MESSAGES / (clock_now() - began);
}

static void turn(loopback *l, bus_client *bus) {
    loopback_turn(l, bus_fd(bus), clock_now() + 1);
    bus_pump(bus);
    require(!bus_state(bus)->connection->error[0]);
}

// Empty files, of the iteration that the mock server wants.
static file_path matching_data(void) {
    file_path folder = scratch_folder();
    require(archive_save(&(archive){.data_set = 1, .iteration = MOCK_ITERATION},
                         path_format("%s/client_portal.dat", folder.text).text, NULL));
    require(archive_save(&(archive){.data_set = 3, .data_subset = 1, .iteration = 1},
                         path_format("%s/client_local_English.dat", folder.text).text, NULL));
    return folder;
}

static void admit(void *user, const message *m) {
    loopback *l = user;
    if (m->type != EVENT_enter_request_sent) return;
    mock_send(&l->server, event_of(player_created, .id = MOCK_FIRST_CHARACTER));
    mock_send(&l->server, event_of(object_created, .id = MOCK_FIRST_CHARACTER, .name = "Wren"));
}

static void enter_the_world(loopback *l, bus_client *bus) {
    const app_state *s = bus_state(bus);
    file_path address = path_format("127.0.0.1:%u", l->port), data = matching_data();
    bus_send(bus, command_of(login, .address = address.text, .account = MOCK_ACCOUNT, .password = "x",
                             .dat_dir = data.text));
    while (s->connection->phase != PHASE_SELECT) turn(l, bus);
    require(bus_call(bus, command_of(enter, .id = MOCK_FIRST_CHARACTER), clock_now() + 10, NULL));
    while (s->connection->phase != PHASE_WORLD) turn(l, bus);
}

static seconds datagram_to_mirror(loopback *l, bus_client *bus, const message *event, state_part changes) {
    loopback_pump(l);
    bus_pump(bus);
    uint64_t before = bus_state(bus)->versions[changes];
    mock_send(&l->server, event);
    seconds began = clock_now();
    mock_flush(&l->server, began);
    while (bus_state(bus)->versions[changes] == before) require(bus_wait(bus, began + 10));
    return clock_now() - began;
}

static void print_latency(const char *what, samples *ours, samples *floor) {
    for (int percent = 50; percent < 100; percent += 49)
        bench_print((bench_row){path_format("Datagram to a client's state, %s, p%d", what, percent).text,
                                1e6 * samples_at(ours, percent / 100.0), "µs",
                                1e6 * samples_at(floor, percent / 100.0), "two bare nng hops"});
    samples_free(ours);
}

// Arwic and the baseline are measured in turn, after a pause in which the receivers fall asleep.
static void measure_latency(bus_client *bus, const char *ring) {
    nng_socket pub, sub;
    join_ring(ring, 0, &pub, &sub);
    nng_socket_set_ms(sub, NNG_OPT_RECVTIMEO, 100);
    while (two_bare_hops(pub, sub) == NEVER) continue;
    nng_socket_set_ms(sub, NNG_OPT_RECVTIMEO, NNG_DURATION_INFINITE);

    loopback l = {.server.on_message = admit};
    loopback_open(&l);
    enter_the_world(&l, bus);
    samples floor = {0}, chat = {0}, contract = {0};
    for (uint32_t i = 0; i < ROUNDS; i++) {
        poll(NULL, 0, PAUSE_MS);
        samples_add(&floor, two_bare_hops(pub, sub));
        poll(NULL, 0, PAUSE_MS);
        samples_add(&chat, datagram_to_mirror(&l, bus, event_of(system_chat, .text = "The river is rising."),
                                              PART_chat));
        if (i % 10) continue;
        poll(NULL, 0, PAUSE_MS);
        samples_add(&contract, datagram_to_mirror(&l, bus,
                                                  event_of(contract_update, .id = 1 + i / 10 % 100,
                                                           .version = 1, .stage = 4 + i),
                                                  PART_contracts));
        require(bus_inject(bus, NULL, 0, NEVER, NULL)); // until the ledger is on the disk
    }
    print_latency("chat", &chat, &floor);
    print_latency("a contract", &contract, &floor);
    samples_free(&floor);
    require(bus_call(bus, command_of(logout, 0), clock_now() + 10, NULL));
    loopback_close(&l);
}

static void count_replayed(void *count, const message *m) {
    bool marker = m->type == EVENT_replay_started || m->type == EVENT_connecting ||
                  m->type == EVENT_replay_finished || m->type == EVENT_server_time;
    *(size_t *)count += m->origin == ORIGIN_REPLAYED && !marker;
}

typedef struct {
    seconds took;
    uint32_t chat_lines;
} replayed;

static replayed replay_to(const bus_client_desc *client, const char *capture) {
    bus_client *bus = bus_open(client, NULL);
    require(bus && bus_sync(bus, clock_now() + 10, NULL));
    const app_state *s = bus_state(bus);
    seconds began = clock_now();
    require(bus_call(bus, command_of(replay, .path = capture), began + 10, NULL));
    while (s->playback->running) require(bus_wait(bus, began + 120));
    replayed result = {clock_now() - began, s->chat.rows[s->chat.count - 1]->number};
    bus_close(bus);
    return result;
}

// Once to a client that counts every event, and once to one that mirrors the state as a UI does.
static void measure_throughput(size_t megabytes, double raw_rate) {
    file_path capture = scratch_file("session.pcap", "");
    size_t sent = record_synthetic_session(capture.text, megabytes << 20, bench_seed()).messages, seen = 0;
    replayed counted = replay_to(
        &(bus_client_desc){.user = &seen, .on_message = count_replayed, .lossless = true}, capture.text);
    replayed mirrored = replay_to(NULL, capture.text);
    assert_int_equal(seen, sent);
    assert_int_equal(mirrored.chat_lines, counted.chat_lines);
    for (int decodes = 0; decodes < 2; decodes++)
        bench_print((bench_row){path_format("%zu events through netd, journal and statesvc to %s", sent,
                                            decodes ? "a client that decodes each" : "a mirror")
                                    .text,
                                (double)sent / (decodes ? counted : mirrored).took / 1000, "k/s",
                                raw_rate / 1000, "a raw Unix socket, one send each"});
}

int main(void) {
    file_path ring = scratch_home();
    double raw_rate = raw_socket_rate();
    start_relay(ring.text);
    pid_t launcher = product_play("--offline", "--headless");
    bus_client *bus = bus_open(NULL, NULL);
    require(bus && bus_sync(bus, clock_now() + 10, NULL));
    measure_latency(bus, ring.text);
    bus_close(bus);

    measure_throughput(10, raw_rate);
    measure_throughput(100, raw_rate);
    product_stop(launcher);
    return 0;
}
