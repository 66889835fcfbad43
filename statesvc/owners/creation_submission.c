// Owns Finish, and the server's answer to a create or a restore, which share one message.
//
// ACE checks a name twice, so a taken one draws a second NameInUse after the first refusal, whatever that
// was. The stray is only a code, and may land after the next request. So the first NameInUse that follows a
// refusal is passed over; if a request is pending and nothing else comes soon, it was the answer after all.
#include "common/base/text.h"
#include "common/rules/creation_text.h"
#include "common/rules/plan_review.h"
#include "common/rules/server_text.h"
#include "statesvc/owners/character_plan.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/creation_state.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/roster.h"

static const seconds STRAY_WAIT = 5;

static void await_answer(machine *m, const char *name, bool direct) {
    connection_set_pending(m, PENDING_CREATE, 0);
    STATE_EDIT(m->state, submission, next.name = name, next.direct = direct, next.doubt_ends = 0,
               next.plan = (build_plan){0});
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
    if (!require_no_pending(m) || !roster_require_free_slot(m) || !require_server(m)) return;
    create_sent_event create;
    failure why;
    if (!draft_request(rules, draft, highlighted_slot(m->state), &create, &m->scratch, &why)) {
        entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
        return;
    }
    entry_request(m, &(message){.type = EVENT_create_sent, .body = &create});
    await_answer(m, create.name, direct);
    STATE_EDIT(m->state, submission, next.plan = draft->plan);
}

static const char *unspent_text(machine *m, int64_t credits) {
    return arena_format(&m->scratch, "%lld attribute credit%s unspent", (long long)credits,
                        credits == 1 ? " is" : "s are");
}

// The last of Finish's questions that the player has said Yes to.
typedef enum { ACCEPTED_NOTHING, ACCEPTED_UNSPENT, ACCEPTED_PLAN } accepted;

// Checks the name and the credits before sending, as retail's gmCharGenMainUI::DoFinish does (0x004E9170).
static void finish(machine *m, accepted so_far) {
    creation_rules rules;
    if (!creation_state_require_draft(m, &rules) || !require_no_pending(m)) return;
    const creation_draft draft = m->state->creation->draft;
    int64_t unspent = so_far >= ACCEPTED_UNSPENT ? 0 : draft_unspent_credits(&rules, &draft);
    plan_review review = plan_review_of(&rules, &draft, &m->scratch);
    if (!*name_finish(draft.name).text) {
        dialog_open(m, DIALOG_MESSAGE, creation_phrase_text(rules.data, PHRASE_NO_NAME), 0);
        STATE_EDIT(m->state, creation, next.page = PAGE_SUMMARY);
    } else if (unspent) {
        dialog_open(m, m->state->setup->ask_unspent_credits ? DIALOG_UNSPENT_CREDITS : DIALOG_MESSAGE,
                    creation_phrase_text(rules.data, PHRASE_CREDIT_WARNING), 0);
        STATE_EDIT(m->state, creation,
                   next.status =
                       arena_format(&m->scratch, "%s on the Profession page.", unspent_text(m, unspent)));
    } else if (review.impossible && so_far < ACCEPTED_PLAN) {
        dialog_open(m, DIALOG_IMPOSSIBLE_PLAN,
                    arena_format(&m->scratch,
                                 "%s\n\nA start is hard to change later. Create the character anyway?",
                                 review.impossible),
                    0);
    } else {
        submit(m, &rules, &draft, false);
    }
}

static void create_character(machine *m, const creation_draft *draft) {
    creation_rules rules;
    if ((m->state->connection->phase != PHASE_CREATE && !require_phase(m, PHASE_SELECT)) ||
        !creation_state_require_rules(m, &rules))
        return;
    bool gated = !m->state->setup->ask_unspent_credits && draft_check(&rules, draft, NULL);
    int64_t unspent = gated ? draft_unspent_credits(&rules, draft) : 0;
    if (unspent)
        entry_refuse(m, REFUSAL_INVALID, "%s", unspent_text(m, unspent));
    else
        submit(m, &rules, draft, true);
}

// Brings up the Summary page for a request that no command made, on `sent` if it is given and is sound.
static void imply_creation(machine *m, const creation_draft *sent) {
    creation_rules rules;
    if (!creation_state_rules(m, &rules, NULL)) return;
    phase_advance(m, ON_CREATION_IMPLIED);
    if (!creation_state_has_draft(m, &rules)) {
        creation_draft rolled = draft_roll(&rules, 0, &(rng){m->entry->seed});
        creation_state_start_draft(m, &rolled);
    }
    STATE_EDIT(m->state, creation, next.page = PAGE_SUMMARY);
    if (sent && draft_check(&rules, sent, NULL)) creation_state_commit_draft(m, &rules, sent, 0);
}

// A recording holds both the command and the request that it led to, which is then already pending.
static void on_create_sent(machine *m, const create_sent_event *sent) {
    const connection_state *connection = m->state->connection;
    if (!entry_may(m)->track_client) return;
    if (connection->pending == PENDING_CREATE && strcmp(sent->name, m->state->submission->name) == 0) return;
    creation_draft draft = draft_of_request(sent);
    if (!connection->live) imply_creation(m, &draft);
    await_answer(m, sent->name, false);
}

// Ends the request. `dialog` may be NULL, to leave it to the status line.
static void fail(machine *m, uint32_t code, const char *reason, const char *dialog) {
    entry_report(
        m, report_of(creation_failed, .name = m->state->submission->name, .code = code, .reason = reason));
    connection_clear_pending(m, reason);
    STATE_EDIT(m->state, submission, next.doubt_ends = 0);
    if (m->state->submission->direct || m->state->connection->phase != PHASE_CREATE) {
        dialog_raise_toast(m, true, "%s", reason);
        return;
    }
    STATE_EDIT(m->state, creation, next.status = reason);
    if (dialog) dialog_open(m, DIALOG_MESSAGE, dialog, 0);
}

// Chooses the dialog's text as retail does (0x004E9030). NULL for the answers that retail shows no dialog
// for.
static const char *refusal_dialog(machine *m, uint32_t code) {
    dat_set *data = entry_game_data(m, NULL);
    switch (code) {
    case CREATE_RESPONSE_UNDEF:
    case CREATE_RESPONSE_PENDING: return NULL;
    case CREATE_RESPONSE_NAME_IN_USE: return creation_phrase_text(data, PHRASE_NAME_IN_USE);
    case CREATE_RESPONSE_NAME_BANNED: return creation_phrase_text(data, PHRASE_NAME_BANNED);
    case CREATE_RESPONSE_ADMIN_PRIVILEGE_DENIED: return creation_phrase_text(data, PHRASE_ADMIN_DENIED);
    default: return creation_phrase_text(data, PHRASE_DATABASE_DOWN);
    }
}

static void on_refusal(machine *m, uint32_t code) {
    const connection_state *connection = m->state->connection;
    bool awaited = connection->pending == PENDING_CREATE;
    if (!awaited) {
        if (connection->live || connection->pending != PENDING_NONE) return;
        imply_creation(m, NULL);
        await_answer(m, name_finish(m->state->creation->draft.name).text, false);
    }
    const char *reason = server_text_create_refusal(code, m->state->submission->name, &m->scratch);
    fail(m, code, reason, refusal_dialog(m, code));
    // A refusal that was injected with no request expects no stray, unless it is itself a NameInUse.
    STATE_EDIT(m->state, submission, next.stray_due = awaited || code == CREATE_RESPONSE_NAME_IN_USE);
}

// The server sends no new list, so the character is added here, as in retail (0x0055E8B0).
// An Ok that comes after its request was given up still counts.
static void on_ok(machine *m, const character_answer_event *answer) {
    const submission_state *submission = m->state->submission;
    pending awaited = m->state->connection->pending;
    bool ours = awaited == PENDING_CREATE
                    ? !roster_find(m->state->roster, answer->id)
                    : *submission->name && text_compare_folded(answer->name, submission->name) == 0;
    bool from_draft = !submission->direct;
    roster_add(m, &(character){.id = answer->id, .name = answer->name, .greyed = answer->greyed});
    if (!ours) return;

    entry_report(m, report_of(character_created, .id = answer->id, .name = answer->name));
    character_plan_store(m, (write_plan_request){.character_id = answer->id,
                                                 .character = answer->name,
                                                 .plan = submission->plan,
                                                 .created = true});
    state_clear(m->state, PART_submission);
    bool enters = awaited == PENDING_CREATE || (from_draft && m->state->connection->phase == PHASE_CREATE);
    if (awaited == PENDING_CREATE) connection_clear_pending(m, "");
    if (enters && entry_may(m)->take_steps)
        roster_enter(m, answer->id);
    else if (enters)
        phase_advance(m, ON_CREATION_CLOSED);
    if (from_draft) creation_state_discard_draft(m);
}

static void take_answer(machine *m, const character_answer_event *answer) {
    if (m->state->submission->doubt_ends) STATE_EDIT(m->state, submission, next.doubt_ends = 0);
    if (m->state->connection->pending == PENDING_RESTORE)
        roster_restore_answered(m, answer);
    else if (answer->code == CREATE_RESPONSE_OK)
        on_ok(m, answer);
    else
        on_refusal(m, answer->code);
}

static bool awaits_answer(const machine *m) {
    return m->state->connection->pending == PENDING_CREATE ||
           m->state->connection->pending == PENDING_RESTORE;
}

static void on_answer(machine *m, const character_answer_event *answer) {
    if (answer->code == CREATE_RESPONSE_NAME_IN_USE && m->state->submission->stray_due)
        STATE_EDIT(m->state, submission, next.stray_due = false,
                   next.doubt_ends = awaits_answer(m) ? m->entry->at + STRAY_WAIT : 0);
    else
        take_answer(m, answer);
}

static void give_up(machine *m, const char *reason) {
    if (m->state->connection->pending == PENDING_CREATE) fail(m, 0, reason, reason);
}

static void on_tick(machine *m) {
    seconds doubt_ends = m->state->submission->doubt_ends;
    bool expired = connection_pending_expired(m, PENDING_CREATE);
    if (doubt_ends && (expired || m->entry->at >= doubt_ends)) {
        if (awaits_answer(m)) take_answer(m, &(character_answer_event){.code = CREATE_RESPONSE_NAME_IN_USE});
        STATE_EDIT(m->state, submission, next.stray_due = false, next.doubt_ends = 0);
    } else if (expired) {
        give_up(m, "The server did not answer the request to create the character.");
    }
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_finish: finish(m, ACCEPTED_NOTHING); break;
    case COMMAND_close_dialog:
        if (dialog_accepted(m, DIALOG_UNSPENT_CREDITS))
            finish(m, ACCEPTED_UNSPENT);
        else if (dialog_accepted(m, DIALOG_IMPOSSIBLE_PLAN))
            finish(m, ACCEPTED_PLAN);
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

static void reset(machine *m) { state_clear(m->state, PART_submission); }

static seconds countdown(const app_state *s) { return stamp_or_never(s->submission->doubt_ends); }

const owner creation_submission_owner = {.apply = apply, .reset = reset, .countdown = countdown};
