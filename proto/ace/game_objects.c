// Layouts for objects: their creation, their movement, and what the player does with them.
#include <float.h>

#include "proto/ace/codec.h"

enum { OBJ_DESC_VERSION = 0x11, ICON_FILES = 0x06000000 };

// ACE's PhysicsDescriptionFlag: which fields a PhysicsDesc has.
enum {
    PHYSICS_PARENT = 0x20,
    PHYSICS_CHILDREN = 0x40,
    PHYSICS_POSITION = 0x8000,
    PHYSICS_MOVEMENT = 0x10000,
    PHYSICS_ANIMATION_FRAME = 0x20000,
    PHYSICS_TABLES = 0x2 | 0x800 | 0x1000 | 0x1, // MTable, STable, PeTable, CSetup: four bytes each
    // ObjScale, Friction, Elasticity, Translucency, DefaultScript, DefaultScriptIntensity:
    PHYSICS_NUMBERS = 0x80 | 0x100 | 0x200 | 0x40000 | 0x2000 | 0x4000, // four bytes each
    PHYSICS_VECTORS = 0x4 | 0x8 | 0x10, // Velocity, Acceleration, Omega: twelve bytes each
};

// ACE's WeenieHeaderFlag: which fields a WeenieDesc has.
enum {
    WEENIE_PLURAL_NAME = 0x1,
    WEENIE_CAPACITIES = 0x2 | 0x4, // a byte each
    WEENIE_AMMO_TYPE = 0x100,
    WEENIE_VALUE_AND_USABLE = 0x8 | 0x10, // four bytes each
    WEENIE_USE_RADIUS = 0x20,
    WEENIE_TARGET_TYPE_AND_UI_EFFECTS = 0x80000 | 0x80, // four bytes each
    WEENIE_COMBAT_USE = 0x200,
    WEENIE_STRUCTURE = 0x400 | 0x800, // two bytes each
    WEENIE_STACK_SIZE = 0x1000,
    WEENIE_MAX_STACK_SIZE = 0x2000,
    WEENIE_CONTAINER = 0x4000,
    WEENIE_WIELDER = 0x8000,
};

// ACE's PositionFlags.
enum {
    POSITION_HAS_VELOCITY = 0x1,
    POSITION_HAS_PLACEMENT_ID = 0x2,
    POSITION_IS_GROUNDED = 0x4,
    POSITION_ORIENTATION_HAS_NO_W = 0x8
};
// ACE's MovementType.
enum { MOVEMENT_MOVE_TO_OBJECT = 6, MOVEMENT_MOVE_TO_POSITION = 7, MOVEMENT_TURN_TO_OBJECT = 8 };
enum { STANCE_NON_COMBAT = 0x3D };                   // the low half of ACE's MotionStance
enum { WALK_FLAGS = 0x1EE1F, TURN_FLAGS = 0x1EE0F }; // the MovementParams that ACE sends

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

// An ObjDesc lists the palettes, textures and parts that differ from the object's model.
static void skip_obj_desc(codec *c) {
    uint8_t counts[] = {OBJ_DESC_VERSION, 0, 0, 0};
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

static void code_physics_desc(codec *c, object_created_event *e) {
    uint32_t flags = code_word(c, e->place.cell ? PHYSICS_POSITION : 0);
    code_skip(c, 4); // state
    if (flags & PHYSICS_MOVEMENT) {
        size_t length = code_word(c, 0);
        if (length) code_skip(c, length + 4);
    } else {
        skip_flagged(c, flags, PHYSICS_ANIMATION_FRAME, 4);
    }
    if (flags & PHYSICS_POSITION) code_place(c, &e->place);
    skip_flagged(c, flags, PHYSICS_TABLES, 4);
    skip_flagged(c, flags, PHYSICS_PARENT, 8);
    if (flags & PHYSICS_CHILDREN) code_skip(c, 8 * (size_t)code_word(c, 0));
    skip_flagged(c, flags, PHYSICS_NUMBERS, 4);
    skip_flagged(c, flags, PHYSICS_VECTORS, 12);

    code_skip(c, 8); // counters of position, movement, state and vector
    code_u16(c, &e->counters.teleport);
    code_u16(c, &e->counters.server_control);
    code_u16(c, &e->counters.force_position);
    code_skip(c, 2); // the counter of ObjDescs
    code_u16(c, &e->counters.instance);
    code_align(c);
}

static uint32_t weenie_header_flags(const object_created_event *e) {
    return (e->use_radius != 0 ? WEENIE_USE_RADIUS : 0) | (e->stack ? WEENIE_STACK_SIZE : 0) |
           (e->container ? WEENIE_CONTAINER : 0) | (e->wielder ? WEENIE_WIELDER : 0);
}

// More fields follow the wielder, which Arwic has no use for.
static void code_weenie_desc(codec *c, object_created_event *e) {
    uint32_t flags = code_word(c, weenie_header_flags(e)), icon = e->icon & ~(uint32_t)ICON_FILES;
    code_text(c, &e->name);
    code_packed(c, &e->class_id);
    code_packed(c, &icon);
    if (!c->out && icon) e->icon = icon | ICON_FILES;
    code_u32(c, &e->item_type);
    code_u32(c, &e->description);
    code_align(c);
    skip_flagged(c, e->description, OBJECT_DESCRIPTION_INCLUDES_SECOND_HEADER, 4);

    if (flags & WEENIE_PLURAL_NAME) code_text(c, &(const char *){""});
    skip_flagged(c, flags, WEENIE_CAPACITIES, 1);
    skip_flagged(c, flags, WEENIE_AMMO_TYPE, 2);
    skip_flagged(c, flags, WEENIE_VALUE_AND_USABLE, 4);
    if (flags & WEENIE_USE_RADIUS) code_f32(c, &e->use_radius);
    skip_flagged(c, flags, WEENIE_TARGET_TYPE_AND_UI_EFFECTS, 4);
    skip_flagged(c, flags, WEENIE_COMBAT_USE, 1);
    skip_flagged(c, flags, WEENIE_STRUCTURE, 2);
    if (flags & WEENIE_STACK_SIZE) code_u16(c, &e->stack);
    skip_flagged(c, flags, WEENIE_MAX_STACK_SIZE, 2);
    if (flags & WEENIE_CONTAINER) code_u32(c, &e->container);
    if (flags & WEENIE_WIELDER) code_u32(c, &e->wielder);
    if (c->out) code_align(c);
}

static void object_created(codec *c, void *body) {
    object_created_event *e = body;
    code_u32(c, &e->id);
    skip_obj_desc(c);
    code_physics_desc(c, e);
    code_weenie_desc(c, e);
}

// A flag stands for each part of the rotation that is 0.
static void object_moved(codec *c, void *body) {
    object_moved_event *e = body;
    double *rotation[] = {&e->place.qw, &e->place.qx, &e->place.qy, &e->place.qz};
    uint32_t flags = POSITION_IS_GROUNDED;
    for (size_t i = 0; i < COUNT_OF(rotation); i++)
        if (*rotation[i] == 0) flags |= POSITION_ORIENTATION_HAS_NO_W << i;
    code_u32(c, &e->id);
    code_u32(c, &flags);
    code_origin(c, &e->place);
    for (size_t i = 0; i < COUNT_OF(rotation); i++)
        if (!(flags & POSITION_ORIENTATION_HAS_NO_W << i)) code_f32(c, rotation[i]);
    skip_flagged(c, flags, POSITION_HAS_VELOCITY, 12);
    skip_flagged(c, flags, POSITION_HAS_PLACEMENT_ID, 4);
    code_u16(c, &e->counters.instance);
    code_skip(c, 2); // the counter of positions
    code_u16(c, &e->counters.teleport);
    code_u16(c, &e->counters.force_position);
}

// The start of a MovementEvent. Declines the message unless it is of this kind.
static bool code_motion(codec *c, uint32_t kind, uint32_t *id, counters *counted) {
    uint32_t coded = kind;
    code_u32(c, id);
    code_u16(c, &counted->instance);
    code_skip(c, 2); // the counter of movements
    code_u16(c, &counted->server_control);
    code_skip(c, 2); // whether the movement is autonomous
    code_u8(c, &coded);
    code_skip(c, 1);
    code_u16(c, &(uint32_t){STANCE_NON_COMBAT});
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
    if (!code_motion(c, MOVEMENT_MOVE_TO_OBJECT, &e->id, &e->counters)) return;
    code_u32(c, &e->target);
    code_walk(c, e);
    c->declined = c->out && !e->target;
}

static void walk_to_place(codec *c, void *body) {
    walk_ordered_event *e = body;
    if (code_motion(c, MOVEMENT_MOVE_TO_POSITION, &e->id, &e->counters)) code_walk(c, e);
}

static void turn_ordered(codec *c, void *body) {
    turn_ordered_event *e = body;
    if (!code_motion(c, MOVEMENT_TURN_TO_OBJECT, &e->id, &e->counters)) return;
    code_u32(c, &e->target);
    code_skip(c, 4); // the target's heading
    code_word(c, TURN_FLAGS);
    float speed_and_heading[] = {1, 0};
    code_bytes(c, speed_and_heading, sizeof speed_and_heading);
}

static void code_own_position(codec *c, position_sent_event *e) {
    code_place(c, &e->place);
    code_u16(c, &e->counters.instance);
    code_u16(c, &e->counters.server_control);
    code_u16(c, &e->counters.teleport);
    code_u16(c, &e->counters.force_position);
}

static void position_sent(codec *c, void *body) {
    code_own_position(c, body);
    code_word(c, true); // on the ground
}

// The keys that are held come first: a word for each of the low flags, then the gestures that the rest count.
static void move_to_state(codec *c, void *body) {
    enum { MOTION_FIELDS = 11, GESTURE_SIZE = 8 };
    uint32_t flags = code_word(c, 0);
    skip_flagged(c, flags, (1u << MOTION_FIELDS) - 1, 4);
    code_skip(c, GESTURE_SIZE * (size_t)(flags >> MOTION_FIELDS));
    position_sent(c, body);
}

static void jump(codec *c, void *body) {
    code_skip(c, 16); // power and velocity
    code_own_position(c, body);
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

static void pickup_sent(codec *c, void *body) {
    pickup_sent_event *e = body;
    code_u32(c, &e->item);
    code_u32(c, &e->container);
    code_u32(c, &e->placement);
}

const layout object_layouts[] = {
    SERVER_MESSAGE(0xF746, QUEUE_SMARTBOX, player_created, code_first_u32),     // PlayerCreate
    SERVER_MESSAGE(0xF745, QUEUE_SMARTBOX, object_created, object_created),     // ObjectCreate
    SERVER_MESSAGE(0xF7DB, QUEUE_SMARTBOX, object_created, object_created),     // UpdateObject
    SERVER_MESSAGE(0xF748, QUEUE_SMARTBOX, object_moved, object_moved),         // UpdatePosition
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, walk_ordered, walk_to_object),       // MovementEvent
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, walk_ordered, walk_to_place),        // MovementEvent
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, turn_ordered, turn_ordered),         // MovementEvent
    GAME_ACTION(0xF753, position_sent, position_sent),                          // AutonomousPosition
    GAME_ACTION(0xF61C, position_sent, move_to_state),                          // MoveToState
    GAME_ACTION(0xF61B, position_sent, jump),                                   // Jump
    SERVER_MESSAGE(0xF751, QUEUE_SMARTBOX, teleported, teleported),             // PlayerTeleport
    SERVER_MESSAGE(0xF74B, QUEUE_SMARTBOX, object_state_set, object_state_set), // SetState
    SERVER_MESSAGE(0xF747, QUEUE_SMARTBOX, object_deleted, id_and_word),        // ObjectDelete
    SERVER_MESSAGE(0xF74A, QUEUE_SMARTBOX, object_picked_up, id_and_word),      // PickupEvent
    GAME_EVENT(0x0196, pack_contents, pack_contents),                           // ViewContents
    GAME_EVENT(0x0022, item_contained, item_contained),                         // InventoryPutObjInContainer
    GAME_EVENT(0x0023, item_wielded, id_and_word),                              // WieldObject
    GAME_EVENT(0x019A, item_dropped, code_first_u32),                           // InventoryPutObjectIn3D
    SERVER_MESSAGE(0x0024, QUEUE_UI, item_removed, code_first_u32),             // InventoryRemoveObject
    SERVER_MESSAGE(0x0197, QUEUE_UI, stack_changed, stack_changed),             // SetStackSize
    GAME_EVENT(0x00A0, item_refused, item_refused),                             // InventoryServerSaveFailed
    GAME_ACTION(0x0036, use_sent, code_first_u32),                              // Use
    GAME_EVENT(0x01C7, use_done, code_first_u32),                               // UseDone
    GAME_ACTION(0x00CD, give_sent, give_sent),                                  // GiveObjectRequest
    GAME_ACTION(0x0019, pickup_sent, pickup_sent),                              // PutItemInContainer
    {0},
};
