// Owns the open shop and what is shown of it. No message closes a shop, so walking away does.
#include "common/rules/shop.h"

#include "common/base/text.h"
#include "common/rules/surroundings.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static void close_shop(machine *m) {
    dialog_kind asked = m->state->dialog->kind;
    if (asked == DIALOG_BUY || asked == DIALOG_SELL) dialog_close(m);
    state_clear(m->state, PART_shop);
    state_clear(m->state, PART_shop_view);
}

static void open_shop(machine *m, const shop_opened_event *opened) {
    ware *wares = arena_take(&m->scratch, opened->wares.count, sizeof *wares);
    for (size_t i = 0; i < opened->wares.count; i++) {
        wares[i] = opened->wares.items[i];
        world_object *item = &wares[i].item;
        item->name = world_shown_name(m, item->name, item->traits.material);
        if (!item->stack) item->stack = 1;
    }
    if (opened->vendor != m->state->shop->vendor) close_shop(m);
    const world_object *vendor = world_find_object(m, opened->vendor);
    activity doing = m->state->player->activity;
    bool after_deal = m->state->shop->vendor && (doing == ACTIVITY_BUYING || doing == ACTIVITY_SELLING);
    state_set(m->state, PART_shop,
              &(shop_state){.vendor = opened->vendor,
                            .opened_at = after_deal ? m->state->shop->opened_at : m->entry->at,
                            .name = vendor ? vendor->name : "The vendor",
                            .terms = opened->terms,
                            .wares = {wares, opened->wares.count},
                            .opened_from = m->state->player->place});
}

static bool is_listed(const machine *m, uint32_t id) {
    if (m->state->shop_view->filter.tab == SHOP_TAB_BUY) return shop_find_ware(m->state, id);
    const world_object *item = world_find_object(m, id);
    return item && surroundings_is_carried(m->state, item);
}

static void select_ware(machine *m, const select_ware_command *given) {
    if (given->id && !is_listed(m, given->id))
        entry_refuse(m, REFUSAL_NOT_FOUND, "the shop lists nothing with the id %u", given->id);
    else if (given->amount > PURCHASE_LIMIT)
        entry_refuse(m, REFUSAL_INVALID, "at most %d are bought at a time", PURCHASE_LIMIT);
    else
        STATE_EDIT(m->state, shop_view, next.selected = given->id, next.amount = given->amount);
}

static void set_filter(machine *m, shop_filter filter) {
    filter.search = text_clipped(&m->scratch, filter.search, ITEM_SEARCH_LIMIT);
    if (filter.tab != m->state->shop_view->filter.tab) state_clear(m->state, PART_shop_view);
    STATE_EDIT(m->state, shop_view, next.filter = filter);
}

static void follow_event(machine *m, const message *entry) {
    const shop_state *shop = m->state->shop;
    uint32_t selected = m->state->shop_view->selected;
    bool vendor_gone = entry->type == EVENT_object_deleted && entry->object_deleted->id == shop->vendor;
    bool may_be_gone = entry->type == EVENT_shop_opened || m->state->shop_view->filter.tab == SHOP_TAB_SELL;
    if (vendor_gone || world_has_left(m, &shop->opened_from))
        close_shop(m);
    else if (selected && may_be_gone && !is_listed(m, selected))
        STATE_EDIT(m->state, shop_view, next.selected = 0, next.amount = 0);
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_filter_shop: set_filter(m, entry->filter_shop->filter); break;
    case COMMAND_select_ware: select_ware(m, entry->select_ware); break;
    case COMMAND_close_shop: close_shop(m); break;
    case EVENT_shop_opened:
        if (phase_in_world(m)) open_shop(m, entry->shop_opened);
        break;
    default: break;
    }
    if (m->state->shop->vendor) follow_event(m, entry);
}

const owner shop_owner = {.apply = apply, .reset = close_shop};
