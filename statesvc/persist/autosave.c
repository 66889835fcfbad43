#include "statesvc/persist/autosave.h"

#include "common/rules/build.h"
#include "common/rules/looks.h"
#include "common/store/drafts.h"
#include "common/store/ledger_builds.h"
#include "common/store/ledger_flags.h"
#include "common/store/ledger_writer.h"
#include "statesvc/owners/character_plan.h"
#include "statesvc/owners/creation_state.h"

static const seconds DRAFT_PAUSE = 0.5; // so that dragging a slider is not a write a step
static const seconds CLOCK_STEP = 2;    // the least change of the wall clock that is worth a write
static const seconds SEEN_PERIOD = 300; // between writes that only say when the character was last seen

static bool may_persist(const app_state *s) { return permissions_of(s->connection, ORIGIN_LIVE)->persist; }

// The ledger.

static ledger_mark *mark_of(autosave *a, uint32_t session_id) {
    EACH (ledger_mark, mark, a->ledger)
        if (mark->session_id == session_id) return mark;
    vector_push(&a->ledger, (ledger_mark){.session_id = session_id});
    return &a->ledger.items[a->ledger.count - 1];
}

// False if the ledger already has the session's contracts, kill tasks, timers, looks and sheet, dated by the
// wall clock as it now is.
static bool advance_mark(autosave *a, session s) {
    contracts_mark *last = &mark_of(a, s.id)->contracts;
    const object_looks *looks = state_find(s.state, PART_looks, s.state->connection->character);
    contracts_mark now = {.generation = s.state->connection->generation,
                          .contracts_version = s.state->versions[PART_contracts],
                          .kill_tasks_version = s.state->versions[PART_kill_tasks],
                          .timers_version = s.state->versions[PART_timers],
                          .looks_digest = looks ? looks_digest(looks) : 0,
                          .sighting_digest = recover_sighting_digest(s.state),
                          .wall_offset = clock_wall() - clock_now(),
                          .made_at = clock_now()};
    if (last->generation == now.generation && last->contracts_version == now.contracts_version &&
        last->kill_tasks_version == now.kill_tasks_version && last->timers_version == now.timers_version &&
        last->looks_digest == now.looks_digest && last->sighting_digest == now.sighting_digest &&
        fabs(last->wall_offset - now.wall_offset) < CLOCK_STEP && now.made_at - last->made_at < SEEN_PERIOD)
        return false;
    *last = now;
    return true;
}

// False unless the server has answered `@myquests` anew. An answer is written once, when it has ended.
static bool advance_flags_mark(autosave *a, session s) {
    const quests_state *quests = s.state->quests;
    bool refused = quests->command_off && quests->list; // and not just remembered to be off
    bool answered = refused || quests->listed != 0 || s.state->flags.count;
    if (quests->query != QUERY_IDLE || !answered) return false;
    flags_mark *last = &mark_of(a, s.id)->flags;
    flags_mark now = {.generation = s.state->connection->generation,
                      .list = quests->list,
                      .version = s.state->versions[PART_flags],
                      .listed = quests->listed,
                      .command_off = quests->command_off};
    if (last->generation == now.generation && last->list == now.list && last->version == now.version &&
        last->listed == now.listed && last->command_off == now.command_off)
        return false;
    *last = now;
    return true;
}

static const dat_contract_table *contract_table_of(machine *m, const connection_state *c) {
    dat_set *data = game_data_get(&m->data, c->dat_dir, NULL);
    return data ? dat_get_contracts(data, NULL) : NULL;
}

// A write replaces a waiting one only of the same stay, whose state holds all that the earlier did.
static void queue_for_stay(machine *m, const connection_state *c, const message *save, arena *memory) {
    const char *key = arena_format(memory, "%s/%u/%u/%s", c->server, c->character, c->generation,
                                   save->type == REQUEST_write_flags ? "flags" : "contracts");
    save_queue_add(&m->saves, &(save_desc){.target = SAVE_LEDGER, .save = save, .key = key});
}

static void queue_flags(machine *m, const app_state *s) {
    arena memory = {0};
    write_flags_request update = ledger_flags_update_of(s, contract_table_of(m, s->connection), &memory);
    queue_for_stay(m, s->connection, &(message){.type = REQUEST_write_flags, .body = &update}, &memory);
    arena_free(&memory);
}

static void queue_ledger(autosave *a, machine *m, session s) {
    const connection_state *c = s.state->connection;
    if (!may_persist(s.state) || c->phase != PHASE_WORLD) return;
    arena memory = {0};
    if (advance_mark(a, s)) {
        write_ledger_request update = ledger_update_of(s.state, contract_table_of(m, c), &memory);
        queue_for_stay(m, c, &(message){.type = REQUEST_write_ledger, .body = &update}, &memory);
    }
    arena_free(&memory);
    if (advance_flags_mark(a, s)) queue_flags(m, s.state);
}

void autosave_queue_unfinished(machine *m) {
    EACH (const session, s, m->sessions.open) {
        bool listing = s->state->connection->phase == PHASE_WORLD && s->state->quests->query == QUERY_LISTING;
        if (listing && may_persist(s->state)) queue_flags(m, s->state);
    }
}

bool autosave_recall_command_off(autosave *a, machine *m, uint32_t session_id) {
    const app_state *s = sessions_find(&m->sessions, session_id);
    if (!s || s->connection->phase != PHASE_SELECT || s->quests->command_off || !may_persist(s)) return false;
    ledger_mark *mark = mark_of(a, session_id);
    if (mark->recalled_in == s->connection->generation) return false;
    mark->recalled_in = s->connection->generation;
    return ledger_flags_command_is_off(s->connection->server);
}

static bool unpack_save(const queued_save *waiting, message *save, arena *memory, failure *why) {
    reader in = reader_of(waiting->packed.data, waiting->packed.size);
    return message_unpack(&in, save, memory, why);
}

bool autosave_recall_plan(autosave *a, machine *m, uint32_t session_id, build_plan *plan, arena *memory) {
    const app_state *s = sessions_find(&m->sessions, session_id);
    if (!s || !s->sheet->known || !may_persist(s) || s->character_plan->plan.steps.count) return false;
    const connection_state *c = s->connection;
    ledger_mark *mark = mark_of(a, session_id);
    if (mark->plan_recalled_in == c->generation) return false;
    mark->plan_recalled_in = c->generation;
    const queued_save *waiting =
        save_queue_find(&m->saves, SAVE_LEDGER, character_plan_save_key(c->server, c->character, memory));
    message save;
    if (waiting && unpack_save(waiting, &save, memory, NULL))
        *plan = save.write_plan->plan;
    else
        ledger_builds_read_plan(c->server, c->character, plan, memory, NULL);
    return plan->steps.count;
}

// The draft, which only Arwic's own session has.

// False if the draft is as it was last noted, whatever else on its screen has changed.
static bool note_draft(autosave *a, const app_state *s) {
    if (a->creation_version == s->versions[PART_creation]) return false;
    a->creation_version = s->versions[PART_creation];
    write_draft_request now = {
        .account = s->creation->account, .unfinished = s->creation->unfinished, .draft = s->creation->draft};
    if (a->draft && record_equal(write_draft_request_schema(), a->draft, &now)) return false;
    free(a->draft);
    a->draft = record_clone(write_draft_request_schema(), &now);
    return true;
}

static void queue_draft(autosave *a, machine *m, const app_state *s) {
    if (!note_draft(a, s) || !may_persist(s) || !a->draft->account[0]) return;
    write_draft_request draft = *a->draft;
    draft.dat_dir = s->connection->dat_dir;
    save_queue_add(&m->saves, &(save_desc){.target = SAVE_DRAFTS,
                                           .save = &(message){.type = REQUEST_write_draft, .body = &draft},
                                           .key = draft.account,
                                           .due = clock_now() + DRAFT_PAUSE});
}

static bool builds_are_equal(const creation_rules *rules, const creation_draft *a, const creation_draft *b) {
    char *first = build_write(rules, a);
    char *second = build_write(rules, b);
    bool equal = strcmp(first, second) == 0;
    free(first);
    free(second);
    return equal;
}

// The account's latest draft: the one that is waiting to be written, or else the file's.
static bool load_draft(machine *m, const creation_rules *rules, creation_draft *draft, arena *memory,
                       failure *problem) {
    const char *account = creation_state_account(m, memory);
    const queued_save *waiting = save_queue_find(&m->saves, SAVE_DRAFTS, account);
    if (!waiting) return drafts_load(rules, account, draft, memory, problem);
    problem->text[0] = '\0';
    message save;
    if (!unpack_save(waiting, &save, memory, problem)) return false;
    *draft = save.write_draft->draft;
    return save.write_draft->unfinished && draft_check(rules, draft, NULL);
}

// Another client may have saved a draft since this one last did, so it replaces the one in the state.
bool autosave_offer_draft(autosave *a, machine *m, message *command, arena *memory) {
    const connection_state *c = m->state->connection;
    if (c->phase != PHASE_SELECT || a->offered_in == c->generation || !may_persist(m->state)) return false;
    a->offered_in = c->generation;
    creation_rules rules;
    if (!creation_state_rules(m, &rules, NULL)) return false;

    offer_draft_command *offer = arena_take(memory, 1, sizeof *offer);
    *command = (message){.type = COMMAND_offer_draft, .body = offer};
    failure problem;
    bool found = load_draft(m, &rules, &offer->draft, memory, &problem);
    offer->problem = arena_format(memory, "%s", problem.text);
    offer->replace = found;
    if (!found) return problem.text[0];
    return !creation_state_has_draft(m, &rules) ||
           !builds_are_equal(&rules, &offer->draft, &m->state->creation->draft);
}

void autosave_queue_session(autosave *a, machine *m, uint32_t session_id) {
    app_state *s = sessions_find(&m->sessions, session_id);
    if (!s) return;
    queue_ledger(a, m, (session){.id = session_id, .state = s});
    if (session_id == OWN_SESSION) queue_draft(a, m, s);
}

void autosave_queue_all(autosave *a, machine *m) {
    EACH (const session, s, m->sessions.open) autosave_queue_session(a, m, s->id);
    for (size_t i = a->ledger.count; i > 0; i--)
        if (!sessions_find(&m->sessions, a->ledger.items[i - 1].session_id))
            vector_remove(&a->ledger, i - 1, 1);
}

void autosave_resume(autosave *a, machine *m) {
    const connection_state *c = m->state->connection;
    note_draft(a, m->state);
    if (c->phase == PHASE_SELECT || c->phase == PHASE_CREATE) a->offered_in = c->generation;
    // The wall clock may have been set since, so the ledger is written again; but not without the names.
    EACH (const session, s, m->sessions.open)
        if (s->state->connection->phase == PHASE_WORLD &&
            !game_data_get(&m->data, s->state->connection->dat_dir, NULL))
            advance_mark(a, *s);
}

void autosave_free(autosave *a) {
    vector_free(&a->ledger);
    free(a->draft);
}
