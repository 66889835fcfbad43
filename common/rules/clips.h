// Playing a motion's clips, which may name animations and frames that the game data lacks.
#pragma once

#include "common/base/clock.h"
#include "common/dat/animation.h"

enum { CLIP_USUAL_RATE = 30 }; // frames a second

const dat_animation *clips_animation(dat_set *set, dat_id id); // NULL unless it has a frame to show

// A moment between two frames.
typedef struct {
    const dat_pose *pose, *next; // NULL when the motion has no frame
    float share;                 // of the way to the next
    bool still;                  // it never gets there, or anywhere else
} clip_moment;

// The last clip loops, unless `once`: then it ends on its last frame. A negative time counts back through the
// loop.
clip_moment clips_at(dat_set *set, const dat_motion *motion, seconds time, bool once);

seconds clips_duration(dat_set *set, const dat_motion *motion); // of all that move
double clips_speed(dat_set *set, const dat_motion *motion); // metres a second that the loop moves its object
