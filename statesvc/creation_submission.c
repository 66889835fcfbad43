// Finish, and the server's answer to a create or a restore, which share one message.
//
// ACE checks a name twice, so a taken one draws a second NameInUse after the first refusal, whatever that
// was. The stray is only a code, and may land after the next request. So the first NameInUse that follows a
// refusal is passed over; if a request is pending and nothing else comes soon, it was the answer after all.
#include "common/base/text.h"
#include "common/rules/creation_text.h"
#include "statesvc/creation.h"

enum {
    ANSWER_UNDEFINED,
    ANSWER_OK,
    ANSWER_PENDING,
    ANSWER_NAME_IN_USE,
    ANSWER_NAME_BANNED,
    ANSWER_CORRUPT,
    ANSWER_DATABASE_DOWN,
    ANSWER_ADMIN_DENIED,
};

static const seconds DOUBT_LASTS = 5;

static void await_answer(machine *m, const char *name, bool direct) {
    set_pending(m, PENDING_CREATE, 0);
    STATE_EDIT(m->state, submission, next.name = name, next.direct = direct, next.doubt_ends = 0);
    STATE_EDIT(m->state, creation, next.status = "", next.gesture = 0);
}

// Retail sends the position of the highlighted character (0x004EC160), and none after a refusal.
static int32_t highlighted_slot(const app_state *s) {
    const roster_state *roster = s->roster;
    if (*s->submission->name) return -1;
    EACH (const character, c, roster->characters)
        if (c->id == roster->selected) return (int32_t)(c - roster->characters.items);
    return -1;
}

static void submit(machine *m, const creation_rules *rules, const creation_draft *draft, bool direct) {
    if (!require_no_pending(m) || !require_free_slot(m) || !require_server(m)) return;
    create_sent_event create;
    failure why;
    if (!draft_request(rules, draft, highlighted_slot(m->state), &create, &m->scratch, &why)) {
        refuse(m, REFUSAL_INVALID, "%s", why.text);
        return;
    }
    request(m, &(message){.type = EVENT_create_sent, .body = &create});
    await_answer(m, create.name, direct);
}

static const char *unspent_text(machine *m, int64_t credits) {
    return arena_format(&m->scratch, "%lld attribute credit%s unspent", (long long)credits,
                        credits == 1 ? " is" : "s are");
}

// gmCharGenMainUI::DoFinish, 0x004E9170.
static void finish(machine *m, bool unspent_accepted) {
    creation_rules rules;
    if (!require_draft(m, &rules) || !require_no_pending(m)) return;
    const creation_draft draft = m->state->creation->draft;
    int64_t unspent = unspent_accepted ? 0 : draft_unspent_credits(&rules, &draft);
    if (!*name_finish(draft.name).text) {
        open_dialog(m, DIALOG_MESSAGE, creation_phrase_text(rules.data, SAY_NO_NAME), 0);
        STATE_EDIT(m->state, creation, next.page = PAGE_SUMMARY);
    } else if (unspent) {
        open_dialog(m, m->state->setup->ask_unspent_credits ? DIALOG_UNSPENT_CREDITS : DIALOG_MESSAGE,
                    creation_phrase_text(rules.data, SAY_CREDIT_WARNING), 0);
        STATE_EDIT(m->state, creation,
                   next.status =
                       arena_format(&m->scratch, "%s on the Profession page.", unspent_text(m, unspent)));
    } else {
        submit(m, &rules, &draft, false);
    }
}

static void create_character(machine *m, const creation_draft *draft) {
    creation_rules rules;
    if ((m->state->connection->phase != PHASE_CREATE && !require_phase(m, PHASE_SELECT)) ||
        !require_rules(m, &rules))
        return;
    bool gated = !m->state->setup->ask_unspent_credits && draft_check(&rules, draft, NULL);
    int64_t unspent = gated ? draft_unspent_credits(&rules, draft) : 0;
    if (unspent)
        refuse(m, REFUSAL_INVALID, "%s", unspent_text(m, unspent));
    else
        submit(m, &rules, draft, true);
}

// Brings up the Summary page for a request that no command made, on `sent` if it is given and is sound.
static void imply_creation(machine *m, const creation_draft *sent) {
    creation_rules rules;
    if (!machine_rules(m, &rules, NULL)) return;
    phase before = m->state->connection->phase;
    if (before == PHASE_ENTERING || before == PHASE_WORLD)
        start_generation(m, PHASE_CREATE);
    else
        STATE_EDIT(m->state, connection, next.phase = PHASE_CREATE);

    if (!account_has_draft(m, &rules)) {
        creation_draft rolled = draft_roll(&rules, 0, &(rng){m->entry->seed});
        start_draft(m, &rolled);
    }
    STATE_EDIT(m->state, creation, next.page = PAGE_SUMMARY);
    if (sent && draft_check(&rules, sent, NULL)) commit_draft(m, &rules, sent, 0);
}

// Our own request comes back this way too, and finds the latch set.
static void on_create_sent(machine *m, const create_sent_event *sent) {
    const connection_state *connection = m->state->connection;
    if (m->entry->origin == ORIGIN_LIVE) return;
    if (connection->pending == PENDING_CREATE && strcmp(sent->name, m->state->submission->name) == 0) return;
    creation_draft draft = draft_of_request(sent);
    if (!connection->live) imply_creation(m, &draft);
    await_answer(m, sent->name, false);
}

// Ends the request. `dialog` may be NULL, to leave it to the status line.
static void fail(machine *m, uint32_t code, const char *reason, const char *dialog) {
    report(m, report_of(creation_failed, .name = m->state->submission->name, .code = code, .reason = reason));
    clear_pending(m, reason);
    STATE_EDIT(m->state, submission, next.doubt_ends = 0);
    if (m->state->submission->direct || m->state->connection->phase != PHASE_CREATE) {
        raise_toast(m, true, "%s", reason);
        return;
    }
    STATE_EDIT(m->state, creation, next.status = reason);
    if (dialog) open_dialog(m, DIALOG_MESSAGE, dialog, 0);
}

static const char *refusal_reason(machine *m, uint32_t code) {
    const char *sent = m->state->submission->name;
    const char *name = *sent ? arena_format(&m->scratch, "The name %s", sent) : "That name";
    switch (code) {
    case ANSWER_UNDEFINED:
    case ANSWER_PENDING: return "The server declined the character. ACE does so when Olthoi play is off.";
    case ANSWER_NAME_IN_USE: return arena_format(&m->scratch, "%s is already in use.", name);
    case ANSWER_NAME_BANNED: return arena_format(&m->scratch, "%s is banned on this server.", name);
    case ANSWER_CORRUPT:
        return "The server called the character corrupt: its game data may differ from yours.";
    case ANSWER_DATABASE_DOWN: return "The server's database is down.";
    case ANSWER_ADMIN_DENIED: return "The server denied this account a privileged character.";
    default: return arena_format(&m->scratch, "The server refused the character with unknown code %u.", code);
    }
}

// 0x004E9030.
static void refused(machine *m, uint32_t code) {
    creation_phrase phrase = code == ANSWER_NAME_IN_USE    ? SAY_NAME_IN_USE
                             : code == ANSWER_NAME_BANNED  ? SAY_NAME_BANNED
                             : code == ANSWER_ADMIN_DENIED ? SAY_ADMIN_DENIED
                                                           : SAY_DATABASE_DOWN;
    bool silent = code == ANSWER_UNDEFINED || code == ANSWER_PENDING;
    fail(m, code, refusal_reason(m, code),
         silent ? NULL : creation_phrase_text(machine_data(m, NULL), phrase));
}

static void on_refusal(machine *m, uint32_t code) {
    const connection_state *connection = m->state->connection;
    bool awaited = connection->pending == PENDING_CREATE;
    if (!awaited) {
        if (connection->live || connection->pending != PENDING_NONE) return;
        imply_creation(m, NULL);
        await_answer(m, name_finish(m->state->creation->draft.name).text, false);
    }
    refused(m, code);
    // Refusals injected by themselves are each to be shown, but for a NameInUse that is repeated.
    STATE_EDIT(m->state, submission, next.stray_due = awaited || code == ANSWER_NAME_IN_USE);
}

static bool is_on_roster(const roster_state *roster, uint32_t id) {
    EACH (const character, c, roster->characters)
        if (c->id == id) return true;
    return false;
}

// Nobody sends a new list (0x0055E8B0). An Ok that comes after its request was given up still counts.
static void on_ok(machine *m, const character_answer_event *answer) {
    const submission_state *submission = m->state->submission;
    pending awaited = m->state->connection->pending;
    bool ours = awaited == PENDING_CREATE
                    ? !is_on_roster(m->state->roster, answer->id)
                    : *submission->name && text_compare_folded(answer->name, submission->name) == 0;
    bool from_draft = !submission->direct;
    roster_add(m, &(character){.id = answer->id, .name = answer->name, .greyed = answer->greyed});
    if (!ours) return;

    report(m, report_of(character_created, .id = answer->id, .name = answer->name));
    state_clear(m->state, PART_submission);
    bool enters = awaited == PENDING_CREATE || (from_draft && m->state->connection->phase == PHASE_CREATE);
    if (awaited == PENDING_CREATE) clear_pending(m, "");
    // A capture holds its client's own request to enter, if that made one.
    if (enters && m->entry->origin != ORIGIN_REPLAYED)
        roster_enter(m, answer->id);
    else if (enters && m->state->connection->phase == PHASE_CREATE)
        STATE_EDIT(m->state, connection, next.phase = PHASE_SELECT);
    if (from_draft) discard_draft(m);
}

static void take_answer(machine *m, const character_answer_event *answer) {
    if (m->state->submission->doubt_ends) STATE_EDIT(m->state, submission, next.doubt_ends = 0);
    if (m->state->connection->pending == PENDING_RESTORE)
        roster_restore_answered(m, answer);
    else if (answer->code == ANSWER_OK)
        on_ok(m, answer);
    else
        on_refusal(m, answer->code);
}

static bool awaits_answer(const machine *m) {
    return m->state->connection->pending == PENDING_CREATE ||
           m->state->connection->pending == PENDING_RESTORE;
}

static void on_answer(machine *m, const character_answer_event *answer) {
    if (answer->code == ANSWER_NAME_IN_USE && m->state->submission->stray_due)
        STATE_EDIT(m->state, submission, next.stray_due = false,
                   next.doubt_ends = awaits_answer(m) ? m->entry->at + DOUBT_LASTS : 0);
    else
        take_answer(m, answer);
}

static void give_up(machine *m, const char *reason) {
    if (m->state->connection->pending == PENDING_CREATE) fail(m, 0, reason, reason);
}

// With no server, a request waits for whatever is injected next.
static void on_tick(machine *m) {
    seconds doubt_ends = m->state->submission->doubt_ends;
    bool expired =
        pending_expired(m, PENDING_CREATE) && (m->state->connection->live || m->entry->origin != ORIGIN_LIVE);
    if (doubt_ends && (expired || m->entry->at >= doubt_ends)) {
        if (awaits_answer(m)) take_answer(m, &(character_answer_event){.code = ANSWER_NAME_IN_USE});
        STATE_EDIT(m->state, submission, next.stray_due = false, next.doubt_ends = 0);
    } else if (expired) {
        give_up(m, "The server did not answer the request to create the character.");
    }
}

void apply_submission(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_finish: finish(m, false); break;
    case COMMAND_close_dialog:
        if (dialog_accepted(m, DIALOG_UNSPENT_CREDITS)) finish(m, true);
        break;
    case COMMAND_create_character: create_character(m, &entry->create_character->draft); break;
    case EVENT_create_sent: on_create_sent(m, entry->create_sent); break;
    case EVENT_character_answer: on_answer(m, entry->character_answer); break;
    case EVENT_character_error:
        // ACE sends this instead of an answer when the world is closed or shutting down.
        give_up(m, arena_format(&m->scratch, "The server is not taking new characters now (error %u).",
                                entry->character_error->code));
        break;
    case EVENT_request_failed: give_up(m, entry->request_failed->reason); break;
    case EVENT_tick: on_tick(m); break;
    default: break;
    }
}
