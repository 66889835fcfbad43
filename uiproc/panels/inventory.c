// The inventory panel: the packs, what they hold and what is worn, with the coins and the burden.
#include "common/base/text.h"
#include "common/rules/character_values.h"
#include "common/rules/item_text.h"
#include "uiproc/panels/condition.h"
#include "uiproc/panels/item_actions.h"
#include "uiproc/panels/item_drag.h"
#include "uiproc/panels/panel.h"
#include "uiproc/panels/search_box.h"
#include "uiproc/skin/theme.h"

enum { TAB_ALL, TAB_WORN, TAB_FIRST_PACK, MOST_TABS = 16 };
enum { WIDE_PANEL = 400 }; // from here each row has room for its value and burden

typedef struct {
    object_list list;
    pack_rows packs; // in the list's memory
    element *tabs[MOST_TABS];
    item_actions actions;
    item_grip grip;
    bool searching;
} inventory_data;

static void send_filter(frame *f, inventory_filter filter) {
    frame_send(f, command_of(filter_inventory, .filter = filter));
}

static void offer_move(frame *f, const element *area, const world_object *item, uint32_t pack,
                       const char *name) {
    if (item_actions_fits_pack(f->state, item, pack) && item_drag_offer(f, area, "Move to %s", name))
        frame_send(f, command_of(move_item, .id = item->id, .container = pack));
}

// The tabs.

static void show_plain_tab(frame *f, element *tab, icon which) {
    element *picture = frame_find(f, tab, ITEM_ICON);
    widget_set_painter(picture, NULL, NULL);
    widget_set_icon(picture, which);
}

static void run_worn_tab(frame *f, element *tab) {
    show_plain_tab(f, tab, ICON_SHIRT);
    widget_set_tooltip(tab, "What you wear and wield");
    const world_object *item = item_drag_over(f, tab);
    if (item && item->traits.valid_locations && !item->wielder && item_drag_offer(f, tab, "Equip"))
        frame_send(f, command_of(equip, .id = item->id));
}

static void run_pack_tab(frame *f, element *tab, const pack_row *pack) {
    const world_object *object = state_find(f->state, PART_objects, pack->id);
    if (object)
        object_list_show_icon(f, frame_find(f, tab, ITEM_ICON), object);
    else
        show_plain_tab(f, tab, ICON_BAG);
    widget_set_value(frame_find(f, tab, INVENTORY_PACK_METER),
                     pack->capacity ? (double)pack->used / pack->capacity : 0);
    widget_set_tooltip(tab, arena_format(f->memory, "%s: %u of %u", pack->name, pack->used, pack->capacity));
    const world_object *item = item_drag_over(f, tab);
    if (item) offer_move(f, tab, item, pack->id, pack->name);
}

static void run_tabs(frame *f, element *strip, inventory_data *self) {
    const inventory_filter *current = &f->state->inventory_view->filter;
    for (size_t i = 0; i < MOST_TABS; i++) {
        bool exists = i < TAB_FIRST_PACK + self->packs.count;
        if (exists && !self->tabs[i])
            self->tabs[i] = element_add(strip, element_clone(element_template(strip, 0)));
        element *tab = self->tabs[i];
        widget_set_visible(tab, exists);
        if (!exists) continue;
        inventory_filter filter = {.worn = i == TAB_WORN, .search = current->search, .order = current->order};
        if (i == TAB_ALL) {
            show_plain_tab(f, tab, ICON_LIST);
            widget_set_tooltip(tab, "Everything that you carry");
        } else if (i == TAB_WORN) {
            run_worn_tab(f, tab);
        } else {
            filter.pack = self->packs.items[i - TAB_FIRST_PACK].id;
            run_pack_tab(f, tab, &self->packs.items[i - TAB_FIRST_PACK]);
        }
        widget_set_visible(frame_find(f, tab, INVENTORY_PACK_METER), filter.pack);
        widget_set_selected(tab, filter.pack == current->pack && filter.worn == current->worn);
        if (widget_clicked(tab)) send_filter(f, filter);
    }
}

// The list.

static const char *figure(frame *f, uint32_t number, const char *unit) {
    return number ? arena_format(f->memory, "%s %s", text_grouped(f->memory, number), unit) : "";
}

static const char *note_about(frame *f, const world_object *item, bool wide) {
    item_order order = f->state->inventory_view->filter.order;
    if (!wide && order == ITEMS_BY_VALUE) return figure(f, item->traits.value, "p");
    if (!wide && order == ITEMS_BY_BURDEN) return figure(f, item->traits.burden, "bu");
    if (item->stack > 1) return arena_format(f->memory, "×%s", text_grouped(f->memory, item->stack));
    return item->wielder ? "worn" : "";
}

static void show_row(frame *f, element *row, const world_object *item, bool wide) {
    element *note = frame_find(f, row, ITEM_NOTE);
    present_text_or_hide(note, note_about(f, item, wide));
    widget_set_state(note, item->wielder ? TONE_BUSY : 0);
    widget_set_tooltip(note, item->wielder ? item_location_text(item->traits.location, f->memory) : "");
    element *value = frame_find(f, row, INVENTORY_ROW_VALUE),
            *burden = frame_find(f, row, INVENTORY_ROW_BURDEN);
    widget_set_visible(value, wide);
    widget_set_visible(burden, wide);
    if (!wide) return;
    widget_set_text(value, figure(f, item->traits.value, "p"));
    widget_set_text(burden, figure(f, item->traits.burden, "bu"));
}

static void take_dragged_item(frame *f, const element *row, const world_object *target) {
    const world_object *item = item_drag_over(f, row);
    if (!item || item == target) return;
    if (inventory_merge_amount(item, target)) {
        if (item_drag_offer(f, row, "Merge"))
            frame_send(f, command_of(merge_stacks, .id = item->id, .target = target->id));
    } else if (item_is_container(target)) {
        offer_move(f, row, item, target->id, target->name);
    } else {
        item_actions_offer_use(f, row, item, target);
    }
}

static const char *why_empty(const inventory_filter *filter) {
    if (*filter->search) return "Nothing here has that in its name.";
    if (filter->worn) return "You wear nothing.";
    return filter->pack ? "This pack is empty." : "You carry nothing.";
}

// The coins and the burden.

static void run_sort_button(frame *f, element *button, item_order order) {
    inventory_filter filter = f->state->inventory_view->filter;
    widget_set_selected(button, filter.order == order);
    filter.order = filter.order == order ? ITEMS_BY_NAME : order;
    if (widget_clicked(button)) send_filter(f, filter);
}

static void run_summary(frame *f, element *root) {
    const sheet_state *sheet = f->state->sheet;
    element *coins = frame_find(f, root, INVENTORY_COINS), *burden = frame_find(f, root, INVENTORY_BURDEN);
    widget_set_visible(coins, sheet->known);
    widget_set_text(coins, text_grouped(f->memory, sheet->coins));
    widget_set_tooltip(coins, "Your pyreals. Click to sort by value");
    run_sort_button(f, coins, ITEMS_BY_VALUE);

    uint32_t capacity = character_current_capacity(f->state);
    double load = character_load(sheet->burden, capacity);
    widget_set_visible(burden, sheet->known);
    widget_set_textf(burden, "%.0f%%", floor(load * 100));
    widget_set_ink(burden, load > 1 ? theme_tone_color(TONE_BAD) : 0);
    widget_set_tooltip(burden, arena_format(f->memory, "Your burden: %s of %s. Click to sort by burden",
                                            text_grouped(f->memory, sheet->burden),
                                            text_grouped(f->memory, capacity)));
    run_sort_button(f, burden, ITEMS_BY_BURDEN);
}

static void run(frame *f, element *root, void *data) {
    inventory_data *self = data;
    const app_state *s = f->state;
    inventory_filter filter = s->inventory_view->filter;
    element *rows = frame_find(f, root, INVENTORY_LIST);
    if (object_list_expire(f, &self->list, inventory_version(s))) {
        self->list.objects = inventory_list(s, &filter, &self->list.memory);
        self->packs = inventory_packs(s, &self->list.memory);
    }
    present_empty_state(frame_find(f, root, INVENTORY_NONE), !self->list.objects.count, why_empty(&filter));
    filter.search = search_box_run_folding(f, root, rows, filter.search, &self->searching);
    if (filter.search) send_filter(f, filter);

    const world_object *item = object_list_run(f, &self->list, rows, s->view->item);
    if (condition_can_act(f)) item_drag_from(f, &self->grip, &self->list, rows);
    EACH_ROW(row, rows) {
        show_row(f, row, object_list_at(&self->list, row), widget_room(root).w >= WIDE_PANEL);
        if (item_drag_over(f, rows)) take_dragged_item(f, row, object_list_at(&self->list, row));
    }
    run_tabs(f, frame_find(f, root, INVENTORY_PACKS), self);
    run_summary(f, root);
    widget_set_visible(frame_find(f, root, INVENTORY_FOOT), condition_can_act(f));
    if (condition_can_act(f)) item_actions_run(f, root, &self->actions, item);
}

static void release(void *data) { object_list_release(&((inventory_data *)data)->list); }

const panel_desc inventory_panel = {
    .controller = {.size = sizeof(inventory_data), .run = run, .release = release},
    .title = "Inventory",
    .icon = ICON_BAG,
    .key = 'I',
    AT_THE_LEFT,
    .order = 2,
    .height = 50,
};
