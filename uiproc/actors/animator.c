#include "uiproc/actors/animator.h"

#include <cglm/cglm.h>

static const seconds FADE_TIME = 0.16;
static const double RUNNING_FROM = 1.15;               // times the walk's own speed
static const double USUAL_TURN = 86, FASTEST_RATE = 5; // degrees a second; times a cycle's own rate

void animator_start(animator *a, dat_set *set, const object_model *model, seconds head_start) {
    const dat_setup *setup = dat_get_setup(set, model->setup, NULL);
    dat_id table = model->motion_table || !setup ? model->motion_table : setup->default_motion_table;
    animator_free(a);
    *a = (animator){.table = table ? dat_get_motion_table(set, table, NULL) : NULL,
                    .own_clip = {.animation = setup ? setup->default_animation : 0,
                                 .high_frame = -1,
                                 .framerate = CLIP_USUAL_RATE},
                    .scale = model->scale > 0 ? model->scale : 1,
                    .played = head_start};
}

void animator_free(animator *a) {
    vector_free(&a->frames);
    vector_free(&a->faded);
}

typedef struct {
    uint32_t command;
    double rate;
} cycle_choice;

// Metres a second; 0 if the figure lacks the cycle.
static double speed_of_cycle(const animator *a, dat_set *set, uint32_t command, double usual) {
    const dat_motion *cycle = dat_motion_cycle(a->table, command);
    if (!cycle) return 0;
    double own = clips_speed(set, cycle);
    return (own > 0.01 ? own : usual) * a->scale;
}

// The cycle is played at the rate that keeps the feet from sliding.
static cycle_choice choose_gait(const animator *a, dat_set *set, steering_pace pace) {
    double walk = speed_of_cycle(a, set, DAT_MOTION_WALK, WALK_SPEED);
    double run = speed_of_cycle(a, set, DAT_MOTION_RUN, RUN_SPEED);
    double sidestep = speed_of_cycle(a, set, DAT_MOTION_SIDESTEP, SIDESTEP_SPEED);
    double speed = copysign(hypot(pace.forward, pace.right), pace.forward);
    if (pace.forward == 0 && pace.right != 0 && sidestep > 0)
        return (cycle_choice){DAT_MOTION_SIDESTEP, pace.right / sidestep};
    if (run > 0 && speed > walk * RUNNING_FROM) return (cycle_choice){DAT_MOTION_RUN, speed / run};
    if (walk > 0 && speed != 0) return (cycle_choice){DAT_MOTION_WALK, speed / walk};
    if (pace.turn != 0 && dat_motion_cycle(a->table, DAT_MOTION_TURN))
        return (cycle_choice){DAT_MOTION_TURN, pace.turn / USUAL_TURN};
    return (cycle_choice){.rate = 1};
}

static cycle_choice choose(const animator *a, dat_set *set, motion_kind doing, steering_pace pace) {
    switch (doing) {
    case MOTION_OPEN: return (cycle_choice){DAT_MOTION_OPEN, 1};
    case MOTION_CLOSED: return (cycle_choice){DAT_MOTION_CLOSED, 1};
    case MOTION_DEAD: return (cycle_choice){DAT_MOTION_DEAD, 1};
    default: break;
    }
    bool stands = pace.forward == 0 && pace.right == 0 && pace.turn == 0;
    return stands ? (cycle_choice){.rate = 1} : choose_gait(a, set, pace);
}

// Gaits fade into each other, so that they answer at once. The rest have lead-ins, such as a door's swing.
static const dat_motion *lead_in_to(const animator *a, uint32_t command) {
    if (command != DAT_MOTION_OPEN && command != DAT_MOTION_CLOSED && command != DAT_MOTION_DEAD) return NULL;
    const dat_motion *idle = dat_idle_motion(a->table);
    uint32_t idle_command = idle ? idle->id & 0xFFFF : 0;
    const dat_motion *link = dat_motion_link(a->table, a->command ? a->command : idle_command, command);
    return link || command != DAT_MOTION_DEAD ? link : dat_motion_link(a->table, idle_command, command);
}

static void change_command(animator *a, uint32_t command) {
    a->lead_in = lead_in_to(a, command);
    a->played = 0;
    a->fade_left = FADE_TIME;
    a->faded.count = 0;
    EACH (const dat_frame, part, a->frames) vector_push(&a->faded, *part);
}

static dat_frame between(dat_frame from, dat_frame to, float share) {
    versor turn;
    glm_quat_nlerp((versor){from.x, from.y, from.z, from.w}, (versor){to.x, to.y, to.z, to.w}, share, turn);
    return (dat_frame){.origin = {glm_lerp(from.origin.x, to.origin.x, share),
                                  glm_lerp(from.origin.y, to.origin.y, share),
                                  glm_lerp(from.origin.z, to.origin.z, share)},
                       .x = turn[0],
                       .y = turn[1],
                       .z = turn[2],
                       .w = turn[3]};
}

static clip_moment present_moment(animator *a, dat_set *set) {
    if (a->lead_in) {
        seconds duration = clips_duration(set, a->lead_in);
        if (a->played < duration) return clips_at(set, a->lead_in, a->played, true);
        a->played -= duration;
        a->lead_in = NULL;
    }
    const dat_motion *cycle = dat_motion_cycle(a->table, a->command), own = {.anims = {&a->own_clip, 1}};
    if (!cycle) cycle = dat_idle_motion(a->table);
    return clips_at(set, cycle ? cycle : &own, a->played, false);
}

const dat_pose *animator_pose(animator *a, dat_set *set, motion_kind doing, steering_pace pace, seconds now) {
    cycle_choice wanted = choose(a, set, doing, pace);
    seconds elapsed = a->has_begun ? fmax(now - a->time, 0) : 0;
    a->played += elapsed * fmin(fmax(wanted.rate, -FASTEST_RATE), FASTEST_RATE);
    a->fade_left = fmax(a->fade_left - elapsed, 0);
    if (wanted.command != a->command && a->has_begun) change_command(a, wanted.command);
    a->command = wanted.command;
    a->has_begun = true;
    a->time = now;

    clip_moment moment = present_moment(a, set);
    a->is_changing = moment.pose && (a->lead_in || a->fade_left > 0);
    a->is_still = moment.still && !a->is_changing;
    a->frames.count = 0;
    if (!moment.pose) return NULL;
    for (size_t i = 0; i < moment.pose->count; i++) {
        dat_frame part = moment.still ? moment.pose->items[i]
                                      : between(moment.pose->items[i], moment.next->items[i], moment.share);
        if (a->fade_left > 0 && i < a->faded.count)
            part = between(part, a->faded.items[i], (float)(a->fade_left / FADE_TIME));
        vector_push(&a->frames, part);
    }
    a->pose = (dat_pose){a->frames.items, a->frames.count};
    return &a->pose;
}

void animator_pause(animator *a) {
    a->has_begun = false;
    a->lead_in = NULL;
    a->fade_left = 0;
}
