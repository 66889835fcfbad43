// The commands for vendors: listing wares, buying and selling.
#include "common/rules/shop.h"

#include "common/rules/item_use.h"
#include "scripts/cli/item_actions.h"
#include "scripts/cli/item_print.h"
#include "scripts/cli/object_search.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/table.h"

// That of `vendor`, or the one that is open when that is NULL.
static bool require_shop(invocation *inv, const char *vendor, failure *why) {
    if (!object_search_require_world(inv, why)) return false;
    if (vendor) return item_actions_open_shop(inv, vendor, why);
    if (bus_state(inv->bus)->shop->vendor) return true;
    return failed(why, "no shop is open; `arwic shop NAME` opens a vendor's");
}

static bool run_shop(invocation *inv, failure *why) {
    unsigned kind = WARES_ALL, order = WARES_AS_LISTED;
    if (!table_check_format(inv, why)) return false;
    if (!invocation_option_choice(inv, "--only", ware_kind_choice(), &kind, why)) return false;
    if (!invocation_option_choice(inv, "--sort", ware_order_choice(), &order, why)) return false;
    if (!remote_connect_after_login(inv, why) || !require_shop(inv, inv->arguments[0], why)) return false;
    item_print_wares(
        inv, &(shop_filter){.tab = invocation_has_option(inv, "--selling") ? SHOP_TAB_SELL : SHOP_TAB_BUY,
                            .kind = kind,
                            .search = invocation_option(inv, "--search"),
                            .order = order});
    return true;
}

// A contract that is only bought can still be given away, so that gets a warning and no refusal.
static bool check_duplicate(invocation *inv, const world_object *item, bool take_on, failure *why) {
    dat_set *data = item_print_open_data(inv);
    const char *warning = item_duplicate_warning(
        bus_state(inv->bus), data ? dat_get_contracts(data, NULL) : NULL, item, &inv->memory);
    dat_set_close(data);
    if (warning && take_on) return failed(why, "%s Add --force to buy and use it all the same.", warning);
    if (warning) print_note("%s", warning);
    return true;
}

static bool run_buy(invocation *inv, failure *why) {
    buy_command order = {.amount = 1, .take_on = invocation_has_option(inv, "--take-on"), .confirmed = true};
    if (!invocation_option_u32(inv, "--amount", &order.amount, why)) return false;
    if (!order.amount) return usage_failed(inv, why, "--amount must be at least 1");
    if (!remote_connect_to_act(inv, why) || !require_shop(inv, invocation_option(inv, "--from"), why))
        return false;
    const world_object *item =
        object_search_find(inv, (object_search){.name = inv->arguments[0], .places = SEARCH_WARES}, why);
    if (!item) return false;
    order.ware = item->id;
    if (!invocation_has_option(inv, "--force") && !check_duplicate(inv, item, order.take_on, why))
        return false;
    return item_actions_perform(inv, &(message){.type = COMMAND_buy, .body = &order}, why);
}

static bool run_sell(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why) || !require_shop(inv, invocation_option(inv, "--to"), why))
        return false;
    object_search wanted = {.name = inv->arguments[0], .places = SEARCH_CARRIED, .to_lose = "sell"};
    const world_object *item = object_search_find(inv, wanted, why);
    return item && item_actions_perform(inv, command_of(sell, .item = item->id, .confirmed = true), why);
}

// clang-format off
static const command commands[] = {
    {"shop", "[NAME...]", .run = run_shop,
     .summary = "Open a vendor's shop and list its wares, or list those of the open shop.",
     .details = "The shop stays open until the character walks away.",
     .options = {{"--search", "TEXT", "Only those with TEXT in their name, or of that kind."},
                 {"--only", "affordable|contracts|new_contracts", "Only those wares."},
                 {"--sort", "listed|name|price", "The order (default: the vendor's)."},
                 {"--selling", NULL, "List instead what the vendor would buy, and what it would pay."},
                 JSON_OPTION, CSV_OPTION}},
    {"buy", "ITEM...", .run = run_buy,
     .summary = "Buy from the open shop.",
     .options = {{"--amount", "N", "How many (default: 1)."},
                 {"--from", "NAME", "First open this vendor's shop."},
                 {"--take-on", NULL, "Use the contract at once."},
                 {"--force", NULL, "Take it on even if it is already held, which only uses it up."}}},
    {"sell", "ITEM...", .run = run_sell,
     .summary = "Sell a carried item, always the whole stack, to the open shop.",
     .details = "It does not ask, so ITEM must be a whole name or an id.",
     .options = {{"--to", "NAME", "First open this vendor's shop."}}},
};
// clang-format on

const command_group shop_commands = {"Shops and items", commands, COUNT_OF(commands)};
