// Both ends of a feed in one process, over real sockets.
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "common/base/memory.h"
#include "common/bus/feed.h"
#include "tests/support/support.h"

// Items are rising numbers with some padding, and a snapshot is the last number.
static struct {
    feed *publisher;
    feed_reader *reader;
    uint64_t published, received, items, restarts, calls, replies, received_at_reply;
    size_t snapshot_padding;
} world;

static void publish(size_t count, size_t size) {
    static uint8_t item[4096];
    for (size_t left = count; left > 0; left--) {
        world.published++;
        memcpy(item, &world.published, sizeof world.published);
        feed_publish(world.publisher, (span){item, size});
        if (left % 16 == 1) feed_flush(world.publisher);
    }
}

static uint64_t number_in(span bytes) {
    return reader_u64(&(reader){.start = bytes.data, .size = bytes.size});
}

static void on_call(void *user, span call, buffer *reply) {
    (void)user;
    world.calls++;
    publish(number_in(call), 4096);
    buffer_add(reply, call.data, call.size);
}

static void snapshot(void *user, buffer *out) {
    (void)user;
    for (size_t size = 0; size <= world.snapshot_padding; size += sizeof(uint64_t))
        buffer_add_u64(out, world.published);
}

static void on_item(void *user, uint64_t sequence, span item) {
    (void)user;
    (void)sequence;
    world.received++;
    assert_int_equal(number_in(item), world.received);
    world.items++;
}

static void on_restart(void *user, uint64_t epoch, span state) {
    (void)user;
    (void)epoch;
    world.restarts++;
    if (state.size) world.received = number_in(state);
}

static void on_reply(void *user, span reply) {
    (void)user;
    (void)reply;
    world.replies++;
    world.received_at_reply = world.received;
}

static void open_publisher(bool with_snapshots) {
    failure why;
    feed_desc desc = {.name = "test", .on_call = on_call, .snapshot = with_snapshots ? snapshot : NULL};
    world.publisher = feed_open(&desc, &why);
    require_ok(world.publisher, why);
}

static void open_reader(uint64_t epoch, uint64_t position) {
    failure why;
    feed_reader_desc desc = {.name = "test",
                             .on_item = on_item,
                             .on_restart = on_restart,
                             .on_reply = on_reply,
                             .epoch = epoch,
                             .position = position};
    world.reader = feed_reader_open(&desc, &why);
    require_ok(world.reader, why);
}

static void pump(seconds deadline) {
    if (clock_now() > deadline) fail_test("still waiting, at item %llu", (unsigned long long)world.received);
    struct pollfd fds[] = {{feed_reader_fd(world.reader), POLLIN},
                           {world.publisher ? feed_fd(world.publisher) : -1, POLLIN}};
    poll(fds, COUNT_OF(fds), clock_poll_ms(deadline));
    if (fds[0].revents) feed_reader_pump(world.reader);
    if (fds[1].revents) feed_pump(world.publisher);
}

#define PUMP_UNTIL(condition)                                                                                \
    for (seconds deadline = clock_now() + 60; !(condition);) pump(deadline)

static int set_up(void **state) {
    (void)state;
    scratch_home();
    memset(&world, 0, sizeof world);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    feed_reader_close(world.reader);
    feed_close(world.publisher);
    return 0;
}

static void a_late_and_stalled_reader_gets_every_item(void **state) {
    (void)state;
    open_publisher(false);
    publish(1000, 8);
    open_reader(0, 0);
    PUMP_UNTIL(world.received == 1000);
    publish(50000, 100); // far more than nng queues
    PUMP_UNTIL(world.received == world.published);
    assert_int_equal(world.restarts, 1);
}

static void items_are_kept_until_confirmed(void **state) {
    (void)state;
    open_publisher(false);
    open_reader(0, 0);
    publish(10, 100);
    PUMP_UNTIL(world.received == 10);
    feed_reader_close(world.reader);
    world.received = 4; // all that the reader's journal held
    open_reader(feed_epoch(world.publisher), 4);
    PUMP_UNTIL(world.received == 10);
    assert_true(feed_kept_bytes(world.publisher) >= 1000);
    feed_reader_confirm(world.reader);
    PUMP_UNTIL(feed_kept_bytes(world.publisher) == 0);
    assert_int_equal(world.restarts, 1);
}

static void a_reader_too_far_behind_gets_a_snapshot_unless_it_confirms(void **state) {
    (void)state;
    open_publisher(true);
    open_reader(0, 0);
    PUMP_UNTIL(feed_reader_connected(world.reader));
    publish(6000, 4096);
    assert_true(feed_kept_bytes(world.publisher) <= 2 << 20);
    PUMP_UNTIL(world.received == world.published);
    assert_int_equal(world.restarts, 2);

    feed_reader_confirm(world.reader);
    feed_reader_call(world.reader, (span){(const uint8_t *)&(uint64_t){0}, 8});
    PUMP_UNTIL(world.replies == 1);
    publish(6000, 4096);
    PUMP_UNTIL(world.received == world.published);
    assert_int_equal(world.restarts, 2);
}

static void a_call_outlasts_the_publisher_and_is_answered_after_its_effects(void **state) {
    (void)state;
    open_publisher(true);
    open_reader(0, 0);
    PUMP_UNTIL(feed_reader_connected(world.reader));
    feed_reader_call(world.reader, (span){(const uint8_t *)&(uint64_t){400}, 8});
    feed_close(world.publisher);
    world.publisher = NULL;
    assert_false(feed_is_up("test", NULL));
    PUMP_UNTIL(!feed_reader_connected(world.reader));

    open_publisher(true);
    PUMP_UNTIL(world.replies == 1);
    assert_true(world.received_at_reply >= 400);
    assert_int_equal(world.restarts, 2);
}

static void a_confirming_reader_misses_nothing_of_a_new_publishers(void **state) {
    (void)state;
    open_publisher(true);
    open_reader(0, 0);
    feed_reader_confirm(world.reader);
    PUMP_UNTIL(feed_reader_connected(world.reader));
    feed_close(world.publisher);
    open_publisher(true);
    feed_keep_initial_snapshot(world.publisher);
    publish(100, 8);
    PUMP_UNTIL(world.received == 100);
    assert_int_equal(world.items, 100);
}

// Twenty games with full chats come to this much.
static void a_snapshot_may_be_larger_than_any_call(void **state) {
    (void)state;
    world.snapshot_padding = 3 * (size_t)FEED_ITEM_LIMIT;
    open_publisher(true);
    publish(7, 8);
    open_reader(0, 0);
    PUMP_UNTIL(world.restarts);
    assert_int_equal(world.received, 7);
}

static void a_second_publisher_is_refused_and_harms_nothing(void **state) {
    (void)state;
    open_publisher(true);
    failure why;
    int pid;
    assert_null(feed_open(&(feed_desc){.name = "test"}, &why));
    assert_contains(why.text, "already has a test");
    require(feed_is_up("test", &pid));
    assert_int_equal(pid, getpid());
    open_reader(0, 0);
    PUMP_UNTIL(feed_reader_connected(world.reader));
}

static void peers_that_vanish_in_the_handshake_do_not_end_the_feed(void **state) {
    (void)state;
    open_publisher(true);
    file_path folder;
    require(instance_folder(&folder, NULL));
    for (int i = 0; i < 40; i++) {
        struct sockaddr_un address = {.sun_family = AF_UNIX};
        snprintf(address.sun_path, sizeof address.sun_path, "%s/test.%s", folder.text, i % 2 ? "pub" : "rep");
        int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
        assert_int_equal(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
        close(fd);
    }
    open_reader(0, 0);
    PUMP_UNTIL(feed_reader_connected(world.reader));
    publish(1, 8);
    PUMP_UNTIL(world.received == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_late_and_stalled_reader_gets_every_item, set_up, tear_down),
        cmocka_unit_test_setup_teardown(items_are_kept_until_confirmed, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_reader_too_far_behind_gets_a_snapshot_unless_it_confirms, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_call_outlasts_the_publisher_and_is_answered_after_its_effects,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_confirming_reader_misses_nothing_of_a_new_publishers, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_second_publisher_is_refused_and_harms_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_snapshot_may_be_larger_than_any_call, set_up, tear_down),
        cmocka_unit_test_setup_teardown(peers_that_vanish_in_the_handshake_do_not_end_the_feed, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
