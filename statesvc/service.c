#include "statesvc/service.h"

#include <poll.h>

#include "common/base/instance.h"
#include "common/base/log.h"
#include "common/base/random.h"
#include "proto/bus/typed_text.h"
#include "statesvc/journal/journal.h"
#include "statesvc/persist/autosave.h"
#include "statesvc/persist/drafts.h"
#include "statesvc/persist/saver.h"
#include "statesvc/state_publisher.h"

enum { ENTRY_LIMIT = 1 << 20 }; // bytes in a client's message, other than a snapshot
static const seconds SHORTEST_TICK = 0.01;

typedef struct {
    journal journal;
    state_publisher all;  // everything
    state_publisher news; // the reports and the connection alone, so that the launcher sleeps through play
    feed_reader *netd;
    autosave autosave;
    saver saver;
    size_t requests_sent; // bytes of machine->requests
    uint32_t offered_in;  // the generation in which the saved draft was last offered
    bool journal_failing;
    seconds ticked_at;
    buffer packed;
    arena memory;
} service;

static void take_own(service *s, const message *made);

static void write_ledger(service *s) {
    failure why;
    if (autosave_ledger(&s->autosave, s->journal.machine, &why)) return;
    log_line("%s", why.text);
    take_own(s, event_of(trouble, .text = why.text));
}

static void take(service *s, const message *entry) {
    machine *m = s->journal.machine;
    if (entry->type != EVENT_contract_update || entry->origin != ORIGIN_LIVE) write_ledger(s);
    if (entry->origin != ORIGIN_LIVE)
        autosave_draft(&s->autosave, m, true); // before it can be replaced by a made-up one
    span packed = journal_apply(&s->journal, entry);
    if (!m->refused && !m->ignored) buffer_add(&s->all.messages, packed.data, packed.size);
    buffer_add(&s->all.messages, m->reports.data, m->reports.size);
    buffer_add(&s->news.messages, m->reports.data, m->reports.size);
    m->reports.size = 0;
}

static void take_own(service *s, const message *made) {
    message stamped = *made;
    stamped.at = clock_now();
    take(s, &stamped);
}

static void send_requests(service *s) {
    const buffer *requests = &s->journal.machine->requests;
    if (!s->journal.netd_epoch) return;
    message next;
    reader in = {.start = requests->data, .size = requests->size, .at = s->requests_sent};
    while (reader_left(&in) && message_unpack(&in, &next, &s->memory, NULL)) {
        next.sender = s->journal.netd_epoch;
        s->packed.size = 0;
        message_pack_with_secrets(&s->packed, &next);
        feed_reader_call(s->netd, buffer_span(&s->packed));
        explicit_bzero(s->packed.data, s->packed.size);
    }
    s->requests_sent = requests->size;
    if (feed_reader_calls_waiting(s->netd)) return;
    journal_forget_requests(&s->journal);
    s->requests_sent = 0;
}

static void publish(service *s) {
    state_publisher_publish(&s->all);
    state_set(s->news.state, PART_connection, s->all.state->connection);
    state_release_replaced(s->news.state);
    state_publisher_publish(&s->news);
}

// Play goes on when the journal cannot be written; only recovery is then at risk.
static void write_journal(service *s) {
    failure why;
    if (!s->journal.unwritten.size) return;
    bool failing = !journal_commit(&s->journal, &why);
    if (failing && !s->journal_failing) take_own(s, event_of(trouble, .text = why.text));
    s->journal_failing = failing;
}

// The journal first, and only then whatever can be seen from outside.
static void commit(service *s) {
    write_journal(s);
    publish(s);
    send_requests(s);
    feed_reader_confirm(s->netd);
    arena_reset(&s->memory);
}

static void on_netd_event(void *user, uint64_t sequence, span item) {
    service *s = user;
    reader in = reader_of(item.data, item.size);
    message event;
    failure why;
    if (!message_unpack(&in, &event, &s->memory, &why)) {
        feed_count_refused(s->all.feed, why.text);
    } else if (event.type != MESSAGE_UNKNOWN) {
        event.sender = feed_reader_epoch(s->netd);
        event.serial = sequence;
        take(s, &event);
    }
    arena_reset(&s->memory);
}

// The first sight of netd is journalled too, so that a statesvc that recovers can tell it from its successor.
static void on_netd_restart(void *user, uint64_t epoch, span snapshot) {
    (void)snapshot;
    service *s = user;
    uint64_t position = feed_reader_position(s->netd);
    bool first_sight = !s->journal.netd_epoch && !position;
    message entry = first_sight ? *event_of(tick, 0) : *event_of(netd_restarted, 0);
    entry.sender = epoch;
    entry.serial = position;
    feed_reader_drop_calls(s->netd);
    s->requests_sent = 0;
    take_own(s, &entry);
}

static bool check_clients_message(const message *m, size_t size, failure *why) {
    message_kind kind = message_kind_of(m->type);
    if (size > ENTRY_LIMIT && m->type != EVENT_snapshot)
        return failed(why, "a %s of over %d MB", message_name(m->type), ENTRY_LIMIT >> 20);
    if (m->type == COMMAND_say && typed_text_password_arguments(m->say->text))
        return failed(why, "Arwic records what you say, so it sends no server command that holds a password");
    if (!m->sender) return failed(why, "a %s with no sender", message_name(m->type));
    return (kind == MESSAGE_COMMAND && m->origin == ORIGIN_LIVE) ||
           (kind != MESSAGE_REQUEST && m->origin != ORIGIN_LIVE) ||
           failed(why, "%s is no command that statesvc knows", message_name(m->type));
}

// A refusal among injected entries is part of what they replay, and no failure of the call.
static call_result take_clients_message(service *s, message *m) {
    if (m->type == MESSAGE_UNKNOWN || message_kind_of(m->type) == MESSAGE_REPORT) return (call_result){0};
    const call_result *earlier = senders_repeat(&s->journal.senders, m);
    if (!earlier) {
        if (m->at == 0 || m->origin == ORIGIN_LIVE) m->at = clock_now();
        if (!m->seed && message_kind_of(m->type) == MESSAGE_COMMAND) m->seed = random_seed();
        take(s, m);
    }
    if (m->origin != ORIGIN_LIVE) return (call_result){0};
    return earlier ? *earlier : (call_result){s->journal.machine->refused, s->journal.machine->reason.text};
}

static void on_call(void *user, span call, buffer *reply) {
    service *s = user;
    call_result result = {0};
    failure why;
    for (reader in = reader_of(call.data, call.size); reader_left(&in) && !result.refused;
         arena_reset(&s->memory)) {
        message m;
        size_t start = in.at;
        if (message_unpack(&in, &m, &s->memory, &why) && check_clients_message(&m, in.at - start, &why)) {
            result = take_clients_message(s, &m);
        } else {
            feed_count_refused(s->all.feed, why.text);
            result = (call_result){REFUSAL_INVALID, why.text};
        }
    }
    record_pack(reply, call_result_schema(), &result);
    commit(s);
}

static void snapshot_all(void *user, buffer *out) { state_publisher_snapshot(&((service *)user)->all, out); }

static void snapshot_news(void *user, buffer *out) {
    state_publisher_snapshot(&((service *)user)->news, out);
}

static void offer_saved_draft(service *s) {
    const connection_state *c = s->journal.machine->state->connection;
    if (!session_may(c, ORIGIN_LIVE)->persist || c->phase != PHASE_SELECT || s->offered_in == c->generation)
        return;
    s->offered_in = c->generation;
    message offer;
    if (drafts_offer(s->journal.machine, &offer, &s->memory)) take_own(s, &offer);
}

static seconds next_tick(const service *s) {
    return fmax(machine_deadline(s->journal.machine), s->ticked_at + SHORTEST_TICK);
}

static void on_saver_event(void *user, const message *event) { take_own(user, event); }

static seconds run_saver(service *s) {
    machine *m = s->journal.machine;
    seconds next = saver_run(&s->saver, &m->saves, clock_now());
    const char *problem = saver_problem(&s->saver);
    if (!problem) problem = "";
    if (strcmp(problem, m->state->storage->problem) != 0)
        take_own(s, event_of(save_problem, .text = problem));
    return next;
}

// Does what has fallen due, and returns when to look again.
static seconds do_chores(service *s) {
    if (clock_now() >= next_tick(s)) {
        s->ticked_at = clock_now();
        take_own(s, event_of(tick, 0));
    }
    write_ledger(s);
    seconds next_save = run_saver(s);
    commit(s);
    return fmin(fmin(next_tick(s), next_save), autosave_draft(&s->autosave, s->journal.machine, false));
}

static void loop(service *s, int stop_fd) {
    enum { STOP, NETD, ALL, NEWS };
    struct pollfd fds[] = {[STOP] = {stop_fd, POLLIN},
                           [NETD] = {feed_reader_fd(s->netd), POLLIN},
                           [ALL] = {feed_fd(s->all.feed), POLLIN},
                           [NEWS] = {feed_fd(s->news.feed), POLLIN}};
    while (!fds[STOP].revents) {
        if (poll(fds, COUNT_OF(fds), clock_poll_ms(do_chores(s))) <= 0) continue;
        if (fds[NETD].revents) {
            feed_reader_pump(s->netd);
            offer_saved_draft(s);
            commit(s);
        }
        if (fds[ALL].revents) feed_pump(s->all.feed);
        if (fds[NEWS].revents) feed_pump(s->news.feed);
    }
    write_ledger(s);
    autosave_draft(&s->autosave, s->journal.machine, true);
    saver_flush(&s->saver, &s->journal.machine->saves);
}

static bool recover_and_run(service *s, int stop_fd, failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return false;
    if (journal_open(&s->journal, folder.text, machine_apply, why)) {
        s->all.state = s->journal.machine->state;
        state_track_changes(s->all.state);
        state_track_changes(s->news.state);
        feed_keep_initial_snapshot(s->all.feed);
        s->netd = feed_reader_open(&(feed_reader_desc){.name = "netd",
                                                       .user = s,
                                                       .on_item = on_netd_event,
                                                       .on_restart = on_netd_restart,
                                                       .epoch = s->journal.netd_epoch,
                                                       .position = s->journal.netd_position},
                                   why);
    }
    bool running = s->netd != NULL;
    if (running) loop(s, stop_fd);
    feed_reader_close(s->netd);
    journal_close(&s->journal);
    return running;
}

bool service_run(int stop_fd, failure *why) {
    service s = {.news.state = state_new()};
    s.saver = (saver){.user = &s, .on_event = on_saver_event};
    // The feed's lock comes first: it keeps a second statesvc away from the journal.
    bool ran = (s.all.feed = feed_open(&(feed_desc){"statesvc", &s, on_call, snapshot_all}, why)) &&
               (s.news.feed = feed_open(&(feed_desc){"news", &s, on_call, snapshot_news}, why)) &&
               recover_and_run(&s, stop_fd, why);
    state_publisher_close(&s.news);
    state_publisher_close(&s.all);
    state_free(s.news.state);
    buffer_free(&s.packed);
    arena_free(&s.memory);
    return ran;
}
