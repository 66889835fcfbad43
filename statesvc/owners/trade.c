// Checks the commands to buy and sell, asks where something could be lost, and begins their activities.
#include "common/rules/contract_text.h"
#include "common/rules/item_text.h"
#include "common/rules/item_use.h"
#include "common/rules/shop.h"
#include "common/rules/ware_contract.h"
#include "statesvc/owners/activity.h"
#include "statesvc/owners/activity_steps.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/world.h"

static bool require_open_shop(machine *m) {
    if (!require_irreversible_allowed(m) || !activity_require_idle(m)) return false;
    return m->state->shop->vendor || entry_refuse(m, REFUSAL_NOT_FOUND, "no shop is open");
}

static const char *take_on_problem(machine *m, const ware *w, uint32_t amount) {
    if (!ware_is_contract(&w->item)) return arena_format(&m->scratch, "%s is not a contract", w->item.name);
    if (amount > 1) return "a contract is taken on only once, so buy one";
    if (m->state->contracts.count < CONTRACT_LIMIT) return NULL;
    return arena_format(&m->scratch, "you hold %d contracts, which is the most; abandon one first",
                        CONTRACT_LIMIT);
}

static void buy(machine *m, const buy_command *order) {
    if (!require_open_shop(m)) return;
    const ware *w = shop_find_ware(m->state, order->ware);
    if (!w) {
        entry_refuse(m, REFUSAL_NOT_FOUND, "%s has no ware %u", m->state->shop->name, order->ware);
        return;
    }
    uint32_t amount = order->amount ? order->amount : 1;
    const char *problem = order->take_on ? take_on_problem(m, w, amount) : NULL;
    if (!problem) problem = shop_buy_problem(m->state, w, amount, &m->scratch);
    const char *warning = item_duplicate_warning(m->state, entry_contracts(m), &w->item, &m->scratch);
    if (problem) {
        entry_refuse(m, REFUSAL_INVALID, "%s", problem);
    } else if (warning && !order->confirmed) {
        dialog_open(m, DIALOG_BUY, arena_format(&m->scratch, "%s Buy it all the same?", warning),
                    order->ware);
        STATE_EDIT(m->state, dialog, next.receiver = m->state->shop->vendor, next.amount = amount,
                   next.take_on = order->take_on);
    } else {
        activity_begin(m, ACTIVITY_BUYING, order->ware,
                       &(task_state){.step = step_buy(m, w, amount), .take_on = order->take_on});
    }
}

static void ask_to_sell(machine *m, const world_object *item) {
    const shop_state *shop = m->state->shop;
    dialog_open(m, DIALOG_SELL,
                arena_format(&m->scratch, "Sell %s%s to %s for %s?",
                             item_counted(item, item->stack, &m->scratch),
                             item->wielder ? ", which you have equipped," : "", shop->name,
                             shop_money_text(NULL, shop_payout(&shop->terms, item), &m->scratch)),
                item->id);
    STATE_EDIT(m->state, dialog, next.receiver = shop->vendor);
}

static void sell(machine *m, const sell_command *offer) {
    const world_object *item = require_open_shop(m) ? world_require_object(m, offer->item) : NULL;
    if (!item) return;
    const char *problem = shop_sell_problem(m->state, item, &m->scratch);
    if (problem)
        entry_refuse(m, REFUSAL_INVALID, "%s", problem);
    else if (offer->confirmed)
        activity_begin(m, ACTIVITY_SELLING, item->id, &(task_state){.step = step_sell(m, item)});
    else
        ask_to_sell(m, item);
}

static void act_on_answer(machine *m) {
    const dialog_state *asked = m->state->dialog;
    if (asked->receiver != m->state->shop->vendor)
        entry_refuse(m, REFUSAL_STALE, "that shop is no longer open");
    else if (asked->kind == DIALOG_SELL)
        sell(m, &(sell_command){.item = asked->subject, .confirmed = true});
    else
        buy(m, &(buy_command){.ware = asked->subject,
                              .amount = asked->amount,
                              .take_on = asked->take_on,
                              .confirmed = true});
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_buy)
        buy(m, entry->buy);
    else if (entry->type == COMMAND_sell)
        sell(m, entry->sell);
    else if (dialog_accepted(m, DIALOG_BUY) || dialog_accepted(m, DIALOG_SELL))
        act_on_answer(m);
}

const owner trade_owner = {.apply = apply};
