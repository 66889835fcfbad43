// Owns the player's body and the objects that come and go around it and in its packs.
#include "statesvc/owners/world.h"

#include "common/base/text.h"
#include "common/rules/item_text.h"
#include "common/rules/place.h"
#include "proto/bus/codes.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"

enum { OBJECT_LIMIT = 25000, NAME_LIMIT = 100 };
static const seconds FORGET_AFTER = 25; // ACE assumes this of its clients, and sends the object again later
static const seconds SETTLE_WAIT = 3;
static const seconds LATE_OBJECTS_WAIT = 1.25; // ACE holds objects back for a second after a teleport
static const double WALKED_AWAY = 10;          // metres

const world_object *world_find_object(const machine *m, uint32_t id) {
    return state_find(m->state, PART_objects, id);
}

const char *world_object_name(const machine *m, uint32_t id) {
    const world_object *object = world_find_object(m, id);
    return object ? object->name : "the target";
}

const world_object *world_require_object(machine *m, uint32_t id) {
    const world_object *object = world_find_object(m, id);
    if (!object) entry_refuse(m, REFUSAL_NOT_FOUND, "there is no object %u nearby or carried", id);
    return object;
}

const char *world_shown_name(machine *m, const char *name, uint32_t material) {
    return text_clipped(&m->scratch, item_name_with_material(name, material, &m->scratch), NAME_LIMIT);
}

bool world_has_left(const machine *m, const place *from) {
    return m->entry->type == EVENT_teleported || place_distance(&m->state->player->place, from) > WALKED_AWAY;
}

static place valid_or_nowhere(place p) {
    return fabs(p.x) + fabs(p.y) + fabs(p.z) + fabs(p.qw) + fabs(p.qz) < 1e9 ? p : (place){0};
}

static void schedule_sweep(machine *m, seconds when) {
    if (m->state->player->sweep_at == 0 || when < m->state->player->sweep_at)
        STATE_EDIT(m->state, player, next.sweep_at = when);
}

static bool is_left_behind(const machine *m, const world_object *object) {
    const place *here = &m->state->player->place;
    bool held = object->container || object->wielder;
    return !held && here->cell && object->place.cell && !place_is_near_landblock(here, &object->place);
}

void world_put_object(machine *m, world_object object) {
    if (!is_left_behind(m, &object)) {
        object.forget_at = 0;
    } else if (object.forget_at == 0) {
        object.forget_at = m->entry->at + FORGET_AFTER;
        schedule_sweep(m, object.forget_at);
    }
    state_put(m->state, PART_objects, &object);
}

void world_move_player(machine *m, place to) {
    bool other_block = to.cell >> 16 != m->state->player->place.cell >> 16;
    STATE_EDIT(m->state, player, next.place = valid_or_nowhere(to));
    for (size_t i = 0; other_block && i < m->state->objects.count; i++) {
        const world_object *object = m->state->objects.rows[i];
        if (is_left_behind(m, object) != (object->forget_at != 0)) world_put_object(m, *object);
    }
}

void world_forget_object(machine *m, uint32_t id) {
    if (!world_find_object(m, id)) return;
    state_remove(m->state, PART_objects, id);
    if (state_find(m->state, PART_looks, id)) state_remove(m->state, PART_looks, id);
    STATE_EDIT(m->state, view, next.object = next.object == id ? 0 : next.object,
               next.item = next.item == id ? 0 : next.item);
    schedule_sweep(m, m->entry->at + FORGET_AFTER); // for whatever it held
}

static void sweep(machine *m) {
    STATE_EDIT(m->state, player, next.sweep_at = 0);
    for (size_t i = m->state->objects.count; i--;) {
        const world_object *object = m->state->objects.rows[i];
        uint32_t holder = object->container ? object->container : object->wielder;
        bool orphan = holder && holder != m->state->player->id && !world_find_object(m, holder);
        if (orphan || (object->forget_at != 0 && object->forget_at <= m->entry->at))
            world_forget_object(m, object->id);
        else if (object->forget_at != 0)
            schedule_sweep(m, object->forget_at);
    }
}

static void announce_arrival(machine *m) {
    STATE_EDIT(m->state, player, next.settled = false, next.settle_by = m->entry->at + SETTLE_WAIT);
    entry_request(m, event_of(login_complete_sent, 0));
}

static void settle(machine *m) { STATE_EDIT(m->state, player, next.settled = true, next.settle_by = 0); }

static bool knows_object_here(const machine *m) {
    for (size_t i = 0; i < m->state->objects.count; i++) {
        const world_object *object = m->state->objects.rows[i];
        if (object->place.cell && !object->container && !object->wielder && object->forget_at == 0)
            return true;
    }
    return false;
}

static void take_arrival_answer(machine *m) {
    const player_state *player = m->state->player;
    if (player->settled || !player->counters.teleport || knows_object_here(m))
        settle(m);
    else
        STATE_EDIT(m->state, player, next.settle_by = m->entry->at + LATE_OBJECTS_WAIT);
}

// On any event and not on ticks alone, since a replayed capture has none.
static void run_timers(machine *m) {
    if (m->state->player->settle_by != 0 && m->entry->at >= m->state->player->settle_by) settle(m);
    if (m->state->player->sweep_at != 0 && m->entry->at >= m->state->player->sweep_at) sweep(m);
}

static void create_player(machine *m, const object_created_event *created) {
    STATE_EDIT(m->state, player, next.counters = created->counters, next.model = created->model,
               next.item_capacity = created->traits.item_capacity,
               next.pack_capacity = created->traits.pack_capacity);
    connection_set_character(m, created->id, created->name);
    world_move_player(m, created->place);
    if (!phase_advance(m, ON_PLAYER_ARRIVED)) return;
    connection_clear_pending(m, "");
    announce_arrival(m);
}

static object_kind kind_of(const object_created_event *created) {
    if (created->item_type & ITEM_TYPE_PORTAL) return OBJECT_PORTAL;
    if (!(created->item_type & ITEM_TYPE_CREATURE)) return OBJECT_THING;
    if (created->description & OBJECT_DESCRIPTION_PLAYER) return OBJECT_PLAYER;
    return created->description & OBJECT_DESCRIPTION_ATTACKABLE ? OBJECT_CREATURE : OBJECT_NPC;
}

static void create(machine *m, const object_created_event *created) {
    if (created->id && created->id == m->state->player->id)
        create_player(m, created);
    else if (m->state->objects.count >= OBJECT_LIMIT && !world_find_object(m, created->id))
        dialog_raise_toast(m, true, "There are more than %d objects here; some are not shown.", OBJECT_LIMIT);
    else
        world_put_object(m,
                         (world_object){.id = created->id,
                                        .name = world_shown_name(m, created->name, created->traits.material),
                                        .kind = kind_of(created),
                                        .place = valid_or_nowhere(created->place),
                                        .stack = created->stack ? created->stack : 1,
                                        .container = created->container,
                                        .wielder = created->wielder,
                                        .class_id = created->class_id,
                                        .item_type = created->item_type,
                                        .description = created->description,
                                        .icon = created->icon,
                                        .use_radius = created->use_radius,
                                        .physics = created->physics,
                                        .model = created->model,
                                        .traits = created->traits});
}

static void apply_to_objects(machine *m, const message *entry) {
    switch (entry->type) {
    case EVENT_object_created: create(m, entry->object_created); break;
    case EVENT_object_moved: {
        const object_moved_event *moved = entry->object_moved;
        OBJECT_EDIT(m, moved->id, next.place = valid_or_nowhere(moved->place));
        break;
    }
    case EVENT_object_deleted: world_forget_object(m, entry->object_deleted->id); break;
    case EVENT_object_picked_up: OBJECT_EDIT(m, entry->object_picked_up->id, next.place = (place){0}); break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    if (message_kind_of(entry->type) == MESSAGE_EVENT) run_timers(m);
    switch (entry->type) {
    case EVENT_enter_sent: STATE_EDIT(m->state, player, next.id = m->state->connection->character); break;
    case EVENT_player_created: STATE_EDIT(m->state, player, next.id = entry->player_created->id); break;
    case EVENT_object_state_set: {
        const object_state_set_event *set = entry->object_state_set;
        if (set->id == m->state->player->id && !(set->physics & PHYSICS_STATE_HIDDEN)) take_arrival_answer(m);
        OBJECT_EDIT(m, set->id, next.physics = set->physics);
        break;
    }
    case EVENT_teleported: announce_arrival(m); break;
    default: apply_to_objects(m, entry);
    }
}

static void reset(machine *m) {
    state_clear(m->state, PART_player);
    state_clear(m->state, PART_objects);
}

static seconds countdown(const app_state *s) {
    return fmin(stamp_or_never(s->player->settle_by), stamp_or_never(s->player->sweep_at));
}

const owner world_owner = {.apply = apply, .reset = reset, .countdown = countdown};
