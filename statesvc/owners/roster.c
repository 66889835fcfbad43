// Owns the roster, and the requests about its characters: enter, log off, delete and restore.
#include "statesvc/owners/roster.h"

#include "common/rules/name.h"
#include "common/rules/server_text.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/disconnect.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"

const character *roster_find(const roster_state *roster, uint32_t id) {
    EACH (const character, c, roster->characters)
        if (c->id == id) return c;
    return NULL;
}

// A name is free again while its character awaits deletion, so it can stand twice in the list.
static const character *require_character(machine *m, uint32_t id, const char *name, bool deleting) {
    if (!require_phase(m, PHASE_SELECT) || !require_server(m) || !require_no_pending(m)) return NULL;
    const character *found = id ? roster_find(m->state->roster, id) : NULL;
    EACH (const character, c, m->state->roster->characters)
        if (!id && name_matches(c->name, name) && (!found || (c->greyed != 0) == deleting)) found = c;
    if (!found && id)
        entry_refuse(m, REFUSAL_NOT_FOUND, "the account has no character with the id %u", id);
    else if (!found)
        entry_refuse(m, REFUSAL_NOT_FOUND, "the account has no character called '%s'", name);
    else if ((found->greyed != 0) != deleting)
        entry_refuse(m, REFUSAL_INVALID,
                     deleting ? "%s is not being deleted" : "%s is being deleted; it can still be restored",
                     found->name);
    return m->refused ? NULL : found;
}

// Retail checks for a free slot (0x004EC240), and ACE never does. Offline there may be no list at all.
bool roster_require_free_slot(machine *m) {
    const roster_state *roster = m->state->roster;
    if (roster->characters.count < roster->slots) return true;
    if (!roster->slots && !m->state->connection->live) return true;
    return entry_refuse(m, REFUSAL_INVALID, "all %u character slots are in use; delete a character first",
                        roster->slots);
}

void roster_add(machine *m, const character *added) {
    roster_state roster = *m->state->roster;
    const character *known = roster_find(&roster, added->id);
    size_t index = known ? (size_t)(known - roster.characters.items) : roster.characters.count;
    character *all = arena_take(&m->scratch, roster.characters.count + 1, sizeof *all);
    for (size_t i = 0; i < roster.characters.count; i++) all[i] = roster.characters.items[i];
    all[index] = *added;
    if (!known) roster.characters.count++;
    roster.characters.items = all;
    roster.selected = added->id;
    state_set(m->state, PART_roster, &roster);
}

// `id` is 0 for a request that does not name the character yet.
static void begin_entering(machine *m, uint32_t id) {
    phase_advance(m, ON_ENTER_REQUESTED);
    if (!id) id = m->state->connection->character;
    const character *entering = roster_find(m->state->roster, id);
    connection_set_pending(m, PENDING_ENTER, id);
    connection_set_character(m, id, entering ? entering->name : "");
    if (entering) STATE_EDIT(m->state, roster, next.selected = id);
}

void roster_enter(machine *m, uint32_t id) {
    begin_entering(m, id);
    entry_request(m, event_of(enter_request_sent, 0));
}

static void delete_character(machine *m, const delete_character_command *given, const char *typed) {
    const character *chosen = require_character(m, given->id, given->name, false);
    if (!chosen || !require_irreversible_allowed(m)) return;
    if (typed && !name_matches(typed, chosen->name)) {
        entry_refuse(m, REFUSAL_INVALID, "type the character's name, %s, to delete it", chosen->name);
    } else if (typed || given->confirmed) {
        connection_set_pending(m, PENDING_DELETE, chosen->id);
        entry_request(m, event_of(delete_sent, .id = chosen->id));
    } else {
        dialog_open(m, DIALOG_DELETE,
                    arena_format(&m->scratch, "Delete %s? Type the name to confirm.", chosen->name),
                    chosen->id);
    }
}

static void restore_character(machine *m, const restore_character_command *given) {
    const character *wanted = require_character(m, given->id, given->name, true);
    if (!wanted) return;
    connection_set_pending(m, PENDING_RESTORE, wanted->id);
    entry_request(m, event_of(restore_sent, .id = wanted->id));
}

void roster_log_off(machine *m) {
    connection_set_pending(m, PENDING_LOGOFF, m->state->connection->character);
    entry_request(m, event_of(logoff_sent, .id = m->state->connection->character));
}

static void take_list(machine *m, const character_list_event *list) {
    roster_state roster = {.known = true,
                           .characters = {list->characters.items, list->characters.count},
                           .slots = list->slots,
                           .selected = m->state->roster->selected};
    if (!roster_find(&roster, roster.selected))
        roster.selected = list->characters.count ? list->characters.items[0].id : 0;
    phase_advance(m, ON_CHARACTER_LIST);
    state_set(m->state, PART_roster, &roster);
    if (m->state->connection->pending == PENDING_DELETE) connection_clear_pending(m, "");
}

static void fail_request(machine *m, const char *reason) {
    phase_advance(m, ON_ENTER_FAILED);
    connection_clear_pending(m, reason);
    dialog_open(m, DIALOG_MESSAGE, reason, 0);
}

void roster_restore_answered(machine *m, const character_answer_event *answer) {
    if (answer->code == CREATE_RESPONSE_OK) {
        roster_add(m, &(character){.id = answer->id, .name = answer->name, .greyed = answer->greyed});
        connection_clear_pending(m, "");
    } else {
        fail_request(m, server_text_restore_refusal(answer->code, &m->scratch));
    }
}

// Halfway in or out of the world, only a new login tells where the character is. A tainted connection stays
// up all the same: the request may have been injected, and that must not lead to anything being sent.
static void check_timeouts(machine *m) {
    bool halfway =
        connection_pending_expired(m, PENDING_ENTER) || connection_pending_expired(m, PENDING_LOGOFF);
    if (halfway && !m->state->connection->tainted)
        disconnect_with_reason(m, "The server did not answer. Log in again.");
    else if (halfway || connection_pending_expired(m, PENDING_DELETE) ||
             connection_pending_expired(m, PENDING_RESTORE))
        fail_request(m, "The server did not answer. Log in again to see what it did.");
}

// A request that Arwic did not make awaits its answer like one that it did.
static void note_sent(machine *m, pending what, uint32_t id) {
    if (entry_may(m)->track_client && m->state->connection->pending != what)
        connection_set_pending(m, what, id);
}

static void apply_event(machine *m, const message *entry) {
    const connection_state *c = m->state->connection;
    bool ours = c->pending == PENDING_ENTER || c->pending == PENDING_DELETE || c->pending == PENDING_RESTORE;
    switch (entry->type) {
    case EVENT_character_list: take_list(m, entry->character_list); break;
    case EVENT_enter_request_sent: begin_entering(m, 0); break;
    case EVENT_enter_sent: begin_entering(m, entry->enter_sent->id); break;
    case EVENT_enter_ready:
        if (c->pending == PENDING_ENTER) entry_request(m, event_of(enter_sent, .id = c->character));
        break;
    case EVENT_delete_sent: note_sent(m, PENDING_DELETE, entry->delete_sent->id); break;
    case EVENT_restore_sent: note_sent(m, PENDING_RESTORE, entry->restore_sent->id); break;
    case EVENT_logoff_sent: note_sent(m, PENDING_LOGOFF, c->character); break;
    case EVENT_logged_off: phase_advance(m, ON_LOGGED_OFF); break;
    case EVENT_character_error:
        if (ours || (c->phase == PHASE_SELECT && !m->dialog_opened))
            fail_request(m, server_text_request_error(entry->character_error->code, &m->scratch));
        break;
    case EVENT_request_failed:
        if (ours) fail_request(m, entry->request_failed->reason);
        break;
    case EVENT_tick: check_timeouts(m); break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_select_character: {
        uint32_t id = entry->select_character->id;
        if (roster_find(m->state->roster, id))
            STATE_EDIT(m->state, roster, next.selected = id);
        else
            entry_refuse(m, REFUSAL_NOT_FOUND, "the account has no character with the id %u", id);
        break;
    }
    case COMMAND_enter: {
        const enter_command *given = entry->enter;
        const character *chosen = require_character(m, given->id, given->name, false);
        if (chosen) roster_enter(m, chosen->id);
        break;
    }
    case COMMAND_logoff:
        if (require_phase(m, PHASE_WORLD) && require_server(m) && require_no_pending(m)) roster_log_off(m);
        break;
    case COMMAND_delete_character: delete_character(m, entry->delete_character, NULL); break;
    case COMMAND_restore_character: restore_character(m, entry->restore_character); break;
    case COMMAND_close_dialog:
        if (dialog_accepted(m, DIALOG_DELETE))
            delete_character(m, &(delete_character_command){.id = m->state->dialog->subject, .name = ""},
                             entry->close_dialog->text);
        break;
    default: apply_event(m, entry);
    }
    if (m->state->roster->known) connection_finish_login(m);
}

static void reset(machine *m) {
    if (m->state->connection->phase <= PHASE_CONNECTING) state_clear(m->state, PART_roster);
}

const owner roster_owner = {.apply = apply, .reset = reset};
