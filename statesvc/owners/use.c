// Turns `use` into what it means for the object, and keeps the item that waits for a target.
#include "statesvc/owners/use.h"

#include "common/rules/contract_text.h"
#include "common/rules/enchantments.h"
#include "common/rules/item_use.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/activity.h"
#include "statesvc/owners/activity_steps.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/examine.h"
#include "statesvc/owners/item_commands.h"
#include "statesvc/owners/world.h"

static const seconds LONGEST_COOLDOWN_AWAITED = 10;

static void begin(machine *m, const world_object *object, task_step step) {
    const enchantment_row *cooldown = item_cooldown(m->state, object);
    seconds left = cooldown ? enchantments_end_of(cooldown) - m->entry->at : 0;
    if (left > LONGEST_COOLDOWN_AWAITED)
        entry_refuse(m, REFUSAL_BUSY, "%s can be used again in %s", object->name,
                     contract_duration_text(left).text);
    else
        activity_begin(m, ACTIVITY_USING, object->id, &(task_state){.step = step});
}

static void activate(machine *m, const world_object *object, bool confirmed) {
    const char *warning =
        confirmed ? NULL : item_use_warning(m->state, entry_contracts(m), object, &m->scratch);
    if (warning)
        dialog_open(m, DIALOG_USE, arena_format(&m->scratch, "%s Use it all the same?", warning), object->id);
    else
        begin(m, object, step_use(m, object));
}

static void use_on(machine *m, const world_object *item, uint32_t target) {
    const char *problem = item_target_problem(m->state, item, target, &m->scratch);
    if (problem)
        entry_refuse(m, REFUSAL_INVALID, "%s", problem);
    else
        begin(m, item, step_use_on(m, item, target));
}

static void aim(machine *m, const world_object *item) {
    STATE_EDIT(m->state, inventory_view, next.aiming = item->id);
    dialog_raise_toast(m, false, "Choose what to use %s on.", item->name);
}

static void refuse_use(machine *m, const world_object *object) {
    if (object->item_type & ITEM_TYPE_TINKERING_TOOL)
        entry_refuse(m, REFUSAL_INVALID, "%s is for salvaging, which Arwic does not do", object->name);
    else
        entry_refuse(m, REFUSAL_INVALID, "%s cannot be used", object->name);
}

static void use_alone(machine *m, const world_object *object, bool confirmed) {
    switch (item_use_of(m->state, object)) {
    case USE_NOTHING: refuse_use(m, object); break;
    case USE_ACTIVATE:
    case USE_SHOP:
    case USE_OPEN:
    case USE_READ: activate(m, object, confirmed); break;
    case USE_CLOSE: item_commands_close(m); break;
    case USE_EXAMINE: examine_ask(m, object->id); break;
    case USE_TAKE: item_commands_take(m, object->id); break;
    case USE_EQUIP: item_commands_equip(m, object->id, false); break;
    case USE_UNEQUIP: item_commands_unequip(m, object->id); break;
    case USE_SHOW_PACK:
        STATE_EDIT(m->state, inventory_view, next.filter.pack = object->id, next.filter.worn = false);
        break;
    case USE_ON_TARGET: aim(m, object); break;
    }
}

static void use(machine *m, const use_command *given) {
    const world_object *object = activity_require_idle(m) ? world_require_object(m, given->id) : NULL;
    if (!object) return;
    if (given->target)
        use_on(m, object, given->target);
    else
        use_alone(m, object, given->confirmed);
}

void use_object(machine *m, uint32_t id) { use(m, &(use_command){.id = id}); }

static void name_target(machine *m, uint32_t target) {
    if (target)
        use(m, &(use_command){.id = m->state->inventory_view->aiming, .target = target});
    else
        STATE_EDIT(m->state, inventory_view, next.aiming = 0);
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_use)
        use(m, entry->use);
    else if (entry->type == COMMAND_select_object && m->state->inventory_view->aiming)
        name_target(m, entry->select_object->id);
    else if (dialog_accepted(m, DIALOG_USE))
        use(m, &(use_command){.id = m->state->dialog->subject, .confirmed = true});
}

const owner use_owner = {.apply = apply};
