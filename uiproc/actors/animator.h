// Poses a figure from its MotionTable: by its pace if it has one, and otherwise by what it is said to do.
#pragma once

#include "common/base/vector.h"
#include "common/rules/clips.h"
#include "common/rules/steering.h"

typedef struct {
    const dat_motion_table *table; // may be NULL
    dat_clip own_clip;             // the Setup's, for a figure with no cycle
    double scale;

    bool has_begun;
    uint32_t command; // 0 for the table's default
    seconds time, played;
    const dat_motion *lead_in; // while that is being played

    VECTOR(dat_frame) frames, faded; // as last posed, and as when the command changed
    seconds fade_left;
    dat_pose pose;
    bool is_still, is_changing; // it shows one frame; it is between two commands
} animator;

// `head_start` sets figures apart that would otherwise move in step.
void animator_start(animator *a, dat_set *set, const object_model *model, seconds head_start);
void animator_free(animator *a);

// NULL when there is no animation. The pose lasts until the next call.
const dat_pose *animator_pose(animator *a, dat_set *set, motion_kind doing, steering_pace pace, seconds now);

// The figure is out of sight. When it is next posed it takes up its command at once.
void animator_pause(animator *a);
