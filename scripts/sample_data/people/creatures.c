// The bodies that are not human: the Gear Knight and the two Olthoi. Their "skin" is metal or shell, their
// "hair" its trim, and a hair style changes the body itself.
#include "scripts/sample_data/people/creatures.h"

#include "common/base/memory.h"
#include "scripts/sample_data/people/body.h"

// clang-format off
// A Gear Knight is plates on the man's frame, with dark iron between them.
#define PLATE(z, top, flare, offset) {z, -.5f, IRON}, {z, flare, HAIR}, {(z) + .018f, flare, SKIN, .4f}, \
    {(top) - .01f, offset, SKIN, -.15f}, {top, -.5f, SKIN}
#define CORE(radius) {HAIR, {{0, .140f, 1.30f, (radius) + .016f}}, {0, .7f}}, {GLOW, {{0, .152f, 1.30f, radius}}, \
    {0, .6f}}
#define SHOULDER {IRON, {{.20f, -.01f, 1.39f, .058f}}}

static const piece knight_limbs[] = {
    {HIPS, {{{.84f, -1, IRON}, {.87f, -.55f, SKIN, .2f}, {.97f, -.04f, SKIN}, {1.00f, .004f, HAIR},
             {1.025f, .004f, HAIR}, {1.03f, -.5f, IRON}}}},
    {LEG,  {{PLATE(.56f, .88f, .010f, -.02f)}}},
    {LEG,  {{PLATE(.12f, .45f, .026f, .008f)}}},
    {FOOT, {{{0, .010f, IRON}, {.018f, .018f, HAIR}, {.032f, .016f, SKIN}, {.085f, .010f, SKIN},
             {.10f, -.3f, IRON}, {.14f, -.3f, IRON}}}},
    {0}};
static const tube knight_joints[] = {
    {IRON, {{.104f, 0, .42f, .030f}, {.10f, 0, .60f, .030f}}}, {IRON, {{.085f, 0, .89f, .066f}}},
    {HAIR, {{.103f, .010f, .505f, .052f}}}, {GLOW, {{.103f, .060f, .505f, .014f}}, {0, .5f}},
    {IRON, {{0, 0, 1.00f, .092f}, {0, 0, 1.19f, .098f}}, {0, .2f}, .ribs = 5},
    {0}};

static const struct frame {
    piece pieces[5];
    tube chest[6], arms[6], head[8];
} frames[] = {
    { // a sentinel, with a slit visor and a crest
     {{TRUNK, {{PLATE(1.14f, 1.485f, .004f, .022f)}}}, {ARM, {{PLATE(.93f, 1.12f, .018f, .008f)}}},
      {ARM, {{PLATE(1.31f, 1.475f, .030f, .026f)}}},
      {JAW, {{{1.533f, 0, SKIN, .3f}, {1.545f, .012f, SKIN, .1f}, {1.635f, .008f, SKIN}, {1.640f, -.1f, IRON},
              {1.672f, -.1f, IRON}, {1.674f, .014f, HAIR}, {1.692f, .012f, SKIN}, {1.775f, .006f, SKIN, -.2f},
              {1.792f, -1, SKIN}}}}},
     {CORE(.040f)}, {SHOULDER},
     {{GLOW, {{.014f, .088f, 1.655f, .007f}, {.050f, .072f, 1.658f, .008f}}}, {HAIR, {{0, .108f, 1.57f, .006f},
         {0, .106f, 1.69f, .009f}}},
      {HAIR, {{0, .090f, 1.72f, .012f}, {0, .050f, 1.79f, .030f}, {0, -.04f, 1.80f, .038f},
              {0, -.12f, 1.72f, .012f}}, {.75f}}, {HAIR, {{.090f, 0, 1.655f, .036f}}, {.65f}}}},
    { // an artificer, with round lenses and chimneys
     {{TRUNK, {{{1.13f, -.5f, IRON}, {1.14f, .004f, HAIR}, {1.16f, .016f, SKIN}, {1.25f, .030f, SKIN},
                {1.40f, .016f, SKIN}, {1.47f, .010f, HAIR}, {1.485f, .012f, HAIR}, {1.49f, -.5f, IRON}}}},
      {ARM, {{PLATE(.93f, 1.11f, .008f, .016f)}}},
      {JAW, {{{1.545f, 0, IRON}, {1.55f, -.1f, IRON}, {1.60f, -.1f, IRON}, {1.602f, .014f, HAIR},
              {1.616f, .014f, SKIN}, {1.70f, .012f, SKIN}, {1.775f, .008f, SKIN, -.2f}, {1.792f, -1, SKIN}}}}},
     {CORE(.052f), {STEEL, {{.09f, -.11f, 1.28f, .030f}, {.13f, -.14f, 1.45f, .028f}, {.15f, -.14f, 1.62f, .028f}},
                    .ribs = 6}, {GLOW, {{.151f, -.14f, 1.642f, .018f}}}},
     {{SKIN, {{.205f, -.01f, 1.395f, .078f}}}, {HAIR, {{.272f, -.01f, 1.40f, .044f}}, {.7f}}},
     {{HAIR, {{.040f, .094f, 1.664f, .033f}}, {0, .45f}}, {GLOW, {{.041f, .106f, 1.664f, .021f}}, {0, .5f}},
      {STEEL, {{.010f, .082f, 1.56f, .005f}, {.010f, .090f, 1.60f, .005f}}},
      {STEEL, {{.030f, .072f, 1.56f, .005f}, {.032f, .082f, 1.60f, .005f}}}, {STEEL, {{.096f, 0, 1.67f, .012f},
          {.112f, 0, 1.72f, .004f}, {.115f, 0, 1.81f, .003f}}}, {GLOW, {{.115f, 0, 1.815f, .009f}}}}},
    { // a juggernaut, with one eye and horns
     {{TRUNK, {{{1.12f, -.5f, IRON}, {1.12f, .006f, SKIN, .2f}, {1.19f, .010f, SKIN, .45f}, {1.185f, .026f, HAIR},
                {1.205f, .028f, SKIN}, {1.46f, .026f, SKIN}, {1.50f, .040f, HAIR}, {1.53f, .052f, HAIR},
                {1.50f, -.5f, IRON}}}},
      {ARM, {{PLATE(.93f, 1.13f, .028f, .018f)}}}, {ARM, {{PLATE(1.27f, 1.49f, .040f, .044f)}}},
      {JAW, {{{1.533f, 0, SKIN, .3f}, {1.54f, .030f, SKIN, .1f}, {1.615f, .016f, HAIR}, {1.630f, .016f, HAIR},
              {1.632f, -.1f, IRON}, {1.685f, -.1f, IRON}, {1.686f, .016f, SKIN}, {1.75f, .012f, SKIN, -.1f},
              {1.765f, -1, SKIN}}}}},
     {CORE(.034f)}, {SHOULDER, {IVORY, {{.23f, -.01f, 1.44f, .030f}, {.28f, -.01f, 1.50f, .018f},
                                        {.29f, -.01f, 1.57f, 0}}}},
     {{GLOW, {{0, .078f, 1.658f, .022f}}}, {HAIR, {{.08f, 0, 1.71f, .026f}, {.135f, .01f, 1.735f, .020f},
         {.145f, .03f, 1.80f, .011f}, {.12f, .04f, 1.845f, 0}}, .ribs = 5}}},
};
static const tube knight_neck[] = {{IRON, {{0, -.01f, 1.46f, .042f}, {0, -.005f, 1.58f, .040f}}, .ribs = 4}, {0}};
static const tube knight_arm[] = {
    {IRON, {{.284f, .034f, .92f, .022f}, {.254f, -.018f, 1.16f, .026f}}}, {STEEL, {{.250f, -.018f, 1.19f, .031f},
        {.212f, -.012f, 1.36f, .036f}}, .ribs = 5, .shade = .25f},
    {HAIR, {{.255f, -.018f, 1.158f, .042f}}}, {0}};

// Both Olthoi are modelled at the soldier's size, with the head at 1.85 m.
#define INSECT_LEG(y, reach) \
    {SKIN, {{.14f, (y) * .3f, 1.00f, .075f}, {.34f, (y) * .7f, 1.10f, .080f}, {.52f, y, 1.16f, .045f}}}, \
    {HAIR, {{.53f, y, 1.165f, .062f}}}, \
    {SKIN, {{.54f, y, 1.15f, .045f}, {.63f, (y) * 1.15f, .86f, .066f}, {reach, (y) * 1.25f, .46f, .030f}}}, \
    {HAIR, {{reach, (y) * 1.25f, .47f, .040f}, {(reach) - .01f, (y) * 1.28f, .22f, .026f}, \
            {(reach) - .06f, (y) * 1.25f, 0, 0}}}

static const tube insect_legs[] = {INSECT_LEG(.26f, .66f), INSECT_LEG(-.34f, .70f),
                                     {SKIN, {{0, -.04f, 1.00f, .20f}}, .shade = .2f}, {0}};
static const tube insect_chest[] = {
    {HAIR, {{0, .02f, 1.02f, .15f}, {0, .09f, 1.28f, .175f}, {0, .16f, 1.56f, .18f}}, .ribs = 6, .shade = .1f},
    {SKIN, {{0, -.07f, 1.12f, .16f}, {0, -.04f, 1.40f, .25f}, {0, .06f, 1.64f, .25f}}, {0, .2f}, .ribs = 4},
    {SKIN, {{.21f, .10f, 1.60f, .125f}}},
    {IVORY, {{0, -.20f, 1.58f, .05f}, {0, -.34f, 1.70f, .03f}, {0, -.42f, 1.84f, 0}}},
    {IVORY, {{0, -.22f, 1.36f, .05f}, {0, -.36f, 1.42f, .03f}, {0, -.47f, 1.52f, 0}}},
    {0}};
static const tube insect_hands[] = {
    {SKIN, {{.16f, .20f, 1.42f, .045f}, {.30f, .28f, 1.27f, .036f}}}, {SKIN, {{.30f, .28f, 1.27f, .034f},
        {.26f, .40f, 1.32f, .044f}, {.21f, .49f, 1.38f, .026f}}},
    {IVORY, {{.21f, .49f, 1.38f, .028f}, {.16f, .56f, 1.33f, .020f}, {.13f, .56f, 1.21f, 0}}}, {0}};
static const tube insect_head[] = {
    {SKIN, {{0, .20f, 1.90f, .150f}, {0, .32f, 1.86f, .145f}, {0, .43f, 1.76f, .070f}}},
    {GLOW, {{.105f, .375f, 1.905f, .050f}, {.070f, .430f, 1.855f, .034f}}}, {GLOW, {{.036f, .425f, 1.945f, .016f}}},
    {HAIR, {{.020f, .455f, 1.885f, .012f}, {.085f, .420f, 1.950f, .022f}, {.170f, .320f, 1.990f, 0}}},
    {IVORY, {{.070f, .42f, 1.76f, .034f}, {.115f, .50f, 1.69f, .028f}, {.085f, .56f, 1.62f, .017f},
             {.015f, .58f, 1.59f, 0}}},
    {HAIR, {{.022f, .47f, 1.73f, .016f}, {.026f, .50f, 1.68f, .011f}, {.012f, .50f, 1.64f, 0}}}, {0}};

static const struct caste {
    tube tail[4], arms[6];
} soldier_caste = {
    {{SKIN, {{0, -.12f, .98f, .15f}, {0, -.38f, .88f, .25f}, {0, -.62f, .68f, .19f}, {0, -.74f, .48f, .06f}},
      .ribs = 7}, {IVORY, {{0, -.74f, .48f, .05f}, {0, -.76f, .34f, .03f}, {0, -.70f, .22f, 0}}}},
    {{SKIN, {{.22f, .04f, 1.66f, .070f}, {.42f, -.02f, 1.94f, .080f}, {.54f, .02f, 2.30f, .045f}}},
     {HAIR, {{.545f, .025f, 2.32f, .070f}}},
     {SKIN, {{.55f, .04f, 2.33f, .050f}, {.58f, .20f, 2.33f, .085f}, {.59f, .36f, 2.20f, .075f}}, {.3f}},
     {IVORY, {{.59f, .36f, 2.20f, .080f}, {.58f, .50f, 1.98f, .080f}, {.53f, .55f, 1.72f, .048f},
              {.45f, .50f, 1.48f, 0}}, {.45f}},
     {IVORY, {{.55f, 0, 2.35f, .036f}, {.60f, -.07f, 2.50f, 0}}}},
}, spitter_caste = {
    {{GLOW, {{0, -.26f, .86f, .24f}, {0, -.46f, .66f, .33f}, {0, -.54f, .50f, .25f}}, .ribs = 5, .shade = .25f},
     {SKIN, {{0, -.14f, 1.08f, .15f}, {0, -.46f, .96f, .24f}, {0, -.76f, .68f, .15f}, {0, -.84f, .40f, 0}},
      .ribs = 6}},
    {{SKIN, {{.22f, .02f, 1.66f, .060f}, {.40f, -.06f, 1.88f, .070f}, {.47f, -.02f, 2.12f, .040f}}, .ribs = 5},
     {GLOW, {{.475f, -.01f, 2.17f, .070f}, {.47f, .02f, 2.27f, .030f}}},
     {SKIN, {{.26f, .04f, 1.58f, .055f}, {.52f, 0, 1.64f, .060f}, {.68f, .06f, 1.80f, .036f}}, .ribs = 5},
     {GLOW, {{.70f, .07f, 1.84f, .056f}, {.72f, .10f, 1.92f, .024f}}},
     {GLOW, {{.12f, .27f, 1.62f, .075f}}, .shade = .15f}},
};

static const tube crests[][4] = {
    {{SKIN, {{0, .26f, 1.96f, .10f}, {0, .10f, 2.10f, .17f}, {0, -.06f, 2.24f, .10f}, {0, -.14f, 2.34f, 0}},
      {0, .45f, .45f}, .ribs = 4},
     {HAIR, {{.12f, .18f, 2.02f, .04f}, {.22f, .06f, 2.14f, .03f}, {.25f, -.06f, 2.28f, 0}}}},
    {{HAIR, {{0, .36f, 1.96f, .055f}, {0, .46f, 2.10f, .045f}, {0, .45f, 2.26f, .026f}, {0, .37f, 2.36f, 0}}},
     {HAIR, {{.10f, .20f, 2.00f, .04f}, {.17f, .20f, 2.13f, .025f}, {.15f, .26f, 2.22f, 0}}}},
    {{HAIR, {{.05f, .32f, 1.98f, .020f}, {.12f, .38f, 2.18f, .014f}, {.24f, .34f, 2.34f, .011f},
             {.34f, .22f, 2.38f, .008f}}, .ribs = 9}, {GLOW, {{.345f, .21f, 2.38f, .024f}}}},
};
// clang-format on

// A part made of two lists of tubes (either may be NULL) and of those `pieces` that lie in one region.
static void assemble(const material_set *materials, const tube *first, const tube *second,
                     const piece *pieces, body_region region, part which, uint32_t meshes[PART_COUNT]) {
    body_part made;
    body_begin_part(&made, which, (mesh){.materials = materials});
    shapes_add_tubes(&made.whole, first);
    shapes_add_tubes(&made.whole, second);
    for (const piece *p = pieces; p->region; p++)
        if (p->region == region) shapes_add_wrap(&made.whole, body_form(MAN, region), &p->wrap);
    body_end_part(&made, meshes);
}

// ACE takes a texture change from each of the three strips, so there is one of each, which changes nothing.
static void add_plain_face(const material_set *materials, figure *out) {
    choice same = {.old_texture = materials->textures[SKIN], .new_texture = materials->textures[SKIN]};
    *figure_add_choice(&out->eyes) = same;
    *figure_add_choice(&out->noses) = same;
    *figure_add_choice(&out->mouths) = same;
}

void creatures_write_gear_knight(const material_set *materials, figure *out) {
    for (const struct frame *f = frames; f < frames + COUNT_OF(frames); f++) {
        uint32_t *meshes = figure_add_choice(&out->hair)->meshes;
        assemble(materials, f->chest, knight_neck, f->pieces, TRUNK, PART_CHEST, meshes);
        assemble(materials, f->arms, knight_arm, f->pieces, ARM, PART_ARMS, meshes);
        assemble(materials, f->head, NULL, f->pieces, JAW, PART_HEAD, meshes);
    }
    memcpy(out->meshes, out->hair.items[0].meshes, sizeof out->meshes);
    body_write_pieces(materials, MAN, knight_limbs, knight_joints, out->meshes);
    body_write_hands(materials, MAN, STEEL, out->meshes);
    add_plain_face(materials, out);
}

static void give_caste(const material_set *materials, const struct caste *caste, figure *out) {
    out->meshes[PART_TAIL] = shapes_write_tubes(materials, caste->tail);
    out->meshes[PART_ARMS] = shapes_write_tubes(materials, caste->arms);
}

void creatures_write_olthoi(const material_set *materials, figure *soldier, figure *spitter) {
    const tube *const shared[PART_COUNT] = {[PART_LEGS] = insect_legs,
                                            [PART_CHEST] = insect_chest,
                                            [PART_HANDS] = insect_hands,
                                            [PART_HEAD] = insect_head};
    for (part p = 0; p < PART_COUNT; p++) soldier->meshes[p] = shapes_write_tubes(materials, shared[p]);
    for (size_t i = 0; i < COUNT_OF(crests); i++)
        figure_add_choice(&soldier->hair)->meshes[PART_CROWN] = shapes_write_tubes(materials, crests[i]);
    add_plain_face(materials, soldier);
    *spitter = *soldier;
    give_caste(materials, &soldier_caste, soldier);
    give_caste(materials, &spitter_caste, spitter);
}
