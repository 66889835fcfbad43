#include "scripts/practice_server/item_descriptions.h"

#include "scripts/practice_server/ground.h"

enum { FIRST_ITEM_CLASS = 91000, PYREAL_CLASS = 273, PHYSICS_ITEM = 0x414 };

const char *item_descriptions_name(realm *r, item_id kind) {
    const item_kind *k = &item_kinds[kind];
    const dat_contract *given = r->quest_contracts[k->contract];
    if (given && strcmp(given->name, village_quests[k->contract].name) != 0)
        return arena_format(&r->memory, "Contract for %s", given->name);
    return k->name;
}

object_created_event item_descriptions_of(realm *r, const possession *one, uint32_t holder) {
    const item_kind *kind = &item_kinds[one->kind];
    object_created_event e = {
        .id = one->guid,
        .name = kind->traits.material ? "Salvage (100)" : item_descriptions_name(r, one->kind),
        .item_type = kind->type,
        .description = OBJECT_DESCRIPTION_ATTACKABLE | kind->description,
        .stack = kind->traits.max_stack ? one->count : 0,
        .class_id = one->kind == ITEM_PYREAL ? PYREAL_CLASS : FIRST_ITEM_CLASS + one->kind,
        .icon = ground_if_present(r, kind->icon),
        .physics = PHYSICS_ITEM,
        .model.setup = ground_if_present(r, kind->setup),
        .traits = kind->traits,
    };
    if (one->location)
        e.wielder = holder;
    else
        e.container = one->pack ? one->pack : holder;
    e.traits.value *= one->count;
    e.traits.burden *= one->count;
    e.traits.structure = one->uses;
    e.traits.location = one->location;
    if (!e.traits.usable) e.traits.usable = USABLE_NO;
    return e;
}

void item_descriptions_send(client *to, const possession *one, uint32_t holder) {
    object_created_event e = item_descriptions_of(to->realm, one, holder);
    client_send(to, &(message){.type = EVENT_object_created, .body = &e});
}

void item_descriptions_send_contents(client *to, const possessions *all, uint32_t pack, uint32_t container) {
    packed_item *listed = arena_take(&to->realm->memory, all->count + 1, sizeof *listed);
    size_t count = 0;
    EACH (const possession, one, *all) {
        if (one->pack != pack) continue;
        listed[count] = (packed_item){.id = one->guid, .kind = item_kind_is_pack(one->kind)};
        count++;
    }
    client_send_event(to, pack_contents, .container = container, .contents = {listed, count});
}
