#include "statesvc/core.h"

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/log.h"
#include "proto/bus/json_writer.h"
#include "statesvc/due_ticks.h"
#include "statesvc/journal/crash_guard.h"
#include "statesvc/owners/entry.h"
#include "statesvc/trip_planner.h"

enum { CRASHES_ALLOWED = 2 };
static const seconds JOURNAL_RETRY_PAUSE = 1;

// Saves the entry as a line that `arwic inject` takes, and returns what to tell the player.
static const char *set_aside(core *c, const message *entry) {
    const char *type = message_name(entry->type);
    file_path path = path_in_state(path_format("set-aside/%s-%s.jsonl", instance_name(), type).text);
    for (int n = 2; file_exists(path.text); n++)
        path = path_in_state(path_format("set-aside/%s-%s-%d.jsonl", instance_name(), type, n).text);
    buffer line = {0};
    json_write_message_line(&line, entry);
    file_replace(path.text, buffer_span(&line), NULL);
    buffer_free(&line);
    const char *text =
        arena_format(&c->scratch, "A %s crashed statesvc twice and was set aside in %s.", type, path.text);
    log_line("%s", text);
    return text;
}

// `packed` is the entry as it came, or empty.
static void apply_to_machine(core *c, entry_id id, const message *entry, span packed) {
    machine *m = c->machine;
    // A burst of contract updates is one write. Any other entry may end the stay that they belong to.
    bool in_burst = entry->type == EVENT_contract_update && entry->origin == ORIGIN_LIVE;
    bool may_end_any = entry->session == OWN_SESSION || message_kind_of(entry->type) == MESSAGE_COMMAND;
    if (may_end_any && !in_burst)
        autosave_queue_all(&c->autosave, m);
    else if (!in_burst)
        autosave_queue_session(&c->autosave, m, entry->session);
    if (entry_may_end_stay(entry->type)) autosave_queue_unfinished(m);

    crash_guard_enter(id);
    machine_apply(m, entry);
    crash_guard_leave();
    bool taken = !m->refused && !m->ignored;
    if (taken && packed.size)
        buffer_add(&c->messages, packed.data, packed.size);
    else if (taken)
        message_pack(&c->messages, entry);
    buffer_add(&c->messages, m->reports.data, m->reports.size);
    buffer_add(&c->reports, m->reports.data, m->reports.size);
    m->reports.size = 0;
}

// A recording brings its own answers.
static void answer_trip(core *c, uint32_t session_id) {
    const app_state *s = sessions_find(&c->machine->sessions, session_id);
    arena memory = {0};
    message answer;
    if (s && trip_planner_answer(c->machine, s, &answer, &memory))
        core_apply_to_session(c, session_id, &answer);
    arena_free(&memory);
}

static call_result apply(core *c, entry_id id, const message *entry, span packed) {
    if (crash_guard_count(id) >= CRASHES_ALLOWED) {
        message notice = *event_of(trouble, .text = set_aside(c, entry));
        notice.at = entry->at;
        apply_to_machine(c, id, &notice, (span){0});
        return (call_result){.refused = REFUSAL_INVALID,
                             .reason = "that crashed statesvc twice, and was set aside"};
    }
    apply_to_machine(c, id, entry, packed);
    call_result result = {.refused = c->machine->refused, .reason = ""};
    bool ignored = entry->origin != ORIGIN_LIVE && (c->machine->ignored || c->machine->unheeded);
    if (result.refused || ignored) result.reason = arena_format(&c->scratch, "%s", c->machine->reason.text);

    message offer;
    if (autosave_offer_draft(&c->autosave, c->machine, &offer, &c->scratch))
        core_apply_to_session(c, OWN_SESSION, &offer);
    if (autosave_recall_command_off(&c->autosave, c->machine, entry->session))
        core_apply_to_session(c, entry->session, event_of(myquests_known_off, 0));
    plan_recalled_event recalled;
    if (autosave_recall_plan(&c->autosave, c->machine, entry->session, &recalled.plan, &c->scratch))
        core_apply_to_session(c, entry->session, &(message){.type = EVENT_plan_recalled, .body = &recalled});
    if (entry->origin == ORIGIN_LIVE) answer_trip(c, entry->session);
    return result;
}

// Nobody sends statesvc's own entries again, so one is known by its type and the record that it follows.
void core_apply_to_session(core *c, uint32_t session_id, const message *event) {
    message stamped = *event;
    stamped.at = clock_now();
    stamped.session = session_id;
    apply(c, (entry_id){.sender = event->type, .serial = c->journal.number}, &stamped, (span){0});
}

void core_apply_own(core *c, const message *event) { core_apply_to_session(c, OWN_SESSION, event); }

// The relay numbers its own events, since a restarted netd observes some of the traffic again.
static bool is_repeated_by_relay(core *c, const message *event) {
    feed_position *relay = &c->journal.relay;
    if (!event->sender) return false;
    if (event->sender == relay->epoch && event->serial <= relay->position) return true;
    *relay = (feed_position){.epoch = event->sender, .position = event->serial};
    return false;
}

void core_apply_event(core *c, feed_position position, const message *event, span packed) {
    arena_reset(&c->scratch);
    c->journal.netd = position;
    if (event->type == MESSAGE_UNKNOWN || is_repeated_by_relay(c, event)) return;
    apply(c, (entry_id){.sender = position.epoch, .serial = position.position}, event, packed);
}

void core_restart_netd(core *c, feed_position position) {
    bool first_sight = !c->journal.netd.epoch && !position.position;
    c->journal.netd = position;
    if (first_sight) return;
    journal_forget_requests(&c->journal);
    core_apply_to_session(c, OWN_SESSION, event_of(netd_restarted, 0));
}

static void catch_up_with_injected(core *c, const message *entry) {
    message tick;
    while (due_tick_before(c->machine, entry, &c->injected_to, &tick))
        apply(c, (entry_id){.sender = EVENT_tick, .serial = c->journal.number}, &tick, (span){0});
    if (entry->type == EVENT_clock_moved) c->held_until = clock_now() + entry->clock_moved->hold;
}

call_result core_apply_call(core *c, const message *entry) {
    arena_reset(&c->scratch);
    const call_result *earlier = senders_repeat(&c->journal.senders, entry);
    if (earlier) return *earlier;
    if (entry->origin != ORIGIN_LIVE) catch_up_with_injected(c, entry);
    call_result result =
        apply(c, (entry_id){.sender = entry->sender, .serial = entry->serial}, entry, (span){0});
    senders_note(&c->journal.senders,
                 &(known_sender){.id = entry->sender, .serial = entry->serial, .result = result});
    return result;
}

static seconds next_tick(const core *c) {
    seconds next = fmax(machine_deadline(c->machine), c->ticked_at + SHORTEST_TICK);
    return machine_has_live_connection(c->machine) ? next : fmax(next, c->held_until);
}

static void tick(core *c) {
    seconds now = clock_now();
    if (now < next_tick(c)) return;
    c->ticked_at = now;
    const session_list *sessions = &c->machine->sessions;
    for (size_t i = 0; i < sessions->open.count; i++) {
        session s = sessions->open.items[i];
        if (machine_session_deadline(c->machine, s.state) <= now)
            core_apply_to_session(c, s.id, event_of(tick, 0));
    }
}

static void on_saver_event(void *user, const message *event) {
    core_apply_to_session(user, OWN_SESSION, event);
}

static void report_problem(core *c) {
    const char *cause = saver_problem(&c->saver);
    const char *problem = "";
    if (cause)
        problem = arena_format(&c->scratch, "Not saved yet: %s. Arwic keeps trying.", cause);
    else if (c->journal_problem.text[0])
        problem = arena_format(&c->scratch, "The journal is behind: %s. Arwic keeps trying.",
                               c->journal_problem.text);
    if (strcmp(problem, c->machine->state->storage->problem) == 0) return;
    log_line("%s", problem[0] ? problem : "everything is saved");
    core_apply_to_session(c, OWN_SESSION, event_of(save_problem, .text = problem));
}

// A draft waits for further edits only during creation. Afterwards another client may take over the account,
// and a late write would replace or remove its draft.
static void hasten_drafts(machine *m) {
    if (m->state->connection->phase == PHASE_CREATE) return;
    EACH (queued_save, save, m->saves.saves)
        if (save->target == SAVE_DRAFTS) save->due = 0;
}

void core_run_saves(core *c) {
    autosave_queue_all(&c->autosave, c->machine);
    hasten_drafts(c->machine);
    saver_run(&c->saver, &c->machine->saves, clock_now());
    report_problem(c);
}

void core_run_timers(core *c) {
    arena_reset(&c->scratch);
    tick(c);
    core_run_saves(c);
}

seconds core_deadline(const core *c) {
    seconds deadline = fmin(next_tick(c), saver_deadline(&c->saver, &c->machine->saves));
    bool untold = c->journal_problem.text[0] && !c->machine->state->storage->problem[0];
    if (untold) return 0;
    return journal_is_written(&c->journal) ? deadline : fmin(deadline, c->journal_retry_at);
}

// Play goes on while the journal cannot be written. netd then keeps its events, as none is confirmed.
static void write_journal(core *c) {
    if (journal_is_written(&c->journal) || clock_now() < c->journal_retry_at) return;
    if (journal_write(&c->journal, &c->journal_problem))
        c->journal_problem.text[0] = '\0';
    else
        c->journal_retry_at = clock_now() + JOURNAL_RETRY_PAUSE;
}

span core_commit(core *c) {
    session_list *sessions = &c->machine->sessions;
    autosave_queue_all(&c->autosave, c->machine);
    c->revision.size = 0;
    if (c->messages.size || sessions_have_changes(sessions))
        sessions_pack_revision(sessions, buffer_span(&c->messages), &c->revision);
    c->messages.size = 0;
    journal_add(&c->journal, buffer_span(&c->revision));
    write_journal(c);
    return buffer_span(&c->revision);
}

// The last statesvc had the data open, and it may have been moved or replaced since.
static void check_game_data(core *c, session s) {
    const connection_state *connection = s.state->connection;
    if (!connection->live || !connection->dat_dir[0]) return;
    failure why;
    dat_set *data = game_data_get(&c->machine->data, connection->dat_dir, &why);
    if (data) {
        dat_iterations found = dat_set_iterations(data);
        if (found.portal == connection->portal_iteration && found.language == connection->language_iteration)
            return;
        failure_set(&why, "the files in %s were replaced by others", connection->dat_dir);
    }
    core_apply_to_session(c, s.id, event_of(game_data_lost, .reason = why.text));
}

void core_open(core *c, const char *folder) {
    *c = (core){0};
    crash_guard_start(path_format("%s/statesvc.crashes", folder).text);
    journal_open(&c->journal, folder);
    c->machine = c->journal.machine;
    c->saver = (saver){.data = &c->machine->data, .user = c, .on_event = on_saver_event};
    autosave_resume(&c->autosave, c->machine);
    write_journal(c);
    for (size_t i = 0; i < c->machine->sessions.open.count; i++)
        check_game_data(c, c->machine->sessions.open.items[i]);
}

bool core_flush(core *c, failure *why) {
    autosave_queue_all(&c->autosave, c->machine);
    autosave_queue_unfinished(c->machine);
    saver_flush(&c->saver, &c->machine->saves);
    c->journal_retry_at = 0;
    const char *problem = saver_problem(&c->saver);
    return !problem || failed(why, "%s", problem);
}

void core_close(core *c) {
    crash_guard_stop();
    journal_close(&c->journal);
    autosave_free(&c->autosave);
    buffer_free(&c->messages);
    buffer_free(&c->reports);
    buffer_free(&c->revision);
    arena_free(&c->scratch);
}
