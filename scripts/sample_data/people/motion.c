// The breathing idle. Parts are modelled in place, so at rest every frame is the identity, and a part turns
// about a joint by being moved back to it afterwards.
#include "scripts/sample_data/people/motion.h"

#include <cglm/struct/quat.h>

#include "scripts/sample_data/writer/fixed_ids.h"
#include "scripts/sample_data/writer/models.h"

enum { MOTION_TABLE_KIND = 0x09000000 };
enum { FRAMES_PER_SECOND = 30, IDLE_FRAMES = 8 * FRAMES_PER_SECOND, BREATHS = 2 };
#define STANDING_STYLE 0x8000003Du
#define READY_MOTION 0x41000003u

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

// `parent`, after turning about `joint` by small angles (degrees about x, y and z).
static frame turned(frame parent, vec3s joint, float pitch, float roll, float yaw) {
    versors turn =
        glms_quat_normalize(glms_quat_init(glm_rad(pitch) / 2, glm_rad(roll) / 2, glm_rad(yaw) / 2, 1));
    vec3s back = glms_vec3_sub(joint, glms_quat_rotatev(turn, joint));
    return (frame){glms_vec3_add(parent.origin, glms_quat_rotatev(parent.turn, back)),
                   glms_quat_mul(parent.turn, turn)};
}

static void put_frame(buffer *b, frame f, float size) {
    ENCODE_F32S(b, f.origin.x * size, f.origin.y * size, f.origin.z * size, f.turn.w, f.turn.x, f.turn.y,
                f.turn.z);
}

// At a phase of 0 this is the rest pose.
static void put_pose(buffer *b, const struct joints *j, float phase) {
    float breath = j->amplitude * (1 - cosf(phase * BREATHS)) / 2, sway = j->amplitude * sinf(phase);
    frame chest = turned(identity, j->waist, 1.1f * breath, 0.5f * sway, 1.2f * sway);
    chest.origin.z += 0.006f * breath;
    frame arms = turned(chest, j->shoulders, 1.2f * breath + 0.8f * sway, 0, 0);
    arms.origin.z += 0.002f * breath;
    frame head = turned(chest, j->neck, -1.4f * breath, -1.0f * sway, 5 * sway * fabsf(sinf(phase)));
    const frame frames[PART_HEAD] = {[PART_LEGS] = identity,
                                     [PART_FEET] = identity,
                                     [PART_TAIL] = turned(identity, j->waist, -1.5f * breath, 0, -3 * sway),
                                     [PART_CHEST] = chest,
                                     [PART_ARMS] = arms,
                                     [PART_HANDS] = arms};
    for (part p = 0; p < PART_COUNT; p++) put_frame(b, p < PART_HEAD ? frames[p] : head, j->size);
    buffer_add_u32(b, 0); // no hooks
}

static void write_animation(archive *portal, uint32_t id, const struct joints *j, uint32_t frames) {
    buffer file = archive_begin_file(id);
    ENCODE_U32S(&file, 0, PART_COUNT, frames);
    for (uint32_t i = 0; i < frames; i++) put_pose(&file, j, 2 * GLM_PIf * (float)i / (float)frames);
    archive_end_file(portal, &file);
}

static uint32_t write_motion_table(archive *portal, uint32_t idle) {
    buffer file = archive_begin_file(archive_new_id(portal, MOTION_TABLE_KIND));
    ENCODE_U32S(&file, STANDING_STYLE, 1, STANDING_STYLE, READY_MOTION);
    ENCODE_U32S(&file, 1, STANDING_STYLE << 16 | (READY_MOTION & 0xFFFFFF)); // one cycle
    ENCODE_U32S(&file, 1, idle, 0, IDLE_FRAMES - 1);                         // of one animation
    buffer_add_f32(&file, FRAMES_PER_SECOND);
    ENCODE_U32S(&file, 0, 0); // no modifiers or links
    return archive_end_file(portal, &file);
}

void motion_write_animations(archive *portal, uint32_t tables[RIG_COUNT]) {
    write_animation(portal, REST_ANIMATION, &rigs[HUMAN_RIG], 1);
    for (rig r = 0; r < RIG_COUNT; r++) {
        write_animation(portal, rigs[r].animation, &rigs[r], IDLE_FRAMES);
        tables[r] = write_motion_table(portal, rigs[r].animation);
    }
}

uint32_t motion_write_setup(archive *portal, const uint32_t *meshes, size_t count, body_scale scale) {
    // Everybody collides as retail's people do, whatever their build.
    setup_spec setup = {.spheres = {{{{0, 0, 0.475f}}, 0.48f}, {{{0, 0, 1.35f}}, 0.48f}},
                        .height = 1.8f * scale.height,
                        .radius = 0.4f * scale.girth};
    for (size_t i = 0; i < count; i++) {
        float girth = i < PART_HEAD ? scale.girth : scale.head_girth;
        setup.parts[i] = (setup_part){.mesh = meshes[i], .scale = {{girth, girth, scale.height}}};
    }
    return models_write_setup(portal, &setup);
}
