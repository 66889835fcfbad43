// Owns what the player is doing, using or giving, from the command to the server's answer.
#include "statesvc/owners/activity.h"

#include "common/base/text.h"
#include "common/rules/server_text.h"
#include "common/rules/surroundings.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/world.h"

static const seconds ACTIVITY_WAIT = 20; // ACE itself gives up after 15 s

static void begin(machine *m, activity what, uint32_t subject) {
    STATE_EDIT(m->state, player, next.activity = what, next.subject = subject, next.error = "",
               next.deadline = m->entry->at + ACTIVITY_WAIT);
}

static void finish(machine *m) {
    STATE_EDIT(m->state, player, next.activity = ACTIVITY_NONE, next.subject = 0, next.deadline = 0);
    state_clear(m->state, PART_walk);
}

// The first cause given is the one that the player sees.
static void note_error(machine *m, const char *text) {
    const player_state *p = m->state->player;
    if (text && p->activity != ACTIVITY_NONE && !p->error[0]) STATE_EDIT(m->state, player, next.error = text);
}

void activity_fail(machine *m, const char *format, ...) {
    const char *text = FORMAT_ARGUMENTS(&m->scratch, format);
    if (m->state->player->activity == ACTIVITY_NONE || !m->state->player->error[0])
        dialog_raise_toast(m, true, "%s", text);
    note_error(m, text);
}

static bool require_idle(machine *m) {
    if (!require_phase(m, PHASE_WORLD) || !require_no_pending(m) || !require_server(m)) return false;
    const player_state *p = m->state->player;
    if (p->activity == ACTIVITY_NONE) return true;
    return entry_refuse(m, REFUSAL_BUSY, "you are still %s %s", activity_text(p->activity),
                        world_object_name(m, p->subject));
}

// Something too far off is refused here: the server would wait 15 s for a walk, and then end the next use.
static bool require_within_walk(machine *m, uint32_t id) {
    const world_object *object = world_find_object(m, id);
    if (!object) return entry_refuse(m, REFUSAL_NOT_FOUND, "there is no object %u nearby or carried", id);
    if (!object->place.cell || surroundings_is_carried(m->state, object)) return true;
    double metres = place_distance(&m->state->player->place, &object->place);
    if (metres <= LONGEST_WALK) return true;
    return entry_refuse(m, REFUSAL_INVALID, "%s is %.0f m away; Arwic walks %d m at most", object->name,
                        metres, LONGEST_WALK);
}

static void use(machine *m, uint32_t id) {
    if (!require_idle(m) || !require_within_walk(m, id)) return;
    begin(m, ACTIVITY_USING, id);
    entry_request(m, event_of(use_sent, .id = id));
}

static bool require_gift(machine *m, const give_command *gift) {
    const world_object *item = world_find_object(m, gift->item);
    const world_object *receiver = world_find_object(m, gift->receiver);
    if (!item || !surroundings_is_carried(m->state, item))
        return entry_refuse(m, REFUSAL_NOT_FOUND, "you carry no such item");
    if (gift->amount > item->stack)
        return entry_refuse(m, REFUSAL_INVALID, "you have only %u of %s", item->stack, item->name);
    if (receiver && (receiver->kind == OBJECT_THING || receiver->kind == OBJECT_PORTAL))
        return entry_refuse(m, REFUSAL_INVALID, "%s cannot be given anything", receiver->name);
    return require_within_walk(m, gift->receiver);
}

static void give(machine *m, const give_command *gift) {
    if (!require_irreversible_allowed(m) || !require_idle(m) || !require_gift(m, gift)) return;
    if (gift->confirmed) {
        begin(m, ACTIVITY_GIVING, gift->item);
        entry_request(m, event_of(give_sent, .receiver = gift->receiver, .item = gift->item,
                                  .amount = gift->amount ? (int32_t)gift->amount : 1));
    } else if (gift->amount > 1) {
        entry_refuse(m, REFUSAL_INVALID,
                     "the dialog asks how many itself; confirm the command to name an amount");
    } else {
        dialog_open(m, DIALOG_GIVE,
                    arena_format(&m->scratch, "Give %s to %s?", world_object_name(m, gift->item),
                                 world_object_name(m, gift->receiver)),
                    gift->item);
        STATE_EDIT(m->state, dialog, next.receiver = gift->receiver);
    }
}

static void give_as_answered(machine *m, const char *how_many) {
    give_command gift = {.item = m->state->dialog->subject,
                         .receiver = m->state->dialog->receiver,
                         .amount = 1,
                         .confirmed = true};
    if (*how_many && !(text_to_u32(how_many, &gift.amount) && gift.amount))
        entry_refuse(m, REFUSAL_INVALID, "how many to give must be a whole number from 1");
    else
        give(m, &gift);
}

// The item that an event takes out of the inventory, wholly or in part; or 0.
static uint32_t item_leaving(const machine *m, const message *entry) {
    const item_contained_event *contained = entry->item_contained;
    switch (entry->type) {
    case EVENT_item_removed: return entry->item_removed->id;
    case EVENT_object_deleted: return entry->object_deleted->id;
    case EVENT_stack_changed: return entry->stack_changed->id;
    case EVENT_item_contained: return contained->container != m->state->player->id ? contained->id : 0;
    default: return 0;
    }
}

static void continue_activity(machine *m, const message *entry) {
    const player_state *p = m->state->player;
    bool giving = p->activity == ACTIVITY_GIVING;
    if (entry->type == EVENT_game_error) {
        const game_error_event *error = entry->game_error;
        note_error(m, server_text_weenie_error(error->code, error->argument, &m->scratch));
    } else if (entry->type == EVENT_use_done && !giving) {
        note_error(m, server_text_weenie_error(entry->use_done->code, "", &m->scratch));
        finish(m);
    } else if (entry->type == EVENT_item_refused && giving) {
        const char *name = world_object_name(m, p->subject);
        note_error(m, server_text_weenie_error(entry->item_refused->code, "", &m->scratch));
        activity_fail(m, "%s was not accepted.", name);
        finish(m);
    } else if (entry->type == EVENT_request_failed) {
        activity_fail(m, "%s", entry->request_failed->reason);
        finish(m);
    } else if (entry->type == EVENT_tick && entry->at >= p->deadline) {
        activity_fail(m, "The server did not answer.");
        finish(m);
    } else if (entry->type == EVENT_teleported || (giving && item_leaving(m, entry) == p->subject)) {
        finish(m);
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_use)
        use(m, entry->use->id);
    else if (entry->type == COMMAND_give)
        give(m, entry->give);
    else if (dialog_accepted(m, DIALOG_GIVE))
        give_as_answered(m, entry->close_dialog->text);
    else if (m->state->player->activity != ACTIVITY_NONE)
        continue_activity(m, entry);
}

static seconds timeout(const app_state *s) {
    return s->player->activity == ACTIVITY_NONE ? NEVER : s->player->deadline;
}

const owner activity_owner = {.apply = apply, .timeout = timeout};
