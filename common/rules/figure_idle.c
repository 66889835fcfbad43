// How a figure moves while it waits (retail 0x004EE600 and 0x004EE640).
#include "common/dat/enums.h"
#include "common/rules/clips.h"
#include "common/rules/creation_rules.h"
#include "common/rules/figure.h"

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

dat_motion figure_idle(dat_set *set, const appearance *looks, arena *memory) {
    dat_clip *by_enum = arena_take(memory, 1, sizeof *by_enum);
    *by_enum = (dat_clip){.animation = dat_id_by_enum(set, enums_of(looks).idle, DAT_GROUP_ASSETS),
                          .high_frame = -1,
                          .framerate = CLIP_USUAL_RATE};
    if (clips_animation(set, by_enum->animation)) return (dat_motion){.anims = {by_enum, 1}};
    const dat_gender *gender =
        dat_gender_find(dat_heritage_find(dat_get_chargen(set, NULL), looks->heritage), looks->gender);
    const dat_motion *cycle =
        dat_idle_motion(gender ? dat_get_motion_table(set, gender->motion_table, NULL) : NULL);
    return cycle && figure_pose_at(set, cycle, 0) ? *cycle : (dat_motion){0};
}

const dat_pose *figure_pose_at(dat_set *set, const dat_motion *motion, uint32_t tick) {
    return clips_at(set, motion, (seconds)tick / CLIP_USUAL_RATE, false).pose;
}

const dat_pose *figure_rest_pose(dat_set *set, const appearance *looks) {
    const dat_animation *rest =
        clips_animation(set, dat_id_by_enum(set, enums_of(looks).rest, DAT_GROUP_ASSETS));
    return rest ? &rest->part_frames.items[0] : NULL;
}
