// A thousand seeded connections through loss, delay and doubling: each message arrives once and in order, or
// the connection ends with a reason.
#include <stdio.h>
#include <stdlib.h>

#include "proto/ace/isaac.h"
#include "tests/support/support.h"
#include "tests/traffic/simulator.h"

enum { CONNECTIONS = 1000, LONG_EVERY = 40, SHORT_ROUNDS = 12, LONG_ROUNDS = 900, LONGEST_TEXT = 1400 };

typedef struct {
    uint32_t sent[2], arrived[2], highest_sequence[2]; // by sender
} tally;

static unsigned rejections;

// Message number `n` has a length and a filling of its own. One in 16 fills its last piece to the byte.
static const char *text_of(uint32_t n) {
    static char text[LONGEST_TEXT + 1];
    rng random = {n};
    size_t length =
        n % 16 == 0 ? FRAGMENT_DATA - 10 : 10 + rng_below(&random, n % 5 ? 60 : LONGEST_TEXT - 10);
    memset(text, 'a' + (int)(n % 26), length);
    text[snprintf(text, length, "%u", n)] = ' ';
    text[length] = '\0';
    return text;
}

static void check_arrival(simulator *r, side from, const char *text) {
    tally *t = r->user;
    if (strcmp(text, text_of(t->arrived[from])) != 0)
        fail_test("seed %d: got %.12s in the place of %u", (int)r->seed, text, t->arrived[from]);
    t->arrived[from]++;
}

static void on_event(simulator *r, const message *m) {
    if (m->type == EVENT_system_chat) check_arrival(r, SIDE_SERVER, m->system_chat->text);
}

static void on_server_received(simulator *r, const message *m) {
    if (m->type == EVENT_talk_sent) check_arrival(r, SIDE_CLIENT, m->talk_sent->text);
}

static bool watch(simulator *r, const sent_datagram *p) {
    tally *t = r->user;
    if (p->d.sequence > t->highest_sequence[p->from]) t->highest_sequence[p->from] = p->d.sequence;
    rejections += (p->d.flags & FLAG_REJECT_RETRANSMIT) != 0;
    require(p->from == SIDE_SERVER || p->d.flags != FLAG_ACK_SEQUENCE);
    return false;
}

static bool all_arrived(const tally *t) { return memcmp(t->sent, t->arrived, sizeof t->sent) == 0; }

static void talk(simulator *r, int rounds) {
    tally *t = r->user;
    for (int i = 0; i < rounds && !client_session_outcome(r->client); i++) {
        for (uint32_t count = 1 + rng_below(&r->random, 3); count > 0; count--) {
            mock_send(&r->server, event_of(system_chat, .text = text_of(t->sent[SIDE_SERVER])));
            t->sent[SIDE_SERVER]++;
        }
        require(simulator_send(r, event_of(talk_sent, .text = text_of(t->sent[SIDE_CLIENT]))));
        t->sent[SIDE_CLIENT]++;
        simulator_run(r, 0.2 * rng_unit(&r->random));
    }
}

// Whether everything arrived.
static bool run_connection(simulator r, bool is_long) {
    uint64_t seed = r.seed;
    tally t = {0};
    r.user = &t;
    r.drops = watch;
    r.on_event = on_event;
    r.on_server_received = on_server_received;
    r.server.password_check = 0.015;
    bool logged_in = simulator_log_in(&r);
    if (logged_in) talk(&r, is_long ? LONG_ROUNDS : SHORT_ROUNDS);
    if (!simulator_run_until(&r, (logged_in && all_arrived(&t)) || client_session_outcome(r.client), 120))
        fail_test("seed %d hangs", (int)seed);

    const char *outcome = client_session_outcome(r.client);
    if (outcome && (logged_in || !*outcome)) fail_test("seed %d ended: %s", (int)seed, outcome);
    if (logged_in && is_long)
        require(t.highest_sequence[SIDE_CLIENT] > 3 * ISAAC_WORDS &&
                t.highest_sequence[SIDE_SERVER] > 3 * ISAAC_WORDS);
    simulator_free(&r);
    return logged_in;
}

static void a_thousand_bad_connections_deliver_everything_or_say_why_not(void **state) {
    (void)state;
    unsigned completed = 0;
    for (uint64_t seed = 1; seed <= CONNECTIONS; seed++) {
        bool is_long = seed % LONG_EVERY == 0;
        double loss = is_long || seed % 2 ? 0.3 : 0.01 * (double)(seed % 30);
        completed += run_connection(
            (simulator){.seed = seed, .loss = loss, .duplication = 0.08, .delaying = 0.15}, is_long);
    }
    print_message("%u of %d completed, with %u rejections on the way\n", completed, CONNECTIONS, rejections);
    assert_in_range(completed, CONNECTIONS * 97 / 100, CONNECTIONS);
    assert_true(rejections > 100);
}

static void a_server_that_echoes_on_arrival_gets_everything_too(void **state) {
    (void)state;
    enum { SEEDS = 100 };
    unsigned completed = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        completed +=
            run_connection((simulator){.seed = seed, .loss = 0.2, .server.echoes_on_arrival = true}, false);
    assert_in_range(completed, SEEDS * 97 / 100, SEEDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_bad_connections_deliver_everything_or_say_why_not),
        cmocka_unit_test(a_server_that_echoes_on_arrival_gets_everything_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
