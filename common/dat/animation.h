// Animations, and the motion tables that choose among them.
#pragma once

#include "common/dat/model.h"

typedef struct {
    uint32_t flags, num_parts;
    float advance;                  // the metres that a frame moves its object, on average
    DAT_LIST(dat_pose) part_frames; // each of num_parts frames; hooks are passed over
} dat_animation;

const dat_animation *dat_get_animation(dat_set *set, dat_id id, failure *why);

typedef struct {
    dat_id animation;
    int32_t low_frame, high_frame; // inclusive; a negative or excessive high_frame means the last
    float framerate;               // negative plays backwards
} dat_clip;

typedef struct {
    uint32_t id;
    DAT_LIST(dat_clip) anims; // played in order; the last one loops
} dat_motion;

typedef struct {
    uint32_t style, motion;
} dat_style_default;

// The motions that lead out of one cycle, each under the command that it leads to.
typedef struct {
    uint32_t from;
    DAT_LIST(dat_motion) motions;
} dat_motion_links;

typedef struct {
    uint32_t default_style;
    DAT_LIST(dat_style_default) style_defaults; // by ascending style
    DAT_LIST(dat_motion) cycles;                // by ascending id
    DAT_LIST(dat_motion_links) links;           // by ascending `from`
} dat_motion_table;

const dat_motion_table *dat_get_motion_table(dat_set *set, dat_id id, failure *why);

// The cycle of the default style's default motion. NULL when there is none, or the table is NULL.
const dat_motion *dat_idle_motion(const dat_motion_table *table);

// ACE's MotionCommand.
enum {
    DAT_MOTION_OPEN = 0x4000000B,
    DAT_MOTION_CLOSED = 0x4000000C,
    DAT_MOTION_DEAD = 0x40000011,
    DAT_MOTION_READY = 0x41000003,
    DAT_MOTION_RUN = 0x44000007,
    DAT_MOTION_WALK = 0x45000005,
    DAT_MOTION_TURN = 0x6500000D,     // to the right
    DAT_MOTION_SIDESTEP = 0x6500000F, // likewise
};

// In the table's default style: a command's cycle, and the motion that leads from one command to another.
// NULL when there is none, or the table is NULL.
const dat_motion *dat_motion_cycle(const dat_motion_table *table, uint32_t command);
const dat_motion *dat_motion_link(const dat_motion_table *table, uint32_t from, uint32_t to);
