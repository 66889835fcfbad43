// Owns what the player is doing, using or giving, from the command to the server's answer.
#include "common/base/text.h"
#include "common/rules/server_text.h"
#include "common/rules/surroundings.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/walk.h"
#include "statesvc/owners/world.h"

static const seconds ACTIVITY_WAIT = 20; // ACE itself gives up after 15 s

static void finish(machine *m) {
    STATE_EDIT(m->state, player, next.activity = ACTIVITY_NONE, next.subject = 0, next.receiver = 0,
               next.amount = 0, next.walk = 0, next.deadline = 0);
    walk_drop_order(m);
}

static void send_request(machine *m) {
    const player_state *p = m->state->player;
    if (p->activity == ACTIVITY_GIVING)
        entry_request(m, event_of(give_sent, .receiver = p->receiver, .item = p->subject,
                                  .amount = (int32_t)p->amount));
    else
        entry_request(m, event_of(use_sent, .id = p->subject));
    STATE_EDIT(m->state, player, next.walk = 0, next.deadline = m->entry->at + ACTIVITY_WAIT);
}

// The request goes out at once if its target is within reach, and otherwise when the walk there arrives.
static void begin(machine *m, activity what, uint32_t subject, uint32_t receiver, uint32_t amount) {
    uint32_t target = receiver ? receiver : subject;
    bool far = !walk_is_within_reach(m, target);
    if (far && !walk_to_object(m, target)) return;
    STATE_EDIT(m->state, player, next.activity = what, next.subject = subject, next.receiver = receiver,
               next.amount = amount, next.walk = far ? m->state->walk->number : 0, next.error = "");
    if (!far) send_request(m);
}

// The first cause given is the one that the player sees.
static void note_error(machine *m, const char *text) {
    const player_state *p = m->state->player;
    if (text && p->activity != ACTIVITY_NONE && !p->error[0]) STATE_EDIT(m->state, player, next.error = text);
}

__attribute__((format(printf, 2, 3))) static void activity_fail(machine *m, const char *format, ...) {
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

static bool require_object(machine *m, uint32_t id) {
    if (world_find_object(m, id)) return true;
    return entry_refuse(m, REFUSAL_NOT_FOUND, "there is no object %u nearby or carried", id);
}

static void use(machine *m, uint32_t id) {
    if (require_idle(m) && require_object(m, id)) begin(m, ACTIVITY_USING, id, 0, 0);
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
    return require_object(m, gift->receiver);
}

static void give(machine *m, const give_command *gift) {
    if (!require_irreversible_allowed(m) || !require_idle(m) || !require_gift(m, gift)) return;
    if (gift->confirmed) {
        begin(m, ACTIVITY_GIVING, gift->item, gift->receiver, gift->amount ? gift->amount : 1);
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
    note_error(m, walk_order_failure(m->state));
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

// The walk has already told the player why it failed.
static void follow_walk(machine *m) {
    walk_result walked = walk_result_of(m->state, m->state->player->walk);
    if (walked.under_way) return;
    if (walked.arrived) {
        send_request(m);
        return;
    }
    note_error(m, walked.reason);
    finish(m);
}

static bool awaits_server(const app_state *s) {
    return s->player->activity != ACTIVITY_NONE && !s->player->walk;
}

static void apply(machine *m, const message *entry) {
    if (m->state->player->walk) follow_walk(m);
    if (entry->type == COMMAND_use)
        use(m, entry->use->id);
    else if (entry->type == COMMAND_give)
        give(m, entry->give);
    else if (dialog_accepted(m, DIALOG_GIVE))
        give_as_answered(m, entry->close_dialog->text);
    else if (awaits_server(m->state))
        continue_activity(m, entry);
}

static seconds timeout(const app_state *s) {
    if (s->player->walk) return walk_result_of(s, s->player->walk).under_way ? NEVER : 0;
    return awaits_server(s) ? s->player->deadline : NEVER;
}

const owner activity_owner = {.apply = apply, .timeout = timeout};
