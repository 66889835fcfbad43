#include "scripts/practice_server/doors.h"

#include "common/rules/place.h"
#include "scripts/practice_server/descriptions.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/sight.h"

static const seconds swing = 1, hold = 1;

static void set_solid(realm *r, object_id id, bool solid) {
    r->objects[id].solid = solid;
    r->objects[id].solid_since = r->now;
    sight_broadcast_event(r, village_guid(id), object_state_set, .id = village_guid(id),
                          .physics = descriptions_physics_of_object(r, id));
}

// It lets bodies pass from the start of its opening to the end of its closing.
static void set_open(realm *r, object_id id, bool open) {
    r->objects[id].open = open;
    r->objects[id].still_at = r->now + swing;
    sight_broadcast_event(r, village_guid(id), motion_set, .id = village_guid(id),
                          .motion = open ? MOTION_OPEN : MOTION_CLOSED);
    if (open) set_solid(r, id, false);
}

static void set_locked(realm *r, object_id id, bool locked) {
    r->objects[id].locked = locked;
    sight_broadcast_event(
        r, village_guid(id), property_set, .object = village_guid(id),
        .property = {.type = PROPERTY_BOOL, .key = PROPERTY_BOOL_LOCKED, .integer = locked});
}

static bool is_behind(const place *door, const place *user) {
    return cos((place_direction(door, user) - place_heading(door)) * M_PI / 180) < 0;
}

void doors_use(client *c, object_id id) {
    realm *r = c->realm;
    object_state *door = &r->objects[id];
    if (door->still_at != NEVER) return;
    if (door->locked && !is_behind(&door->place, &c->character->place)) {
        client_send_event(c, transient_text, .text = "The door is locked!");
        return;
    }
    set_open(r, id, !door->open);
    door->resets_at = r->now + r->options.door_wait;
}

bool doors_unlock(realm *r, object_id id) {
    if (!r->objects[id].locked) return false;
    set_locked(r, id, false);
    r->objects[id].resets_at = r->now + r->options.door_wait;
    return true;
}

static bool is_held(realm *r, object_id id) {
    EACH_PLAYER (c, r) {
        cylinder body = ground_cylinder_of_player(r, c->character);
        if (ground_gap(body, (cylinder){.at = r->objects[id].place, .height = body.height}) < 0.1)
            return true;
    }
    return false;
}

static void come_to_rest(realm *r, object_id id) {
    object_state *door = &r->objects[id];
    door->still_at = NEVER;
    if (door->open) return;
    if (is_held(r, id))
        door->still_at = r->now + hold;
    else
        set_solid(r, id, true);
}

static void reset(realm *r, object_id id) {
    r->objects[id].resets_at = NEVER;
    if (r->objects[id].open) set_open(r, id, false);
    if (village_objects[id].locked) set_locked(r, id, true);
}

seconds doors_step(realm *r) {
    seconds next = NEVER;
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        const object_state *door = &r->objects[id];
        if (village_objects[id].role != ROLE_DOOR || !door->place.cell) continue;
        if (door->still_at <= r->now) come_to_rest(r, id);
        if (door->resets_at <= r->now) reset(r, id);
        next = fmin(next, fmin(door->still_at, door->resets_at));
    }
    return next;
}
