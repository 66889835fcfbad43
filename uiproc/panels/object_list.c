// A list of objects with one selected.
#include "uiproc/panels/object_list.h"

object_look object_list_look(object_kind kind) {
    switch (kind) {
    case OBJECT_NPC: return (object_look){ICON_PERSON, TONE_BUSY, "Talk to"};
    case OBJECT_PLAYER: return (object_look){ICON_PEOPLE, TONE_WAITING, "Use"};
    case OBJECT_CREATURE: return (object_look){ICON_CREATURE, TONE_BAD, "Use"};
    case OBJECT_PORTAL: return (object_look){ICON_PORTAL, TONE_ARCANE, "Enter"};
    case OBJECT_THING: break;
    }
    return (object_look){ICON_CRATE, TONE_QUIET, "Use"};
}

static size_t position_of(const object_list *list, uint32_t id) {
    for (size_t i = 0; id && i < list->objects.count; i++)
        if (list->objects.items[i].object->id == id) return i;
    return NO_ROW;
}

static const world_object *object_at(const object_list *list, size_t position) {
    return position < list->objects.count ? list->objects.items[position].object : NULL;
}

const world_object *object_list_update(frame *f, object_list *list, object_lister *lister,
                                       uint32_t selected_id) {
    uint64_t version = f->state->versions[PART_objects] + f->state->versions[PART_player];
    if (f->opened || version != list->version) {
        arena_reset(&list->memory);
        list->objects = lister(f->state, &list->memory);
        list->version = version;
    }
    const world_object *selected = object_at(list, list->selected);
    if (!selected || selected->id != selected_id) list->selected = position_of(list, selected_id);
    return object_at(list, list->selected);
}

static const char *note_about(frame *f, const world_object *o) {
    if (!surroundings_is_carried(f->state, o))
        return arena_format(f->memory, "%s", place_bearing_text(&f->state->player->place, &o->place).text);
    if (o->stack > 1) return arena_format(f->memory, "×%u", o->stack);
    return o->wielder ? "worn" : "";
}

void object_list_run(frame *f, const object_list *list, element *rows) {
    widget_set_rows(rows, list->objects.count, NULL);
    if (f->settled) widget_set_selected_row(rows, list->selected);
    EACH_ROW(row, rows) {
        const world_object *o = object_at(list, widget_row_index(row));
        object_look kind = object_list_look(o->kind);
        element *picture = frame_find(f, row, ITEM_ICON);
        widget_set_icon(picture, kind.icon);
        widget_set_state(picture, kind.tone);
        widget_set_text(frame_find(f, row, ITEM_NAME), o->name);
        widget_set_text(frame_find(f, row, ITEM_NOTE), note_about(f, o));
    }
    size_t index;
    if (widget_picked_row(rows, &index))
        frame_send(f, command_of(select_object, .id = object_at(list, index)->id));
    if (!frame_is_watching(f) && widget_activated_row(rows, &index))
        frame_send(f, command_of(use, .id = object_at(list, index)->id));
}

void object_list_release(void *list) { arena_free(&((object_list *)list)->memory); }
