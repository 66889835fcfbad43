// The shop panel: a vendor's wares, or what it would buy, and the deal for the selected one.
#include "common/rules/shop.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/item_text.h"
#include "common/rules/ware_contract.h"
#include "uiproc/panels/condition.h"
#include "uiproc/panels/item_drag.h"
#include "uiproc/panels/panel.h"
#include "uiproc/panels/passing_panel.h"
#include "uiproc/panels/search_box.h"
#include "uiproc/skin/theme.h"

typedef struct {
    arena memory;
    shop_rows rows;
    uint64_t version; // of the state that the rows were listed from
    seconds opened_at;
} shop_data;

static void refresh_rows(frame *f, shop_data *self) {
    uint64_t version = shop_version(f->state);
    if (!f->opened && version == self->version) return;
    arena_reset(&self->memory);
    self->rows = shop_list(f->state, &f->state->shop_view->filter, frame_contract_table(f), &self->memory);
    self->version = version;
}

// The filter.

static void run_choice(frame *f, element *button, bool chosen, shop_filter filter) {
    widget_set_selected(button, chosen);
    if (widget_clicked(button)) frame_send(f, command_of(filter_shop, .filter = filter));
}

// A second click gives the vendor's own order back.
static void run_column_head(frame *f, element *head, ware_order order, const char *caption) {
    shop_filter filter = f->state->shop_view->filter;
    bool chosen = filter.order == order;
    filter.order = chosen ? WARES_AS_LISTED : order;
    widget_set_textf(head, "%s%s", caption, chosen ? " ↑" : "");
    widget_set_state(head, chosen ? TONE_BUSY : 0);
    run_choice(f, head, chosen, filter);
}

// Then the list gets the room of whatever is not in use.
static bool is_short(element *root) {
    enum { SHORT_HEIGHT = 360 };
    return widget_room(root).h < SHORT_HEIGHT;
}

static void run_filter(frame *f, element *root, element *list) {
    const shop_filter current = f->state->shop_view->filter;
    bool buying = current.tab == SHOP_TAB_BUY;
    for (shop_tab tab = SHOP_TAB_BUY; tab <= SHOP_TAB_SELL; tab++)
        run_choice(f, frame_find(f, root, SHOP_BUY_PAGE + tab), current.tab == tab,
                   tab == current.tab ? current
                                      : (shop_filter){.tab = tab, .search = "", .order = current.order});
    widget_set_visible(frame_find(f, root, SHOP_FILTERS),
                       buying && (!is_short(root) || current.kind != WARES_ALL));
    shop_filter changed = current;
    for (changed.kind = WARES_ALL; changed.kind <= WARES_NEW_CONTRACTS; changed.kind++)
        run_choice(f, frame_find(f, root, SHOP_SHOW_ALL + changed.kind), current.kind == changed.kind,
                   changed);
    run_column_head(f, frame_find(f, root, SHOP_BY_NAME), WARES_BY_NAME, buying ? "Ware" : "Your item");
    run_column_head(f, frame_find(f, root, SHOP_BY_PRICE), WARES_BY_PRICE, buying ? "Price" : "Offer");

    changed = current;
    changed.search = search_box_run(f, root, list, current.search);
    if (changed.search) frame_send(f, command_of(filter_shop, .filter = changed));
    if (frame_take_key(f, 'F', MODIFIER_CONTROL)) widget_give_focus(frame_find(f, root, SEARCH_BOX));
}

// The list.

static void show_note(frame *f, element *note, const shop_row *row) {
    if (row->held) {
        contract_row held = contract_describe(row->held, row->contract, f->now);
        present_contract_status(f, &held, note, NULL);
        widget_set_textf(note, "Held · %s", held.status.text);
        return;
    }
    const char *what = row->contract ? "Not held" : object_list_category(f, row->item);
    widget_set_state(note, row->contract ? 0 : TONE_QUIET);
    if (row->ware && row->ware->stock > 0)
        widget_set_textf(note, "%s · %s in stock", what, text_grouped(f->memory, (uint64_t)row->ware->stock));
    else if (!row->ware && row->item->stack > 1)
        widget_set_textf(note, "%s · ×%s", what, text_grouped(f->memory, row->item->stack));
    else
        widget_set_textf(note, "%s%s", what, row->item->wielder ? " · worn" : "");
}

static const char *why_empty(const shop_filter *filter) {
    if (*filter->search) return "Nothing here has that in its name.";
    if (filter->tab == SHOP_TAB_SELL) return "You carry nothing that this vendor buys.";
    return filter->kind == WARES_ALL ? "This vendor has nothing for sale."
                                     : "No ware is like that. Choose All to see the rest.";
}

static void send_deal(frame *f, const shop_row *row, uint32_t amount) {
    if (row->ware)
        frame_send(f, command_of(buy, .ware = row->item->id, .amount = amount));
    else
        frame_send(f, command_of(sell, .item = row->item->id));
}

// Returns the selected row, or NULL.
static const shop_row *run_list(frame *f, element *list, shop_rows rows) {
    const shop_view_state *view = f->state->shop_view;
    widget_set_rows(list, rows.count, NULL);
    EACH_ROW(row, list) {
        const shop_row *listed = &rows.items[widget_row_index(row)];
        element *price = frame_find(f, row, SHOP_ROW_PRICE);
        object_list_show_icon(f, frame_find(f, row, ITEM_ICON), listed->item);
        widget_set_text(frame_find(f, row, ITEM_NAME), listed->item->name);
        show_note(f, frame_find(f, row, ITEM_NOTE), listed);
        widget_set_text(price, text_grouped(f->memory, listed->price));
        widget_set_state(price, listed->affordable ? 0 : TONE_BAD);
    }
    size_t selected = NO_ROW, index;
    for (size_t i = 0; view->selected && i < rows.count; i++)
        if (rows.items[i].item->id == view->selected) selected = i;
    if (widget_picked_row(list, &index) && (index != selected || !f->settled))
        frame_send(f, command_of(select_ware, .id = rows.items[index].item->id));
    if (condition_can_act(f) && widget_activated_row(list, &index))
        send_deal(f, &rows.items[index], index == selected ? view->amount : 1);
    if (f->settled) widget_set_selected_row(list, selected);
    return selected == NO_ROW ? NULL : &rows.items[selected];
}

// The deal.

// Returns the amount in the entry, which is 0 while that is empty.
static uint32_t run_amount(frame *f, element *root, const shop_row *row) {
    element *entry = frame_find(f, root, SHOP_AMOUNT);
    uint32_t stored = f->state->shop_view->amount ? f->state->shop_view->amount : 1;
    widget_set_entry_rules(entry, (entry_rules){.accepts = widget_is_digit, .max_characters = 5});
    if (f->settled && !widget_has_focus(entry)) widget_set_textf(entry, "%u", stored);
    uint32_t amount = strtoul(widget_text(entry), NULL, 10);
    bool in_list = widget_has_focus(frame_find(f, root, SHOP_LIST)) && f->key.kind == INPUT_TEXT;
    bool more = widget_clicked(frame_find(f, root, SHOP_MORE)) || (in_list && f->key.character == '+');
    bool fewer = widget_clicked(frame_find(f, root, SHOP_FEWER)) || (in_list && f->key.character == '-');
    if (more && amount < PURCHASE_LIMIT) amount++;
    if (fewer && amount > 1) amount--;
    if (more || fewer) widget_set_textf(entry, "%u", amount);
    if ((more || fewer || widget_edited(entry)) && amount <= PURCHASE_LIMIT)
        frame_send(f, command_of(select_ware, .id = row->item->id, .amount = amount));
    if (widget_has_focus(entry) && frame_take_key(f, KEY_ESCAPE, 0))
        widget_give_focus(frame_find(f, root, SHOP_LIST));
    return amount;
}

static void show_remark(frame *f, element *remark, const shop_row *row, const char *problem) {
    const char *text = row->contract ? row->contract->description : "";
    if (!row->ware && row->item->stack > 1) text = "The whole stack is sold. Split it to sell a part.";
    if (row->held) text = "You already hold this contract. Another would be used up for nothing.";
    widget_set_text(remark, problem ? present_sentence(f, problem) : text);
    widget_set_state(remark, problem || row->held ? TONE_BAD : 0);
}

static void run_deal(frame *f, element *root, const shop_row *row) {
    const app_state *s = f->state;
    bool contract = row->ware && ware_is_contract(row->item);
    bool counted = row->ware && !contract && condition_can_act(f);
    uint32_t amount = counted ? run_amount(f, root, row) : 1;
    const char *problem = row->ware ? shop_buy_problem(s, row->ware, amount, f->memory) : NULL;
    uint64_t total = row->ware ? shop_price(&s->shop->terms, row->ware, amount) : row->price;
    widget_set_text(frame_find(f, root, SHOP_CHOSEN),
                    item_counted(row->item, row->ware ? amount : row->item->stack, f->memory));
    widget_set_text(frame_find(f, root, SHOP_TOTAL),
                    shop_money_text(row->ware ? &s->shop->terms : NULL, total, f->memory));
    show_remark(f, frame_find(f, root, SHOP_REMARK), row, problem);
    widget_set_visible(frame_find(f, root, SHOP_BUTTONS), condition_can_act(f));
    if (!condition_can_act(f)) return;

    element *deal = frame_find(f, root, SHOP_DEAL), *take_on = frame_find(f, root, SHOP_TAKE_ON);
    bool possible = amount && !problem;
    widget_set_visible(frame_find(f, root, SHOP_AMOUNT_ROW), counted);
    widget_set_text(deal, row->ware ? "Buy" : "Sell");
    element_edit(deal)->style = contract ? &STYLE_BUTTON : &STYLE_PRIMARY;
    widget_set_enabled(deal, possible);
    widget_set_visible(take_on, contract);
    widget_set_enabled(take_on, possible);
    if (possible && (widget_clicked(deal) || widget_submitted(frame_find(f, root, SHOP_AMOUNT))))
        send_deal(f, row, amount);
    if (possible && contract && !f->key.repeat && present_pressed(f, take_on, 'T', 0))
        frame_send(f, command_of(buy, .ware = row->item->id, .take_on = true));
    object_list_run_examine(f, root, frame_find(f, root, SHOP_LIST), row->item);
}

static void take_dragged_item(frame *f, const element *root) {
    const world_object *item = item_drag_over(f, root);
    if (!item || shop_sell_problem(f->state, item, f->memory)) return;
    const char *payout = shop_money_text(NULL, shop_payout(&f->state->shop->terms, item), f->memory);
    if (item_drag_offer(f, root, "Sell for %s", payout)) frame_send(f, command_of(sell, .item = item->id));
}

static void dismiss(frame *f) { frame_send(f, command_of(close_shop, 0)); }

static void run(frame *f, element *root, void *data) {
    shop_data *self = data;
    const app_state *s = f->state;
    const shop_filter *filter = &s->shop_view->filter;
    element *list = frame_find(f, root, SHOP_LIST);
    refresh_rows(f, self);
    widget_set_text(frame_find(f, root, SHOP_VENDOR), s->shop->name);
    widget_set_textf(frame_find(f, root, SHOP_PURSE), "You have %s",
                     shop_money_text(&s->shop->terms, shop_purse(s), f->memory));
    widget_set_text(frame_find(f, root, SHOP_COUNT), text_grouped(f->memory, self->rows.count));
    present_empty_state(frame_find(f, root, SHOP_NONE), !self->rows.count, why_empty(filter));
    run_filter(f, root, list);
    const shop_row *selected = run_list(f, list, self->rows);
    widget_set_visible(frame_find(f, root, SHOP_FOOT), selected || !is_short(root));
    widget_set_visible(frame_find(f, root, SHOP_DETAILS), selected);
    present_empty_state(frame_find(f, root, SHOP_HINT), !selected && self->rows.count,
                        filter->tab == SHOP_TAB_BUY ? "Select a ware." : "Select one of your items.");
    if (selected) run_deal(f, root, selected);
    take_dragged_item(f, root);
    if (passing_panel_run(f, s->shop->opened_at, &self->opened_at, list)) dismiss(f);
}

static void release(void *data) { arena_free(&((shop_data *)data)->memory); }

static seconds opened_at(const app_state *s) { return s->shop->opened_at; }

const panel_desc shop_panel = {
    .controller = {.size = sizeof(shop_data), .run = run, .release = release},
    .title = "Shop",
    .icon = ICON_COINS,
    AT_THE_RIGHT,
    .least_width = 340,
    .opened_at = opened_at,
    .dismiss = dismiss,
};
