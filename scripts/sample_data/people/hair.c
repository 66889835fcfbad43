// Hair: a dark cap on the scalp, covered with fans of thick locks.
#include "scripts/sample_data/people/hair.h"

#include "common/base/memory.h"
#include "common/base/random.h"
#include "scripts/sample_data/people/body.h"

// A place on the scalp is an angle round the head, as for wraps, and an elevation: 0 at the brow and 90 on
// top. Below 0, hair hangs down at the same rate.

// Locks side by side. A fan that lies wholly to the right is mirrored.
typedef struct {
    int count;
    float from, to;  // the angles that the fan spans
    float root, tip; // elevations
    float sweep;     // how far each lock turns on its way
    float flick;     // how far its tip stands off
    float blunt;     // 0 tapers to a point
} fan;

typedef struct {
    bool bald, bearded;
    fan fans[5];
    tube hanging[4]; // these stay under a hat
    tube piled[8];   // and these do not
} hair_style;

// clang-format off
#define COMBED_BACK {8, -64, 64, 29, 96}, {4, 60, 130, 85, 0, 22, 0, .5f}, {6, 125, 235, 90, -34, 0, 0, .5f}
#define MOUSTACHE {HAIR, {{.003f, .100f, 1.605f, .0045f}, {.016f, .098f, 1.601f, .0058f}, \
                          {.031f, .090f, 1.589f, .002f}}}

static const hair_style styles[SEX_COUNT][MAX_CHOICES] = {
    [MAN] = {
        {.fans = {{7, -78, 52, 88, 8, 24, .006f}, {4, 56, 128, 88, 0, 8, .008f}, {7, 120, 240, 88, -40, 0, .004f}},
         .piled = {{HAIR, {{0, -.03f, 1.785f, .020f}, {0, -.055f, 1.805f, .012f}, {0, -.085f, 1.808f, 0}}}}},
        {.bearded = true, .fans = {COMBED_BACK}, .hanging = {MOUSTACHE},
         .piled = {{HAIR, {{0, .078f, 1.742f, .010f}, {0, .080f, 1.775f, .024f}, {0, .030f, 1.796f, .022f},
                           {0, -.04f, 1.79f, .004f}}},
                   {HAIR, {{.030f, .072f, 1.738f, .008f}, {.033f, .070f, 1.768f, .021f},
                           {.034f, .020f, 1.786f, .019f}, {.03f, -.05f, 1.775f, .004f}}}}},
        {.fans = {COMBED_BACK},
         .piled = {{HAIR, {{0, -.030f, 1.828f, .032f}}}, {GOLD, {{0, -.025f, 1.801f, .026f}}, {0, 0, .6f}},
                   {HAIR, {{0, -.04f, 1.835f, .018f}, {0, -.085f, 1.825f, .017f}, {0, -.125f, 1.76f, 0}}}}},
        {.fans = {{4, 1, 48, 80, 2, 38, .004f}, {4, 62, 128, 88, -84, 4, .010f, .3f},
                  {7, 120, 240, 88, -96, 0, .012f, .3f}}},
        {.bald = true, .bearded = true, .hanging = {MOUSTACHE, {HAIR, {{0, .078f, 1.545f, .024f},
            {0, .098f, 1.505f, .018f}, {0, .112f, 1.465f, .006f}}, .ribs = 3}}},
        {.bald = true}},
    [WOMAN] = {
        {.fans = {{5, -66, 22, 88, 6, 42, .004f}, {4, 60, 128, 88, -120, 2, .004f, .4f},
                  {8, 118, 242, 88, -175, 0, .004f, .4f}},
         .hanging = {{HAIR, {{.084f, .030f, 1.680f, .014f}, {.092f, .036f, 1.590f, .021f},
                             {.084f, .056f, 1.490f, .022f}, {.088f, .098f, 1.410f, .017f},
                             {.080f, .124f, 1.340f, 0}}}}},
        {.fans = {{8, -56, 56, 88, 7, 0, 0, .75f}, {5, 52, 128, 88, -66, -4, 0, .7f},
                  {7, 122, 238, 88, -62, 0, 0, .7f}}},
        {.fans = {{4, 1, 52, 80, 6, 36, .003f}, {4, 60, 130, 85, 0, 22, 0, .5f}, {6, 125, 235, 90, -30, 0, 0, .5f},
                  {1, 62, 76, 40, -58, -4, .004f}},
         .hanging = {{HAIR, {{0, -.110f, 1.690f, .018f}, {0, -.155f, 1.680f, .032f}, {0, -.175f, 1.590f, .038f},
                             {0, -.155f, 1.480f, .026f}, {0, -.160f, 1.390f, 0}}},
                     {GOLD, {{0, -.124f, 1.692f, .029f}}, {0, .6f}}}},
        {.fans = {{4, 1, 52, 80, 6, 36, .003f}, {4, 60, 130, 85, -22, 8, 0, .6f}, {6, 125, 235, 90, -34, 0, 0, .5f}},
         .hanging = {{HAIR, {{.078f, -.030f, 1.660f, .024f}, {.086f, -.006f, 1.560f, .022f},
                             {.088f, .056f, 1.480f, .020f}, {.088f, .108f, 1.400f, .017f},
                             {.086f, .138f, 1.330f, .013f}}, .ribs = 8},
                     {GOLD, {{.086f, .141f, 1.320f, .014f}}}, {HAIR, {{.086f, .143f, 1.312f, .009f},
                         {.085f, .149f, 1.285f, .014f}, {.084f, .150f, 1.250f, 0}}}}},
        {.fans = {COMBED_BACK, {1, 58, 72, 44, -62, -2, .006f}},
         .piled = {{HAIR, {{0, -.045f, 1.806f, .040f}, {0, -.052f, 1.820f, .042f}}},
                   {GOLD, {{0, -.052f, 1.825f, .003f}, {.075f, -.052f, 1.838f, .003f}}},
                   {GOLD, {{.078f, -.052f, 1.839f, .008f}}}}},
        {.fans = {{7, -50, 80, 88, 4, -30, .005f}, {4, 56, 128, 88, -10, 4, .010f},
                  {7, 120, 240, 88, -46, 0, .008f}, {1, 66, 82, 30, -44, -8, .002f}}}},
};

static const wrap beard[] = {
    {{{1.530f, -1, HAIR, .4f, -80, 80}, {1.544f, .016f, HAIR, .1f, -80, 80},
      {1.557f, .011f, HAIR, 0, -84, 84, .003f}, {1.575f, .006f, HAIR, 0, -86, 86, .002f},
      {1.580f, -.02f, HAIR, .2f, -86, 86}}},
    {{{1.570f, .007f, HAIR, 0, 22, 92}, {1.592f, .005f, HAIR, 0, 30, 92}, {1.612f, .004f, HAIR, .1f, 58, 90},
      {1.660f, .001f, HAIR, .15f, 74, 88}}},
};
// clang-format on

static vec3s on_scalp(float angle, float elevation, float lift) {
    vec3s p = shapes_point_on(body_form(MAN, JAW), BROW_HEIGHT, angle, lift);
    float radians = glm_rad(elevation), fall = -radians * DOME_HEIGHT;
    if (elevation >= 0)
        return (vec3s){
            {p.x * cosf(radians), p.y * cosf(radians), BROW_HEIGHT + (DOME_HEIGHT + lift) * sinf(radians)}};
    float narrowing = 1 - 0.1f * smoothstep(0.01f, 0.12f, fall),
          backward = 0.04f * smoothstep(0.12f, 0.28f, fall);
    return (vec3s){{p.x * narrowing, p.y * narrowing - backward, BROW_HEIGHT - fall}};
}

// Below the brow the cap follows the skull in to the nape, where locks would hang straight.
static vec3s on_cap(float angle, float elevation) {
    const float lift = 0.0055f;
    vec3s p = on_scalp(angle, elevation, lift);
    return elevation < 0 ? shapes_point_on(body_form(MAN, JAW), p.z, angle, lift) : p;
}

static void add_cap(mesh *m) {
    // From the front to the back.
    static const float hairline[] = {35, 34, 31, 25, 8, -20, -6, -14, -38, -52, -58, -60, -60};
    grid g = {.rows = 12, .columns = 24, .closed = true};
    for (int row = 0; row < g.rows; row++) {
        g.surfaces[row] = m->materials->surfaces[HAIR];
        for (int column = 0; column < g.columns; column++) {
            float lowest = hairline[column <= 12 ? column : g.columns - column];
            float elevation = lerp(lowest, 90, row ? (float)(row - 1) / (float)(g.rows - 2) : 0);
            g.points[row][column] =
                (struct grid_point){on_cap((float)column * -15, elevation), (float)(column % 2), 0.6f};
            if (!row)
                g.points[row][column].at =
                    glms_vec3_lerp(g.points[row][column].at, (vec3s){{0, 0, BROW_HEIGHT}}, 0.2f);
        }
    }
    mesh_add(m, &g);
}

// A lock is a ridge: its edges lie low and dark, and its raised middle has a highlight.
static void add_lock(mesh *m, const fan *f, float angle, rng *random) {
    static const float across[] = {1, 0.35f, -0.35f, -1}, raised[] = {0, 1, 1, 0};
    float width = (f->to - f->from) / (float)f->count * 0.85f;
    float grain = (float)rng_unit(random) * 0.8f;
    float tip = f->tip + (float)(rng_unit(random) - 0.5) * 12 * (1 - f->blunt);
    float tone = 0.92f + (float)rng_unit(random) * 0.12f;
    grid g = {.rows = 6 + (int)(fabsf(f->root - tip) / 40),
              .columns = 4,
              .mirrored = f->from > 0 && f->to < 180,
              .two_sided = tip < -50};
    for (int row = 0; row < g.rows; row++) {
        float up = (float)row / (float)(g.rows - 1), t = f->root > tip ? 1 - up : up;
        float elevation = lerp(f->root, tip, t), ending = smoothstep(lerp(0.55f, 0.85f, f->blunt), 1.08f, t);
        float fullness = smoothstep(-0.08f, 0.2f, t) * (1 - ending);
        float shine = 0.22f * (1 - smoothstep(0, 22, fabsf(elevation - 38)));
        g.surfaces[row] = m->materials->surfaces[HAIR];
        for (int column = 0; column < g.columns; column++) {
            float lift = (0.007f + 0.011f * fullness + f->flick * t * t * t) *
                         lerp(f->tip < -50 ? 0.5f : 0.3f, 1, fmaxf(raised[column], ending));
            if (f->tip < -50) lift += 0.007f * smoothstep(52, 6, fabsf(elevation + 18)); // over the ears
            float turn =
                angle + f->sweep * t * t + across[column] * width * (1 - ending * (1 - f->blunt * 0.6f));
            g.points[row][column] =
                (struct grid_point){on_scalp(turn, fminf(elevation, 90), lift), grain + 0.04f * (float)column,
                                    tone * lerp(0.62f, 1 + shine, raised[column])};
        }
    }
    mesh_add(m, &g);
}

static void make_style(const material_set *materials, const hair_style *style, choice *out) {
    mesh m = body_mesh(materials);
    rng random = {1};
    out->bald = style->bald;
    if (!style->bald) add_cap(&m);
    for (const fan *f = style->fans; f->count; f++)
        for (int i = 0; i < f->count; i++)
            add_lock(&m, f, lerp(f->from, f->to, ((float)i + 0.5f) / (float)f->count), &random);
    for (size_t i = 0; style->bearded && i < COUNT_OF(beard); i++)
        shapes_add_wrap(&m, body_form(MAN, JAW), &beard[i]);
    shapes_add_tubes(&m, style->hanging);
    out->meshes[PART_HAIR] = mesh_write(&m);
    shapes_add_tubes(&m, style->piled);
    if (m.polygons.count) out->meshes[PART_CROWN] = mesh_write(&m);
}

void hair_write(const material_set *materials, sex s, figure *out) {
    for (const hair_style *style = styles[s]; style->bald || style->fans[0].count; style++)
        make_style(materials, style, figure_add_choice(&out->hair));
}
