#include "common/rules/equipment.h"

#include "proto/bus/codes.h"

enum {
    MAIN_HAND = EQUIP_MELEE_WEAPON | EQUIP_MISSILE_WEAPON | EQUIP_HELD | EQUIP_TWO_HANDED,
    // Clothing and armour cover all their places at once. Anything else goes in one of its places.
    BODY = EQUIP_NECK - 1,
    LEFT_SIDE = EQUIP_LEFT_WRIST | EQUIP_LEFT_FINGER,
};

static uint32_t lowest_bit(uint32_t bits) { return bits & -bits; }

static uint32_t places_taken(const app_state *s, const world_object *except) {
    uint32_t taken = 0;
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *other = s->objects.rows[i];
        if (other->wielder == s->player->id && other != except) taken |= other->traits.location;
    }
    return taken;
}

uint32_t equipment_location(const app_state *s, const world_object *item, bool left) {
    uint32_t valid = item->traits.valid_locations;
    if (valid & BODY) return valid;
    if (valid == EQUIP_MELEE_WEAPON && (left || item->description & OBJECT_DESCRIPTION_WIELD_LEFT))
        return EQUIP_SHIELD;
    if (left && valid & LEFT_SIDE) return lowest_bit(valid & LEFT_SIDE);
    uint32_t free_places = valid & ~places_taken(s, item);
    uint32_t choices = free_places ? free_places : valid;
    return lowest_bit(choices & ~LEFT_SIDE ? choices & ~LEFT_SIDE : choices);
}

// A two-handed weapon, a wand or a bow. A thrown weapon takes no ammunition, and leaves a hand free.
static bool takes_both_hands(const world_object *item, uint32_t location) {
    if (location & EQUIP_MISSILE_WEAPON) return item->traits.ammo_type != 0;
    if (location & EQUIP_HELD) return item->item_type & ITEM_TYPE_CASTER;
    return location & EQUIP_TWO_HANDED;
}

static bool is_wrong_ammunition(const world_object *bow, const world_object *ammunition) {
    uint32_t fired = bow->traits.ammo_type;
    return fired && fired != ammunition->traits.ammo_type;
}

bool equipment_is_in_the_way(const world_object *worn, const world_object *item, uint32_t location) {
    uint32_t worn_at = worn->traits.location;
    if (worn->id == item->id) return false;
    if (item->traits.coverage && worn->traits.coverage) return item->traits.coverage & worn->traits.coverage;
    if (location & MAIN_HAND && worn_at & MAIN_HAND) return true;
    if (worn_at & EQUIP_SHIELD && takes_both_hands(item, location)) return true;
    if (location & EQUIP_SHIELD && takes_both_hands(worn, worn_at)) return true;
    if (location & EQUIP_MISSILE_WEAPON && worn_at & EQUIP_AMMUNITION) return is_wrong_ammunition(item, worn);
    if (location & EQUIP_AMMUNITION && worn_at & EQUIP_MISSILE_WEAPON) return is_wrong_ammunition(worn, item);
    return location & worn_at;
}

const world_object *equipment_first_in_the_way(const app_state *s, const world_object *item,
                                               uint32_t location) {
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *worn = s->objects.rows[i];
        if (worn->wielder == s->player->id && equipment_is_in_the_way(worn, item, location)) return worn;
    }
    return NULL;
}
