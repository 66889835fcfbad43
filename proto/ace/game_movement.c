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
enum {
    MOVEMENT_INTERPRETED = 0,
    MOVEMENT_MOVE_TO_OBJECT = 6,
    MOVEMENT_MOVE_TO_POSITION = 7,
    MOVEMENT_TURN_TO_OBJECT = 8
};
enum { STANCE_NON_COMBAT = 0x3D };                   // the low half of ACE's MotionStance
enum { WALK_FLAGS = 0x1EE1F, TURN_FLAGS = 0x1EE0F }; // the MovementParams that ACE sends

// The low halves of ACE's MotionCommand.
enum {
    MOTION_COMMAND_READY = 0x3,
    MOTION_COMMAND_WALK_FORWARD = 0x5,
    MOTION_COMMAND_RUN_FORWARD = 0x7,
    MOTION_COMMAND_ON = 0xB,
    MOTION_COMMAND_OFF = 0xC,
    MOTION_COMMAND_TURN_RIGHT = 0xD,
    MOTION_COMMAND_TURN_LEFT = 0xE,
    MOTION_COMMAND_SIDESTEP_RIGHT = 0xF,
    MOTION_COMMAND_SIDESTEP_LEFT = 0x10,
    MOTION_COMMAND_DEAD = 0x11,
    MOTION_COMMAND_CROUCH = 0x12,
};
// ACE's MovementStateFlag.
enum {
    STATE_STANCE = 0x1,
    STATE_FORWARD = 0x2,
    STATE_FORWARD_SPEED = 0x4,
    STATE_SIDESTEP = 0x8,
    STATE_SIDESTEP_SPEED = 0x10,
    STATE_TURN = 0x20,
    STATE_TURN_SPEED = 0x40,
};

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

// The start of a MovementData. True if it is of this kind.
static bool code_movement_kind(codec *c, uint32_t kind) {
    uint32_t coded = kind;
    code_u8(c, &coded);
    code_skip(c, 1);
    code_u16(c, &(uint32_t){STANCE_NON_COMBAT});
    return coded == kind;
}

// The start of a MovementEvent. Declines the message unless it is of this kind.
static bool code_motion(codec *c, uint32_t kind, uint32_t *id, counters *counted, bool *autonomous) {
    uint32_t own_client = *autonomous;
    code_u32(c, id);
    code_u16(c, &counted->instance);
    code_skip(c, 2); // the counter of movements
    code_u16(c, &counted->server_control);
    code_u8(c, &own_client);
    if (!c->out) *autonomous = own_client;
    code_skip(c, 1);
    c->declined = !code_movement_kind(c, kind);
    return !c->declined;
}

static const uint32_t forward_commands[] = {
    [MOTION_STANDING] = MOTION_COMMAND_READY,
    [MOTION_OTHER] = MOTION_COMMAND_CROUCH,
    [MOTION_WALKING] = MOTION_COMMAND_WALK_FORWARD,
    [MOTION_RUNNING] = MOTION_COMMAND_RUN_FORWARD,
    [MOTION_OPEN] = MOTION_COMMAND_ON,
    [MOTION_CLOSED] = MOTION_COMMAND_OFF,
    [MOTION_DEAD] = MOTION_COMMAND_DEAD,
};

static motion_kind motion_of(uint32_t command) {
    for (size_t i = 0; i < COUNT_OF(forward_commands); i++)
        if (forward_commands[i] == command) return (motion_kind)i;
    return MOTION_OTHER;
}

static uint32_t state_flags_of(const motion_in_progress *e) {
    uint32_t flags = STATE_STANCE;
    if (e->motion != MOTION_STANDING) flags |= STATE_FORWARD;
    if (e->speed != 0 && e->speed != 1) flags |= STATE_FORWARD_SPEED;
    if (e->sidestep != 0) flags |= STATE_SIDESTEP | STATE_SIDESTEP_SPEED;
    if (e->turn != 0) flags |= STATE_TURN | STATE_TURN_SPEED;
    return flags;
}

// A sidestep's or a turn's speed to the right.
static double rightward_speed(bool moving, bool leftward, double speed) {
    if (!moving) return 0;
    return leftward ? -speed : speed;
}

// Three commands and then their speeds, each under a flag. Gestures follow, which are passed over.
static void code_interpreted_state(codec *c, motion_in_progress *e) {
    uint32_t flags = code_word(c, state_flags_of(e));
    uint32_t forward = forward_commands[e->motion], sidestep = MOTION_COMMAND_SIDESTEP_RIGHT,
             turn = MOTION_COMMAND_TURN_RIGHT;
    motion_in_progress speeds = c->out ? *e : (motion_in_progress){.speed = 1, .sidestep = 1, .turn = 1};
    if (flags & STATE_STANCE) code_u16(c, &(uint32_t){STANCE_NON_COMBAT});
    if (flags & STATE_FORWARD) code_u16(c, &forward);
    if (flags & STATE_SIDESTEP) code_u16(c, &sidestep);
    if (flags & STATE_TURN) code_u16(c, &turn);
    if (flags & STATE_FORWARD_SPEED) code_f32(c, &speeds.speed);
    if (flags & STATE_SIDESTEP_SPEED) code_f32(c, &speeds.sidestep);
    if (flags & STATE_TURN_SPEED) code_f32(c, &speeds.turn);
    if (c->out) {
        code_align(c);
        return;
    }
    e->motion = motion_of(forward);
    e->speed = speeds.speed;
    e->sidestep =
        rightward_speed(flags & STATE_SIDESTEP, sidestep == MOTION_COMMAND_SIDESTEP_LEFT, speeds.sidestep);
    e->turn = rightward_speed(flags & STATE_TURN, turn == MOTION_COMMAND_TURN_LEFT, speeds.turn);
}

void code_movement_data(codec *c, motion_in_progress *doing) {
    if (code_movement_kind(c, MOVEMENT_INTERPRETED)) code_interpreted_state(c, doing);
}

static void motion_set(codec *c, void *body) {
    motion_set_event *e = body;
    if (!code_motion(c, MOVEMENT_INTERPRETED, &e->id, &e->counters, &e->autonomous)) return;
    motion_in_progress doing = {
        .motion = e->motion, .speed = e->speed, .sidestep = e->sidestep, .turn = e->turn};
    code_interpreted_state(c, &doing);
    if (c->out) return;
    e->motion = doing.motion;
    e->speed = doing.speed;
    e->sidestep = doing.sidestep;
    e->turn = doing.turn;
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
    if (!code_motion(c, MOVEMENT_MOVE_TO_OBJECT, &e->id, &e->counters, &(bool){false})) return;
    code_u32(c, &e->target);
    code_walk(c, e);
    c->declined = c->out && !e->target;
}

static void walk_to_place(codec *c, void *body) {
    walk_ordered_event *e = body;
    if (code_motion(c, MOVEMENT_MOVE_TO_POSITION, &e->id, &e->counters, &(bool){false})) code_walk(c, e);
}

static void turn_ordered(codec *c, void *body) {
    turn_ordered_event *e = body;
    if (!code_motion(c, MOVEMENT_TURN_TO_OBJECT, &e->id, &e->counters, &(bool){false})) return;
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

static void code_grounded_position(codec *c, position_sent_event *e) {
    code_own_position(c, e);
    code_word(c, true); // on the ground
}

static void position_sent(codec *c, void *body) {
    position_sent_event *e = body;
    c->declined = e->keys != KEYS_UNCHANGED;
    code_grounded_position(c, e);
}

// ACE's MotionCommand for the first key of each pair; its opposite is one more.
enum { KEY_FORWARD = 0x45000005, KEY_TURN_RIGHT = 0x6500000D, KEY_SIDESTEP_RIGHT = 0x6500000F };

static uint32_t key_of_way(int32_t way, uint32_t first_key) { return way ? first_key + (way < 0) : 0; }

static int32_t way_of_key(uint32_t key, uint32_t first_key) {
    return (key == first_key) - (key == first_key + 1);
}

// The keys that are held come first: a word for each of the low flags, then the gestures that the rest count.
// Retail leaves out what is at its default, and holds its run key even at rest.
static void move_to_state(codec *c, void *body) {
    enum { HOLD_KEY = 0, FORWARD = 2, SIDESTEP = 5, TURN = 8, FIELDS = 11 }; // positions of the flags
    enum { HOLD_KEY_RUN = 2, KEY_NONE = 0x41000003, GESTURE_SIZE = 8 };
    position_sent_event *e = body;
    uint32_t words[FIELDS] = {0};
    if (c->out) {
        held_keys held = e->keys == KEYS_OTHER ? e->held : (held_keys){.forward = e->keys == KEYS_RUN};
        words[HOLD_KEY] = held.walking ? 0 : HOLD_KEY_RUN;
        words[FORWARD] = key_of_way(held.forward, KEY_FORWARD);
        words[SIDESTEP] = key_of_way(held.sidestep, KEY_SIDESTEP_RIGHT);
        words[TURN] = key_of_way(held.turn, KEY_TURN_RIGHT);
    }
    uint32_t flags = 0;
    for (int i = 0; i < FIELDS; i++)
        if (words[i]) flags |= 1u << i;
    code_u32(c, &flags);
    for (int i = 0; i < FIELDS; i++)
        if (flags & 1u << i) code_u32(c, &words[i]);
    code_skip(c, GESTURE_SIZE * (size_t)(flags >> FIELDS));
    code_grounded_position(c, e);
    if (c->out) return;

    bool straight = !words[SIDESTEP] && !words[TURN];
    if (straight && (!words[FORWARD] || words[FORWARD] == KEY_NONE)) {
        e->keys = KEYS_RELEASED;
    } else if (straight && words[FORWARD] == KEY_FORWARD && words[HOLD_KEY] == HOLD_KEY_RUN) {
        e->keys = KEYS_RUN;
    } else {
        e->keys = KEYS_OTHER;
        e->held = (held_keys){.forward = way_of_key(words[FORWARD], KEY_FORWARD),
                              .sidestep = way_of_key(words[SIDESTEP], KEY_SIDESTEP_RIGHT),
                              .turn = way_of_key(words[TURN], KEY_TURN_RIGHT),
                              .walking = words[HOLD_KEY] != HOLD_KEY_RUN};
    }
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
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, motion_set, motion_set),       // MovementEvent
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, walk_ordered, walk_to_object), // MovementEvent
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, walk_ordered, walk_to_place),  // MovementEvent
    SERVER_MESSAGE(0xF74C, QUEUE_SMARTBOX, turn_ordered, turn_ordered),   // MovementEvent
    GAME_ACTION(0xF753, position_sent, position_sent),                    // AutonomousPosition
    GAME_ACTION(0xF61C, position_sent, move_to_state),                    // MoveToState
    GAME_ACTION(0xF61B, position_sent, jump),                             // Jump
    SERVER_MESSAGE(0xF751, QUEUE_SMARTBOX, teleported, teleported),       // PlayerTeleport
    {0},
};
