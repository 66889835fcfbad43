// Layouts for objects: their creation, their movement, and what the player does with them.
#include <float.h>

#include "proto/ace/codec.h"

enum { LOOK_VERSION = 0x11, ICON_FILES = 0x06000000 };

enum {
    PHYSICS_PARENT = 0x20,
    PHYSICS_CHILDREN = 0x40,
    PHYSICS_PLACE = 0x8000,
    PHYSICS_MOVEMENT = 0x10000,
    PHYSICS_FRAME = 0x20000,
    PHYSICS_TABLES = 0x2 | 0x800 | 0x1000 | 0x1,                        // four bytes each
    PHYSICS_NUMBERS = 0x80 | 0x100 | 0x200 | 0x40000 | 0x2000 | 0x4000, // four bytes each
    PHYSICS_VECTORS = 0x4 | 0x8 | 0x10,                                 // twelve bytes each
};

enum {
    IDENTITY_PLURAL = 0x1,
    IDENTITY_CAPACITIES = 0x2 | 0x4, // a byte each
    IDENTITY_AMMUNITION = 0x100,
    IDENTITY_VALUE_AND_USE = 0x8 | 0x10, // four bytes each
    IDENTITY_USE_RADIUS = 0x20,
    IDENTITY_TARGET_AND_EFFECTS = 0x80000 | 0x80, // four bytes each
    IDENTITY_COMBAT_USE = 0x200,
    IDENTITY_STRUCTURE = 0x400 | 0x800, // two bytes each
    IDENTITY_STACK = 0x1000,
    IDENTITY_STACK_LIMIT = 0x2000,
    IDENTITY_CONTAINER = 0x4000,
    IDENTITY_WIELDER = 0x8000,
    DESCRIPTION_MORE_FLAGS = 0x4000000,
};

enum { MOVED_VELOCITY = 0x1, MOVED_PLACEMENT = 0x2, MOVED_ON_GROUND = 0x4, MOVED_NO_W = 0x8 };
enum {
    MOTION_WALK_TO_OBJECT = 6,
    MOTION_WALK_TO_PLACE = 7,
    MOTION_TURN = 8,
    STANCE_PEACE = 0x3D,
    WALK_FLAGS = 0x1EE1F,
    TURN_FLAGS = 0x1EE0F
};

// Passes over a field of `size` bytes for each of the `wanted` flags that is set.
static void skip_flagged(codec *c, uint32_t flags, uint32_t wanted, size_t size) {
    for (flags &= wanted; flags; flags &= flags - 1) code_skip(c, size);
}

static void code_origin(codec *c, place *p) {
    code_u32(c, &p->cell);
    code_f32(c, &p->x);
    code_f32(c, &p->y);
    code_f32(c, &p->z);
}

static void code_place(codec *c, place *p) {
    code_origin(c, p);
    code_f32(c, &p->qw);
    code_f32(c, &p->qx);
    code_f32(c, &p->qy);
    code_f32(c, &p->qz);
}

static void skip_packed(codec *c) { code_packed(c, &(uint32_t){0}); }

static void skip_look(codec *c) {
    uint8_t counts[] = {LOOK_VERSION, 0, 0, 0};
    code_bytes(c, counts, sizeof counts);
    size_t palettes = counts[1], textures = counts[2], parts = counts[3];
    if (palettes) skip_packed(c);
    for (size_t i = 0; i < palettes; i++) {
        skip_packed(c);
        code_skip(c, 2);
    }
    for (size_t i = 0; i < textures + parts; i++) {
        code_skip(c, 1);
        skip_packed(c);
        if (i < textures) skip_packed(c);
    }
    code_align(c);
}

static void code_physics(codec *c, object_created_event *e) {
    uint32_t flags = code_word(c, e->place.cell ? PHYSICS_PLACE : 0);
    code_skip(c, 4); // state
    if (flags & PHYSICS_MOVEMENT) {
        size_t length = code_word(c, 0);
        if (length) code_skip(c, length + 4);
    } else {
        skip_flagged(c, flags, PHYSICS_FRAME, 4);
    }
    if (flags & PHYSICS_PLACE) code_place(c, &e->place);
    skip_flagged(c, flags, PHYSICS_TABLES, 4);
    skip_flagged(c, flags, PHYSICS_PARENT, 8);
    if (flags & PHYSICS_CHILDREN) code_skip(c, 8 * (size_t)code_word(c, 0));
    skip_flagged(c, flags, PHYSICS_NUMBERS, 4);
    skip_flagged(c, flags, PHYSICS_VECTORS, 12);

    code_skip(c, 8); // counters of position, movement, state and vector
    code_u16(c, &e->counters.teleport);
    code_u16(c, &e->counters.server_control);
    code_u16(c, &e->counters.force_position);
    code_skip(c, 2); // of the look
    code_u16(c, &e->counters.instance);
    code_align(c);
}

static uint32_t identity_flags(const object_created_event *e) {
    return (e->use_radius != 0 ? IDENTITY_USE_RADIUS : 0) | (e->stack ? IDENTITY_STACK : 0) |
           (e->container ? IDENTITY_CONTAINER : 0) | (e->wielder ? IDENTITY_WIELDER : 0);
}

// More fields follow the wielder, which Arwic has no use for.
static void code_identity(codec *c, object_created_event *e) {
    uint32_t flags = code_word(c, identity_flags(e)), icon = e->icon & ~(uint32_t)ICON_FILES;
    code_text(c, &e->name);
    code_packed(c, &e->class_id);
    code_packed(c, &icon);
    if (!c->out && icon) e->icon = icon | ICON_FILES;
    code_u32(c, &e->item_type);
    code_u32(c, &e->description);
    code_align(c);
    skip_flagged(c, e->description, DESCRIPTION_MORE_FLAGS, 4);

    if (flags & IDENTITY_PLURAL) code_text(c, &(const char *){""});
    skip_flagged(c, flags, IDENTITY_CAPACITIES, 1);
    skip_flagged(c, flags, IDENTITY_AMMUNITION, 2);
    skip_flagged(c, flags, IDENTITY_VALUE_AND_USE, 4);
    if (flags & IDENTITY_USE_RADIUS) code_f32(c, &e->use_radius);
    skip_flagged(c, flags, IDENTITY_TARGET_AND_EFFECTS, 4);
    skip_flagged(c, flags, IDENTITY_COMBAT_USE, 1);
    skip_flagged(c, flags, IDENTITY_STRUCTURE, 2);
    if (flags & IDENTITY_STACK) code_u16(c, &e->stack);
    skip_flagged(c, flags, IDENTITY_STACK_LIMIT, 2);
    if (flags & IDENTITY_CONTAINER) code_u32(c, &e->container);
    if (flags & IDENTITY_WIELDER) code_u32(c, &e->wielder);
    if (c->out) code_align(c);
}

static void object_created(codec *c, void *body) {
    object_created_event *e = body;
    code_u32(c, &e->id);
    skip_look(c);
    code_physics(c, e);
    code_identity(c, e);
}

// A flag stands for each part of the rotation that is 0.
static void object_moved(codec *c, void *body) {
    object_moved_event *e = body;
    double *rotation[] = {&e->place.qw, &e->place.qx, &e->place.qy, &e->place.qz};
    uint32_t flags = MOVED_ON_GROUND;
    for (size_t i = 0; i < COUNT_OF(rotation); i++)
        if (*rotation[i] == 0) flags |= MOVED_NO_W << i;
    code_u32(c, &e->id);
    code_u32(c, &flags);
    code_origin(c, &e->place);
    for (size_t i = 0; i < COUNT_OF(rotation); i++)
        if (!(flags & MOVED_NO_W << i)) code_f32(c, rotation[i]);
    skip_flagged(c, flags, MOVED_VELOCITY, 12);
    skip_flagged(c, flags, MOVED_PLACEMENT, 4);
    code_u16(c, &e->counters.instance);
    code_skip(c, 2); // the counter of positions
    code_u16(c, &e->counters.teleport);
    code_u16(c, &e->counters.force_position);
}

// The opening of 0xF74C. Declines the message unless it is of this kind.
static bool code_motion(codec *c, uint32_t kind, uint32_t *id, counters *counted) {
    uint32_t coded = kind;
    code_u32(c, id);
    code_u16(c, &counted->instance);
    code_skip(c, 2); // the counter of movements
    code_u16(c, &counted->server_control);
    code_skip(c, 2); // whether it is the object's own doing
    code_u8(c, &coded);
    code_skip(c, 1);
    code_u16(c, &(uint32_t){STANCE_PEACE});
    c->declined = coded != kind;
    return !c->declined;
}

static void code_walk(codec *c, walk_ordered_event *e) {
    code_origin(c, &e->place);
    code_word(c, WALK_FLAGS);
    code_f32(c, &e->distance);
    // Least distance, distance at which to give up, speed, distance above which to run, heading, run rate.
    float rest[] = {0, FLT_MAX, 1, 15, 0, 1};
    code_bytes(c, rest, sizeof rest);
}

static void walk_to_object(codec *c, void *body) {
    walk_ordered_event *e = body;
    if (!code_motion(c, MOTION_WALK_TO_OBJECT, &e->id, &e->counters)) return;
    code_u32(c, &e->target);
    code_walk(c, e);
    c->declined = c->out && !e->target;
}

static void walk_to_place(codec *c, void *body) {
    walk_ordered_event *e = body;
    if (code_motion(c, MOTION_WALK_TO_PLACE, &e->id, &e->counters)) code_walk(c, e);
}

static void turn_ordered(codec *c, void *body) {
    turn_ordered_event *e = body;
    if (!code_motion(c, MOTION_TURN, &e->id, &e->counters)) return;
    code_u32(c, &e->target);
    code_skip(c, 4); // the target's heading
    code_word(c, TURN_FLAGS);
    float speed_and_heading[] = {1, 0};
    code_bytes(c, speed_and_heading, sizeof speed_and_heading);
}

static void position_sent(codec *c, void *body) {
    position_sent_event *e = body;
    code_place(c, &e->place);
    code_u16(c, &e->counters.instance);
    code_u16(c, &e->counters.server_control);
    code_u16(c, &e->counters.teleport);
    code_u16(c, &e->counters.force_position);
    code_word(c, true); // on the ground
}

static void teleported(codec *c, void *body) {
    code_u16(c, &((teleported_event *)body)->teleport);
    code_align(c);
}

static void object_state_set(codec *c, void *body) {
    object_state_set_event *e = body;
    code_u32(c, &e->id);
    code_u32(c, &e->physics);
    code_skip(c, 4); // counters
}

// An object's id, then four bytes of counters or of where it is worn.
static void id_and_word(codec *c, void *body) {
    code_first_u32(c, body);
    code_skip(c, 4);
}

static void pack_contents(codec *c, void *body) {
    pack_contents_event *e = body;
    code_u32(c, &e->container);
    code_list(c, e->contents, code_word(c, (uint32_t)e->contents.count), 8);
    for (size_t i = 0; i < e->contents.count; i++) {
        packed_item *item = (packed_item *)&e->contents.items[i];
        code_u32(c, &item->id);
        code_u32(c, &item->kind);
    }
}

static void item_contained(codec *c, void *body) {
    item_contained_event *e = body;
    code_u32(c, &e->id);
    code_u32(c, &e->container);
    code_skip(c, 8); // its place in there, and its kind
}

static void stack_changed(codec *c, void *body) {
    stack_changed_event *e = body;
    code_skip(c, 1); // a counter, after which nothing is aligned
    code_u32(c, &e->id);
    code_u32(c, &e->stack);
    code_skip(c, 4); // value
}

static void item_refused(codec *c, void *body) {
    item_refused_event *e = body;
    code_u32(c, &e->id);
    if (code_more(c, true)) code_u32(c, &e->code);
}

static void give_sent(codec *c, void *body) {
    give_sent_event *e = body;
    code_u32(c, &e->receiver);
    code_u32(c, &e->item);
    code_i32(c, &e->amount);
}

const layout object_layouts[] = {
    SERVER_MESSAGE(0xF746, QUEUE_OBJECTS, player_created, code_first_u32),
    SERVER_MESSAGE(0xF745, QUEUE_OBJECTS, object_created, object_created),
    SERVER_MESSAGE(0xF7DB, QUEUE_OBJECTS, object_created, object_created),
    SERVER_MESSAGE(0xF748, QUEUE_OBJECTS, object_moved, object_moved),
    SERVER_MESSAGE(0xF74C, QUEUE_OBJECTS, walk_ordered, walk_to_object),
    SERVER_MESSAGE(0xF74C, QUEUE_OBJECTS, walk_ordered, walk_to_place),
    SERVER_MESSAGE(0xF74C, QUEUE_OBJECTS, turn_ordered, turn_ordered),
    GAME_ACTION(0xF753, position_sent, position_sent),
    SERVER_MESSAGE(0xF751, QUEUE_OBJECTS, teleported, teleported),
    SERVER_MESSAGE(0xF74B, QUEUE_OBJECTS, object_state_set, object_state_set),
    SERVER_MESSAGE(0xF747, QUEUE_OBJECTS, object_deleted, id_and_word),
    SERVER_MESSAGE(0xF74A, QUEUE_OBJECTS, object_picked_up, id_and_word),
    GAME_EVENT(0x0196, pack_contents, pack_contents),
    GAME_EVENT(0x0022, item_contained, item_contained),
    GAME_EVENT(0x0023, item_wielded, id_and_word),
    GAME_EVENT(0x019A, item_dropped, code_first_u32),
    SERVER_MESSAGE(0x0024, QUEUE_INTERFACE, item_removed, code_first_u32),
    SERVER_MESSAGE(0x0197, QUEUE_INTERFACE, stack_changed, stack_changed),
    GAME_EVENT(0x00A0, item_refused, item_refused),
    GAME_ACTION(0x0036, use_sent, code_first_u32),
    GAME_EVENT(0x01C7, use_done, code_first_u32),
    GAME_ACTION(0x00CD, give_sent, give_sent),
    {0},
};
