#include "scripts/practice_server/appraisals.h"

#include "scripts/practice_server/inventory.h"
#include "scripts/practice_server/piles.h"
#include "scripts/practice_server/sheet.h"
#include "scripts/practice_server/sight.h"
#include "scripts/practice_server/vendor.h"

static appraisal of_item(realm *r, const possession *one) {
    const item_kind *kind = &item_kinds[one->kind];
    const dat_contract *contract = r->quest_contracts[kind->contract];
    appraisal a = kind->appraisal;
    a.value = kind->traits.value * one->count;
    a.burden = kind->traits.burden * one->count;
    a.structure = one->uses;
    a.max_structure = kind->traits.max_structure;
    if (contract) a.description = contract->description;
    if (kind->traits.spell) {
        item_spell *spell = arena_take(&r->memory, 1, sizeof *spell);
        spell->id = kind->traits.spell;
        a.spells.items = spell;
        a.spells.count = 1;
    }
    return a;
}

static appraisal of_creature(uint32_t level, uint32_t attribute) {
    creature_profile body = {.health = attribute / 2, .stamina = attribute, .mana = attribute};
    body.max_health = body.health;
    body.max_stamina = body.stamina;
    body.max_mana = body.mana;
    for (size_t i = 0; i < COUNT_OF(body.attributes); i++) body.attributes[i] = attribute;
    return (appraisal){.level = level, .creature = body};
}

static appraisal of_object(const realm *r, object_id id) {
    const village_object *object = &village_objects[id];
    if (village_is_npc(object)) return of_creature(8, 60);
    switch (object->role) {
    case ROLE_STRAY: return of_creature(1, 10);
    case ROLE_MONSTER: return of_creature(30, 200);
    case ROLE_DOOR:
        return (appraisal){.locked = r->objects[id].locked, .lock_difficulty = object->locked ? 100 : 0};
    case ROLE_CHEST: return (appraisal){.use = "Use this to open it."};
    case ROLE_LIFESTONE: return (appraisal){.use = "Use this to return here when you die or recall."};
    case ROLE_SIGN:
    case ROLE_PLAQUE: return (appraisal){.use = "Use this to read it."};
    default: return (appraisal){0};
    }
}

static appraisal of_player(const client *shown) {
    creature_profile body = {.health = sheet_vital(shown, VITAL_ID_MAX_HEALTH),
                             .stamina = sheet_vital(shown, VITAL_ID_MAX_STAMINA),
                             .mana = sheet_vital(shown, VITAL_ID_MAX_MANA),
                             .max_health = sheet_value(shown, STAT_VITAL, VITAL_ID_MAX_HEALTH),
                             .max_stamina = sheet_value(shown, STAT_VITAL, VITAL_ID_MAX_STAMINA),
                             .max_mana = sheet_value(shown, STAT_VITAL, VITAL_ID_MAX_MANA)};
    for (uint32_t i = 0; i < COUNT_OF(body.attributes); i++)
        body.attributes[i] = sheet_value(shown, STAT_ATTRIBUTE, ATTRIBUTE_ID_STRENGTH + i);
    return (appraisal){.level = shown->character->sheet.level, .creature = body};
}

static bool appraise(client *c, uint32_t guid, appraisal *out) {
    realm *r = c->realm;
    const pile *holder = piles_holding(c, guid), *corpse = piles_find(r, guid);
    const possession *one = holder ? possessions_find(&holder->items, guid) : inventory_find(c, guid);
    const possession for_sale = possessions_make(vendor_ware_kind(r, guid), guid, 1);
    const client *player = client_of_character(r, guid);
    if (one || for_sale.kind)
        *out = of_item(r, one ? one : &for_sale);
    else if (sight_known_object(c, guid))
        *out = of_object(r, sight_known_object(c, guid));
    else if (player)
        *out = of_player(player);
    else if (corpse && corpse->owner)
        out->description = arena_format(&r->memory, "Only %s may loot it.", corpse->owner->name);
    else
        return false;
    return true;
}

void appraisals_answer(client *c, uint32_t guid) {
    appraisal a = {0};
    bool found = appraise(c, guid, &a);
    a.success = found;
    client_send_event(c, appraised, .id = guid, .appraisal = a);
}
