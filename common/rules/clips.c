#include "common/rules/clips.h"

#include <math.h>

static const double ROUNDING = 1e-6; // of a frame, so that the time of a whole one gives that one

const dat_animation *clips_animation(dat_set *set, dat_id id) {
    const dat_animation *animation = id ? dat_get_animation(set, id, NULL) : NULL;
    return animation && animation->part_frames.count ? animation : NULL;
}

typedef struct {
    const dat_animation *animation; // NULL when it cannot be played
    int32_t first, frames, direction;
    double rate;
} frame_run;

static frame_run run_of(dat_set *set, const dat_clip *clip) {
    const dat_animation *animation = clips_animation(set, clip->animation);
    if (!animation || !isfinite(clip->framerate)) return (frame_run){0};
    int32_t last = (int32_t)animation->part_frames.count - 1;
    int32_t high = clip->high_frame < 0 || clip->high_frame > last ? last : clip->high_frame;
    int32_t low = clip->low_frame < 0 ? 0 : clip->low_frame > high ? high : clip->low_frame;
    bool backwards = clip->framerate < 0;
    return (frame_run){.animation = animation,
                       .first = backwards ? high : low,
                       .frames = high - low + 1,
                       .direction = backwards ? -1 : 1,
                       .rate = fabsf(clip->framerate)};
}

static seconds duration_of(frame_run run) { return run.rate > 0 ? run.frames / run.rate : 0; }

static const dat_pose *frame_of(frame_run run, double step, bool loops) {
    step = loops ? step - run.frames * floor(step / run.frames) : step;
    return &run.animation->part_frames
                .items[run.first + run.direction * (int32_t)fmin(fmax(step, 0), run.frames - 1)];
}

static clip_moment moment_of(frame_run run, seconds time, bool loops) {
    double played = time * run.rate + ROUNDING, step = floor(played);
    return (clip_moment){.pose = frame_of(run, step, loops),
                         .next = frame_of(run, step + 1, loops),
                         .share = (float)(played - step),
                         .still = loops && (run.frames == 1 || run.rate == 0)};
}

clip_moment clips_at(dat_set *set, const dat_motion *motion, seconds time, bool once) {
    frame_run playing = {0};
    EACH (const dat_clip, clip, motion->anims) {
        frame_run next = run_of(set, clip);
        if (!next.animation) continue;
        if (playing.animation && time >= 0 && time + ROUNDING < duration_of(playing))
            return moment_of(playing, time, false);
        time -= duration_of(playing);
        playing = next;
    }
    return playing.animation ? moment_of(playing, time, !once) : (clip_moment){.still = true};
}

seconds clips_duration(dat_set *set, const dat_motion *motion) {
    seconds total = 0;
    EACH (const dat_clip, clip, motion->anims) total += duration_of(run_of(set, clip));
    return total;
}

double clips_speed(dat_set *set, const dat_motion *motion) {
    frame_run loop =
        motion->anims.count ? run_of(set, &motion->anims.items[motion->anims.count - 1]) : (frame_run){0};
    return loop.animation ? loop.animation->advance * loop.rate : 0;
}
