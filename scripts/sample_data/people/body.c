// The human frame. It stands with its eyes at 1.65 m, where the preview's close camera looks.
#include "scripts/sample_data/people/body.h"

#include "common/base/memory.h"

// clang-format off
#define DOME {1.685f, 0, 0, .087f, .096f, .104f}, {1.719f, 0, 0, .0818f, .090f, .098f}, \
    {1.749f, 0, 0, .0666f, .0735f, .080f}, \
             {1.770f, 0, 0, .046f, .051f, .055f}, {1.781f, 0, 0, .023f, .025f, .027f}, {1.785f}

// Below the hips a trunk takes in both legs, for hems to hang from.
static const form trunks[SEX_COUNT] = {
    {18, .15f, .06f, 0, {
        // z      x  y       side   front  back
        {0.400f, 0, 0,      .215f, .125f, .140f},
        {0.700f, 0, 0,      .192f, .110f, .125f},
        {0.860f, 0, 0,      .176f, .100f, .118f},
        {0.950f, 0, 0,      .163f, .098f, .116f},
        {1.060f, 0, 0,      .144f, .097f, .094f},
        {1.170f, 0, 0,      .154f, .106f, .096f},
        {1.290f, 0, 0,      .176f, .120f, .108f},
        {1.370f, 0, -.004f, .186f, .112f, .106f},
        {1.425f, 0, -.008f, .182f, .090f, .090f},
        {1.460f, 0, -.010f, .142f, .070f, .074f},
        {1.487f, 0, -.012f, .080f, .054f, .058f},
        {1.510f, 0, -.012f, .053f, .048f, .050f},
        {1.600f, 0, -.006f, .050f, .048f, .050f}}},
    {18, .15f, .04f, 0, {
        {0.400f, 0, 0,      .205f, .120f, .140f},
        {0.700f, 0, 0,      .188f, .106f, .128f},
        {0.860f, 0, 0,      .180f, .094f, .124f},
        {0.950f, 0, 0,      .168f, .092f, .120f},
        {1.060f, 0, 0,      .124f, .082f, .084f},
        {1.120f, 0, 0,      .112f, .080f, .074f},
        {1.215f, 0, 0,      .126f, .094f, .080f},
        {1.255f, 0, 0,      .136f, .122f, .084f},
        {1.295f, 0, 0,      .142f, .130f, .087f},
        {1.360f, 0, -.004f, .146f, .102f, .086f},
        {1.415f, 0, -.008f, .148f, .072f, .074f},
        {1.448f, 0, -.010f, .118f, .056f, .060f},
        {1.474f, 0, -.012f, .062f, .044f, .047f},
        {1.502f, 0, -.012f, .041f, .040f, .041f},
        {1.600f, 0, -.004f, .040f, .040f, .042f}}},
};

static const form legs[SEX_COUNT] = {
    {12, .15f, .05f, .16f, {
        {0.000f, .122f, .010f,  .047f, .150f, .070f},
        {0.028f, .122f, .010f,  .048f, .150f, .071f},
        {0.052f, .121f, .005f,  .044f, .122f, .064f},
        {0.080f, .119f, -.005f, .038f, .072f, .046f},
        {0.120f, .117f, -.010f, .034f, .042f, .039f},
        {0.220f, .114f, -.010f, .041f, .043f, .046f},
        {0.360f, .109f, -.006f, .056f, .050f, .067f},
        {0.470f, .104f, .002f,  .052f, .053f, .055f},
        {0.530f, .102f, .006f,  .056f, .060f, .054f},
        {0.670f, .096f, .006f,  .072f, .077f, .074f},
        {0.810f, .088f, 0,      .083f, .088f, .092f},
        {0.900f, .080f, 0,      .086f, .090f, .106f},
        {0.990f, .070f, 0,      .078f, .074f, .086f}}},
    {12, .15f, .04f, .14f, {
        {0.000f, .090f, .010f,  .040f, .130f, .060f},
        {0.026f, .090f, .010f,  .041f, .130f, .061f},
        {0.050f, .089f, .005f,  .037f, .104f, .056f},
        {0.080f, .088f, -.005f, .032f, .060f, .040f},
        {0.120f, .087f, -.010f, .028f, .035f, .033f},
        {0.220f, .087f, -.010f, .035f, .037f, .040f},
        {0.360f, .086f, -.006f, .050f, .045f, .061f},
        {0.470f, .083f, .002f,  .046f, .048f, .050f},
        {0.530f, .083f, .006f,  .050f, .054f, .050f},
        {0.670f, .087f, .006f,  .069f, .072f, .070f},
        {0.810f, .089f, 0,      .084f, .084f, .094f},
        {0.900f, .084f, 0,      .087f, .084f, .110f},
        {0.990f, .068f, 0,      .078f, .068f, .086f}}},
};

// The first section is the wrist.
static const form arms[SEX_COUNT] = {
    {10, .12f, 0, 0, {
        {0.915f, .284f, .034f,  .024f, .029f, .029f},
        {0.970f, .279f, .022f,  .029f, .032f, .032f},
        {1.080f, .267f, -.002f, .043f, .045f, .045f},
        {1.160f, .254f, -.018f, .040f, .041f, .043f},
        {1.270f, .232f, -.016f, .050f, .056f, .055f},
        {1.360f, .210f, -.012f, .058f, .060f, .060f},
        {1.408f, .196f, -.010f, .058f, .060f, .060f},
        {1.438f, .178f, -.010f, .052f, .053f, .053f},
        {1.457f, .150f, -.010f, .036f, .036f, .036f},
        {1.466f, .110f, -.010f}}},
    {10, .12f, 0, 0, {
        {0.915f, .262f, .030f,  .019f, .023f, .023f},
        {0.970f, .252f, .018f,  .023f, .025f, .025f},
        {1.080f, .228f, -.004f, .033f, .035f, .035f},
        {1.160f, .208f, -.018f, .031f, .032f, .034f},
        {1.270f, .186f, -.016f, .038f, .042f, .042f},
        {1.360f, .167f, -.012f, .043f, .046f, .046f},
        {1.400f, .158f, -.010f, .044f, .046f, .046f},
        {1.427f, .145f, -.010f, .039f, .040f, .040f},
        {1.444f, .122f, -.010f, .027f, .027f, .027f},
        {1.452f, .090f, -.010f}}},
};

// The two heads share a dome, so that all hair and hats fit both.
static const form heads[SEX_COUNT] = {
    {24, .011f, .05f, 0, {
        {1.540f, 0, .050f},
        {1.544f, 0, .049f, .027f, .026f, .034f},
        {1.557f, 0, .033f, .050f, .054f, .052f},
        {1.577f, 0, .013f, .068f, .079f, .060f},
        {1.600f, 0, 0,     .078f, .095f, .068f},
        {1.627f, 0, 0,     .083f, .097f, .084f},
        {1.657f, 0, 0,     .085f, .093f, .098f},
        DOME}},
    {24, .011f, .04f, 0, {
        {1.550f, 0, .056f},
        {1.553f, 0, .053f, .021f, .022f, .030f},
        {1.564f, 0, .035f, .045f, .051f, .050f},
        {1.581f, 0, .013f, .064f, .078f, .060f},
        {1.602f, 0, 0,     .076f, .095f, .066f},
        {1.627f, 0, 0,     .083f, .097f, .084f},
        {1.657f, 0, 0,     .085f, .094f, .098f},
        DOME}},
};

// The outline of the hair at the brow, carried straight up: what hats are built on.
static const form hat_block = {24, 1, .03f, 0, {{1.5f, 0, -.002f, .103f, .114f, .119f},
    {2, 0, -.002f, .103f, .114f, .119f}}};

static const sphere occluders[] = {
    {0, .02f, 1.610f, .075f}, {0, 0, 1.270f, .120f}, {0, 0, 1.000f, .115f}, {.09f, 0, .740f, .070f},
    {.10f, 0, .420f, .050f}, {.21f, -.015f, 1.280f, .045f}, {0}};

static const piece underclothes[] = {
    {TRUNK, {{{.99f, .004f, LINEN}, {1.47f, .004f, LINEN}, {1.472f, 0, SKIN, .2f}, {1.6f, 0, SKIN}}}},
    {ARM,   {{{.915f, 0, SKIN}, {1.33f, 0, LINEN, .2f}, {1.331f, .006f, LINEN}, {1.466f, 0, LINEN}}}},
    {HIPS,  {{{.83f, -1, LINEN}, {.85f, -.3f, LINEN}, {.92f, -.02f, LINEN}, {1.05f, 0, LINEN}}}},
    {LEG,   {{{.1f, 0, SKIN}, {.68f, 0, LINEN, .2f}, {.681f, .006f, LINEN}, {.99f, 0, LINEN}}}},
    {FOOT,  {{{0, -.1f, SKIN, .3f}, {.012f, 0, SKIN}, {.12f, 0, SKIN}}}},
    {0}};

// From the wrist: a palm, a thumb, and four fingers that curl toward the thigh.
static const tube hand[] = {
    {SKIN, {{0, 0, .004f, .026f}, {.003f, .004f, -.035f, .037f}, {.004f, .007f, -.062f, .039f}}, {.5f}},
    {SKIN, {{-.006f, .020f, -.022f, .015f}, {-.014f, .044f, -.054f, .012f}, {-.020f, .050f, -.090f, .009f}}},
    {SKIN, {{.004f, .033f, -.075f, .0102f}, {.002f, .038f, -.122f, .010f}, {-.012f, .039f, -.152f, .008f}}},
    {SKIN, {{.006f, .015f, -.078f, .0102f}, {.002f, .018f, -.128f, .010f}, {-.016f, .018f, -.158f, .008f}}},
    {SKIN, {{.005f, -.003f, -.078f, .0102f}, {0, -.002f, -.124f, .010f}, {-.019f, -.001f, -.150f, .008f}}},
    {SKIN, {{.003f, -.020f, -.072f, .010f}, {-.003f, -.021f, -.112f, .009f}, {-.019f, -.019f, -.133f, .007f}}},
    {0}};
// clang-format on

const form *body_form(sex s, body_region region) {
    const form *const forms[REGION_COUNT] = {
        [TRUNK] = &trunks[s], [HIPS] = &trunks[s], [LEG] = &legs[s],   [FOOT] = &legs[s],
        [ARM] = &arms[s],     [JAW] = &heads[s],   [BROW] = &hat_block};
    return forms[region];
}

mesh body_mesh(const material_set *materials) {
    return (mesh){.materials = materials, .occluders = occluders};
}

static const struct pair {
    part first; // of its limbs; 0 for a part that has none
    float joint;
} pairs[PART_COUNT] = {[PART_LEGS] = {PART_THIGHS, KNEE_HEIGHT},
                       [PART_ARMS] = {PART_UPPER_ARMS, ELBOW_HEIGHT},
                       [PART_FEET] = {PART_EACH_FOOT},
                       [PART_HANDS] = {PART_EACH_HAND}};

void body_begin_part(body_part *p, part which, mesh empty) {
    *p = (body_part){.which = which, .whole = empty, .limbs = {empty, empty, empty, empty}};
    if (pairs[which].first) p->whole.limbs = p->limbs;
    p->whole.joint = pairs[which].joint;
}

// Even an empty limb is written, so that a garment replaces all of what it covers.
void body_end_part(body_part *p, uint32_t meshes[PART_COUNT]) {
    size_t limb_count = !p->whole.limbs ? 0 : p->whole.joint > 0 ? 4 : 2, polygons = p->whole.polygons.count;
    for (size_t i = 0; i < limb_count; i++) polygons += p->limbs[i].polygons.count;
    if (!polygons) return;
    meshes[p->which] = mesh_write(&p->whole);
    for (size_t i = 0; i < limb_count; i++) meshes[pairs[p->which].first + i] = mesh_write(&p->limbs[i]);
}

void body_write_pieces(const material_set *materials, sex s, const piece *pieces, const tube *extras,
                       uint32_t meshes[PART_COUNT]) {
    static const part parts[REGION_COUNT] = {
        [TRUNK] = PART_CHEST, [HIPS] = PART_LEGS, [LEG] = PART_LEGS,  [FOOT] = PART_FEET,
        [ARM] = PART_ARMS,    [JAW] = PART_HEAD,  [BROW] = PART_CROWN};
    for (part which = 0; which < PART_COUNT; which++) {
        body_part made;
        body_begin_part(&made, which, body_mesh(materials));
        for (const piece *p = pieces; p->region; p++)
            if (parts[p->region] == which) shapes_add_wrap(&made.whole, body_form(s, p->region), &p->wrap);
        if (parts[pieces->region] == which) shapes_add_tubes(&made.whole, extras);
        body_end_part(&made, meshes);
    }
}

void body_write_hands(const material_set *materials, sex s, material skin, uint32_t meshes[PART_COUNT]) {
    const section *wrist = &arms[s].sections[0];
    float size = s == MAN ? 1 : 0.86f;
    tube placed[COUNT_OF(hand)] = {0};
    for (size_t i = 0; hand[i].material; i++) {
        placed[i] = hand[i];
        placed[i].material = skin;
        for (sphere *k = placed[i].knots; k->radius > 0; k++)
            *k = (sphere){.x = wrist->x + k->x * size,
                          .y = wrist->y + k->y * size,
                          .z = wrist->z + k->z * size,
                          .radius = k->radius * size};
    }
    body_part hands;
    body_begin_part(&hands, PART_HANDS, body_mesh(materials));
    shapes_add_tubes(&hands.whole, placed);
    body_end_part(&hands, meshes);
}

void body_write(const material_set *materials, sex s, figure *out) {
    body_write_pieces(materials, s, underclothes, NULL, out->meshes);
    body_write_hands(materials, s, SKIN, out->meshes);
}
