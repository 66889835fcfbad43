// The commands for a character in the world: looking around, and using and giving things.
#include "common/rules/surroundings.h"
#include "scripts/cli/quest.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/table.h"

static bool run_nearby(invocation *inv, failure *why) {
    static const table_column columns[] = {{"id", "ID"},       {"name", "NAME"},     {"kind", "KIND"},
                                           {"distance", NULL}, {"bearing", "WHERE"}, {0}};
    if (!remote_connect(inv, NULL, why)) return false;
    const app_state *s = bus_state(inv->bus);
    seen_objects nearby = surroundings_nearby(s, &inv->memory);
    table t = table_begin(inv, columns);
    EACH (const seen_object, seen, nearby) {
        const world_object *object = seen->object;
        table_add(&t, (table_cell[]){INTEGER_CELL(object->id), TEXT_CELL(object->name),
                                     TEXT_CELL(object_kind_text(object->kind)),
                                     REAL_CELL(round(seen->distance * 100) / 100),
                                     TEXT_CELL(place_bearing_text(&s->player->place, &object->place).text)});
    }
    table_end(&t, "Nothing is nearby.");
    return true;
}

static bool run_inventory(invocation *inv, failure *why) {
    static const table_column columns[] = {
        {"id", "ID"}, {"name", "NAME"}, {"stack", "COUNT"}, {"worn", "WORN"}, {0}};
    if (!remote_connect(inv, NULL, why)) return false;
    seen_objects carried = surroundings_carried(bus_state(inv->bus), &inv->memory);
    table t = table_begin(inv, columns);
    EACH (const seen_object, seen, carried) {
        const world_object *object = seen->object;
        table_add(&t, (table_cell[]){INTEGER_CELL(object->id), TEXT_CELL(object->name),
                                     INTEGER_CELL(object->stack), BOOL_CELL(object->wielder != 0)});
    }
    table_end(&t, "Nothing is carried.");
    return true;
}

static bool run_use(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why)) return false;
    return quest_use(inv, inv->arguments[0], why);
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
     .options = {JSON_OPTION}},
    {"inventory", .run = run_inventory,
     .summary = "List what the character carries.",
     .options = {JSON_OPTION}},
    {"use", "NAME...", .run = run_use,
     .summary = "Use an NPC, a portal or a carried item, and print what is said.",
     .details = "NAME may be in any letter case, part of only one name, or an id. Of several with one name, "
                "the nearest is used. The character walks there if the server asks."},
    {"give", "ITEM NAME", .run = run_give,
     .summary = "Give a carried item to somebody nearby.",
     .options = {{"--amount", "N", "How many of a stack (default: 1)."}}},
};
// clang-format on

const command_group world_commands = {"Playing", commands, COUNT_OF(commands)};
