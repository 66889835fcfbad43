#include "tests/unit/practice_server/guests.h"

#include <stdlib.h>

#include "common/dat/set.h"
#include "proto/ace/session.h"

enum { MOST_REALMS = 4, MOST_GUESTS = 140, MOST_WORDS = 16, STRANGER = MOST_GUESTS };

struct guest {
    realm *realm; // NULL once either has gone
    session *session;
    peer_address address;
    message *events;
    size_t count, capacity, read;
};

typedef struct {
    bool to_realm;
    peer_address guest;
    unsigned port;
    size_t size;
} parcel;

static realm *realms[MOST_REALMS];
static guest guests[MOST_GUESTS];
static size_t guest_count;
static buffer in_flight; // parcels, each followed by its bytes
static buffer last_reply;
static seconds now = 1000;
static arena memory;
static iterations_sent_event guest_iterations; // of the data that the last realm opened

static void post(parcel p, span bytes) {
    p.size = bytes.size;
    buffer_add(&in_flight, &p, sizeof p);
    buffer_add(&in_flight, bytes.data, bytes.size);
}

static void from_realm(void *user, realm_port from, peer_address to, span bytes) {
    (void)user;
    if (to != STRANGER) {
        post((parcel){.guest = to, .port = from}, bytes);
        return;
    }
    last_reply.size = 0;
    buffer_add(&last_reply, bytes.data, bytes.size);
}

static void from_guest(void *user, server_port to, span bytes) {
    post((parcel){.to_realm = true, .guest = ((guest *)user)->address, .port = to}, bytes);
}

static void keep_event(void *user, const message *event) {
    guest *g = user;
    if (g->count == g->capacity)
        g->events = memory_resize(g->events, g->capacity = 2 * g->capacity + 64, sizeof *g->events);
    g->events[g->count++] =
        (message){.type = event->type, .body = record_clone(message_schema(event->type), event->body)};
}

static void deliver_parcels(void) {
    buffer batch = in_flight;
    in_flight = (buffer){0};
    for (reader in = reader_of(batch.data, batch.size); reader_left(&in);) {
        parcel p;
        memcpy(&p, reader_bytes(&in, sizeof p), sizeof p);
        span bytes = {reader_bytes(&in, p.size), p.size};
        guest *g = &guests[p.guest];
        if (!p.to_realm)
            session_receive(g->session, p.port, bytes, now);
        else if (g->realm)
            realm_receive(g->realm, p.port, p.guest, bytes, now);
    }
    buffer_free(&batch);
}

// Runs everything until nothing is in flight, and gives the next deadline.
static seconds settle(void) {
    seconds deadline;
    do {
        deliver_parcels();
        deadline = NEVER;
        for (size_t i = 0; i < MOST_REALMS; i++)
            if (realms[i]) deadline = fmin(deadline, realm_step(realms[i], now));
        for (guest *g = guests; g < guests + guest_count; g++) {
            if (!g->realm) continue;
            session_flush(g->session, now);
            deadline = fmin(deadline, session_deadline(g->session));
        }
    } while (in_flight.size);
    return deadline;
}

void pass_time(seconds duration) {
    for (seconds end = now + duration, next; next = settle(), now < end;)
        now = fmin(end, fmax(next, now + 1e-4));
}

seconds idle_for(realm *r) { return realm_step(r, now) - now; }

realm *open_realm_with(const char *const *words) {
    const char *line[MOST_WORDS] = {"--dat-dir", arena_format(&memory, "%s", path_of_sample_data().text)};
    for (size_t count = 2; *words && count < MOST_WORDS - 1;)
        line[count++] = arena_format(&memory, "%s", *words++);
    realm_options options;
    failure why;
    require_ok(realm_options_parse(line, &options, &why), why);
    dat_set *data = dat_set_open(options.dat_dir, &why);
    require_ok(data, why);
    dat_iterations has = dat_set_iterations(data);
    guest_iterations = (iterations_sent_event){has.portal, has.language, has.cell};
    dat_set_close(data);

    realm **slot = realms;
    while (*slot) require(++slot < realms + MOST_REALMS);
    require_ok(*slot = realm_open(&options, (realm_outlet){.transmit = from_realm}, now, &why), why);
    return *slot;
}

void close_realm(realm *r) {
    for (size_t i = 0; i < guest_count; i++)
        if (guests[i].realm == r) guests[i].realm = NULL;
    for (size_t i = 0; i < MOST_REALMS; i++)
        if (realms[i] == r) realms[i] = NULL;
    realm_close(r, now);
    deliver_parcels();
}

int close_realms(void **state) {
    (void)state;
    for (size_t i = 0; i < MOST_REALMS; i++)
        if (realms[i]) close_realm(realms[i]);
    for (guest *g = guests; g < guests + guest_count; g++) {
        session_free(g->session);
        for (size_t i = 0; i < g->count; i++) free((void *)g->events[i].body);
        free(g->events);
    }
    guest_count = 0;
    buffer_free(&in_flight);
    buffer_free(&last_reply);
    arena_free(&memory);
    return 0;
}

uint32_t knock(realm *r, realm_port at, const datagram *d, connect_offer *offer) {
    buffer bytes = {0};
    datagram reply;
    datagram_write(&bytes, d);
    last_reply.size = 0;
    realm_receive(r, at, STRANGER, buffer_span(&bytes), now);
    realm_step(r, now);
    buffer_free(&bytes);
    if (!last_reply.size) return 0;
    require(datagram_read(buffer_span(&last_reply), &reply));
    if (reply.flags & FLAG_OFFER) *offer = reply.offer;
    return reply.flags;
}

guest *log_in(realm *r, const char *account, const char *password) {
    require(guest_count < MOST_GUESTS);
    guest *g = &guests[guest_count];
    *g = (guest){.realm = r, .address = guest_count++};
    failure why;
    require_ok(g->session = session_new(&(session_desc){.host = "realm",
                                                        .port = DEFAULT_PORT,
                                                        .account = account,
                                                        .password = password,
                                                        .iterations = guest_iterations,
                                                        .user = g,
                                                        .transmit = from_guest,
                                                        .publish = keep_event},
                                        &why),
               why);
    pass_time(0.1);
    return g;
}

void guest_send(guest *g, const message *event) {
    failure why;
    require_ok(session_send(g->session, event, now, &why), why);
    settle();
}

void enter(guest *g, uint32_t id) {
    act(g, enter_request_sent, 0);
    act(g, enter_sent, .id = id);
    act(g, login_complete_sent, 0);
}

guest *arrive(realm *r, const char *name) {
    guest *g = log_in(r, name, "secret");
    create_sent_event request = plain_request(name);
    guest_send(g, &(message){.type = EVENT_create_sent, .body = &request});
    enter(g, heard(g, character_answer)->id);
    forget_events(g);
    return g;
}

void log_off(guest *g) {
    act(g, logoff_sent, 0);
    pass_time(1);
}

void leave(guest *g) {
    session_leave(g->session, 0, now);
    settle();
}

void vanish(guest *g) { g->realm = NULL; }

const message *next_event(guest *g, message_type type) {
    for (size_t i = g->read; i < g->count; i++) {
        if (g->events[i].type != type) continue;
        g->read = i + 1;
        return &g->events[i];
    }
    return NULL;
}

const message *required_event(guest *g, message_type type) {
    const message *found = next_event(g, type);
    if (!found) fail_test("no %s came", message_name(type));
    return found;
}

void forget_events(guest *g) { g->read = g->count; }

create_sent_event plain_request(const char *name) {
    return (create_sent_event){.name = name,
                               .appearance = {.heritage = 1, .gender = 1, .headgear.style = -1},
                               .attributes = {55, 55, 55, 55, 55, 55}};
}

uint32_t id_of(const guest *g, const char *name) {
    for (const message *m = g->events; m < g->events + g->count; m++)
        if (m->type == EVENT_object_created && strcmp(m->object_created->name, name) == 0)
            return m->object_created->id;
    fail_test("never saw %s", name);
}

void step_to(guest *g, spot to) { act(g, position_sent, .place = place_of(to)); }

void use(guest *g, thing_id target) {
    step_to(g, things[target].at);
    forget_events(g);
    act(g, use_sent, .id = id_of(g, things[target].name));
}

void give(guest *g, item_id gift, int32_t amount, thing_id receiver) {
    step_to(g, things[receiver].at);
    forget_events(g);
    act(g, give_sent, id_of(g, things[receiver].name), id_of(g, items[gift].name), amount);
}

void accept_quest(guest *g, quest_id id) {
    use(g, quests[id].giver);
    const question_asked_event *question = heard(g, question_asked);
    act(g, answer_sent, question->kind, question->context, true);
}

contract_update_event last_update(guest *g) {
    const message *last = required_event(g, EVENT_contract_update);
    for (const message *m; (m = next_event(g, EVENT_contract_update));) last = m;
    return *last->contract_update;
}
