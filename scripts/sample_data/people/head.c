// The human head, and the eyes, noses and mouths that can be chosen for it.
#include "scripts/sample_data/people/head.h"

#include "scripts/sample_data/people/body.h"
#include "scripts/sample_data/people/face.h"

// clang-format off
// Each list ends at a width of 0.
static const struct faces {
    eye_design eyes[MAX_CHOICES];
    struct nose {
        nose_design painted;
        float reach, tip; // how far it stands out at its end, and how thick it is there; in millimetres
    } noses[MAX_CHOICES];
    mouth_design mouths[MAX_CHOICES];
} living[SEX_COUNT] = {
    [MAN] = {
        // width upper lower slant lashes  brow: weight arch slant
        {{17,    7.4f, 5.4f, .03f, 1.5f,         3.3f,  2.5f, 1},
         {17.5f, 6.0f, 4.4f, .05f, 1.7f,         3.8f,  1,    6},
         {16,    8.6f, 6.2f, -.03f, 1.4f,        2.9f,  4,    -2},
         {18,    5.6f, 4.0f, .13f, 1.8f,         2.8f,  2,    5},
         {17,    6.2f, 5.4f, -.06f, 1.5f,        4.2f,  2,    0, .3f}},
        {{{13}, 13, 9}, {{16, FRECKLED}, 11, 10.4f}, {{12}, 18, 8}, {{14, STRIPED}, 14, 9.5f}},
        // width smile upper lower colour parted
        {{22,    2.6f, 2.6f, 4.6f, .5f}, {20, .4f, 2.4f, 4.4f, .45f}, {24, 4.5f, 2, 3.6f, .5f, 4.6f},
         {21, -1.6f, 3.4f, 5.6f, .55f}}},
    [WOMAN] = {
        {{17.5f, 8.8f, 6.0f, .09f, 2.4f,         1.9f,  4,    2},
         {18.5f, 7.0f, 4.8f, .16f, 2.8f,         1.8f,  4.5f, 5},
         {16.5f, 9.8f, 6.8f, .03f, 2.2f,         1.8f,  4.5f, -1},
         {18,    6.0f, 4.6f, .11f, 2.3f,         2.4f,  2,    3},
         {18,    7.6f, 5.6f, .10f, 3.2f,         2.0f,  3.5f, 4, .45f}},
        {{{10, BLUSHING}, 9, 7}, {{11, FRECKLED}, 8, 7.8f}, {{10}, 13, 6.4f}, {{11, STRIPED}, 10, 7.2f}},
        {{19, 2.6f, 4, 5.8f, .85f}, {16.5f, .8f, 4.8f, 6.6f, 1}, {21, 4.4f, 3, 4.6f, .85f, 4.4f},
         {19, .6f, 3, 4.8f, .6f}}},
}, undead = {
    {{.width = 16, .upper = 12, .lower = 5, .slant = .1f, .hollow = 1},
     {.width = 17, .upper = 9, .lower = 4.4f, .slant = .28f, .hollow = 1},
     {17, 6, 5, .04f, 2.4f, .hollow = .9f}},
    {{{8, SUNKEN, true}}, {{8, STRIPED, true}}, {{11, SUNKEN}, 15, 6.5f}},
    {{26, 3, .parted = 8, .bared = true}, {21, -1, .parted = 6, .bared = true}, {22, -2, 2, 3, .8f}},
};
// clang-format on

static uint32_t make_nose(const material_set *materials, const struct nose *n) {
    float reach = n->reach / 1000, tip = n->tip / 1000, width = n->painted.width / 1000;
    const tube tubes[] = {
        {SKIN,
         {{0, .080f, 1.660f, .011f},
          {0, .084f + reach * .5f, 1.640f, tip * 1.15f},
          {0, .090f + reach, 1.624f, tip}},
         .shade = .01f},
        {SKIN, {{width - tip * .65f, .093f + reach * .3f, 1.621f, tip * .7f}}, .shade = .02f},
        {0}};
    return shapes_write_tubes(materials, tubes);
}

static uint32_t make_skull(const material_set *materials, sex s, const uint32_t textures[STRIP_COUNT]) {
    const form *skull = body_form(s, JAW);
    const wrap whole = {{{skull->sections[0].z, 0, SKIN},
                         {NOSE_STRIP_BOTTOM, 0, SKIN},
                         {EYE_STRIP_BOTTOM, 0, SKIN},
                         {BROW_HEIGHT + DOME_HEIGHT, 0, SKIN}}};
    uint32_t surfaces[STRIP_COUNT];
    for (strip i = 0; i < STRIP_COUNT; i++)
        surfaces[i] = image_write_surface(materials->portal, textures[i], 0);

    grid skin;
    shapes_build_wrap(&skin, materials, skull, &whole);
    skin.has_uvs = true;
    for (int row = 0; row < skin.rows; row++) {
        strip which = face_strip_above(skin.points[row][0].at.z);
        skin.surfaces[row] = surfaces[which];
        for (struct grid_point *point = skin.points[row]; point < skin.points[row] + skin.columns; point++) {
            point->u = point->at.y > 0.02f ? face_strip_u(point->at.x) : 1.1f;
            point->v = face_strip_v(which, point->at.z);
        }
    }
    mesh m = {.materials = materials};
    mesh_add(&m, &skin);
    return mesh_write(&m);
}

// The head is made with each list's first texture, which the others replace.
static choice *add_face_choice(choices *list, uint32_t texture) {
    choice *c = figure_add_choice(list);
    c->new_texture = texture;
    c->old_texture = list->items[0].new_texture;
    return c;
}

void head_write(const material_set *materials, sex s, bool dead, figure *out) {
    const struct faces *f = dead ? &undead : &living[s];
    for (const eye_design *d = f->eyes; d->width > 0; d++)
        add_face_choice(&out->eyes, face_paint_eyes(materials->portal, d));
    for (const mouth_design *d = f->mouths; d->width > 0; d++)
        add_face_choice(&out->mouths, face_paint_mouth(materials->portal, d));
    for (const struct nose *n = f->noses; n->painted.width > 0; n++) {
        uint32_t nose_mesh = 0;
        if (!n->painted.missing) nose_mesh = make_nose(materials, n);
        choice *nose = add_face_choice(&out->noses, face_paint_nose(materials->portal, &n->painted));
        nose->meshes[PART_NOSE] = nose_mesh;
    }
    out->meshes[PART_HEAD] =
        make_skull(materials, s,
                   (uint32_t[]){out->mouths.items[0].new_texture, out->noses.items[0].new_texture,
                                out->eyes.items[0].new_texture});
}
