// Owns where items are and how they change, and what is selected and shown of the objects.
//
// ACE also reports an item's container, wielder and location as properties, and gets them wrong when it is
// equipped. Only the messages made for those moves are believed.
#include "common/base/text.h"
#include "common/rules/item_text.h"
#include "common/rules/surroundings.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static void place_item(machine *m, uint32_t id, uint32_t container, uint32_t wielder, uint32_t location) {
    OBJECT_EDIT(m, id, next.container = container, next.wielder = wielder, next.traits.location = location,
                next.place = container || wielder ? (place){0} : next.place);
}

// The server leaves the burden to be worked out.
static void resize_stack(machine *m, const stack_changed_event *change) {
    const world_object *item = world_find_object(m, change->id);
    if (!item) return;
    uint32_t burden =
        (uint32_t)((uint64_t)item->traits.burden * change->stack / (item->stack ? item->stack : 1));
    OBJECT_EDIT(m, change->id, next.stack = change->stack, next.traits.value = change->value,
                next.traits.burden = burden);
}

static uint32_t with_flag(uint32_t flags, uint32_t flag, bool on) {
    return on ? flags | flag : flags & ~flag;
}

static void set_property(machine *m, uint32_t id, const object_property *p) {
    uint32_t number = (uint32_t)p->integer;
    if (p->type == PROPERTY_INT && p->key == PROPERTY_INT_STRUCTURE)
        OBJECT_EDIT(m, id, next.traits.structure = number);
    else if (p->type == PROPERTY_INT && p->key == PROPERTY_INT_VALUE)
        OBJECT_EDIT(m, id, next.traits.value = number);
    else if (p->type == PROPERTY_INT && p->key == PROPERTY_INT_UI_EFFECTS)
        OBJECT_EDIT(m, id, next.traits.ui_effects = number);
    else if (p->type == PROPERTY_BOOL && p->key == PROPERTY_BOOL_UI_HIDDEN)
        OBJECT_EDIT(m, id, next.description = with_flag(next.description, OBJECT_DESCRIPTION_HIDDEN, number));
    else if (p->type == PROPERTY_BOOL && p->key == PROPERTY_BOOL_LOCKED)
        OBJECT_EDIT(m, id,
                    next.description = with_flag(next.description, OBJECT_DESCRIPTION_OPENABLE,
                                                 !number && item_is_container(&next)));
    else if (p->type == PROPERTY_STRING && p->key == PROPERTY_STRING_NAME)
        OBJECT_EDIT(m, id, next.name = world_shown_name(m, p->text, next.traits.material));
}

static void apply_event(machine *m, const message *entry) {
    uint32_t player = m->state->player->id;
    switch (entry->type) {
    case EVENT_item_contained:
        place_item(m, entry->item_contained->id, entry->item_contained->container, 0, 0);
        break;
    case EVENT_item_wielded:
        place_item(m, entry->item_wielded->id, 0, player, entry->item_wielded->location);
        break;
    case EVENT_item_held:
        if (entry->item_held->holder != player)
            place_item(m, entry->item_held->id, 0, entry->item_held->holder, 0);
        break;
    case EVENT_item_dropped: place_item(m, entry->item_dropped->id, 0, 0, 0); break;
    case EVENT_item_removed: world_forget_object(m, entry->item_removed->id); break;
    case EVENT_stack_changed: resize_stack(m, entry->stack_changed); break;
    case EVENT_property_set:
        set_property(m, entry->property_set->object, &entry->property_set->property);
        break;
    default: break;
    }
}

static bool is_carried(const machine *m, uint32_t id) {
    const world_object *item = world_find_object(m, id);
    return item && surroundings_is_carried(m->state, item);
}

static bool is_own_pack(const machine *m, uint32_t id) {
    return id == m->state->player->id || is_carried(m, id);
}

static void drop_stale_choices(machine *m) {
    const view_state *view = m->state->view;
    const inventory_view_state *shown = m->state->inventory_view;
    if (view->item && !is_carried(m, view->item)) STATE_EDIT(m->state, view, next.item = 0);
    if (view->object && is_carried(m, view->object)) STATE_EDIT(m->state, view, next.object = 0);
    if (shown->aiming && !is_carried(m, shown->aiming)) STATE_EDIT(m->state, inventory_view, next.aiming = 0);
    if (shown->filter.pack && !is_own_pack(m, shown->filter.pack))
        STATE_EDIT(m->state, inventory_view, next.filter.pack = 0);
}

static void select_object(machine *m, uint32_t id) {
    if (m->state->inventory_view->aiming) return; // the owner of `use` takes it as the target
    if (!id)
        STATE_EDIT(m->state, view, next.object = 0, next.item = 0);
    else if (is_carried(m, id))
        STATE_EDIT(m->state, view, next.item = id);
    else if (world_require_object(m, id))
        STATE_EDIT(m->state, view, next.object = id);
}

static void filter_inventory(machine *m, inventory_filter filter) {
    filter.search = text_clipped(&m->scratch, filter.search, ITEM_SEARCH_LIMIT);
    if (filter.pack && !is_own_pack(m, filter.pack))
        entry_refuse(m, REFUSAL_NOT_FOUND, "you carry no pack %u", filter.pack);
    else
        STATE_EDIT(m->state, inventory_view, next.filter = filter);
}

static void filter_nearby(machine *m, nearby_filter filter) {
    filter.search = text_clipped(&m->scratch, filter.search, ITEM_SEARCH_LIMIT);
    STATE_EDIT(m->state, nearby_view, next.filter = filter);
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_select_object) {
        select_object(m, entry->select_object->id);
    } else if (entry->type == COMMAND_filter_inventory) {
        filter_inventory(m, entry->filter_inventory->filter);
    } else if (entry->type == COMMAND_filter_nearby) {
        filter_nearby(m, entry->filter_nearby->filter);
    } else if (phase_in_world(m)) {
        apply_event(m, entry);
        drop_stale_choices(m);
    }
}

static void reset(machine *m) {
    state_clear(m->state, PART_inventory_view);
    state_clear(m->state, PART_nearby_view);
    STATE_EDIT(m->state, view, next.object = 0, next.item = 0);
}

const owner inventory_owner = {.apply = apply, .reset = reset};
