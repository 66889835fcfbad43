#include "rig.h"

machine *rig;
seconds rig_now;

static size_t requests_taken;
static arena memory;

int rig_set_up(void **state) {
    (void)state;
    rig = machine_new();
    rig_now = 1000;
    requests_taken = 0;
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    machine_free(rig);
    arena_free(&memory);
    return 0;
}

refusal feed_as(message_origin origin, const message *entry) {
    message stamped = *entry;
    stamped.origin = origin;
    stamped.at = rig_now;
    buffer packed = {0}; // as it would come off the bus, with no NULL text
    message_pack_with_secrets(&packed, &stamped);
    require(message_unpack(&(reader){.start = packed.data, .size = packed.size}, &stamped, &memory, NULL));
    buffer_free(&packed);
    machine_apply(rig, &stamped);
    return rig->refused;
}

void live(const message *entry) { require_ok(!feed_as(ORIGIN_LIVE, entry), rig->reason); }

void injected(const message *entry) { require_ok(!feed_as(ORIGIN_INJECTED, entry), rig->reason); }

void expect_refusal(const message *command, refusal wanted, const char *cause) {
    size_t requested = rig->requests.size;
    assert_string_equal(refusal_text(feed_as(ORIGIN_LIVE, command)), refusal_text(wanted));
    assert_contains(rig->reason.text, cause);
    assert_int_equal(rig->requests.size, requested);
}

void pass_time(seconds duration) {
    seconds end = rig_now + duration;
    for (int ticks = 0; machine_deadline(rig) <= end; ticks++) {
        require(ticks < 1000);
        rig_now = fmax(rig_now, machine_deadline(rig));
        live(event_of(tick, 0));
    }
    rig_now = end;
}

const message *take_request(void) {
    reader in = {.start = rig->requests.data, .size = rig->requests.size, .at = requests_taken};
    message *next = arena_take(&memory, 1, sizeof *next);
    if (!reader_left(&in) || !message_unpack(&in, next, &memory, NULL)) return NULL;
    requests_taken = in.at;
    return next;
}

const message *expect_request(message_type type) {
    const message *next = take_request();
    if (!next) fail_test("no %s was requested", message_name(type));
    assert_string_equal(message_name(next->type), message_name(type));
    return next;
}

void drop_requests(void) { requests_taken = rig->requests.size; }

const message *login_to_fixture(void) {
    static file_path fixture;
    static login_command body = {
        .address = "Example.net:9000", .account = "Ann", .password = "hunter2", .dat_dir = fixture.text};
    static const message login = {.type = COMMAND_login, .body = &body};
    fixture = test_data("fixture");
    return &login;
}

void reach_select(void) {
    static const character both[] = {{ARIA, "Aria"}, {BRAM, "Bram", 1}};
    live(login_to_fixture());
    live(event_of(connecting, 0));
    live(event_of(character_list, .characters = {both, COUNT_OF(both)}, .slots = 11, .account = "ann"));
    drop_requests();
}

void arrive(uint32_t id) {
    live(event_of(player_created, .id = id));
    live(event_of(object_created, .id = id, .name = "Aria", .place = {START_CELL, 84, 12, 94}));
}

void reach_world(void) {
    reach_select();
    live(command_of(enter, .id = ARIA));
    arrive(ARIA);
    live(event_of(object_state_set, .id = ARIA));
    live(event_of(object_created, .id = APPLE, .name = "Apple", .container = ARIA));
    live(event_of(object_created, .id = WARDEN, .name = "Warden", .item_type = 0x10,
                  .place = {START_CELL + 8, 100, 12, 96}));
    drop_requests();
}

const char *last_chat(void) {
    return rig->state->chat.count ? rig->state->chat.rows[rig->state->chat.count - 1]->text : "";
}

const char *last_toast(void) {
    return rig->state->toasts.count ? rig->state->toasts.rows[rig->state->toasts.count - 1]->text : "";
}
