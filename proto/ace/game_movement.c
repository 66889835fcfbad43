// Layouts for movement: the places and motions that the server gives, and the player's reports.
#include <float.h>

#include "proto/ace/object_codec.h"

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
    code_skip_flagged(c, flags, POSITION_HAS_VELOCITY, 12);
    code_skip_flagged(c, flags, POSITION_HAS_PLACEMENT_ID, 4);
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
    code_skip_flagged(c, flags, (1u << MOTION_FIELDS) - 1, 4);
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

const layout movement_layouts[] = {
    SERVER_MESSAGE(0xF748, QUEUE_SMARTBOX, object_moved, object_moved),   // UpdatePosition
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, walk_ordered, walk_to_object), // MovementEvent
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, walk_ordered, walk_to_place),  // MovementEvent
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, turn_ordered, turn_ordered),   // MovementEvent
    GAME_ACTION(0xF753, position_sent, position_sent),                    // AutonomousPosition
    GAME_ACTION(0xF61C, position_sent, move_to_state),                    // MoveToState
    GAME_ACTION(0xF61B, position_sent, jump),                             // Jump
    SERVER_MESSAGE(0xF751, QUEUE_SMARTBOX, teleported, teleported),       // PlayerTeleport
    {0},
};
