#include "uiproc/panels/object_list.h"

#include <ctype.h>

#include "common/rules/item_text.h"
#include "common/rules/item_use.h"
#include "common/rules/ware_contract.h"
#include "proto/bus/codes.h"
#include "uiproc/panels/condition.h"

object_look object_list_look(object_kind kind) {
    switch (kind) {
    case OBJECT_NPC: return (object_look){ICON_PERSON, TONE_BUSY};
    case OBJECT_PLAYER: return (object_look){ICON_PEOPLE, TONE_WAITING};
    case OBJECT_CREATURE: return (object_look){ICON_CREATURE, TONE_BAD};
    case OBJECT_PORTAL: return (object_look){ICON_PORTAL, TONE_ARCANE};
    case OBJECT_THING: break;
    }
    return (object_look){ICON_CRATE, TONE_QUIET};
}

static icon plain_icon(const world_object *object) {
    if (object->description & OBJECT_DESCRIPTION_VENDOR) return ICON_COINS;
    if (object->kind != OBJECT_THING) return object_list_look(object->kind).icon;
    if (object->description & OBJECT_DESCRIPTION_DOOR) return ICON_DOOR;
    if (object->description & OBJECT_DESCRIPTION_BOOK) return ICON_BOOK;
    if (object->item_type & (ITEM_TYPE_MELEE_WEAPON | ITEM_TYPE_MISSILE_WEAPON | ITEM_TYPE_CASTER))
        return ICON_WEAPON;
    if (object->traits.valid_locations) return ICON_SHIRT;
    if (object->item_type & (ITEM_TYPE_MONEY | ITEM_TYPE_PROMISSORY_NOTE)) return ICON_COINS;
    if (ware_is_contract(object)) return ICON_SCROLL;
    return item_is_container(object) && item_is_portable(object) ? ICON_BAG : ICON_CRATE;
}

enum { UNDERLAY, PICTURE, OVERLAY, LAYERS };

typedef struct {
    const draw_image *layers[LAYERS];
} layered_icon;

static void paint_layers(draw_list *list, rect area, font_library *fonts, const void *data) {
    (void)fonts;
    const layered_icon *shown = data;
    float side = fminf(area.w, area.h);
    rect square = rect_inset(area, (area.w - side) / 2, (area.h - side) / 2);
    for (size_t i = 0; i < LAYERS; i++) draw_picture(list, square, shown->layers[i], (image_style){0});
}

// People, creatures and portals keep the plain icon, whose colour tells them apart.
void object_list_show_icon(frame *f, element *picture, const world_object *object) {
    layered_icon *shown = arena_take(f->memory, 1, sizeof *shown);
    if (object->kind == OBJECT_THING) shown->layers[PICTURE] = skin_item_picture(f->skin, object->icon);
    if (shown->layers[PICTURE]) {
        shown->layers[UNDERLAY] = skin_item_picture(f->skin, object->traits.icon_underlay);
        shown->layers[OVERLAY] = skin_item_picture(f->skin, object->traits.icon_overlay);
    }
    widget_set_painter(picture, paint_layers, shown);
    widget_set_icon(picture, shown->layers[PICTURE] ? ICON_NONE : plain_icon(object));
    widget_set_state(picture, object_list_look(object->kind).tone);
}

const char *object_list_category(frame *f, const world_object *object) {
    const char *word = item_category(object);
    return strcmp(word, "npc") == 0 ? "NPC" : arena_format(f->memory, "%c%s", toupper(word[0]), word + 1);
}

void object_list_release(void *list) { arena_free(&((object_list *)list)->memory); }

bool object_list_expire(const frame *f, object_list *list, uint64_t version) {
    if (!f->opened && version == list->version) return false;
    arena_reset(&list->memory);
    list->version = version;
    return true;
}

static const world_object *find_selected(object_list *list, uint32_t id) {
    const item_list *all = &list->objects;
    if (list->selected >= all->count || all->items[list->selected]->id != id) {
        list->selected = NO_ROW;
        for (size_t i = 0; id && i < all->count; i++)
            if (all->items[i]->id == id) list->selected = i;
    }
    return list->selected == NO_ROW ? NULL : all->items[list->selected];
}

// The arrow keys only move the highlight, as selecting an object would name it as the target.
static void choose_target(frame *f, const object_list *list, element *rows, const world_object *aimed) {
    size_t index;
    bool chosen = widget_activated_row(rows, &index);
    EACH_ROW(row, rows) {
        bool unfit = item_target_problem(f->state, aimed, object_list_at(list, row)->id, f->memory);
        widget_set_state(frame_find(f, row, ITEM_NAME), unfit ? TONE_QUIET : TONE_GOOD);
        if (widget_is_held(row) && widget_picked_row(rows, &index)) chosen = true;
    }
    if (chosen) frame_send(f, command_of(select_object, .id = list->objects.items[index]->id));
}

const world_object *object_list_run(frame *f, object_list *list, element *rows, uint32_t selected_id) {
    const world_object *selected = find_selected(list, selected_id);
    widget_set_rows(rows, list->objects.count, NULL);
    EACH_ROW(row, rows) {
        element *name = frame_find(f, row, ITEM_NAME);
        object_list_show_icon(f, frame_find(f, row, ITEM_ICON), object_list_at(list, row));
        widget_set_text(name, object_list_at(list, row)->name);
        widget_set_state(name, 0);
    }
    const world_object *aimed = state_find(f->state, PART_objects, f->state->inventory_view->aiming);
    if (aimed) {
        choose_target(f, list, rows, aimed);
        return selected;
    }
    size_t index;
    if (widget_picked_row(rows, &index))
        frame_send(f, command_of(select_object, .id = list->objects.items[index]->id));
    if (condition_can_act(f) && widget_activated_row(rows, &index))
        frame_send(f, command_of(use, .id = list->objects.items[index]->id));
    if (f->settled) widget_set_selected_row(rows, list->selected);
    return selected;
}

void object_list_run_examine(frame *f, element *root, const element *rows, const world_object *object) {
    element *button = frame_find(f, root, OBJECT_EXAMINE);
    widget_set_enabled(button, object);
    if (object && (widget_clicked(button) || (widget_has_focus(rows) && frame_take_key(f, 'E', 0))))
        frame_send(f, command_of(examine, .id = object->id));
}
