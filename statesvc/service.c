#include "statesvc/service.h"

#include <poll.h>
#include <sched.h>

#include "common/base/instance.h"
#include "common/base/random.h"
#include "proto/bus/typed_text.h"
#include "statesvc/account_runner.h"
#include "statesvc/kept_saves.h"
#include "statesvc/route_runner.h"
#include "statesvc/status_feed.h"

enum { ENTRY_LIMIT = 1 << 20 }; // bytes in a client's message, other than a snapshot

typedef struct {
    core core;
    feed *feed;
    status_feed status;
    account_runner accounts;
    route_runner routes;
    feed_reader *netd;
    size_t requests_sent;    // bytes of the machine's requests
    seconds caught_up_until; // all that was relayed before this has been applied
    buffer packed;
    arena memory;
} service;

static void send_requests(service *s) {
    journal *j = &s->core.journal;
    const buffer *requests = &j->machine->requests;
    if (!j->netd.epoch) return;
    message next;
    reader in = {.start = requests->data, .size = requests->size, .at = s->requests_sent};
    while (reader_left(&in) && message_unpack(&in, &next, &s->memory, NULL)) {
        next.sender = j->netd.epoch;
        s->packed.size = 0;
        message_pack_with_secrets(&s->packed, &next);
        feed_reader_call(s->netd, buffer_span(&s->packed));
        explicit_bzero(s->packed.data, s->packed.size);
    }
    s->requests_sent = requests->size;
    if (feed_reader_calls_waiting(s->netd)) return;
    journal_forget_requests(j);
    s->requests_sent = 0;
}

// The journal first, and only then whatever can be seen from outside.
static void commit(service *s) {
    span packed = core_commit(&s->core);
    account_runner_publish_presence(&s->accounts, &s->core);
    if (packed.size) {
        feed_publish(s->feed, packed);
        feed_flush(s->feed);
    }
    status_feed_publish(&s->status, s->core.machine->state, buffer_span(&s->core.reports));
    s->core.reports.size = 0;
    send_requests(s);
    if (journal_is_written(&s->core.journal)) feed_reader_confirm(s->netd);
    arena_reset(&s->memory);
}

static void on_netd_event(void *user, uint64_t sequence, span item) {
    service *s = user;
    reader in = reader_of(item.data, item.size);
    feed_position position = {.epoch = feed_reader_epoch(s->netd), .position = sequence};
    message event;
    failure why;
    if (!message_unpack(&in, &event, &s->memory, &why)) {
        feed_count_refused(s->feed, why.text);
        event = (message){.type = MESSAGE_UNKNOWN};
    }
    core_apply_event(&s->core, position, &event, (span){item.data, in.at});
    arena_reset(&s->memory);
}

static void on_netd_restart(void *user, uint64_t epoch, span snapshot) {
    (void)snapshot;
    service *s = user;
    feed_reader_drop_calls(s->netd);
    s->requests_sent = 0;
    core_restart_netd(&s->core, (feed_position){.epoch = epoch, .position = feed_reader_position(s->netd)});
}

// A reply comes after the events that netd published before it.
static void on_netd_reply(void *user, span reply) {
    service *s = user;
    relay_progress progress;
    if (reply.size && record_unpack(reply, relay_progress_schema(), &progress, NULL, NULL))
        s->caught_up_until = fmax(s->caught_up_until, progress.until);
}

static call_result catch_up(service *s, seconds until) {
    if (!s->core.machine->state->relay->live || until <= s->caught_up_until) return (call_result){0};
    if (!feed_reader_calls_waiting(s->netd)) {
        s->packed.size = 0;
        message_pack(&s->packed, request_of(read_relay, 0));
        feed_reader_call(s->netd, buffer_span(&s->packed));
    }
    return (call_result){.refused = REFUSAL_BUSY, .reason = "the relay's traffic is still being read"};
}

static bool check_client_message(const message *m, size_t size, failure *why) {
    if (size > ENTRY_LIMIT && m->type != EVENT_snapshot)
        return failed(why, "a %s of over %d MB", message_name(m->type), ENTRY_LIMIT >> 20);
    if (m->type == COMMAND_say && typed_text_password_arguments(m->say->text))
        return failed(why, "Arwic records what you say, so it sends no server command that holds a password");
    if (!m->sender) return failed(why, "a %s with no sender", message_name(m->type));
    message_kind kind = message_kind_of(m->type);
    bool allowed = m->origin == ORIGIN_LIVE ? kind == MESSAGE_COMMAND : kind != MESSAGE_REQUEST;
    return allowed || failed(why, "%s is no command that statesvc knows", message_name(m->type));
}

static call_result apply_client_message(service *s, message *m) {
    if (m->type == MESSAGE_UNKNOWN || message_kind_of(m->type) == MESSAGE_REPORT) return (call_result){0};
    if (m->type == COMMAND_catch_up && m->origin == ORIGIN_LIVE) return catch_up(s, m->catch_up->until);
    if (m->at == 0 || m->origin == ORIGIN_LIVE) m->at = clock_now();
    if (!m->seed && message_kind_of(m->type) == MESSAGE_COMMAND) m->seed = random_seed();
    call_result result = core_apply_call(&s->core, m);
    if (m->type == COMMAND_login && m->origin == ORIGIN_LIVE && !result.refused)
        account_runner_note_login(&s->accounts, m->login);
    return result;
}

typedef VECTOR(passed_over) passed_over_list;

// An injected entry that is refused or ignored is told of, and is no failure of the call.
static call_result pass_over(call_result result, uint32_t index, passed_over_list *list, arena *texts) {
    if (result.reason && result.reason[0])
        vector_push(list, (passed_over){.index = index,
                                        .refused = result.refused,
                                        .reason = arena_format(texts, "%s", result.reason)});
    return (call_result){0};
}

static void on_call(void *user, span call, buffer *reply) {
    service *s = user;
    call_result result = {0};
    failure why;
    reader in = reader_of(call.data, call.size);
    passed_over_list passed = {0};
    arena texts = {0};
    for (uint32_t index = 0; reader_left(&in) && !result.refused; index++) {
        message m;
        size_t start = in.at;
        if (message_unpack(&in, &m, &s->memory, &why) && check_client_message(&m, in.at - start, &why)) {
            result = apply_client_message(s, &m);
            if (m.origin != ORIGIN_LIVE) result = pass_over(result, index, &passed, &texts);
        } else {
            feed_count_refused(s->feed, why.text);
            result = (call_result){.refused = REFUSAL_INVALID, .reason = why.text};
        }
        arena_reset(&s->memory);
    }
    result.passed_over.items = passed.items;
    result.passed_over.count = passed.count;
    record_pack(reply, call_result_schema(), &result);
    vector_free(&passed);
    arena_free(&texts);
    core_run_saves(&s->core); // so that the caller finds the file that it asked for
    commit(s);
}

static void snapshot_sessions(void *user, buffer *out) {
    const service *s = user;
    sessions_pack_snapshot(&s->core.machine->sessions, out);
}

static void snapshot_status(void *user, buffer *out) {
    const service *s = user;
    sessions_pack_snapshot(&s->status.state, out);
}

// The clients that a revision wakes often wait for this very core, which a write holds for over a
// millisecond.
static void take_netd_events(service *s) {
    feed_reader_pump(s->netd);
    commit(s);
    if (s->core.machine->saves.saves.count) sched_yield();
}

static void loop(service *s, int stop_fd) {
    enum { STOP, NETD, CLIENTS, STATUS, ROUTES, ACCOUNTS };
    struct pollfd fds[ACCOUNTS + ACCOUNT_SLOTS] = {[STOP] = {stop_fd, POLLIN},
                                                   [NETD] = {feed_reader_fd(s->netd), POLLIN},
                                                   [CLIENTS] = {feed_fd(s->feed), POLLIN},
                                                   [STATUS] = {feed_fd(s->status.feed), POLLIN}};
    while (!fds[STOP].revents) {
        core_run_timers(&s->core);
        commit(s);
        if (account_runner_run(&s->accounts, &s->core)) continue;
        if (route_runner_run(&s->routes, &s->core)) continue;
        fds[ROUTES] = (struct pollfd){route_runner_fd(&s->routes), POLLIN};
        for (size_t i = 0; i < ACCOUNT_SLOTS; i++)
            fds[ACCOUNTS + i] = (struct pollfd){account_runner_fd(&s->accounts, i), POLLIN};
        if (poll(fds, COUNT_OF(fds), clock_poll_ms(core_deadline(&s->core))) <= 0) continue;
        if (fds[NETD].revents) take_netd_events(s);
        if (fds[CLIENTS].revents) feed_pump(s->feed);
        if (fds[STATUS].revents) feed_pump(s->status.feed);
    }
}

static bool save_at_exit(service *s, failure *why) {
    if (core_flush(&s->core, why)) return true;
    bool kept = kept_saves_add(s->core.journal.folder.text, &s->core.machine->saves);
    return failed(why, "stopped with changes unsaved: %s%s", why->text,
                  kept ? ". Start Arwic again before you log out of this computer, and it tries once more"
                       : "");
}

static bool run_core(service *s, int stop_fd, failure *why) {
    feed_keep_initial_snapshot(s->feed);
    s->netd = feed_reader_open(&(feed_reader_desc){.name = "netd",
                                                   .user = s,
                                                   .on_item = on_netd_event,
                                                   .on_restart = on_netd_restart,
                                                   .on_reply = on_netd_reply,
                                                   .epoch = s->core.journal.netd.epoch,
                                                   .position = s->core.journal.netd.position},
                               why);
    if (!s->netd) return false;
    loop(s, stop_fd);
    bool saved = save_at_exit(s, why);
    commit(s);
    feed_reader_close(s->netd);
    return saved;
}

// The feed's lock comes first: it keeps a second statesvc away from the journal.
static bool open_and_run(service *s, int stop_fd, failure *why) {
    s->feed = feed_open(
        &(feed_desc){.name = "statesvc", .user = s, .on_call = on_call, .snapshot = snapshot_sessions}, why);
    if (!s->feed) return false;
    s->status.feed = feed_open(
        &(feed_desc){.name = "news", .user = s, .on_call = on_call, .snapshot = snapshot_status}, why);
    file_path folder;
    if (!s->status.feed || !instance_folder(&folder, why)) return false;
    core_open(&s->core, folder.text);
    kept_saves_make(folder.text, &s->core.machine->data);
    bool ran = run_core(s, stop_fd, why);
    core_close(&s->core);
    return ran;
}

bool service_run(int stop_fd, failure *why) {
    service s = {.status.state = sessions_new(true)};
    bool ran = open_and_run(&s, stop_fd, why);
    account_runner_close(&s.accounts);
    route_runner_close(&s.routes);
    status_feed_close(&s.status);
    feed_close(s.feed);
    buffer_free(&s.packed);
    arena_free(&s.memory);
    return ran;
}
