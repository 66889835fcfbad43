#include "common/rules/item_use.h"

#include "common/rules/item_text.h"
#include "common/rules/surroundings.h"
#include "common/rules/ware_contract.h"
#include "proto/bus/codes.h"

bool item_can_be_taken(const app_state *s, const world_object *object) {
    if (!item_is_portable(object) || object->wielder) return false;
    return object->container ? object->container == s->container->id : object->place.cell != 0;
}

const enchantment_row *item_cooldown(const app_state *s, const world_object *item) {
    for (size_t i = 0; item->traits.cooldown && i < s->enchantments.count; i++)
        if (s->enchantments.rows[i]->enchantment.spell == (SPELL_COOLDOWN | item->traits.cooldown))
            return s->enchantments.rows[i];
    return NULL;
}

static bool is_equipment(const world_object *item) {
    return item->traits.valid_locations || item->item_type & (ITEM_TYPE_MELEE_WEAPON | ITEM_TYPE_CASTER);
}

// ACE has no use for these without a target, whatever their description says.
static bool needs_target(const world_object *item) {
    return item->traits.usable >> USABLE_TARGET_SHIFT ||
           item->item_type & (ITEM_TYPE_KEY | ITEM_TYPE_MANA_STONE) ||
           item->description & (OBJECT_DESCRIPTION_HEALER | OBJECT_DESCRIPTION_LOCKPICK);
}

static item_use use_of_carried(const world_object *item) {
    if (item->wielder) return USE_UNEQUIP;
    if (item_is_container(item)) return USE_SHOW_PACK;
    if (item->traits.valid_locations) return USE_EQUIP;
    if (is_equipment(item) || item->item_type & ITEM_TYPE_TINKERING_TOOL) return USE_NOTHING;
    if (item->traits.usable & USABLE_NO) return USE_NOTHING;
    if (needs_target(item)) return USE_ON_TARGET;
    return item->description & OBJECT_DESCRIPTION_BOOK ? USE_READ : USE_ACTIVATE;
}

static item_use use_of_thing_nearby(const app_state *s, const world_object *thing) {
    bool usable = !(thing->traits.usable & USABLE_NO);
    if (thing->id == s->container->id) return USE_CLOSE;
    if (item_is_container(thing) && usable && !thing->container) return USE_OPEN;
    if (item_can_be_taken(s, thing)) return USE_TAKE;
    if (thing->container || thing->wielder) return USE_NOTHING;
    if (!usable || is_equipment(thing) || needs_target(thing)) return USE_EXAMINE;
    return thing->description & OBJECT_DESCRIPTION_BOOK ? USE_READ : USE_ACTIVATE;
}

// What is loose is picked up, what can be worn is put on or taken off, and only the rest goes to the server,
// with a target if it needs one (0x00588460).
item_use item_use_of(const app_state *s, const world_object *object) {
    if (surroundings_is_carried(s, object)) return use_of_carried(object);
    if (object->kind == OBJECT_THING) return use_of_thing_nearby(s, object);
    if (object->description & OBJECT_DESCRIPTION_VENDOR) return USE_SHOP;
    if (object->kind == OBJECT_PLAYER || object->traits.usable & USABLE_NO) return USE_NOTHING;
    return USE_ACTIVATE;
}

static const char *activation_caption(const world_object *object) {
    if (object->kind == OBJECT_NPC) return "Talk";
    if (object->kind == OBJECT_PORTAL) return "Enter";
    if (object->description & OBJECT_DESCRIPTION_DOOR)
        return object->physics & PHYSICS_STATE_ETHEREAL ? "Close" : "Open";
    return ware_is_contract(object) ? "Take on" : "Use";
}

const char *item_use_caption(const app_state *s, const world_object *object) {
    switch (item_use_of(s, object)) {
    case USE_NOTHING: break;
    case USE_ACTIVATE: return activation_caption(object);
    case USE_SHOP: return "Shop";
    case USE_OPEN:
    case USE_SHOW_PACK: return "Open";
    case USE_CLOSE: return "Close";
    case USE_READ: return "Read";
    case USE_EXAMINE: return "Examine";
    case USE_TAKE: return "Take";
    case USE_EQUIP: return "Equip";
    case USE_UNEQUIP: return "Unequip";
    case USE_ON_TARGET: return "Use on…";
    }
    return NULL;
}

const char *item_target_problem(const app_state *s, const world_object *item, uint32_t target,
                                arena *memory) {
    uint32_t where = item->traits.usable >> USABLE_TARGET_SHIFT;
    if (!surroundings_is_carried(s, item)) return arena_format(memory, "you do not carry %s", item->name);
    if (!needs_target(item) || item->traits.usable & USABLE_NO)
        return arena_format(memory, "%s is not used on anything", item->name);
    if (target == s->player->id) {
        bool fits = where & USABLE_SELF && item->traits.target_type & ITEM_TYPE_CREATURE;
        return fits ? NULL : arena_format(memory, "%s cannot be used on yourself", item->name);
    }
    const world_object *other = state_find(s, PART_objects, target);
    if (!other) return arena_format(memory, "there is no object %u nearby or carried", target);
    if (other == item || !(item->traits.target_type & other->item_type))
        return arena_format(memory, "%s cannot be used on %s", item->name,
                            other == item ? "itself" : other->name);
    bool reaches_out = !where || where & (USABLE_REMOTE | USABLE_VIEWED);
    if (!surroundings_is_carried(s, other) && !(reaches_out && other->place.cell))
        return arena_format(memory, "%s can be used on %s only if you carry that", item->name, other->name);
    return NULL;
}

const char *item_duplicate_warning(const app_state *s, const dat_contract_table *table,
                                   const world_object *item, arena *memory) {
    const dat_contract *entry = ware_contract_of(table, item);
    if (!entry || !state_find(s, PART_contracts, entry->id)) return NULL;
    return arena_format(memory, "You already hold %s, so this contract would be used up for nothing.",
                        entry->name);
}

const char *item_use_warning(const app_state *s, const dat_contract_table *table, const world_object *object,
                             arena *memory) {
    if (object->description & OBJECT_DESCRIPTION_PK_SWITCH)
        return arena_format(memory, "%s makes you a player killer, whom other players can attack.",
                            object->name);
    if (object->description & OBJECT_DESCRIPTION_NPK_SWITCH)
        return arena_format(memory, "%s ends your time as a player killer.", object->name);
    if (object->description & OBJECT_DESCRIPTION_VOLATILE_RARE)
        return arena_format(memory, "%s is a rare, and is gone once used.", object->name);
    return item_duplicate_warning(s, table, object, memory);
}
