// The commands for a character in the world: looking around, and using and giving things.
#include "common/rules/inventory.h"
#include "common/rules/item_text.h"
#include "common/rules/surroundings.h"
#include "scripts/cli/quest.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/table.h"

static bool knows_surroundings(const app_state *s, const void *unused) {
    (void)unused;
    return s->connection->phase != PHASE_WORLD || remote_has_arrived(s);
}

static bool run_nearby(invocation *inv, failure *why) {
    static const table_column columns[] = {{"id", "ID"},
                                           {"name", "NAME"},
                                           {"kind", NULL},
                                           {"category", "KIND"},
                                           {"distance", NULL},
                                           {"bearing", "WHERE"},
                                           {0}};
    unsigned kind = NEARBY_ALL;
    if (!invocation_option_choice(inv, "--only", nearby_kind_choice(), &kind, why)) return false;
    if (!remote_connect(inv, NULL, why)) return false;
    if (!remote_wait(inv, knows_surroundings, NULL, "the teleport to end", why)) return false;
    const app_state *s = bus_state(inv->bus);
    nearby_filter filter = {.kind = kind, .search = invocation_option(inv, "--search")};
    seen_objects nearby = surroundings_filtered(s, &filter, &inv->memory);
    table t = table_begin(inv, columns);
    EACH (const seen_object, seen, nearby) {
        const world_object *object = seen->object;
        table_add(&t,
                  (table_cell[]){INTEGER_CELL(object->id), TEXT_CELL(object->name),
                                 TEXT_CELL(object_kind_text(object->kind)), TEXT_CELL(item_category(object)),
                                 REAL_CELL(round(seen->distance * 100) / 100),
                                 TEXT_CELL(place_bearing_text(&s->player->place, &object->place).text)});
    }
    table_end(&t, filter.kind || filter.search ? "Nothing like that is nearby." : "Nothing is nearby.");
    return true;
}

static void add_carried(invocation *inv, table *t, const world_object *item) {
    const world_object *pack = state_find(bus_state(inv->bus), PART_objects, item->container);
    const char *worn_on = item_location_text(item->traits.location, &inv->memory);
    table_add(t, (table_cell[]){INTEGER_CELL(item->id), TEXT_CELL(item->name), INTEGER_CELL(item->stack),
                                BOOL_CELL(item->wielder != 0), TEXT_CELL(item_category(item)),
                                INTEGER_CELL(item->traits.value), INTEGER_CELL(item->traits.burden),
                                pack ? INTEGER_CELL(pack->id) : NULL_CELL,
                                TEXT_CELL(pack ? pack->name : worn_on)});
}

static bool run_inventory(invocation *inv, failure *why) {
    static const table_column columns[] = {{"id", "ID"},         {"name", "NAME"},
                                           {"stack", "COUNT"},   {"worn", "WORN"},
                                           {"category", "KIND"}, {"value", "VALUE"},
                                           {"burden", "BURDEN"}, {"pack", NULL},
                                           {"where", "WHERE"},   {0}};
    unsigned order = ITEMS_BY_NAME;
    if (!table_check_format(inv, why)) return false;
    if (!invocation_option_choice(inv, "--sort", item_order_choice(), &order, why)) return false;
    if (!remote_connect(inv, NULL, why)) return false;
    inventory_filter filter = {.worn = invocation_has_option(inv, "--worn"),
                               .search = invocation_option(inv, "--search"),
                               .order = order};
    item_list carried = inventory_list(bus_state(inv->bus), &filter, &inv->memory);
    table t = table_begin(inv, columns);
    for (size_t i = 0; i < carried.count; i++) add_carried(inv, &t, carried.items[i]);
    table_end(&t, filter.worn || filter.search ? "Nothing like that is carried." : "Nothing is carried.");
    return true;
}

static bool run_use(invocation *inv, failure *why) {
    const char *target = invocation_option(inv, "--on");
    if (!remote_connect_to_act(inv, why)) return false;
    return target ? quest_use_on(inv, inv->arguments[0], target, why)
                  : quest_use(inv, inv->arguments[0], why);
}

static bool run_give(invocation *inv, failure *why) {
    uint32_t amount = 1;
    if (!invocation_option_u32(inv, "--amount", &amount, why)) return false;
    if (!amount) return usage_failed(inv, why, "--amount must be at least 1");
    if (!remote_connect_to_act(inv, why)) return false;
    return quest_give(inv, inv->arguments[0], inv->arguments[1], amount, why);
}

// clang-format off
static const command commands[] = {
    {"nearby", .run = run_nearby,
     .summary = "List who and what is around, nearest first.",
     .options = {{"--search", "TEXT", "Only those with TEXT in their name, or of that kind."},
                 {"--only", "KIND", "Only npcs, vendors, players, creatures, portals, doors, containers or items."},
                 JSON_OPTION}},
    {"inventory", .run = run_inventory,
     .summary = "List what the character carries.",
     .options = {{"--search", "TEXT", "Only items with TEXT in their name, or of that kind."},
                 {"--worn", NULL, "Only what is worn or wielded."},
                 {"--sort", "name|value|burden", "The order (default: name)."},
                 JSON_OPTION, CSV_OPTION}},
    {"use", "NAME...", .run = run_use,
     .summary = "Use something as a double click does in the game, and print what comes of it.",
     .details = "It talks to an NPC, lists a vendor's wares or a chest's contents, prints a letter or a sign, "
                "picks up what is loose, and equips or unequips. NAME may be in any letter case, part of only "
                "one name, or an id. Of several with one name, the nearest is used. The character walks there.",
     .options = {{"--on", "NAME", "What to use a key, a kit or a tool on; `me` is the character."},
                 {"--force", NULL, "Use it even if it is a contract that is already held, a rare or an altar."}}},
    {"give", "ITEM NAME", .run = run_give,
     .summary = "Give a carried item to somebody nearby.",
     .options = {{"--amount", "N", "How many of a stack (default: 1)."}}},
};
// clang-format on

const command_group world_commands = {"Playing", commands, COUNT_OF(commands)};
