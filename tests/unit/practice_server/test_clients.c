#include "tests/unit/practice_server/test_clients.h"

#include <stdlib.h>

#include "common/base/vector.h"
#include "common/dat/set.h"
#include "common/world/position.h"
#include "proto/ace/client_session.h"

enum { MOST_REALMS = 4, MOST_CLIENTS = 140, MOST_WORDS = 16, RAW_PEER = MOST_CLIENTS };

struct test_client {
    realm *realm; // NULL once either has gone
    client_session *session;
    peer_address address;
    VECTOR(message) events;
    size_t read;
    uint32_t id; // of its character
    place place;
};

typedef struct {
    bool to_realm;
    peer_address client;
    unsigned port;
    size_t size;
} queued_datagram;

static realm *realms[MOST_REALMS];
static size_t illegal_steps, illegal_steps_taken;
static test_client clients[MOST_CLIENTS];
static size_t client_count;
static buffer in_flight; // queued_datagrams, each followed by its bytes
static buffer last_reply;
static seconds now = 1000;
static arena memory;
static iterations_sent_event client_iterations; // of the data that the last realm opened

static void enqueue(queued_datagram p, span bytes) {
    p.size = bytes.size;
    buffer_add(&in_flight, &p, sizeof p);
    buffer_add(&in_flight, bytes.data, bytes.size);
}

static void from_realm(void *user, realm_port from, peer_address to, span bytes) {
    (void)user;
    if (to != RAW_PEER) {
        enqueue((queued_datagram){.client = to, .port = from}, bytes);
        return;
    }
    last_reply.size = 0;
    buffer_add(&last_reply, bytes.data, bytes.size);
}

static void from_client(void *user, server_port to, span bytes) {
    enqueue((queued_datagram){.to_realm = true, .client = ((test_client *)user)->address, .port = to}, bytes);
}

static void keep_event(void *user, const message *event) {
    test_client *c = user;
    if (event->type == EVENT_object_created && event->object_created->id == c->id)
        c->place = event->object_created->place;
    if (event->type == EVENT_object_moved && event->object_moved->id == c->id)
        c->place = event->object_moved->place;
    vector_push(&c->events, (message){.type = event->type,
                                      .body = record_clone(message_schema(event->type), event->body)});
}

static void deliver_queued(void) {
    buffer batch = in_flight;
    in_flight = (buffer){0};
    for (reader in = reader_of(batch.data, batch.size); reader_left(&in);) {
        queued_datagram p;
        memcpy(&p, reader_bytes(&in, sizeof p), sizeof p);
        span bytes = {reader_bytes(&in, p.size), p.size};
        test_client *c = &clients[p.client];
        if (!p.to_realm)
            client_session_receive(c->session, p.port, bytes, now);
        else if (c->realm)
            realm_receive(c->realm, p.port, p.client, bytes, now);
    }
    buffer_free(&batch);
}

// Runs everything until nothing is in flight, and gives the next deadline.
static seconds settle(void) {
    seconds deadline;
    do {
        deliver_queued();
        deadline = NEVER;
        for (size_t i = 0; i < MOST_REALMS; i++)
            if (realms[i]) deadline = fmin(deadline, realm_step(realms[i], now));
        for (test_client *c = clients; c < clients + client_count; c++) {
            if (!c->realm) continue;
            client_session_flush(c->session, now);
            deadline = fmin(deadline, client_session_deadline(c->session));
        }
    } while (in_flight.size);
    return deadline;
}

void pass_time(seconds duration) {
    seconds end = now + duration;
    for (seconds next = settle(); now < end; next = settle()) now = fmin(end, fmax(next, now + 1e-4));
}

seconds idle_for(realm *r) { return realm_step(r, now) - now; }

realm *open_realm_with(const char *const *words) {
    const char *line[MOST_WORDS] = {"--dat-dir", arena_format(&memory, "%s", path_of_sample_data().text),
                                    "--check-steps"};
    for (size_t i = 0; words[i] && 3 + i < MOST_WORDS - 1; i++)
        line[3 + i] = arena_format(&memory, "%s", words[i]);
    realm_options options;
    failure why;
    require_ok(realm_options_parse(line, &options, &why), why);
    dat_set *data = dat_set_open(options.dat_dir, &why);
    require_ok(data, why);
    dat_iterations has = dat_set_iterations(data);
    client_iterations = (iterations_sent_event){has.portal, has.language, has.cell};
    dat_set_close(data);

    realm **slot = realms;
    while (*slot) {
        slot++;
        require(slot < realms + MOST_REALMS);
    }
    *slot = realm_open(&options, (realm_transport){.transmit = from_realm}, now, &why);
    require_ok(*slot, why);
    return *slot;
}

size_t take_illegal_steps(realm *r) {
    size_t count = illegal_steps + realm_illegal_steps(r) - illegal_steps_taken;
    illegal_steps_taken += count;
    return count;
}

void close_realm(realm *r) {
    illegal_steps += realm_illegal_steps(r);
    for (size_t i = 0; i < client_count; i++)
        if (clients[i].realm == r) clients[i].realm = NULL;
    for (size_t i = 0; i < MOST_REALMS; i++)
        if (realms[i] == r) realms[i] = NULL;
    realm_close(r, now);
    deliver_queued();
}

int close_realms(void **state) {
    (void)state;
    for (size_t i = 0; i < MOST_REALMS; i++)
        if (realms[i]) close_realm(realms[i]);
    for (test_client *c = clients; c < clients + client_count; c++) {
        client_session_free(c->session);
        EACH (const message, m, c->events) free((void *)m->body);
        vector_free(&c->events);
    }
    client_count = 0;
    buffer_free(&in_flight);
    buffer_free(&last_reply);
    arena_free(&memory);
    bool legal = illegal_steps == illegal_steps_taken;
    illegal_steps = 0;
    illegal_steps_taken = 0;
    return !legal;
}

uint32_t send_raw_datagram(realm *r, realm_port at, const datagram *d, handshake_params *handshake) {
    buffer bytes = {0};
    datagram reply;
    datagram_write(&bytes, d);
    last_reply.size = 0;
    realm_receive(r, at, RAW_PEER, buffer_span(&bytes), now);
    realm_step(r, now);
    buffer_free(&bytes);
    if (!last_reply.size) return 0;
    require(datagram_read(buffer_span(&last_reply), &reply));
    if (reply.flags & FLAG_CONNECT_REQUEST) *handshake = reply.handshake;
    return reply.flags;
}

test_client *log_in(realm *r, const char *account, const char *password) {
    require(client_count < MOST_CLIENTS);
    test_client *c = &clients[client_count];
    *c = (test_client){.realm = r, .address = client_count};
    client_count++;
    failure why;
    c->session = client_session_new(&(client_session_desc){.host = "realm",
                                                           .port = DEFAULT_SERVER_PORT,
                                                           .account = account,
                                                           .password = password,
                                                           .iterations = client_iterations,
                                                           .user = c,
                                                           .transmit = from_client,
                                                           .publish = keep_event},
                                    &why);
    require_ok(c->session, why);
    pass_time(0.1);
    return c;
}

void test_client_send(test_client *c, const message *event) {
    failure why;
    require_ok(client_session_send(c->session, event, now, &why), why);
    settle();
}

void enter(test_client *c, uint32_t id) {
    c->id = id;
    send_event(c, enter_request_sent, 0);
    send_event(c, enter_sent, .id = id);
    send_event(c, login_complete_sent, 0);
}

test_client *new_player(realm *r, const char *name) {
    test_client *c = log_in(r, name, "secret");
    create_sent_event request = plain_request(name);
    test_client_send(c, &(message){.type = EVENT_create_sent, .body = &request});
    enter(c, expect_event(c, character_answer)->id);
    forget_events(c);
    return c;
}

void log_off(test_client *c) {
    send_event(c, logoff_sent, .id = 0);
    pass_time(1);
}

void leave(test_client *c) {
    client_session_leave(c->session, 0, now);
    settle();
}

void go_silent(test_client *c) { c->realm = NULL; }

const message *next_event(test_client *c, message_type type) {
    for (size_t i = c->read; i < c->events.count; i++) {
        if (c->events.items[i].type != type) continue;
        c->read = i + 1;
        return &c->events.items[i];
    }
    return NULL;
}

const message *required_event(test_client *c, message_type type) {
    const message *found = next_event(c, type);
    if (!found) fail_test("no %s came", message_name(type));
    return found;
}

void forget_events(test_client *c) { c->read = c->events.count; }

create_sent_event plain_request(const char *name) {
    return (create_sent_event){.name = name,
                               .appearance = {.heritage = 1, .gender = 1, .headgear.style = -1},
                               .attributes = {55, 55, 55, 55, 55, 55}};
}

const object_created_event *object_named(const test_client *c, const char *name) {
    for (size_t i = c->events.count; i > 0; i--) {
        const message *m = &c->events.items[i - 1];
        if (m->type == EVENT_object_created && strcmp(m->object_created->name, name) == 0)
            return m->object_created;
    }
    fail_test("never saw %s", name);
}

uint32_t id_of(const test_client *c, const char *name) { return object_named(c, name)->id; }

place place_of(const test_client *c) { return c->place; }

void step_by(test_client *c, double east, double north) {
    const double least_speed = 4;
    place to = c->place;
    to.x += east;
    to.y += north;
    if (!world_is_indoors(to.cell)) to.cell = world_outdoors_at(to.cell, (world_vec){to.x, to.y, to.z}).cell;
    pass_time(hypot(east, north) / least_speed);
    send_event(c, position_sent, .place = to);
}

void arrive(test_client *c) {
    send_event(c, login_complete_sent, 0);
    pass_time(0.3);
}

void visit(test_client *c, object_id target) {
    send_event(c, talk_sent, .text = arena_format(&memory, "@visit %s", village_objects[target].name));
    arrive(c);
}

void use(test_client *c, object_id target) {
    visit(c, target);
    forget_events(c);
    send_event(c, use_sent, .id = id_of(c, village_objects[target].name));
}

void step_into(test_client *c, object_id portal) {
    use(c, portal);
    step_by(c, village_objects[portal].at.x - c->place.x, village_objects[portal].at.y - c->place.y);
}

void take_portal(test_client *c, object_id portal) {
    step_into(c, portal);
    required_event(c, EVENT_teleported);
    arrive(c);
}

void give(test_client *c, item_id gift, int32_t amount, object_id receiver) {
    visit(c, receiver);
    forget_events(c);
    send_event(c, give_sent, .receiver = id_of(c, village_objects[receiver].name),
               .item = id_of(c, item_kinds[gift].name), .amount = amount);
}

void accept_quest(test_client *c, quest_id id) {
    use(c, village_quests[id].giver);
    const question_asked_event *question = expect_event(c, question_asked);
    send_event(c, answer_sent, .kind = question->kind, .context = question->context, .yes = true);
}

contract_update_event last_update(test_client *c) {
    const message *last = required_event(c, EVENT_contract_update);
    for (const message *m = next_event(c, EVENT_contract_update); m; m = next_event(c, EVENT_contract_update))
        last = m;
    return *last->contract_update;
}
