// The idle, the gaits and the fall. Parts are modelled in place, so at rest every frame is the identity, and
// a part turns about a joint by being moved back to it afterwards.
#include "scripts/sample_data/people/motion.h"

#include <cglm/struct/quat.h>

#include "scripts/sample_data/writer/fixed_ids.h"
#include "scripts/sample_data/writer/models.h"

enum { FRAMES_PER_SECOND = 30, IDLE_FRAMES = 8 * FRAMES_PER_SECOND, BREATHS = 2 };
enum { FALL_FRAMES = 20 };

static const struct joints {
    uint32_t animation;
    float size, amplitude;
    vec3s waist, shoulders, neck;
} rigs[RIG_COUNT] = {
    {IDLE_ANIMATION, 1, 1, {{0, 0, 1.02f}}, {{0, -0.01f, 1.40f}}, {{0, -0.01f, 1.56f}}},
    {OLTHOI_ANIMATION, 1, 2.2f, {{0, 0, 1.02f}}, {{0, 0.05f, 1.62f}}, {{0, 0.18f, 1.82f}}},
    {ACID_OLTHOI_ANIMATION,
     ACID_OLTHOI_SIZE,
     1.8f,
     {{0, 0, 1.02f}},
     {{0, 0.05f, 1.62f}},
     {{0, 0.18f, 1.82f}}},
};

typedef struct {
    vec3s origin;
    versors turn;
} frame;

static const frame identity = {.turn = {{0, 0, 0, 1}}};

// `parent`, after turning about `joint` (degrees about x, y and z). Only the pitch may be large.
static frame turned(frame parent, vec3s joint, float pitch, float roll, float yaw) {
    versors turn =
        glms_quat_normalize(glms_quat_init(tanf(glm_rad(pitch) / 2), glm_rad(roll) / 2, glm_rad(yaw) / 2, 1));
    vec3s back = glms_vec3_sub(joint, glms_quat_rotatev(turn, joint));
    return (frame){glms_vec3_add(parent.origin, glms_quat_rotatev(parent.turn, back)),
                   glms_quat_mul(parent.turn, turn)};
}

static void put_frame(buffer *b, frame f, float size) {
    ENCODE_F32S(b, f.origin.x * size, f.origin.y * size, f.origin.z * size, f.turn.w, f.turn.x, f.turn.y,
                f.turn.z);
}

// Of a body whose legs stand still and whose arms move as one.
typedef struct {
    frame hips, tail, chest, arms, head;
} stance;

static void fill_pose(frame pose[PART_COUNT], const stance *s) {
    for (part p = 0; p < PART_COUNT; p++) pose[p] = p < PART_HEAD ? s->hips : s->head;
    pose[PART_TAIL] = s->tail;
    pose[PART_CHEST] = s->chest;
    const part arms[] = {PART_ARMS,     PART_HANDS,        PART_UPPER_ARMS, PART_UPPER_ARMS + 1,
                         PART_FOREARMS, PART_FOREARMS + 1, PART_EACH_HAND,  PART_EACH_HAND + 1};
    for (size_t i = 0; i < COUNT_OF(arms); i++) pose[arms[i]] = s->arms;
}

static void put_pose(buffer *b, const frame pose[PART_COUNT], float size) {
    for (part p = 0; p < PART_COUNT; p++) put_frame(b, pose[p], size);
    buffer_add_u32(b, 0); // no hooks
}

// At a phase of 0 this is the rest pose.
static void put_idle_pose(buffer *b, const struct joints *j, float phase) {
    float breath = j->amplitude * (1 - cosf(phase * BREATHS)) / 2, sway = j->amplitude * sinf(phase);
    frame chest = turned(identity, j->waist, 1.1f * breath, 0.5f * sway, 1.2f * sway);
    chest.origin.z += 0.006f * breath;
    frame arms = turned(chest, j->shoulders, 1.2f * breath + 0.8f * sway, 0, 0);
    arms.origin.z += 0.002f * breath;
    frame head = turned(chest, j->neck, -1.4f * breath, -1.0f * sway, 5 * sway * fabsf(sinf(phase)));
    frame tail = turned(identity, j->waist, -1.5f * breath, 0, -3 * sway), pose[PART_COUNT];
    fill_pose(pose, &(stance){.hips = identity, .tail = tail, .chest = chest, .arms = arms, .head = head});
    put_pose(b, pose, j->size);
}

// Two steps. Angles are in degrees, and the speeds are retail's.
static const struct gait {
    uint32_t command, frames;
    float speed, stride, knee, elbow, lean, bounce;
    float sideways, straddle; // its speed to the right, and how far the legs part
} gaits[] = {
    {.command = WALK_MOTION,
     .frames = 24,
     .speed = 3.12f,
     .stride = 28,
     .knee = 42,
     .elbow = 18,
     .lean = 3,
     .bounce = 0.05f},
    {.command = RUN_MOTION,
     .frames = 27,
     .speed = 4,
     .stride = 40,
     .knee = 78,
     .elbow = 72,
     .lean = 10,
     .bounce = 0.07f},
    {.command = TURN_MOTION, .frames = 26, .stride = 7, .knee = 22, .elbow = 10, .bounce = 0.01f},
    {.command = SIDESTEP_MOTION,
     .frames = 22,
     .stride = 3,
     .knee = 16,
     .elbow = 16,
     .bounce = 0.02f,
     .sideways = 1.25f,
     .straddle = 13},
};

static void put_stride_pose(buffer *b, const struct joints *j, const struct gait *g, float phase) {
    const vec3s hip = {{0, 0, 0.92f}}, knee = {{0, 0, KNEE_HEIGHT}}, elbow = {{0, -0.018f, ELBOW_HEIGHT}};
    float swing = sinf(phase);
    stance s = {.hips = turned(identity, j->waist, 0, 0, 5 * swing)};
    s.hips.origin.z -= g->bounce * swing * swing;
    s.tail = turned(s.hips, j->waist, 0, 0, -10 * swing);
    s.chest = turned(s.hips, j->waist, -g->lean, 0, -11 * swing);
    s.arms = s.chest;
    s.head = turned(s.chest, j->neck, 0.7f * g->lean, 0, 6 * swing);
    frame pose[PART_COUNT];
    fill_pose(pose, &s);
    for (int left = 0; left < 2; left++) {
        float own = phase + GLM_PIf * (float)left, forward = g->stride * sinf(own);
        float lift = (1 + cosf(own + 0.6f)) / 2; // greatest as the leg comes through
        float outward = g->straddle * (1 - cosf(phase)) / 2 * (left ? 1.0f : -1.0f);
        pose[PART_THIGHS + left] = turned(s.hips, hip, forward + g->knee / 8, outward, 0);
        pose[PART_SHINS + left] =
            turned(pose[PART_THIGHS + left], knee, -g->knee * (0.15f + lift * lift), 0, 0);
        pose[PART_EACH_FOOT + left] = pose[PART_SHINS + left];
        pose[PART_UPPER_ARMS + left] = turned(s.chest, j->shoulders, -0.8f * forward, 0, 0);
        pose[PART_FOREARMS + left] =
            turned(pose[PART_UPPER_ARMS + left], elbow, g->elbow - 0.3f * forward, 0, 0);
        pose[PART_EACH_HAND + left] = pose[PART_FOREARMS + left];
    }
    put_pose(b, pose, j->size);
}

static motion_spec write_gait(archive *portal, const struct joints *j, const struct gait *g) {
    buffer file = archive_begin_file(archive_new_id(portal, ANIMATION_KIND));
    ENCODE_U32S(&file, MOVES_OBJECT, PART_COUNT, g->frames);
    for (uint32_t i = 0; i < g->frames; i++)
        placing_encode(&file,
                       (placing){.x = g->sideways / FRAMES_PER_SECOND, .y = g->speed / FRAMES_PER_SECOND});
    for (uint32_t i = 0; i < g->frames; i++)
        put_stride_pose(&file, j, g, 2 * GLM_PIf * (float)i / (float)g->frames);
    return (motion_spec){.command = g->command,
                         .animation = archive_end_file(portal, &file),
                         .last_frame = g->frames - 1,
                         .rate = FRAMES_PER_SECOND};
}

static void write_idle(archive *portal, uint32_t id, const struct joints *j, uint32_t frames) {
    buffer file = archive_begin_file(id);
    ENCODE_U32S(&file, 0, PART_COUNT, frames);
    for (uint32_t i = 0; i < frames; i++) put_idle_pose(&file, j, 2 * GLM_PIf * (float)i / (float)frames);
    archive_end_file(portal, &file);
}

// Backwards, like a felled tree.
static uint32_t write_fall(archive *portal, const struct joints *j) {
    buffer file = archive_begin_file(archive_new_id(portal, ANIMATION_KIND));
    ENCODE_U32S(&file, 0, PART_COUNT, FALL_FRAMES);
    for (int i = 0; i < FALL_FRAMES; i++) {
        float share = (float)i / (FALL_FRAMES - 1);
        frame body = turned(identity, (vec3s){{0, -0.12f, 0}}, 88 * share * share, 0, 0), pose[PART_COUNT];
        frame head = turned(body, j->neck, 0, 0, 30 * share);
        fill_pose(pose, &(stance){.hips = body, .tail = body, .chest = body, .arms = body, .head = head});
        put_pose(&file, pose, j->size);
    }
    return archive_end_file(portal, &file);
}

static uint32_t write_motion_table(archive *portal, const struct joints *j) {
    enum { OTHERS = 3 };
    uint32_t fall = write_fall(portal, j);
    motion_spec motions[OTHERS + COUNT_OF(gaits)] = {{.command = READY_MOTION,
                                                      .animation = j->animation,
                                                      .last_frame = IDLE_FRAMES - 1,
                                                      .rate = FRAMES_PER_SECOND},
                                                     {.command = DEAD_MOTION,
                                                      .animation = fall,
                                                      .first_frame = FALL_FRAMES - 1,
                                                      .last_frame = FALL_FRAMES - 1},
                                                     {.command = DEAD_MOTION,
                                                      .from = READY_MOTION,
                                                      .animation = fall,
                                                      .last_frame = FALL_FRAMES - 1,
                                                      .rate = FRAMES_PER_SECOND}};
    for (size_t i = 0; i < COUNT_OF(gaits); i++) motions[OTHERS + i] = write_gait(portal, j, &gaits[i]);
    return models_write_motion_table(portal, 0, motions, COUNT_OF(motions));
}

void motion_write_animations(archive *portal, uint32_t tables[RIG_COUNT]) {
    write_idle(portal, REST_ANIMATION, &rigs[HUMAN_RIG], 1);
    for (rig r = 0; r < RIG_COUNT; r++) {
        write_idle(portal, rigs[r].animation, &rigs[r], IDLE_FRAMES);
        tables[r] = write_motion_table(portal, &rigs[r]);
    }
}

uint32_t motion_write_setup(archive *portal, uint32_t id, const uint32_t *meshes, size_t count,
                            body_scale scale) {
    // Everybody collides as retail's people do, whatever their build.
    setup_spec setup = {.id = id,
                        .spheres = {{{{0, 0, 0.475f}}, 0.48f}, {{{0, 0, 1.35f}}, 0.48f}},
                        .height = 1.8f * scale.height,
                        .radius = 0.4f * scale.girth};
    for (size_t i = 0; i < count; i++) {
        float girth = i < PART_HEAD ? scale.girth : scale.head_girth;
        setup.parts[i] = (setup_part){.mesh = meshes[i], .scale = {{girth, girth, scale.height}}};
    }
    return models_write_setup(portal, &setup);
}
