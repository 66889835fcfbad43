// Owns the roster, and the requests about its characters: enter, log off, delete and restore.
#include "common/base/text.h"
#include "statesvc/machine.h"

enum { ANSWER_OK = 1, ANSWER_NAME_IN_USE = 3 };

static const character *find(const roster_state *roster, uint32_t id) {
    EACH (const character, c, roster->characters)
        if (c->id == id) return c;
    return NULL;
}

// ACE puts a "+" before the names of privileged accounts, in the list alone.
static bool same_name(const char *a, const char *b) {
    return text_compare_folded(a + (*a == '+'), b + (*b == '+')) == 0;
}

// A name is free again while its character awaits deletion, so it can stand twice in the list.
static const character *require_character(machine *m, uint32_t id, const char *name, bool deleting) {
    if (!require_phase(m, PHASE_SELECT) || !require_server(m) || !require_no_pending(m)) return NULL;
    const character *found = id ? find(m->state->roster, id) : NULL;
    EACH (const character, c, m->state->roster->characters)
        if (!id && same_name(c->name, name) && (!found || (c->greyed != 0) == deleting)) found = c;
    if (!found && id)
        refuse(m, REFUSAL_NOT_FOUND, "the account has no character with the id %u", id);
    else if (!found)
        refuse(m, REFUSAL_NOT_FOUND, "the account has no character called '%s'", name);
    else if ((found->greyed != 0) != deleting)
        refuse(m, REFUSAL_INVALID,
               deleting ? "%s is not being deleted" : "%s is being deleted; it can still be restored",
               found->name);
    return m->refused ? NULL : found;
}

void roster_add(machine *m, const character *added) {
    roster_state roster = *m->state->roster;
    const character *known = find(&roster, added->id);
    character *all = arena_take(&m->scratch, roster.characters.count + 1, sizeof *all);
    for (size_t i = 0; i < roster.characters.count; i++) all[i] = roster.characters.items[i];
    all[known ? (size_t)(known - roster.characters.items) : roster.characters.count++] = *added;
    roster.characters.items = all;
    roster.selected = added->id;
    state_set(m->state, PART_roster, &roster);
}

// The reset comes here and not on arrival: the contract table precedes the player, and is absent when empty.
static void begin_entering(machine *m, uint32_t id) {
    if (m->state->connection->phase != PHASE_ENTERING) start_generation(m, PHASE_ENTERING);
    if (!id) id = m->state->connection->character;
    const character *entering = find(m->state->roster, id);
    set_pending(m, PENDING_ENTER, id);
    STATE_EDIT(m->state, connection, next.character = id,
               next.character_name = entering ? entering->name : "");
    if (entering) STATE_EDIT(m->state, roster, next.selected = id);
}

void roster_enter(machine *m, uint32_t id) {
    begin_entering(m, id);
    request(m, event_of(enter_request_sent, 0));
}

static void delete_character(machine *m, const delete_character_command *given, const char *typed) {
    const character *doomed = require_character(m, given->id, given->name, false);
    if (!doomed || !require_untainted(m)) return;
    if (typed && !same_name(typed, doomed->name)) {
        refuse(m, REFUSAL_INVALID, "type the character's name, %s, to delete it", doomed->name);
    } else if (typed || given->confirmed) {
        set_pending(m, PENDING_DELETE, doomed->id);
        request(m, event_of(delete_sent, .id = doomed->id));
    } else {
        open_dialog(m, DIALOG_DELETE,
                    arena_format(&m->scratch, "Delete %s? Type the name to confirm.", doomed->name),
                    doomed->id);
    }
}

static void restore_character(machine *m, const restore_character_command *given) {
    const character *wanted = require_character(m, given->id, given->name, true);
    if (!wanted) return;
    set_pending(m, PENDING_RESTORE, wanted->id);
    request(m, event_of(restore_sent, .id = wanted->id));
}

static void logoff(machine *m) {
    if (!require_phase(m, PHASE_WORLD) || !require_server(m) || !require_no_pending(m)) return;
    set_pending(m, PENDING_LOGOFF, m->state->connection->character);
    request(m, event_of(logoff_sent, .id = m->state->connection->character));
}

// ACE sends the list before its verdict on our game data, and may still throw us out.
static void finish_login(machine *m) {
    const connection_state *c = m->state->connection;
    if (c->phase == PHASE_CONNECTING && c->verdict_by == 0 && m->state->roster->known)
        STATE_EDIT(m->state, connection, next.phase = PHASE_SELECT, next.progress = "");
}

static void take_list(machine *m, const character_list_event *list) {
    const connection_state *c = m->state->connection;
    roster_state roster = {
        true, {list->characters.items, list->characters.count}, list->slots, m->state->roster->selected};
    if (!find(&roster, roster.selected))
        roster.selected = list->characters.count ? list->characters.items[0].id : 0;
    if (c->phase == PHASE_WORLD || c->phase == PHASE_LOGIN) start_generation(m, PHASE_SELECT);
    state_set(m->state, PART_roster, &roster);
    STATE_EDIT(m->state, connection, next.account = list->account[0] ? list->account : next.account);
    if (m->state->connection->pending == PENDING_DELETE) clear_pending(m, "");
}

static void fail_request(machine *m, const char *reason) {
    if (m->state->connection->phase == PHASE_ENTERING) start_generation(m, PHASE_SELECT);
    clear_pending(m, reason);
    open_dialog(m, DIALOG_MESSAGE, reason, 0);
}

static const char *error_text(machine *m, uint32_t code) {
    switch (code) {
    case 6: return "The server refused to delete the character.";
    case 11: return "The server cannot let the character in just now. Try again in a moment.";
    case 13: return "A character of this account is still in the world. Try again in a minute.";
    case 15: return "The character is being deleted, is gone, or belongs to another account.";
    case 20: return "The server could not place the character in the world.";
    case 21: return "The world is full or closed. Try again later.";
    default: return arena_format(&m->scratch, "The server refused with error %u.", code);
    }
}

void roster_restore_answered(machine *m, const character_answer_event *answer) {
    if (answer->code == ANSWER_OK) {
        roster_add(m, &(character){answer->id, answer->name, answer->greyed});
        clear_pending(m, "");
    } else {
        fail_request(m, answer->code == ANSWER_NAME_IN_USE
                            ? "The character cannot be restored, as another has taken its name."
                            : arena_format(&m->scratch,
                                           "The server could not restore the character (answer %u).",
                                           answer->code));
    }
}

// Halfway in or out of the world, only a new login tells where the character is. A tainted connection stays
// up all the same: the request may have been injected, and that must not lead to anything being sent.
static void check_timeouts(machine *m) {
    bool halfway = pending_expired(m, PENDING_ENTER) || pending_expired(m, PENDING_LOGOFF);
    if (halfway && !m->state->connection->tainted)
        end_connection(m, "The server did not answer. Log in again.");
    else if (halfway || pending_expired(m, PENDING_DELETE) || pending_expired(m, PENDING_RESTORE))
        fail_request(m, "The server did not answer. Log in again to see what it did.");
}

// A request that was replayed or injected sets the latch as a live one did.
static void note_sent(machine *m, pending what, uint32_t id) {
    if (m->entry->origin != ORIGIN_LIVE && m->state->connection->pending != what) set_pending(m, what, id);
}

static void apply_event(machine *m, const message *entry) {
    const connection_state *c = m->state->connection;
    bool ours = c->pending == PENDING_ENTER || c->pending == PENDING_DELETE || c->pending == PENDING_RESTORE;
    switch (entry->type) {
    case EVENT_character_list: take_list(m, entry->character_list); break;
    case EVENT_enter_request_sent: begin_entering(m, 0); break;
    case EVENT_enter_sent: begin_entering(m, entry->enter_sent->id); break;
    case EVENT_enter_ready:
        if (c->pending == PENDING_ENTER) request(m, event_of(enter_sent, .id = c->character));
        break;
    case EVENT_delete_sent: note_sent(m, PENDING_DELETE, entry->delete_sent->id); break;
    case EVENT_restore_sent: note_sent(m, PENDING_RESTORE, entry->restore_sent->id); break;
    case EVENT_logoff_sent: note_sent(m, PENDING_LOGOFF, c->character); break;
    case EVENT_logged_off:
        if (in_the_world(m)) start_generation(m, PHASE_SELECT);
        break;
    case EVENT_character_error:
        if (ours || (c->phase == PHASE_SELECT && !m->dialog_opened))
            fail_request(m, error_text(m, entry->character_error->code));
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
        if (find(m->state->roster, id))
            STATE_EDIT(m->state, roster, next.selected = id);
        else
            refuse(m, REFUSAL_NOT_FOUND, "the account has no character with the id %u", id);
        break;
    }
    case COMMAND_enter: {
        const enter_command *given = entry->enter;
        const character *chosen = require_character(m, given->id, given->name, false);
        if (chosen) roster_enter(m, chosen->id);
        break;
    }
    case COMMAND_logoff: logoff(m); break;
    case COMMAND_delete_character: delete_character(m, entry->delete_character, NULL); break;
    case COMMAND_restore_character: restore_character(m, entry->restore_character); break;
    case COMMAND_close_dialog:
        if (dialog_accepted(m, DIALOG_DELETE))
            delete_character(m, &(delete_character_command){m->state->dialog->subject, ""},
                             entry->close_dialog->text);
        break;
    default: apply_event(m, entry);
    }
    finish_login(m);
}

static void reset(machine *m) {
    if (m->state->connection->phase <= PHASE_CONNECTING) state_clear(m->state, PART_roster);
}

const owner roster_owner = {.apply = apply, .reset = reset};
