// How a figure moves while it waits (retail 0x004EE600 and 0x004EE640).
#include "common/dat/enums.h"
#include "common/rules/creation_rules.h"
#include "common/rules/figure.h"

enum { TICKS_PER_SECOND = 30 };

typedef struct {
    uint32_t idle, rest; // in DAT_GROUP_ASSETS
} animation_enums;

static animation_enums enums_of(const appearance *looks) {
    switch (looks->heritage) {
    case HERITAGE_OLTHOI: return (animation_enums){0x10000011, 0x10000011};
    case HERITAGE_OLTHOI_ACID: return (animation_enums){0x10000013, 0x10000013};
    default: return (animation_enums){0x10000006, 0x10000005};
    }
}

// NULL unless it has a frame to show.
static const dat_animation *playable(dat_set *set, dat_id id) {
    const dat_animation *animation = dat_get_animation(set, id, NULL);
    return animation && animation->part_frames.count ? animation : NULL;
}

dat_motion figure_idle(dat_set *set, const appearance *looks, arena *memory) {
    dat_clip by_enum = {.animation = dat_id_by_enum(set, enums_of(looks).idle, DAT_GROUP_ASSETS),
                        .high_frame = -1,
                        .framerate = TICKS_PER_SECOND};
    const dat_motion *wanted = &(dat_motion){.anims = {&by_enum, 1}};
    if (!playable(set, by_enum.animation)) {
        const dat_gender *gender =
            dat_gender_find(dat_heritage_find(dat_get_chargen(set, NULL), looks->heritage), looks->gender);
        wanted = dat_idle_motion(gender ? dat_get_motion_table(set, gender->motion_table, NULL) : NULL);
    }
    if (!wanted) return (dat_motion){0};

    dat_clip *clips = arena_take(memory, wanted->anims.count, sizeof *clips);
    size_t count = 0;
    EACH (const dat_clip, clip, wanted->anims) {
        const dat_animation *animation = playable(set, clip->animation);
        if (!animation || !isfinite(clip->framerate)) continue;
        int32_t last = (int32_t)animation->part_frames.count - 1;
        int32_t high = clip->high_frame < 0 || clip->high_frame > last ? last : clip->high_frame;
        int32_t low = clip->low_frame < 0 ? 0 : clip->low_frame > high ? high : clip->low_frame;
        clips[count] = (dat_clip){
            .animation = clip->animation, .low_frame = low, .high_frame = high, .framerate = clip->framerate};
        count++;
    }
    return (dat_motion){.anims = {clips, count}};
}

const dat_pose *figure_pose_at(dat_set *set, const dat_motion *motion, uint32_t tick) {
    double ticks_left = tick;
    for (size_t i = 0; i < motion->anims.count; i++) {
        const dat_clip *clip = &motion->anims.items[i];
        double frames = clip->high_frame - clip->low_frame + 1, rate = fabsf(clip->framerate);
        double played = floor(ticks_left * rate / TICKS_PER_SECOND);
        if (played >= frames && i + 1 < motion->anims.count) {
            ticks_left = fmax(ticks_left - frames * TICKS_PER_SECOND / rate, 0);
            continue;
        }
        int32_t step = (int32_t)fmod(played, frames);
        const dat_animation *animation = playable(set, clip->animation);
        return &animation->part_frames
                    .items[clip->framerate < 0 ? clip->high_frame - step : clip->low_frame + step];
    }
    return NULL;
}

const dat_pose *figure_rest_pose(dat_set *set, const appearance *looks) {
    const dat_animation *rest = playable(set, dat_id_by_enum(set, enums_of(looks).rest, DAT_GROUP_ASSETS));
    return rest ? &rest->part_frames.items[0] : NULL;
}
