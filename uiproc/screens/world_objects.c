// What is nearby and what is carried, and using and giving them.
#include "uiproc/screens/parts.h"
#include "uiproc/screens/world.h"

static const struct {
    icon icon;
    uint32_t tone;
    const char *verb;
} KINDS[] = {
    [OBJECT_THING] = {ICON_CRATE, TONE_QUIET, "Use"},
    [OBJECT_NPC] = {ICON_PERSON, TONE_BUSY, "Talk to"},
    [OBJECT_PLAYER] = {ICON_PEOPLE, TONE_WAITING, "Use"},
    [OBJECT_CREATURE] = {ICON_CREATURE, TONE_BAD, "Use"},
    [OBJECT_PORTAL] = {ICON_PORTAL, TONE_ARCANE, "Enter"},
};

uint32_t tone_of_object(object_kind kind) { return KINDS[kind].tone; }

static size_t position_of(seen_objects seen, uint32_t id) {
    for (size_t i = 0; id && i < seen.count; i++)
        if (seen.items[i].object->id == id) return i;
    return NO_ROW;
}

static const world_object *object_at(seen_objects seen, size_t position) {
    return position < seen.count ? seen.items[position].object : NULL;
}

static void refresh(frame *f, object_lists *own) {
    const app_state *s = f->state;
    uint64_t version = s->versions[PART_objects] + s->versions[PART_player];
    if (f->opened || version != own->version) {
        arena_reset(&own->memory);
        own->nearby = surroundings_nearby(s, &own->memory);
        own->carried = surroundings_carried(s, &own->memory);
    }
    const world_object *object = object_at(own->nearby, own->nearby_selected),
                       *item = object_at(own->carried, own->carried_selected);
    if (!object || object->id != s->view->object)
        own->nearby_selected = position_of(own->nearby, s->view->object);
    if (!item || item->id != s->view->item) own->carried_selected = position_of(own->carried, s->view->item);
    own->version = version;
}

static const char *note_about(frame *f, const world_object *o) {
    if (!surroundings_is_carried(f->state, o))
        return arena_format(f->memory, "%s", place_bearing_text(&f->state->player->place, &o->place).text);
    return o->stack > 1 ? arena_format(f->memory, "×%u", o->stack) : o->wielder ? "worn" : "";
}

static void run_list(frame *f, element *list, seen_objects seen, size_t selected) {
    widget_set_rows(list, seen.count, NULL);
    if (f->settled) widget_set_selected_row(list, selected);
    EACH_ROW(row, list) {
        const world_object *o = object_at(seen, widget_row_index(row));
        widget_set_icon(element_find(row, ITEM_ICON), KINDS[o->kind].icon);
        widget_set_state(element_find(row, ITEM_ICON), KINDS[o->kind].tone);
        widget_set_text(element_find(row, ITEM_NAME), o->name);
        widget_set_text(element_find(row, ITEM_NOTE), note_about(f, o));
    }
    size_t index;
    if (widget_picked_row(list, &index))
        send_command(f, command_of(select_object, .id = object_at(seen, index)->id));
    if (widget_activated_row(list, &index))
        send_command(f, command_of(use, .id = object_at(seen, index)->id));
}

static const char *name_of(const app_state *s, uint32_t id) {
    const world_object *o = state_find(s, PART_objects, id);
    return o ? o->name : "it";
}

static const char *describe_activity(frame *f, size_t nearby) {
    const app_state *s = f->state;
    if (s->walk->target && !s->walk->arrived)
        return arena_format(f->memory, "Walking to %s…", name_of(s, s->walk->target));
    if (s->player->activity == ACTIVITY_NONE)
        return nearby ? arena_format(f->memory, "%zu in sight", nearby) : "";
    return arena_format(f->memory, "%s %s…", s->player->activity == ACTIVITY_GIVING ? "Giving" : "Using",
                        name_of(s, s->player->subject));
}

static void run_nearby(frame *f, element *root, const object_lists *own) {
    const world_object *object = object_at(own->nearby, own->nearby_selected);
    run_list(f, element_find(root, NEARBY_LIST), own->nearby, own->nearby_selected);
    set_empty_state(element_find(root, NEARBY_NONE), !own->nearby.count, "Nobody and nothing is in sight.");
    widget_set_text(element_find(root, NEARBY_ACTIVITY), describe_activity(f, own->nearby.count));
    uint32_t blip = run_radar(f, element_find(root, NEARBY_RADAR), own->nearby);
    if (blip) send_command(f, command_of(select_object, .id = blip));

    element *use = element_find(root, NEARBY_USE);
    widget_set_enabled(use, object);
    if (object)
        widget_set_textf(use, "%s %s", KINDS[object->kind].verb, object->name);
    else
        widget_set_text(use, "Select something to use");
    if (object && (widget_clicked(use) || took_key(f, 'U', 0)))
        send_command(f, command_of(use, .id = object->id));
}

static void run_inventory(frame *f, element *root, const object_lists *own) {
    const world_object *item = object_at(own->carried, own->carried_selected),
                       *receiver = object_at(own->nearby, own->nearby_selected);
    run_list(f, element_find(root, INVENTORY_LIST), own->carried, own->carried_selected);
    set_empty_state(element_find(root, INVENTORY_NONE), !own->carried.count, "You carry nothing.");

    element *use = element_find(root, INVENTORY_USE), *give = element_find(root, INVENTORY_GIVE);
    bool can_give = item && receiver;
    widget_set_enabled(use, item);
    widget_set_tooltip(use, item ? arena_format(f->memory, "Use %s", item->name) : "Select an item first");
    widget_set_enabled(give, can_give);
    widget_set_tooltip(give, can_give
                                 ? arena_format(f->memory, "Give %s to %s (G)", item->name, receiver->name)
                                 : "Select an item, and someone nearby to give it to");
    if (item && widget_clicked(use)) send_command(f, command_of(use, .id = item->id));
    if (can_give && (widget_clicked(give) || took_key(f, 'G', 0)))
        send_command(f, command_of(give, .item = item->id, .receiver = receiver->id));
}

void run_objects(frame *f, element *root, object_lists *own) {
    refresh(f, own);
    run_nearby(f, root, own);
    run_inventory(f, root, own);
}
