#include "common/bus/client.h"

#include <stdlib.h>

#include "common/base/instance.h"
#include "common/base/log.h"
#include "common/base/paths.h"
#include "common/base/random.h"
#include "common/base/text.h"
#include "common/base/vector.h"
#include "common/base/waker.h"
#include "common/bus/feed.h"
#include "proto/bus/sessions.h"

enum { INJECT_CALL_BYTES = 1 << 20 };

struct bus_client {
    bus_client_desc desc;
    feed_reader *feed;
    session_list sessions;
    bool follows_chosen;
    uint32_t chosen; // the session that bus_follow named
    bool changed, was_connected;
    uint64_t sender, serial;
    VECTOR(message_type) unanswered; // the command of each call, or MESSAGE_UNKNOWN for an injection
    bus_reply last_reply;
    buffer call;     // the packed messages of the call being built
    size_t injected; // the messages that bus_inject had sent before its last call
    arena scratch;
};

static void deliver_messages(bus_client *c, span messages) {
    reader in = reader_of(messages.data, messages.size);
    while (reader_left(&in)) {
        message m;
        bool unpacked = message_unpack(&in, &m, &c->scratch, NULL);
        if (unpacked && m.type != MESSAGE_UNKNOWN) c->desc.on_message(c->desc.user, &m);
        arena_reset(&c->scratch);
    }
}

static void on_item(void *user, uint64_t sequence, span item) {
    bus_client *c = user;
    arena memory = {0};
    revision next;
    failure why;
    bool ok = record_unpack(item, revision_schema(), &next, &memory, &why);
    if (ok && c->desc.on_message) deliver_messages(c, next.messages);
    if (ok) ok = sessions_apply(&c->sessions, &next, &why);
    if (!ok)
        log_line("cannot follow all of statesvc's revision %llu: %s", (unsigned long long)sequence, why.text);
    if (!ok || sessions_revision_has_changes(&next)) c->changed = true;
    arena_free(&memory);
    if (c->desc.on_change) c->desc.on_change(c->desc.user, false);
}

static void on_restart(void *user, uint64_t epoch, span packed) {
    (void)epoch;
    bus_client *c = user;
    failure why;
    if (!sessions_restore(&c->sessions, packed, &why))
        log_line("cannot read statesvc's snapshot: %s", why.text);
    c->changed = true;
    if (c->desc.on_change) c->desc.on_change(c->desc.user, true);
}

static void on_reply(void *user, span packed) {
    bus_client *c = user;
    call_result result;
    if (!record_unpack(packed, call_result_schema(), &result, &c->scratch, NULL))
        result = (call_result){.refused = REFUSAL_INVALID, .reason = "statesvc's reply made no sense"};
    c->last_reply.refused = result.refused;
    text_copy(c->last_reply.reason, sizeof c->last_reply.reason, result.reason);
    if (c->desc.on_passed_over)
        EACH (const passed_over, each, result.passed_over)
            c->desc.on_passed_over(c->desc.user, c->injected + each->index, each->refused, each->reason);
    arena_reset(&c->scratch);

    message_type command = c->unanswered.items[0];
    vector_remove(&c->unanswered, 0, 1);
    if (c->desc.on_reply && command != MESSAGE_UNKNOWN)
        c->desc.on_reply(c->desc.user, command, &c->last_reply);
}

bus_client *bus_open(const bus_client_desc *desc, failure *why) {
    bus_client *c = memory_allocate(1, sizeof *c);
    if (desc) c->desc = *desc;
    c->sessions = sessions_new(false);
    c->sender = random_seed();
    c->feed = feed_reader_open(&(feed_reader_desc){.name = c->desc.news_only ? "news" : "statesvc",
                                                   .user = c,
                                                   .on_item = on_item,
                                                   .on_restart = on_restart,
                                                   .on_reply = on_reply},
                               why);
    if (!c->feed) {
        bus_close(c);
        return NULL;
    }
    if (c->desc.lossless) feed_reader_confirm(c->feed);
    return c;
}

void bus_close(bus_client *c) {
    if (!c) return;
    feed_reader_close(c->feed);
    sessions_free(&c->sessions);
    vector_free(&c->unanswered);
    buffer_free(&c->call);
    arena_free(&c->scratch);
    free(c);
}

bool bus_is_running(void) { return feed_is_up("statesvc", NULL); }
int bus_fd(const bus_client *c) { return feed_reader_fd(c->feed); }
bool bus_connected(const bus_client *c) { return feed_reader_connected(c->feed); }

size_t bus_unanswered(const bus_client *c) { return feed_reader_calls_waiting(c->feed); }

const app_state *bus_session_state(const bus_client *c, uint32_t session_id) {
    return sessions_find(&c->sessions, session_id);
}

const app_state *bus_state(const bus_client *c) {
    const app_state *own = sessions_own(&c->sessions);
    const app_state *followed = bus_session_state(c, c->follows_chosen ? c->chosen : own->relay->shown);
    return followed ? followed : own;
}

void bus_follow(bus_client *c, uint32_t session_id) {
    c->follows_chosen = true;
    c->chosen = session_id;
}

bool bus_pump(bus_client *c) {
    c->changed = false;
    feed_reader_pump(c->feed);
    if (c->desc.lossless) feed_reader_confirm(c->feed);
    if (bus_connected(c) != c->was_connected) c->changed = true;
    c->was_connected = bus_connected(c);
    return c->changed;
}

bool bus_wait(bus_client *c, seconds deadline) {
    waker_wait_for(bus_fd(c), deadline);
    bus_pump(c);
    return clock_now() < deadline;
}

bool bus_sync(bus_client *c, seconds deadline, failure *why) {
    while (!bus_connected(c))
        if (!bus_wait(c, deadline)) break;
    return bus_connected(c) || failed(why, "the instance '%s' does not answer", instance_name());
}

static void add_to_call(bus_client *c, message m, message_origin origin) {
    m.origin = origin;
    m.sender = c->sender;
    c->serial++;
    m.serial = c->serial;
    if (origin == ORIGIN_LIVE)
        message_pack_with_secrets(&c->call, &m);
    else
        message_pack(&c->call, &m);
}

static void send_call(bus_client *c, message_type command) {
    vector_push(&c->unanswered, command);
    feed_reader_call(c->feed, buffer_span(&c->call));
    explicit_bzero(c->call.data, c->call.size);
    c->call.size = 0;
}

// An answer is for the dialog or the question that the mirror shows, unless it names one itself.
void bus_send(bus_client *c, const message *command) {
    message stamped = *command;
    if (!stamped.session) stamped.session = bus_state(c)->connection->session;
    const app_state *s = bus_session_state(c, stamped.session);
    if (!s) s = bus_state(c); // statesvc will refuse it
    if (!stamped.generation) stamped.generation = s->connection->generation;
    close_dialog_command closing;
    answer_command answer;
    if (command->type == COMMAND_close_dialog && s->dialog->kind != DIALOG_NONE) {
        closing = *command->close_dialog;
        if (!closing.number) closing.number = s->dialog->number;
        stamped.body = &closing;
    } else if (command->type == COMMAND_answer && s->question->open) {
        answer = *command->answer;
        if (!answer.number) answer.number = s->question->number;
        stamped.body = &answer;
    }
    add_to_call(c, stamped, ORIGIN_LIVE);
    send_call(c, stamped.type);
}

// Waits for every call to be answered, and leaves the last reply in c->last_reply.
static bool await_replies(bus_client *c, seconds deadline) {
    while (bus_unanswered(c))
        if (!bus_wait(c, deadline)) break;
    if (bus_unanswered(c))
        c->last_reply = (bus_reply){.refused = REFUSAL_UNREACHABLE,
                                    .reason = "statesvc did not answer in time, so the outcome is unknown"};
    return c->last_reply.refused == REFUSAL_NONE;
}

bool bus_call(bus_client *c, const message *command, seconds deadline, bus_reply *reply) {
    bus_send(c, command);
    bool done = await_replies(c, deadline);
    if (reply) *reply = c->last_reply;
    return done;
}

bool bus_injection_add(bus_client *c, const message *m, failure *why) {
    add_to_call(c, *m, m->origin == ORIGIN_REPLAYED ? ORIGIN_REPLAYED : ORIGIN_INJECTED);
    if (c->call.size <= FEED_ITEM_LIMIT) return true;
    buffer_free(&c->call);
    return failed(why, "a %s is larger than the limit of %d MB", message_name(m->type), MESSAGE_LIMIT >> 20);
}

bool bus_injection_is_full(const bus_client *c) { return c->call.size >= INJECT_CALL_BYTES; }

void bus_injection_send(bus_client *c) { send_call(c, MESSAGE_UNKNOWN); }

bool bus_injection_wait(bus_client *c, seconds deadline, failure *why) {
    return await_replies(c, deadline) || failed(why, "%s", c->last_reply.reason);
}

bool bus_inject(bus_client *c, const message *messages, size_t count, seconds deadline, failure *why) {
    if (!count) return bus_inject(c, &(message){.type = MESSAGE_UNKNOWN}, 1, deadline, why);
    bool applied = true;
    for (size_t i = 0; i < count && applied; i++) {
        applied = bus_injection_add(c, &messages[i], why);
        if (!applied || (!bus_injection_is_full(c) && i + 1 < count)) continue;
        bus_injection_send(c);
        applied = bus_injection_wait(c, deadline, why);
        c->injected = i + 1;
    }
    c->injected = 0;
    return applied;
}
