// Checks the commands that carry items about, asks before one is lost, and begins their activities.
#include "statesvc/owners/item_commands.h"

#include "common/base/text.h"
#include "common/rules/equipment.h"
#include "common/rules/inventory.h"
#include "common/rules/item_text.h"
#include "common/rules/item_use.h"
#include "common/rules/surroundings.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/activity.h"
#include "statesvc/owners/activity_steps.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/world.h"

static void begin(machine *m, activity what, task_step step) {
    activity_begin(m, what, step.object, &(task_state){.step = step});
}

// The carried item, or NULL with the command refused; the same when the character is not idle.
static const world_object *require_carried(machine *m, uint32_t id) {
    if (!activity_require_idle(m)) return NULL;
    const world_object *item = world_find_object(m, id);
    if (item && surroundings_is_carried(m->state, item)) return item;
    entry_refuse(m, REFUSAL_NOT_FOUND, "you carry no such item");
    return NULL;
}

static bool require_amount(machine *m, const world_object *item, uint32_t amount) {
    if (amount <= item->stack) return true;
    return entry_refuse(m, REFUSAL_INVALID, "you have only %u of %s", item->stack, item->name);
}

static void give(machine *m, const give_command *gift) {
    if (!require_irreversible_allowed(m)) return;
    const world_object *item = require_carried(m, gift->item);
    if (!item || !require_amount(m, item, gift->amount)) return;
    const world_object *receiver = world_require_object(m, gift->receiver);
    if (!receiver) return;
    if (receiver->kind == OBJECT_THING || receiver->kind == OBJECT_PORTAL) {
        entry_refuse(m, REFUSAL_INVALID, "%s cannot be given anything", receiver->name);
    } else if (gift->confirmed) {
        begin(m, ACTIVITY_GIVING, step_give(m, item, receiver->id, gift->amount ? gift->amount : 1));
    } else if (gift->amount > 1) {
        entry_refuse(m, REFUSAL_INVALID,
                     "the dialog asks how many itself; confirm the command to name an amount");
    } else {
        dialog_open(m, DIALOG_GIVE, arena_format(&m->scratch, "Give %s to %s?", item->name, receiver->name),
                    item->id);
        STATE_EDIT(m->state, dialog, next.receiver = receiver->id);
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

static void stow(machine *m, activity what, const world_object *item, bool take_all) {
    task_state task = {.take_all = take_all};
    failure why;
    if (step_stow(m, item, &task.step, &why))
        activity_begin(m, what, item->id, &task);
    else
        entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
}

static bool require_open_container(machine *m) {
    if (m->state->container->id) return true;
    return entry_refuse(m, REFUSAL_NOT_FOUND, "no chest or corpse is open");
}

static void take_all(machine *m) {
    if (!activity_require_idle(m) || !require_open_container(m)) return;
    const world_object *first = step_next_loot(m);
    if (first)
        stow(m, ACTIVITY_TAKING, first, true);
    else
        entry_refuse(m, REFUSAL_NOT_FOUND, "%s holds nothing to take",
                     world_object_name(m, m->state->container->id));
}

void item_commands_take(machine *m, uint32_t id) {
    const world_object *item = activity_require_idle(m) ? world_require_object(m, id) : NULL;
    if (!item) return;
    if (surroundings_is_carried(m->state, item))
        entry_refuse(m, REFUSAL_INVALID, "you already carry %s", item->name);
    else if (!item_can_be_taken(m->state, item))
        entry_refuse(m, REFUSAL_INVALID, "%s cannot be picked up", item->name);
    else
        stow(m, ACTIVITY_TAKING, item, false);
}

// "3 Apples", or "Sack and the 3 things in it".
static const char *loss_text(machine *m, const world_object *item, uint32_t amount) {
    size_t inside = inventory_contents(m->state, item->id, &m->scratch).count;
    if (!inside) return item_counted(item, amount, &m->scratch);
    if (inside == 1) return arena_format(&m->scratch, "%s and what is in it", item->name);
    return arena_format(&m->scratch, "%s and the %zu things in it", item->name, inside);
}

static void drop(machine *m, const drop_command *given) {
    if (!require_irreversible_allowed(m)) return;
    const world_object *item = require_carried(m, given->id);
    if (!item || !require_amount(m, item, given->amount)) return;
    uint32_t amount = given->amount ? given->amount : item->stack;
    if (given->confirmed) {
        begin(m, ACTIVITY_DROPPING, step_drop(m, item, amount));
        return;
    }
    dialog_open(m, DIALOG_DROP,
                arena_format(&m->scratch,
                             "Drop %s? Anybody can take what lies on the ground, and in time it vanishes.",
                             loss_text(m, item, amount)),
                item->id);
    STATE_EDIT(m->state, dialog, next.amount = amount);
}

static bool require_place_for(machine *m, const world_object *item, uint32_t container) {
    const world_object *pack = world_find_object(m, container);
    bool main_pack = container == m->state->player->id;
    bool side_pack = pack && item_is_container(pack) && surroundings_is_carried(m->state, pack);
    bool open = pack && container == m->state->container->id;
    if (!main_pack && !side_pack && !open)
        return entry_refuse(m, REFUSAL_INVALID, "items go in one of your packs, or in the open chest");
    const char *name = main_pack ? "your main pack" : pack->name;
    if (item->container == container)
        return entry_refuse(m, REFUSAL_INVALID, "%s is already in %s", item->name, name);
    if (!main_pack && (inventory_needs_pack_slot(item) || pack->description & OBJECT_DESCRIPTION_CORPSE))
        return entry_refuse(m, REFUSAL_INVALID, "%s cannot be put in %s", item->name, name);
    if (inventory_has_room(m->state, container, item)) return true;
    return entry_refuse(m, REFUSAL_INVALID, "there is no room in %s", name);
}

static void move_item(machine *m, const move_item_command *given) {
    const world_object *item = require_carried(m, given->id);
    if (!item || !require_place_for(m, item, given->container)) return;
    bool leaves = given->container == m->state->container->id;
    if (leaves && !require_irreversible_allowed(m)) return;
    if (!leaves || given->confirmed) {
        begin(m, ACTIVITY_MOVING, step_move(m, item, given->container));
        return;
    }
    dialog_open(
        m, DIALOG_STORE,
        arena_format(&m->scratch,
                     "Leave %s in %s? Others can take it from there, and most chests are emptied in time.",
                     loss_text(m, item, item->stack), world_object_name(m, given->container)),
        item->id);
    STATE_EDIT(m->state, dialog, next.receiver = given->container);
}

void item_commands_equip(machine *m, uint32_t id, bool left) {
    const world_object *item = require_carried(m, id);
    if (!item) return;
    task_state task = {.location = equipment_location(m->state, item, left)};
    failure why;
    if (item->wielder)
        entry_refuse(m, REFUSAL_INVALID, "%s is already equipped", item->name);
    else if (!task.location)
        entry_refuse(m, REFUSAL_INVALID, "%s cannot be worn or wielded", item->name);
    else if (!step_toward_equipping(m, item, task.location, &task.step, &why))
        entry_refuse(m, REFUSAL_INVALID, "%s, which must come off first", why.text);
    else
        activity_begin(m, ACTIVITY_EQUIPPING, id, &task);
}

void item_commands_unequip(machine *m, uint32_t id) {
    const world_object *item = require_carried(m, id);
    if (!item) return;
    if (item->wielder)
        stow(m, ACTIVITY_UNEQUIPPING, item, false);
    else
        entry_refuse(m, REFUSAL_INVALID, "%s is not equipped", item->name);
}

static void split(machine *m, const split_stack_command *given) {
    const world_object *item = require_carried(m, given->id);
    if (!item) return;
    bool fits_beside = item->container && inventory_has_room(m->state, item->container, item);
    uint32_t pack = fits_beside ? item->container : inventory_find_room(m->state, item);
    if (item->stack < 2)
        entry_refuse(m, REFUSAL_INVALID, "there is only one %s", item->name);
    else if (!given->amount || given->amount >= item->stack)
        entry_refuse(m, REFUSAL_INVALID, "from 1 to %u can be split off that stack", item->stack - 1);
    else if (!pack)
        entry_refuse(m, REFUSAL_INVALID, "your packs have no room for another stack");
    else
        begin(m, ACTIVITY_SPLITTING, step_split(m, item, pack, given->amount));
}

static void merge(machine *m, const merge_stacks_command *given) {
    const world_object *item = require_carried(m, given->id);
    if (!item) return;
    const world_object *target =
        given->target ? require_carried(m, given->target) : inventory_merge_target(m->state, item);
    if (m->refused) return;
    if (target && inventory_merge_amount(item, target))
        begin(m, ACTIVITY_MERGING, step_merge(m, item, target));
    else
        entry_refuse(m, REFUSAL_INVALID, "%s can go only onto another stack of its kind that has room",
                     item->name);
}

void item_commands_close(machine *m) {
    if (activity_require_idle(m) && require_open_container(m)) begin(m, ACTIVITY_CLOSING, step_close(m));
}

static void act_on_answer(machine *m, const char *typed) {
    const dialog_state *asked = m->state->dialog;
    if (dialog_accepted(m, DIALOG_GIVE))
        give_as_answered(m, typed);
    else if (dialog_accepted(m, DIALOG_DROP))
        drop(m, &(drop_command){.id = asked->subject, .amount = asked->amount, .confirmed = true});
    else if (dialog_accepted(m, DIALOG_STORE))
        move_item(
            m, &(move_item_command){.id = asked->subject, .container = asked->receiver, .confirmed = true});
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_give: give(m, entry->give); break;
    case COMMAND_take:
        if (entry->take->id)
            item_commands_take(m, entry->take->id);
        else
            take_all(m);
        break;
    case COMMAND_drop: drop(m, entry->drop); break;
    case COMMAND_move_item: move_item(m, entry->move_item); break;
    case COMMAND_equip: item_commands_equip(m, entry->equip->id, entry->equip->left); break;
    case COMMAND_unequip: item_commands_unequip(m, entry->unequip->id); break;
    case COMMAND_split_stack: split(m, entry->split_stack); break;
    case COMMAND_merge_stacks: merge(m, entry->merge_stacks); break;
    case COMMAND_close_container: item_commands_close(m); break;
    case COMMAND_close_dialog: act_on_answer(m, entry->close_dialog->text); break;
    default: break;
    }
}

const owner item_commands_owner = {.apply = apply};
