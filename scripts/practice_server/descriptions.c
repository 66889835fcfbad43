#include "scripts/practice_server/descriptions.h"

#include "scripts/practice_server/appearances.h"
#include "scripts/practice_server/ground.h"

enum { PHYSICS_STANDING = 0x408, PHYSICS_PLAYER = 0x400408, PHYSICS_PLAYER_HIDDEN = 0x404410 };
enum { FIRST_OBJECT_CLASS = 90000, PLAYER_CLASS = 1 };

// clang-format off
static const struct {
    uint32_t item_type, description, icon;
} roles[] = {
    [ROLE_VILLAGER] = {ITEM_TYPE_CREATURE, 0, ICON_PERSON},
    [ROLE_BYSTANDER] = {ITEM_TYPE_CREATURE, 0, ICON_PERSON},
    [ROLE_CRIER] = {ITEM_TYPE_CREATURE, 0, ICON_PERSON},
    [ROLE_CHORE] = {ITEM_TYPE_MISC, 0, ICON_BUCKET},
    [ROLE_STRAY] = {ITEM_TYPE_CREATURE, 0, ICON_PERSON},
    [ROLE_SOURCE] = {ITEM_TYPE_MISC, 0, ICON_MUSHROOM},
    [ROLE_SIGN] = {ITEM_TYPE_MISC, 0, ICON_SIGN},
    [ROLE_PORTAL] = {ITEM_TYPE_PORTAL, OBJECT_DESCRIPTION_PORTAL, ICON_PORTAL},
    [ROLE_DOOR] = {ITEM_TYPE_MISC, OBJECT_DESCRIPTION_DOOR, ICON_DOOR},
    [ROLE_VENDOR] = {ITEM_TYPE_CREATURE, OBJECT_DESCRIPTION_VENDOR, ICON_PERSON},
    [ROLE_PLAQUE] = {ITEM_TYPE_WRITABLE, OBJECT_DESCRIPTION_BOOK, ICON_SIGN},
    [ROLE_CHEST] = {ITEM_TYPE_CONTAINER, OBJECT_DESCRIPTION_OPENABLE, ICON_CHEST},
    [ROLE_LIFESTONE] = {ITEM_TYPE_LIFESTONE, OBJECT_DESCRIPTION_LIFESTONE, ICON_LIFESTONE},
    [ROLE_MONSTER] = {ITEM_TYPE_CREATURE, OBJECT_DESCRIPTION_ATTACKABLE, ICON_PERSON},
    [ROLE_ANIMAL] = {ITEM_TYPE_CREATURE, 0, ICON_PERSON},
};
// clang-format on

uint32_t descriptions_physics_of_object(const realm *r, object_id id) {
    return PHYSICS_STANDING | (r->objects[id].solid ? 0 : PHYSICS_STATE_ETHEREAL);
}

uint32_t descriptions_physics_of_player(const client *c) {
    return c->visible ? PHYSICS_PLAYER : PHYSICS_PLAYER_HIDDEN;
}

static item_traits traits_of(const village_object *object) {
    if (object->role == ROLE_CHEST)
        return (item_traits){.item_capacity = CHEST_CAPACITY,
                             .pack_capacity = SIDE_PACK_LIMIT,
                             .usable = USABLE_VIEWED | USABLE_REMOTE};
    return (item_traits){.usable = object->role == ROLE_MONSTER ? USABLE_NO : USABLE_REMOTE};
}

void descriptions_send_object(client *to, object_id id) {
    realm *r = to->realm;
    const village_object *object = &village_objects[id];
    object_looks looks = appearances_of_object(r, id);
    client_send_event(
        to, object_created, .id = village_guid(id), .name = object->name,
        .item_type = roles[object->role].item_type,
        .description = OBJECT_DESCRIPTION_STUCK | roles[object->role].description,
        .place = r->objects[id].place, .use_radius = village_use_radius(object),
        .class_id = FIRST_OBJECT_CLASS + id, .icon = ground_if_present(r, roles[object->role].icon),
        .physics = descriptions_physics_of_object(r, id), .model = looks.model, .obj_desc = looks.obj_desc,
        .doing = {.motion = r->objects[id].open ? MOTION_OPEN : MOTION_STANDING},
        .traits = traits_of(object));
}

void descriptions_send_player(client *to, const client *shown) {
    realm *r = to->realm;
    const saved_character *who = shown->character;
    object_looks looks = appearances_of_player(r, who);
    client_send_event(
        to, object_created, .id = who->id, .name = client_display_name(r, who),
        .item_type = ITEM_TYPE_CREATURE,
        .description = OBJECT_DESCRIPTION_STUCK | OBJECT_DESCRIPTION_PLAYER | OBJECT_DESCRIPTION_ATTACKABLE,
        .place = who->place, .counters = shown->counters, .class_id = PLAYER_CLASS,
        .icon = ground_if_present(r, ICON_PERSON), .physics = descriptions_physics_of_player(shown),
        .model = looks.model, .obj_desc = looks.obj_desc,
        .traits = {
            .item_capacity = MAIN_PACK_CAPACITY, .pack_capacity = SIDE_PACK_LIMIT, .usable = USABLE_NO});
}
