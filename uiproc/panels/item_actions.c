#include "uiproc/panels/item_actions.h"

#include <stdlib.h>

#include "common/rules/equipment.h"
#include "common/rules/item_use.h"
#include "common/rules/shop.h"
#include "common/rules/surroundings.h"
#include "proto/bus/codes.h"
#include "uiproc/panels/item_drag.h"
#include "uiproc/screens/controller/present.h"

const world_object *item_actions_selected_nearby(const app_state *s) {
    const world_object *o = state_find(s, PART_objects, s->view->object);
    return o && surroundings_is_in_sight(s, o) ? o : NULL;
}

bool item_actions_can_receive(const world_object *object) {
    return object->kind != OBJECT_THING && object->kind != OBJECT_PORTAL;
}

bool item_actions_show_use(frame *f, element *button, const world_object *object, const char *key) {
    const char *caption = object ? item_use_caption(f->state, object) : NULL;
    widget_set_enabled(button, caption);
    widget_set_text(button, caption ? caption : "Use");
    if (caption)
        widget_set_tooltip(button,
                           arena_format(f->memory, "%s: or double-click its row (%s)", object->name, key));
    else
        widget_set_tooltip(button, object ? "That cannot be used" : "Select something first");
    return caption != NULL;
}

void item_actions_offer_use(frame *f, const element *row, const world_object *item,
                            const world_object *target) {
    if (item_target_problem(f->state, item, target->id, f->memory)) return;
    if (item_drag_offer(f, row, "Use on %s", target->name))
        frame_send(f, command_of(use, .id = item->id, .target = target->id));
}

void item_actions_offer_to(frame *f, const element *row, const world_object *object) {
    const world_object *item = item_drag_over(f, row);
    if (!item) return;
    if (item_actions_can_receive(object)) {
        if (item_drag_offer(f, row, "Give to %s", object->name))
            frame_send(f, command_of(give, .item = item->id, .receiver = object->id));
    } else {
        item_actions_offer_use(f, row, item, object);
    }
}

bool item_actions_fits_pack(const app_state *s, const world_object *item, uint32_t pack) {
    if (item->container == pack || (pack != s->player->id && inventory_needs_pack_slot(item))) return false;
    return inventory_has_room(s, pack, item);
}

// The menu.

enum { DO_EQUIP_LEFT, DO_SELL, DO_SPLIT, DO_MERGE, DO_MOVE, DO_DROP_SOME, DO_DROP };

static void add(menu_choices *choices, uint32_t action, icon mark, const char *caption) {
    vector_push(choices, (menu_choice){.caption = caption, .icon = mark, .action = action});
}

static void add_move(frame *f, menu_choices *choices, icon mark, const char *name, uint32_t container) {
    vector_push(choices, (menu_choice){.caption = arena_format(f->memory, "To %s", name),
                                       .icon = mark,
                                       .action = DO_MOVE,
                                       .target = container});
}

static menu_choices choices_for(frame *f, const world_object *item) {
    const app_state *s = f->state;
    menu_choices choices = {0};
    if (!item->wielder && equipment_location(s, item, true) != equipment_location(s, item, false))
        add(&choices, DO_EQUIP_LEFT, ICON_SHIRT, "Equip on the left");
    if (s->shop->vendor && !shop_sell_problem(s, item, f->memory)) add(&choices, DO_SELL, ICON_COINS, "Sell");
    if (item->stack > 1) add(&choices, DO_SPLIT, ICON_MINUS, "Split…");
    if (inventory_merge_target(s, item)) add(&choices, DO_MERGE, ICON_PLUS, "Merge");
    if (item->stack > 1) add(&choices, DO_DROP_SOME, ICON_TRASH, "Drop some…");
    add(&choices, DO_DROP, ICON_TRASH, "Drop");
    const world_object *chest = state_find(s, PART_objects, s->container->id);
    if (chest && !(chest->description & OBJECT_DESCRIPTION_CORPSE))
        add_move(f, &choices, ICON_CRATE, chest->name, chest->id);
    pack_rows packs = inventory_packs(s, f->memory);
    EACH (const pack_row, pack, packs) {
        const char *name = arena_format(f->memory, "%s (%u/%u)", pack->name, pack->used, pack->capacity);
        if (item_actions_fits_pack(s, item, pack->id)) add_move(f, &choices, ICON_BAG, name, pack->id);
    }
    return choices;
}

static void ask_amount(frame *f, element *root, item_actions *self, const world_object *item, bool drops) {
    element *entry = frame_find(f, root, INVENTORY_AMOUNT);
    self->counted = item->id;
    self->drops = drops;
    widget_set_textf(entry, "%u", item->stack / 2);
    widget_give_focus(entry);
}

static void carry_out(frame *f, element *root, item_actions *self, const world_object *item,
                      const menu_choice *choice) {
    switch (choice->action) {
    case DO_EQUIP_LEFT: frame_send(f, command_of(equip, .id = item->id, .left = true)); break;
    case DO_SELL: frame_send(f, command_of(sell, .item = item->id)); break;
    case DO_MERGE: frame_send(f, command_of(merge_stacks, .id = item->id)); break;
    case DO_MOVE: frame_send(f, command_of(move_item, .id = item->id, .container = choice->target)); break;
    case DO_DROP: frame_send(f, command_of(drop, .id = item->id)); break;
    default: ask_amount(f, root, self, item, choice->action == DO_DROP_SOME);
    }
}

static void run_menu(frame *f, element *root, item_actions *self, const world_object *item) {
    element *more = frame_find(f, root, INVENTORY_MORE), *rows = frame_find(f, root, INVENTORY_LIST);
    widget_set_enabled(more, item);
    widget_set_tooltip(more, self->menu.open ? "" : "Move, split, merge or drop it (Shift+F10, in the list)");
    if (!item) {
        self->menu.open = false;
        widget_set_visible(frame_find(f, root, MENU_CARD), false);
        return;
    }
    bool by_key = widget_has_focus(rows) && frame_take_key(f, KEY_F1 + 9, MODIFIER_SHIFT);
    if (!choice_menu_is_open(f, root, &self->menu, more, by_key, rows)) return;
    menu_choices choices = choices_for(f, item);
    const menu_choice *chosen = choice_menu_run(f, root, &self->menu, &choices, rows);
    if (chosen) carry_out(f, root, self, item, chosen);
    vector_free(&choices);
}

// The rows of the foot.

static void run_amount(frame *f, element *root, item_actions *self, const world_object *item) {
    element *entry = frame_find(f, root, INVENTORY_AMOUNT), *ok = frame_find(f, root, INVENTORY_AMOUNT_OK);
    uint32_t most = self->drops ? item->stack : item->stack - 1;
    unsigned long amount = strtoul(widget_text(entry), NULL, 10);
    bool valid = amount >= 1 && amount <= most;
    widget_set_entry_rules(entry, (entry_rules){.accepts = widget_is_digit, .max_characters = 9});
    widget_set_tooltip(entry, arena_format(f->memory, "How many, from 1 to %u", most));
    widget_set_text(ok, self->drops ? "Drop" : "Split off");
    widget_set_enabled(ok, valid);
    bool accepted = valid && (widget_clicked(ok) || widget_submitted(entry));
    if (accepted && self->drops) frame_send(f, command_of(drop, .id = item->id, .amount = amount));
    if (accepted && !self->drops) frame_send(f, command_of(split_stack, .id = item->id, .amount = amount));
    if (accepted || present_pressed(f, frame_find(f, root, INVENTORY_AMOUNT_CANCEL), KEY_ESCAPE, 0)) {
        self->counted = 0;
        widget_give_focus(frame_find(f, root, INVENTORY_LIST));
    }
}

static void run_aiming(frame *f, element *root, const world_object *aimed) {
    uint32_t player = f->state->player->id;
    element *myself = frame_find(f, root, INVENTORY_AIM_SELF);
    widget_set_textf(frame_find(f, root, INVENTORY_AIM_TEXT), "Use %s on what?", aimed->name);
    widget_set_visible(myself, !item_target_problem(f->state, aimed, player, f->memory));
    if (widget_clicked(myself)) frame_send(f, command_of(select_object, .id = player));
    if (present_pressed(f, frame_find(f, root, INVENTORY_AIM_CANCEL), KEY_ESCAPE, 0))
        frame_send(f, command_of(select_object, .id = 0));
}

static void run_give(frame *f, element *button, const world_object *item) {
    const world_object *receiver = item_actions_selected_nearby(f->state);
    bool possible = item && receiver && item_actions_can_receive(receiver);
    widget_set_enabled(button, possible);
    if (!possible) {
        widget_set_tooltip(button, "Select an item, and someone nearby to give it to");
        return;
    }
    widget_set_tooltip(button, arena_format(f->memory, "Give %s to %s (G)", item->name, receiver->name));
    if (present_pressed(f, button, 'G', 0))
        frame_send(f, command_of(give, .item = item->id, .receiver = receiver->id));
}

static void run_buttons(frame *f, element *root, const world_object *item) {
    element *use = frame_find(f, root, INVENTORY_USE), *rows = frame_find(f, root, INVENTORY_LIST);
    if (item_actions_show_use(f, use, item, "Enter") && widget_clicked(use))
        frame_send(f, command_of(use, .id = item->id));
    run_give(f, frame_find(f, root, INVENTORY_GIVE), item);
    object_list_run_examine(f, root, rows, item);
    if (item && widget_has_focus(rows) && frame_take_key(f, KEY_DELETE, 0))
        frame_send(f, command_of(drop, .id = item->id));
}

void item_actions_run(frame *f, element *root, item_actions *self, const world_object *item) {
    const world_object *aimed = state_find(f->state, PART_objects, f->state->inventory_view->aiming);
    if (aimed) item = NULL;
    run_menu(f, root, self, item);
    if (!item || item->id != self->counted) self->counted = 0;
    if (aimed)
        run_aiming(f, root, aimed);
    else if (item && self->counted)
        run_amount(f, root, self, item);
    else
        run_buttons(f, root, item);
    widget_set_visible(frame_find(f, root, INVENTORY_AIMING), aimed);
    widget_set_visible(frame_find(f, root, INVENTORY_AMOUNT_ROW), self->counted);
    widget_set_visible(frame_find(f, root, INVENTORY_BUTTONS), !aimed && !self->counted);
}
