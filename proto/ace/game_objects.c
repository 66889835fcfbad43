// Layouts for objects coming and going.
#include "proto/ace/object_codec.h"

// ACE's PhysicsDescriptionFlag: which fields a PhysicsDesc has.
enum {
    PHYSICS_PARENT = 0x20,
    PHYSICS_CHILDREN = 0x40,
    PHYSICS_POSITION = 0x8000,
    PHYSICS_MOVEMENT = 0x10000,
    PHYSICS_ANIMATION_FRAME = 0x20000,
    PHYSICS_MOTION_TABLE = 0x2,
    PHYSICS_EFFECT_TABLES = 0x800 | 0x1000, // STable, PeTable: four bytes each
    PHYSICS_SETUP = 0x1,
    PHYSICS_SCALE = 0x80,
    // Friction, Elasticity, Translucency, DefaultScript, DefaultScriptIntensity:
    PHYSICS_NUMBERS = 0x100 | 0x200 | 0x40000 | 0x2000 | 0x4000, // four bytes each
    PHYSICS_VECTORS = 0x4 | 0x8 | 0x10, // Velocity, Acceleration, Omega: twelve bytes each
};

static bool is_in_motion(const motion_in_progress *doing) {
    return doing->motion != MOTION_STANDING || doing->sidestep != 0 || doing->turn != 0;
}

// A length, and unless it is 0 a MovementData and whether the object's own client began it. One that cannot
// be read costs only the motion.
static void code_movement(codec *c, motion_in_progress *doing) {
    if (c->out) {
        buffer data = {0};
        code_movement_data(&(codec){.out = &data}, doing);
        code_word(c, (uint32_t)data.size);
        code_bytes(c, data.data, data.size);
        code_skip(c, 4);
        buffer_free(&data);
        return;
    }
    size_t length = code_word(c, 0);
    const uint8_t *bytes = length ? reader_bytes(&c->in, length + 4) : NULL;
    if (!bytes) return;
    codec data = {.in = reader_of(bytes, length)};
    code_movement_data(&data, doing);
    if (data.in.bad || !is_in_motion(doing)) *doing = (motion_in_progress){0};
}

static uint32_t physics_flags(const object_created_event *e) {
    return (is_in_motion(&e->doing) ? PHYSICS_MOVEMENT : 0) | (e->place.cell ? PHYSICS_POSITION : 0) |
           (e->model.motion_table ? PHYSICS_MOTION_TABLE : 0) | (e->model.setup ? PHYSICS_SETUP : 0) |
           (e->model.scale != 0 ? PHYSICS_SCALE : 0);
}

static void code_physics_desc(codec *c, object_created_event *e) {
    uint32_t flags = code_word(c, physics_flags(e));
    code_u32(c, &e->physics);
    if (flags & PHYSICS_MOVEMENT)
        code_movement(c, &e->doing);
    else
        code_skip_flagged(c, flags, PHYSICS_ANIMATION_FRAME, 4);
    if (flags & PHYSICS_POSITION) code_place(c, &e->place);
    if (flags & PHYSICS_MOTION_TABLE) code_u32(c, &e->model.motion_table);
    code_skip_flagged(c, flags, PHYSICS_EFFECT_TABLES, 4);
    if (flags & PHYSICS_SETUP) code_u32(c, &e->model.setup);
    code_skip_flagged(c, flags, PHYSICS_PARENT, 8);
    if (flags & PHYSICS_CHILDREN) code_skip(c, 8 * (size_t)code_word(c, 0));
    if (flags & PHYSICS_SCALE) code_f32(c, &e->model.scale);
    code_skip_flagged(c, flags, PHYSICS_NUMBERS, 4);
    code_skip_flagged(c, flags, PHYSICS_VECTORS, 12);

    code_skip(c, 8); // counters of position, movement, state and vector
    code_u16(c, &e->counters.teleport);
    code_u16(c, &e->counters.server_control);
    code_u16(c, &e->counters.force_position);
    code_skip(c, 2); // the counter of ObjDescs
    code_u16(c, &e->counters.instance);
    code_align(c);
}

static void object_created(codec *c, void *body) {
    object_created_event *e = body;
    code_u32(c, &e->id);
    code_obj_desc(c, &e->obj_desc);
    code_physics_desc(c, e);
    code_weenie_desc(c, e);
}

static void obj_desc_set(codec *c, void *body) {
    obj_desc_set_event *e = body;
    code_u32(c, &e->id);
    code_obj_desc(c, &e->obj_desc);
    code_skip(c, 4); // counters
}

static void object_state_set(codec *c, void *body) {
    object_state_set_event *e = body;
    code_u32(c, &e->id);
    code_u32(c, &e->physics);
    code_skip(c, 4); // counters
}

const layout object_layouts[] = {
    SERVER_MESSAGE(0xF746, QUEUE_SMARTBOX, player_created, code_first_u32),     // PlayerCreate
    SERVER_MESSAGE(0xF745, QUEUE_SMARTBOX, object_created, object_created),     // ObjectCreate
    SERVER_MESSAGE(0xF7DB, QUEUE_SMARTBOX, object_created, object_created),     // UpdateObject
    SERVER_MESSAGE(0xF625, QUEUE_SMARTBOX, obj_desc_set, obj_desc_set),         // ObjDescEvent
    SERVER_MESSAGE(0xF74B, QUEUE_SMARTBOX, object_state_set, object_state_set), // SetState
    SERVER_MESSAGE(0xF747, QUEUE_SMARTBOX, object_deleted, code_id_and_word),   // ObjectDelete
    SERVER_MESSAGE(0xF74A, QUEUE_SMARTBOX, object_picked_up, code_id_and_word), // PickupEvent
    {0},
};
