// Owns the player's body and the objects around it and in its packs.
#include "statesvc/world.h"
#include "common/base/text.h"
#include "common/rules/surroundings.h"
#include "statesvc/machine.h"

enum { MOST_OBJECTS = 25000, NAME_LIMIT = 100 };
enum { TYPE_CREATURE = 0x10, TYPE_PORTAL = 0x10000, IS_PLAYER = 0x8, IS_ATTACKABLE = 0x10 };
static const seconds FORGET_AFTER = 25; // ACE assumes this of its clients, and sends the object again later
static const seconds SETTLE_WAIT = 3;
static const double ECHO_SLACK = 3; // metres that the echo of a step may trail the walk

const world_object *find_object(const machine *m, uint32_t id) {
    return state_find(m->state, PART_objects, id);
}

const char *object_name(const machine *m, uint32_t id) {
    const world_object *object = find_object(m, id);
    return object ? object->name : "the target";
}

static place checked(place p) {
    return fabs(p.x) + fabs(p.y) + fabs(p.z) + fabs(p.qw) + fabs(p.qz) < 1e9 ? p : (place){0};
}

static void sweep_by(machine *m, seconds when) {
    if (m->state->player->sweep_at == 0 || when < m->state->player->sweep_at)
        STATE_EDIT(m->state, player, next.sweep_at = when);
}

static bool is_left_behind(const machine *m, const world_object *object) {
    const place *here = &m->state->player->place;
    bool held = object->container || object->wielder;
    return !held && here->cell && object->place.cell && !place_is_near_landblock(here, &object->place);
}

static void put(machine *m, world_object object) {
    if (!is_left_behind(m, &object))
        object.forget_at = 0;
    else if (object.forget_at == 0)
        sweep_by(m, object.forget_at = m->entry->at + FORGET_AFTER);
    state_put(m->state, PART_objects, &object);
}

void move_player(machine *m, place to) {
    bool other_block = to.cell >> 16 != m->state->player->place.cell >> 16;
    STATE_EDIT(m->state, player, next.place = checked(to));
    for (size_t i = 0; other_block && i < m->state->objects.count; i++) {
        const world_object *object = m->state->objects.rows[i];
        if (is_left_behind(m, object) != (object->forget_at != 0)) put(m, *object);
    }
}

static void forget(machine *m, uint32_t id) {
    if (!find_object(m, id)) return;
    state_remove(m->state, PART_objects, id);
    STATE_EDIT(m->state, view, next.object = next.object == id ? 0 : next.object,
               next.item = next.item == id ? 0 : next.item);
    sweep_by(m, m->entry->at + FORGET_AFTER); // for whatever it held
}

static void sweep(machine *m) {
    STATE_EDIT(m->state, player, next.sweep_at = 0);
    for (size_t i = m->state->objects.count; i--;) {
        const world_object *object = m->state->objects.rows[i];
        uint32_t holder = object->container ? object->container : object->wielder;
        bool orphan = holder && holder != m->state->player->id && !find_object(m, holder);
        if (orphan || (object->forget_at != 0 && object->forget_at <= m->entry->at))
            forget(m, object->id);
        else if (object->forget_at != 0)
            sweep_by(m, object->forget_at);
    }
}

static void announce_arrival(machine *m) {
    STATE_EDIT(m->state, player, next.settled = false, next.settle_by = m->entry->at + SETTLE_WAIT);
    request(m, event_of(login_complete_sent, 0));
}

static void settle(machine *m) { STATE_EDIT(m->state, player, next.settled = true, next.settle_by = 0); }

// On any event and not on ticks alone, since a replayed capture has none.
static void keep_time(machine *m) {
    if (m->state->player->settle_by != 0 && m->entry->at >= m->state->player->settle_by) settle(m);
    if (m->state->player->sweep_at != 0 && m->entry->at >= m->state->player->sweep_at) sweep(m);
}

static void create_player(machine *m, const object_created_event *made) {
    STATE_EDIT(m->state, player, next.counters = made->counters);
    STATE_EDIT(m->state, connection, next.character = made->id, next.character_name = made->name);
    move_player(m, made->place);
    if (m->state->connection->phase != PHASE_ENTERING) return;
    STATE_EDIT(m->state, connection, next.phase = PHASE_WORLD);
    clear_pending(m, "");
    announce_arrival(m);
}

static object_kind kind_of(const object_created_event *made) {
    if (made->item_type & TYPE_PORTAL) return OBJECT_PORTAL;
    if (!(made->item_type & TYPE_CREATURE)) return OBJECT_THING;
    return made->description & IS_PLAYER       ? OBJECT_PLAYER
           : made->description & IS_ATTACKABLE ? OBJECT_CREATURE
                                               : OBJECT_NPC;
}

static void create(machine *m, const object_created_event *made) {
    if (made->id && made->id == m->state->player->id)
        create_player(m, made);
    else if (m->state->objects.count >= MOST_OBJECTS && !find_object(m, made->id))
        raise_toast(m, true, "There are more than %d objects here; some are not shown.", MOST_OBJECTS);
    else
        put(m, (world_object){.id = made->id,
                              .name = text_clipped(&m->scratch, made->name, NAME_LIMIT),
                              .kind = kind_of(made),
                              .place = checked(made->place),
                              .stack = made->stack ? made->stack : 1,
                              .container = made->container,
                              .wielder = made->wielder});
}

// The server's word on where the player is stands, unless it only echoes a step that the walk has passed.
static void correct_player(machine *m, const object_moved_event *moved) {
    const player_state *p = m->state->player;
    const walk_state *walk = m->state->walk;
    bool forced = moved->counters.teleport != p->counters.teleport ||
                  moved->counters.force_position != p->counters.force_position;
    bool echo =
        walk->target && !walk->arrived && !forced && place_distance(&p->place, &moved->place) < ECHO_SLACK;
    counters now = moved->counters;
    now.server_control = p->counters.server_control;
    STATE_EDIT(m->state, player, next.counters = now, next.place.z = checked(moved->place).z);
    if (!echo) move_player(m, moved->place);
}

// Changes some fields of an object, if it is known.
#define OBJECT_EDIT(m, id, ...)                                                                              \
    do {                                                                                                     \
        const world_object *known = find_object(m, id);                                                      \
        if (!known) break;                                                                                   \
        world_object next = *known;                                                                          \
        __VA_ARGS__;                                                                                         \
        put(m, next);                                                                                        \
    } while (0)

static void apply_to_objects(machine *m, const message *entry) {
    switch (entry->type) {
    case EVENT_object_created: create(m, entry->object_created); break;
    case EVENT_object_moved: {
        const object_moved_event *moved = entry->object_moved;
        if (moved->id == m->state->player->id)
            correct_player(m, moved);
        else
            OBJECT_EDIT(m, moved->id, next.place = checked(moved->place));
        break;
    }
    case EVENT_object_deleted: forget(m, entry->object_deleted->id); break;
    case EVENT_item_removed: forget(m, entry->item_removed->id); break;
    case EVENT_object_picked_up: OBJECT_EDIT(m, entry->object_picked_up->id, next.place = (place){0}); break;
    case EVENT_item_contained: {
        const item_contained_event *item = entry->item_contained;
        OBJECT_EDIT(m, item->id, next.container = item->container, next.wielder = 0, next.place = (place){0});
        if (item->id == m->state->view->item && find_object(m, item->id) &&
            !surroundings_is_carried(m->state, find_object(m, item->id)))
            STATE_EDIT(m->state, view, next.item = 0);
        break;
    }
    case EVENT_item_wielded:
        OBJECT_EDIT(m, entry->item_wielded->id, next.container = 0, next.wielder = m->state->player->id);
        break;
    case EVENT_item_dropped:
        OBJECT_EDIT(m, entry->item_dropped->id, next.container = next.wielder = 0);
        break;
    case EVENT_stack_changed: {
        const stack_changed_event *change = entry->stack_changed;
        OBJECT_EDIT(m, change->id, next.stack = change->stack);
        break;
    }
    default: break;
    }
}

static void select_object(machine *m, uint32_t id) {
    const world_object *object = find_object(m, id);
    if (!id)
        STATE_EDIT(m->state, view, next.object = next.item = 0);
    else if (!object)
        refuse(m, REFUSAL_NOT_FOUND, "there is no object %u nearby or carried", id);
    else if (surroundings_is_carried(m->state, object))
        STATE_EDIT(m->state, view, next.item = id);
    else
        STATE_EDIT(m->state, view, next.object = id);
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_select_object) select_object(m, entry->select_object->id);
    if (m->refused || !in_the_world(m)) return;
    if (message_kind_of(entry->type) == MESSAGE_EVENT) keep_time(m);
    switch (entry->type) {
    case EVENT_enter_sent: STATE_EDIT(m->state, player, next.id = m->state->connection->character); break;
    case EVENT_player_created: STATE_EDIT(m->state, player, next.id = entry->player_created->id); break;
    case EVENT_object_state_set:
        if (entry->object_state_set->id == m->state->player->id) settle(m);
        break;
    case EVENT_teleported: announce_arrival(m); break;
    case EVENT_position_sent:
        if (entry->origin == ORIGIN_REPLAYED) move_player(m, entry->position_sent->place);
        break;
    default: apply_to_objects(m, entry);
    }
}

static void reset(machine *m) {
    state_clear(m->state, PART_player);
    state_clear(m->state, PART_objects);
    STATE_EDIT(m->state, view, next.object = next.item = 0);
}

static seconds deadline(const app_state *s) {
    return fmin(stamp_or_never(s->player->settle_by), stamp_or_never(s->player->sweep_at));
}

const owner world_owner = {.apply = apply, .reset = reset, .deadline = deadline};
