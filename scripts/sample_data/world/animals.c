#include "scripts/sample_data/world/animals.h"

#include <cglm/struct/quat.h>

#include "scripts/sample_data/world/props.h"
#include "scripts/sample_data/world/sites.h"
#include "scripts/sample_data/writer/encode.h"
#include "scripts/sample_data/writer/models.h"

enum { RATE = 30, IDLE_FRAMES = 180, WALK_FRAMES = 20 };
enum { BODY, HEAD, TAIL, FIRST_LEG, MOST_PARTS = FIRST_LEG + 4 };

// The head, the tail and the leg are modelled from their joints. Angles are in degrees.
typedef struct {
    uint32_t id;
    const sculpt_form *body, *head, *tail, *leg;
    vec3s neck, rump;
    vec3s hip; // of the right front leg; an animal whose hips lie on its middle has two legs
    float height, girth, speed;
    float stoop, nods, wag, wags; // how far and how often, in the idle loop
} animal;

// clang-format off
#define HEN(setup, feathers) {setup, \
    FORMS(BLOB(feathers, 8, 0, 0, .27f, .14f, .2f, .14f, 0)), \
    FORMS(BLOB(feathers, 6, 0, .05f, .12f, .06f, .07f, .12f, 0), ROD(PAINT_GOLD, 4, 0, .1f, .17f, .025f, 0, .17f, .16f, 0), \
          BLOB(PAINT_RED, 5, 0, .06f, .25f, .012f, .05f, .04f, .2f)), \
    FORMS(ROD(feathers, 5, 0, 0, 0, .1f, 0, -.2f, .2f, .02f)), \
    FORMS(POST(PAINT_GOLD, 3, 0, 0, -.16f, .014f, 0, .014f)), \
    {{0, .11f, .29f}}, {{0, -.1f, .28f}}, {{.05f, 0, .16f}}, .58f, .3f, .5f, 105, 14, 8, 5}

static const animal animals[] = {
    HEN(SETUP_SPECKLED_HEN, PAINT_SPECKLED),
    HEN(SETUP_RUSSET_HEN, PAINT_RUSSET),
    HEN(SETUP_SNOWY_HEN, PAINT_WHITE),
    {SETUP_SHEEP,
     FORMS(BLOB(PAINT_WHITE, 9, 0, -.05f, .64f, .33f, .52f, .31f, .1f), BLOB(PAINT_WHITE, 7, 0, .3f, .7f, .26f, .25f, .26f, .12f)),
     FORMS(ROD(PAINT_WHITE, 6, 0, -.05f, 0, .16f, 0, .2f, .13f, .11f), BLOB(PAINT_IRON, 7, 0, .32f, .13f, .09f, .17f, .1f, 0),
           BLOB(PAINT_WHITE, 6, 0, .23f, .22f, .1f, .1f, .07f, .15f), BLOB(PAINT_IRON, 5, -.14f, .22f, .16f, .08f, .035f, .03f, 0),
           BLOB(PAINT_IRON, 5, .14f, .22f, .16f, .08f, .035f, .03f, 0)),
     FORMS(BLOB(PAINT_WHITE, 5, 0, -.05f, -.08f, .06f, .06f, .12f, .1f)),
     FORMS(POST(PAINT_IRON, 5, 0, 0, -.45f, .04f, 0, .06f)),
     {{0, .42f, .66f}}, {{0, -.54f, .72f}}, {{.16f, .29f, .45f}}, 1, .45f, .8f, 85, 9, 14, 7},
    {SETUP_DOG,
     FORMS(BLOB(PAINT_RUSSET, 8, 0, -.04f, .43f, .13f, .34f, .13f, 0), BLOB(PAINT_WHITE, 7, 0, .18f, .41f, .125f, .15f, .15f, 0)),
     FORMS(ROD(PAINT_RUSSET, 6, 0, -.03f, -.02f, .1f, 0, .08f, .14f, .07f), BLOB(PAINT_RUSSET, 7, 0, .11f, .17f, .085f, .1f, .085f, 0),
           ROD(PAINT_WHITE, 5, 0, .16f, .15f, .05f, 0, .3f, .14f, .03f), BLOB(PAINT_IRON, 4, 0, .3f, .15f, .022f, .022f, .02f, 0),
           POST(PAINT_RUSSET, 3, -.055f, .08f, .22f, .04f, .33f, 0), POST(PAINT_RUSSET, 3, .055f, .08f, .22f, .04f, .33f, 0),
           BLOB(PAINT_IRON, 4, -.045f, .19f, .2f, .013f, .013f, .013f, 0), BLOB(PAINT_IRON, 4, .045f, .19f, .2f, .013f, .013f, .013f, 0)),
     FORMS(ROD(PAINT_RUSSET, 5, 0, 0, 0, .03f, 0, -.14f, .13f, .05f), ROD(PAINT_WHITE, 5, 0, -.14f, .13f, .05f, 0, -.2f, .27f, 0)),
     FORMS(POST(PAINT_RUSSET, 5, 0, 0, -.27f, .028f, .03f, .05f), POST(PAINT_WHITE, 5, 0, .005f, -.37f, .036f, -.27f, .028f)),
     {{0, .24f, .48f}}, {{0, -.34f, .47f}}, {{.075f, .21f, .37f}}, .8f, .3f, 1.1f, 70, 6, 30, 14},
};
// clang-format on

static size_t parts_of(const animal *a) { return FIRST_LEG + (a->hip.y > 0 ? 4 : 2); }

static vec3s joint_of(const animal *a, size_t part) {
    if (part < FIRST_LEG) return part == HEAD ? a->neck : part == TAIL ? a->rump : xyz(0, 0, 0);
    size_t leg = part - FIRST_LEG;
    return xyz(leg & 1 ? -a->hip.x : a->hip.x, leg & 2 ? -a->hip.y : a->hip.y, a->hip.z);
}

typedef struct {
    float pitch[MOST_PARTS], yaw[MOST_PARTS], rise;
} posture;

static void put_posture(buffer *b, const animal *a, const posture *p) {
    for (size_t part = 0; part < parts_of(a); part++) {
        vec3s at = joint_of(a, part);
        versors turn = glms_quat_mul(glms_quatv(glm_rad(p->yaw[part]), GLMS_ZUP),
                                     glms_quatv(glm_rad(p->pitch[part]), GLMS_XUP));
        ENCODE_F32S(b, at.x, at.y, at.z + p->rise, turn.w, turn.x, turn.y, turn.z);
    }
    buffer_add_u32(b, 0); // no hooks
}

// It looks about for half of the loop, and has its nose to the ground for the other.
static posture idle_posture(const animal *a, float phase) {
    float down = glm_smoothstep(0.05f, 0.45f, -sinf(phase));
    posture p = {0};
    p.pitch[HEAD] = -a->stoop * down * (0.88f + 0.12f * sinf(a->nods * 2 * phase));
    p.yaw[HEAD] = 25 * sinf(2 * phase) * (1 - down);
    p.yaw[TAIL] = a->wag * sinf(a->wags * phase);
    return p;
}

// Legs move in diagonal pairs.
static posture walking_posture(const animal *a, float phase) {
    const float stride = 24;
    posture p = {.rise = -0.08f * a->hip.z * sinf(phase) * sinf(phase)};
    p.pitch[HEAD] = 5 * sinf(2 * phase) - 8;
    p.yaw[TAIL] = a->wag * sinf(phase);
    for (size_t leg = 0; leg < 4; leg++)
        p.pitch[FIRST_LEG + leg] = (leg == 0 || leg == 3 ? stride : -stride) * sinf(phase);
    return p;
}

static motion_spec write_cycle(archive *portal, const animal *a, uint32_t command) {
    bool walks = command == WALK_MOTION;
    uint32_t frames = walks ? WALK_FRAMES : IDLE_FRAMES;
    buffer file = archive_begin_file(archive_new_id(portal, ANIMATION_KIND));
    ENCODE_U32S(&file, walks ? MOVES_OBJECT : 0, (uint32_t)parts_of(a), frames);
    for (uint32_t i = 0; walks && i < frames; i++) placing_encode(&file, (placing){.y = a->speed / RATE});
    for (uint32_t i = 0; i < frames; i++) {
        float phase = 2 * GLM_PIf * (float)i / (float)frames;
        posture p = walks ? walking_posture(a, phase) : idle_posture(a, phase);
        put_posture(&file, a, &p);
    }
    return (motion_spec){.command = command,
                         .animation = archive_end_file(portal, &file),
                         .last_frame = frames - 1,
                         .rate = RATE};
}

static uint32_t write_mesh(const paint_set *paints, const sculpt_form *forms) {
    sculpture s = {.paints = paints};
    sculpt_forms(&s, forms);
    return sculpt_write(&s);
}

// None of them blocks the way.
static void write_animal(const paint_set *paints, const animal *a) {
    motion_spec cycles[2];
    cycles[0] = write_cycle(paints->portal, a, READY_MOTION);
    cycles[1] = write_cycle(paints->portal, a, WALK_MOTION);
    setup_spec setup = {.id = a->id,
                        .height = a->height,
                        .radius = a->girth,
                        .motion_table =
                            models_write_motion_table(paints->portal, 0, cycles, COUNT_OF(cycles))};
    const sculpt_form *forms[] = {a->body, a->head, a->tail, a->leg};
    for (size_t part = 0; part < parts_of(a); part++) {
        vec3s at = joint_of(a, part);
        setup.parts[part] = (setup_part){.mesh = part <= FIRST_LEG ? write_mesh(paints, forms[part])
                                                                   : setup.parts[FIRST_LEG].mesh,
                                         .rest = {.x = at.x, .y = at.y, .z = at.z}};
    }
    models_write_setup(paints->portal, &setup);
}

void animals_write(const paint_set *paints) {
    for (size_t i = 0; i < COUNT_OF(animals); i++) write_animal(paints, &animals[i]);
}
