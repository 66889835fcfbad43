// The commands that handle items: chests, taking and dropping, equipment, stacks, examining and reading.
#include "common/base/text.h"
#include "common/rules/inventory.h"
#include "common/rules/item_use.h"
#include "proto/bus/codes.h"
#include "scripts/cli/item_actions.h"
#include "scripts/cli/item_print.h"
#include "scripts/cli/object_search.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/table.h"

// Connects, and finds the object that the first argument names. Its id, or 0 with the reason.
static uint32_t find_subject(invocation *inv, unsigned places, const char *to_lose, failure *why) {
    if (!remote_connect_to_act(inv, why) || !object_search_require_world(inv, why)) return 0;
    const world_object *found = object_search_find(
        inv, (object_search){.name = inv->arguments[0], .places = places, .to_lose = to_lose}, why);
    return found ? found->id : 0;
}

// For the commands that also show what another client or a recording has brought up. Without an argument
// `*object` is NULL.
static bool find_to_show(invocation *inv, unsigned places, const world_object **object, failure *why) {
    *object = NULL;
    if (!remote_connect_after_login(inv, why) || !object_search_require_world(inv, why)) return false;
    if (!inv->argument_count) return true;
    *object = object_search_find(inv, (object_search){.name = inv->arguments[0], .places = places}, why);
    return *object != NULL;
}

static bool run_open(invocation *inv, failure *why) {
    const world_object *object;
    if (!table_check_format(inv, why) || !find_to_show(inv, SEARCH_CARRIED | SEARCH_NEARBY, &object, why))
        return false;
    const app_state *s = bus_state(inv->bus);
    if (!object && !s->container->id)
        return failed(why, "no chest or corpse is open; `arwic open NAME` opens one");
    if (!object || object->id == s->container->id) {
        item_print_contents(inv, s->container->id);
        return true;
    }
    item_use use = item_use_of(s, object);
    bool door = use == USE_ACTIVATE && object->description & OBJECT_DESCRIPTION_DOOR;
    if (door && object->physics & PHYSICS_STATE_ETHEREAL) return true;
    if (!door && use != USE_OPEN && use != USE_SHOW_PACK)
        return failed(why, "%s cannot be opened", object->name);
    return item_actions_use(inv, object->id, false, why);
}

static bool run_close(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why) || !object_search_require_world(inv, why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (s->shop->vendor && !s->container->id) return remote_call(inv, command_of(close_shop, 0), why);
    return item_actions_perform(inv, command_of(close_container, 0), why);
}

static bool run_take(invocation *inv, failure *why) {
    bool all = invocation_has_option(inv, "--all");
    if (all == (inv->argument_count != 0)) return usage_failed(inv, why, "expected either ITEM or --all");
    uint32_t id = all ? 0 : find_subject(inv, SEARCH_CONTAINER | SEARCH_NEARBY, NULL, why);
    bool ready = all ? remote_connect_to_act(inv, why) && object_search_require_world(inv, why) : id != 0;
    return ready && item_actions_perform(inv, command_of(take, .id = id), why);
}

static bool run_drop(invocation *inv, failure *why) {
    uint32_t amount = 0;
    if (!invocation_option_u32(inv, "--amount", &amount, why)) return false;
    if (!amount && invocation_has_option(inv, "--amount"))
        return usage_failed(inv, why, "--amount must be at least 1");
    uint32_t id = find_subject(inv, SEARCH_CARRIED, "drop", why);
    return id &&
           item_actions_perform(inv, command_of(drop, .id = id, .amount = amount, .confirmed = true), why);
}

static bool run_equip(invocation *inv, failure *why) {
    uint32_t id = find_subject(inv, SEARCH_CARRIED, NULL, why);
    return id && item_actions_perform(
                     inv, command_of(equip, .id = id, .left = invocation_has_option(inv, "--left")), why);
}

// Of two with one name the worn one is meant, and statesvc says so if the only one is not worn.
static bool run_unequip(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why)) return false;
    bool worn = object_search_matches(bus_state(inv->bus),
                                      (object_search){.name = inv->arguments[0], .places = SEARCH_WORN});
    uint32_t id = find_subject(inv, worn ? SEARCH_WORN : SEARCH_CARRIED, NULL, why);
    return id && item_actions_perform(inv, command_of(unequip, .id = id), why);
}

static uint32_t find_pack(invocation *inv, const char *name, failure *why) {
    if (text_compare_folded(name, "main") == 0 || text_compare_folded(name, "main pack") == 0)
        return bus_state(inv->bus)->player->id;
    const world_object *pack =
        object_search_find(inv, (object_search){.name = name, .places = SEARCH_PACKED | SEARCH_NEARBY}, why);
    return pack ? pack->id : 0;
}

static bool run_move(invocation *inv, failure *why) {
    if (!remote_connect_to_act(inv, why) || !object_search_require_world(inv, why)) return false;
    uint32_t pack = find_pack(inv, inv->arguments[1], why);
    if (!pack) return false;
    bool leaves = pack == bus_state(inv->bus)->container->id;
    object_search wanted = {
        .name = inv->arguments[0], .places = SEARCH_CARRIED, .to_lose = leaves ? "leave" : NULL};
    const world_object *item = object_search_find(inv, wanted, why);
    return item && item_actions_perform(
                       inv, command_of(move_item, .id = item->id, .container = pack, .confirmed = true), why);
}

static bool run_split(invocation *inv, failure *why) {
    uint32_t amount;
    if (!invocation_argument_u32(inv, 1, &amount, why)) return false;
    uint32_t id = find_subject(inv, SEARCH_CARRIED, NULL, why);
    return id && item_actions_perform(inv, command_of(split_stack, .id = id, .amount = amount), why);
}

// A name fits every stack of a kind, and the smallest is the one to empty.
static uint32_t smallest_stack_like(invocation *inv, uint32_t id) {
    const app_state *s = bus_state(inv->bus);
    const world_object *smallest = state_find(s, PART_objects, id);
    item_list carried = inventory_list(s, NULL, &inv->memory);
    for (size_t i = 0; i < carried.count; i++) {
        const world_object *other = carried.items[i];
        if (other->class_id == smallest->class_id && !other->wielder && other->stack < smallest->stack)
            smallest = other;
    }
    return smallest->id;
}

static bool run_merge(invocation *inv, failure *why) {
    merge_stacks_command merge = {.id = find_subject(inv, SEARCH_CARRIED, NULL, why)};
    if (!merge.id) return false;
    if (!text_to_u32(inv->arguments[0], &(uint32_t){0})) merge.id = smallest_stack_like(inv, merge.id);
    if (inv->argument_count > 1) {
        object_search wanted = {.name = inv->arguments[1], .places = SEARCH_CARRIED, .except = merge.id};
        const world_object *target = object_search_find(inv, wanted, why);
        if (!target) return false;
        merge.target = target->id;
    }
    return item_actions_perform(inv, &(message){.type = COMMAND_merge_stacks, .body = &merge}, why);
}

static bool run_examine(invocation *inv, failure *why) {
    const world_object *object;
    if (!find_to_show(inv, SEARCH_CARRIED | SEARCH_CONTAINER | SEARCH_WARES | SEARCH_NEARBY, &object, why))
        return false;
    uint32_t shown = bus_state(inv->bus)->examination->object.id;
    if (!object && !shown)
        return failed(why, "nothing has been examined; `arwic examine NAME` asks the server");
    bool at_hand = !object || (object->id == shown && item_actions_only_watching(inv));
    if (!at_hand && !item_actions_examine(inv, object->id, why)) return false;
    item_print_examination(inv);
    return true;
}

static bool run_read(invocation *inv, failure *why) {
    const world_object *object;
    if (!find_to_show(inv, SEARCH_CARRIED | SEARCH_CONTAINER | SEARCH_NEARBY, &object, why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (!object && !s->reading->id) return failed(why, "nothing has been read; `arwic read NAME` reads it");
    if (!object || (object->id == s->reading->id && item_actions_only_watching(inv))) {
        item_print_reading(inv);
        return true;
    }
    item_use use = item_use_of(s, object);
    if (use == USE_READ || use == USE_EXAMINE) return item_actions_use(inv, object->id, false, why);
    if (object->description & OBJECT_DESCRIPTION_BOOK) return failed(why, "take %s first", object->name);
    return failed(why, "%s has nothing to read; `arwic examine` describes it", object->name);
}

// clang-format off
static const command commands[] = {
    {"open", "[NAME...]", .run = run_open,
     .summary = "Open a chest, a corpse or a pack and list what it holds, or list what is open.",
     .details = "It stays open until `arwic close`, or until the character walks away.",
     .options = {JSON_OPTION, CSV_OPTION}},
    {"close", .run = run_close,
     .summary = "Close the open chest or corpse, or else the shop."},
    {"take", "[ITEM...]", .run = run_take,
     .summary = "Pick an item up from the ground, or from the open chest or corpse.",
     .details = "It goes in the main pack, or else in the first side pack with room.",
     .options = {{"--all", NULL, "Take everything from the open chest or corpse."}}},
    {"drop", "ITEM...", .run = run_drop,
     .summary = "Drop a carried item on the ground.",
     .details = "It does not ask, so ITEM must be a whole name or an id.",
     .options = {{"--amount", "N", "How many of a stack (default: all)."}}},
    {"equip", "ITEM...", .run = run_equip,
     .summary = "Wear or wield a carried item, first putting away whatever is in the way.",
     .options = {{"--left", NULL, "On the left hand, wrist or finger."}}},
    {"unequip", "ITEM...", .run = run_unequip,
     .summary = "Put a worn or wielded item in a pack."},
    {"move", "ITEM PACK", .run = run_move,
     .summary = "Put a carried item in a side pack, in `main`, or in the open chest."},
    {"split", "ITEM N", .run = run_split,
     .summary = "Make a new stack of N from a carried one."},
    {"merge", "ITEM [OTHER]", .run = run_merge,
     .summary = "Put a carried stack onto another of its kind.",
     .details = "By name, the smallest stack goes onto the fullest that has room."},
    {"examine", "[NAME...]", .run = run_examine,
     .summary = "Describe something carried, nearby or for sale, or what was last examined.",
     .options = {JSON_OPTION}},
    {"read", "[NAME...]", .run = run_read,
     .summary = "Print a letter, a book or a sign, or what was last read.",
     .options = {JSON_OPTION}},
};
// clang-format on

const command_group items_commands = {"Shops and items", commands, COUNT_OF(commands)};
