// Animations, and the motion tables that choose among them.
#pragma once

#include "common/dat/model.h"

typedef struct {
    uint32_t flags, num_parts;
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

typedef struct {
    uint32_t default_style;
    DAT_LIST(dat_style_default) style_defaults; // by ascending style
    DAT_LIST(dat_motion) cycles;                // by ascending id
} dat_motion_table;

const dat_motion_table *dat_get_motion_table(dat_set *set, dat_id id, failure *why);

// The cycle of the default style's default motion. NULL when there is none, or the table is NULL.
const dat_motion *dat_idle_motion(const dat_motion_table *table);
