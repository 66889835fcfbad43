// Timber-framed houses. In a house's own coordinates, the front is toward +y.
#include "scripts/sample_data/world/houses.h"

#include "scripts/sample_data/world/props.h"

static const room_style parlour = {PAINT_BOARDS, PAINT_CREAM_PLASTER, PAINT_CREAM_PLASTER, PAINT_TIMBER};
static const room_style passage = {PAINT_BOARDS, PAINT_CREAM_PLASTER, PAINT_CREAM_PLASTER, UNPAINTED,
                                   PAINT_TIMBER};
static const room_style reveal = {PAINT_WOOD, PAINT_WOOD, PAINT_WOOD, UNPAINTED};
static const room_style cellar = {PAINT_FLAGSTONES, PAINT_MASONRY, PAINT_BOARDS, UNPAINTED};

#define STOREY 3.0f
#define WALL 0.3f

// clang-format off
// Each goes through the wall whose outer face is at the coordinate given. A window is 1 m square.
#define DOORWAY(y) ROOM(&reveal, -.7f, .7f, (y) - WALL, y, 0, 2.3f)
#define FRONT_WINDOW(x, y, z) ROOM(&reveal, (x) - .5f, (x) + .5f, (y) - WALL, y, (z) + 1.1f, (z) + 2.1f)
#define SIDE_WINDOWS(x, y, z) \
    ROOM(&reveal, (x) - WALL, x, (y) - .5f, (y) + .5f, (z) + 1.1f, (z) + 2.1f), \
    ROOM(&reveal, -(x), WALL - (x), (y) - .5f, (y) + .5f, (z) + 1.1f, (z) + 2.1f)

static const room cottage_rooms[] = {
    DOORWAY(3),
    ROOM(&parlour, -3.7f, 3.7f, -2.7f, 2.7f, 0, 2.8f),
    FRONT_WINDOW(-2.4f, 3, 0), FRONT_WINDOW(2.4f, 3, 0), SIDE_WINDOWS(4, 0, 0),
    {0}};

// The stairs up are as steep and narrow as any in the game: 46 degrees, and 1.6 m wide.
static const room hall_rooms[] = {
    DOORWAY(4),
    ROOM(&parlour, -5.7f, 5.7f, -2, 3.7f, 0, 2.8f),
    ROOM(&passage, -1, 1, -3.7f, -2, 0, 2.8f),
    ROOM(&passage, 1, 3.9f, -3.6f, -2, 0, 5.6f, .stairs = STAIRS_UP_EAST, .rise = STOREY),
    ROOM(&passage, 3.9f, 5.7f, -3.6f, -1.9f, STOREY, 5.6f),
    ROOM(&parlour, -5.7f, 5.7f, -1.9f, 3.7f, STOREY, 5.6f),
    ROOM(&cellar, -4, -1, -3.7f, -2.1f, -2.6f, 2.8f, .stairs = STAIRS_UP_EAST, .rise = 2.6f),
    ROOM(&cellar, -5.7f, -4, -3.7f, -2, -2.6f, -.2f),
    ROOM(&cellar, -5.7f, 2, -2, 3.7f, -2.6f, -.2f),
    FRONT_WINDOW(-3.6f, 4, 0), FRONT_WINDOW(3.6f, 4, 0), SIDE_WINDOWS(6, 0, 0),
    FRONT_WINDOW(-3.6f, 4, STOREY), FRONT_WINDOW(0, 4, STOREY), FRONT_WINDOW(3.6f, 4, STOREY), SIDE_WINDOWS(6, 0, STOREY),
    {0}};

static const object_spec cottage_furniture[] = {
    {PROP_HEARTH, {0, -2.4f, 0, 0}}, {PROP_BED, {-3, -1.6f, 0, 0}}, {PROP_TABLE, {2.6f, 1.6f, 0, 0}},
    {PROP_SHELVES, {2.6f, -2.5f, 0, 0}}, {PROP_RUG, {0, -.4f, 0, 0}}, {0}};

static const object_spec shop_furniture[] = {
    {PROP_SHELVES, {-1.8f, -2.5f, 0, 0}}, {PROP_SHELVES, {0, -2.5f, 0, 0}}, {PROP_SHELVES, {1.8f, -2.5f, 0, 0}},
    {PROP_TABLE, {-2.6f, -.4f, 0, 0}}, {PROP_BARREL, {3.1f, 2.1f, 0, 0}}, {PROP_CRATE, {3.1f, -1.2f, 0, 0}},
    {PROP_RUG, {0, .4f, 0, 0}}, {0}};

static const object_spec barn_furniture[] = {
    {PROP_HAYSTACK, {-2.3f, -1.3f, 0, 0}}, {PROP_CRATE, {3, -2, 0, 10}}, {PROP_BARREL, {1.8f, -2.1f, 0, 0}}, {0}};

static const object_spec hall_furniture[] = {
    {PROP_HEARTH, {-3.4f, -1.7f, 0, 0}}, {PROP_TABLE, {-3.6f, 2.4f, 0, 0}}, {PROP_BENCH, {-3.6f, 3.4f, 0, 180}},
    {PROP_TABLE, {3.6f, 2.4f, 0, 0}}, {PROP_BENCH, {3.6f, 3.4f, 0, 180}}, {PROP_BARREL, {5.1f, -1.4f, 0, 0}},
    {PROP_RUG, {0, .8f, 0, 0}},
    {PROP_BED, {-4.9f, 2.6f, STOREY, 180}}, {PROP_BED, {1.8f, 2.6f, STOREY, 180}}, {PROP_TABLE, {-1.5f, 3.1f, STOREY, 0}},
    {PROP_SHELVES, {-2, -1.7f, STOREY, 0}}, {PROP_RUG, {-1, .6f, STOREY, 0}},
    {PROP_BARREL, {1.4f, -1.4f, -2.6f, 0}}, {PROP_BARREL, {1.4f, -.4f, -2.6f, 0}}, {PROP_CRATE, {-5, 3, -2.6f, 0}},
    {PROP_TABLE, {-2.6f, 3.1f, -2.6f, 0}}, {0}};
// clang-format on

static const struct design {
    const room *rooms;
    const object_spec *furniture;
    float half_width, half_depth;
    int storeys;
} designs[] = {
    [HOUSE_COTTAGE] = {cottage_rooms, cottage_furniture, 4, 3, 1},
    [HOUSE_SHOP] = {cottage_rooms, shop_furniture, 4, 3, 1},
    [HOUSE_BARN] = {cottage_rooms, barn_furniture, 4, 3, 1},
    [HOUSE_HALL] = {hall_rooms, hall_furniture, 6, 4, 2},
};

// What follows dresses a wall, in a frame where the wall is the plane y = 0 and faces +y.

static void add_timber(sculpture *s, float x0, float z0, float x1, float z1) {
    float proud = x0 == x1 ? 0 : z0 == z1 ? 0.01f : -0.01f; // so that crossing faces never coincide
    SCULPT(s, ROD(PAINT_TIMBER, 4, x0, proud, z0, 0.12f, x1, proud, z1, 0.12f));
}

static void add_window(sculpture *s, float x, float sill, paint shutters) {
    float top = sill + 1;
    SCULPT(s, BOX(PAINT_WHITE, x - .025f, -.1f, sill, x + .025f, -.05f, top),
           BOX(PAINT_WHITE, x - .5f, -.09f, sill + .55f, x + .5f, -.06f, sill + .6f),
           BOX(PAINT_TIMBER, x - .6f, 0, top, x + .6f, .1f, top + .12f),
           BOX(shutters, x - 1, 0, sill, x - .5f, .12f, top),
           BOX(shutters, x + .5f, 0, sill, x + 1, .12f, top),
           BOX(PAINT_WOOD, x - .6f, 0, sill - .22f, x + .6f, .28f, sill),
           BLOB(PAINT_FLOWERS, 6, x, .16f, sill + .02f, .6f, .16f, .18f, .2f));
}

static void add_porch(sculpture *s, paint roof) {
    add_timber(s, -.79f, 0, -.79f, 2.4f);
    add_timber(s, .79f, 0, .79f, 2.4f);
    add_timber(s, -1, 2.39f, 1, 2.39f);
    const vec3s canopy[] = {xyz(1.3f, 0, 2.95f), xyz(-1.3f, 0, 2.95f), xyz(-1.3f, 1, 2.45f),
                            xyz(1.3f, 1, 2.45f)};
    const vec3s facing_up[] = {canopy[3], canopy[2], canopy[1], canopy[0]};
    sculpt_polygon(s, roof, FACET_DRAWN, facing_up, 4);
    sculpt_polygon(s, PAINT_BOARDS, FACET_DRAWN, canopy, 4);
    SCULPT(s, ROD(PAINT_TIMBER, 4, -1, 0, 1.9f, .06f, -1, .8f, 2.5f, .06f),
           ROD(PAINT_TIMBER, 4, 1, 0, 1.9f, .06f, 1, .8f, 2.5f, .06f),
           BOX(PAINT_TIMBER, -1.32f, .96f, 2.38f, 1.32f, 1.03f, 2.47f));
}

// A stone footing, and on each storey a beam, posts, and braces at the ends. The middle is left clear.
static void add_framing(sculpture *s, float half, int storeys, float doorway) {
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side, end = sign * half, inner = sign * (half - 1.2f);
        SCULPT(s, BOX(PAINT_MASONRY, sign * doorway, 0, -.3f, end + sign * .1f, .11f, .7f));
        add_timber(s, end, 0, end, STOREY * (float)storeys);
        bool roomy = half > 4 || doorway == 0; // a cottage's front is all door and shutters
        for (int storey = 0; storey < storeys && roomy; storey++) {
            float floor = storey ? STOREY : .7f, beam = STOREY * (float)(storey + 1) - .1f;
            add_timber(s, inner, floor, inner, beam);
            add_timber(s, end, floor, inner, beam);
            add_timber(s, sign * 1.5f, floor, sign * 1.5f, beam);
        }
    }
    for (int storey = 1; storey <= storeys; storey++)
        add_timber(s, -half, STOREY * (float)storey - .1f, half, STOREY * (float)storey - .1f);
    if (storeys > 1) add_timber(s, -half, STOREY + .85f, half, STOREY + .85f);
}

// A gable whose foot is at z = 0, with the roof that runs `length` back from it.
static void add_gable(sculpture *s, const house *h, float half, float length) {
    const float overhang = 0.55f, thickness = h->roof == PAINT_THATCH ? 0.38f : 0.16f;
    sculpt_polygon(s, h->walls, FACET_DRAWN, (vec3s[]){xyz(half, 0, 0), xyz(-half, 0, 0), xyz(0, 0, half)},
                   3);
    add_timber(s, 0, 0, 0, half - .1f);
    add_timber(s, -half / 2, half / 2 - .1f, half / 2, half / 2 - .1f);
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side, eave = sign * (half + overhang);
        add_timber(s, sign * half * .5f, 0, sign * half * .5f, half * .5f - .1f);

        // The slab's section, from the ridge down, at the front and at the back.
        const float x[] = {0, eave, eave, 0}, z[] = {half + thickness, thickness - overhang, -overhang, half};
        vec3s front[4], back[4];
        for (int i = 0; i < 4; i++) {
            int n = side > 0 ? i : (5 - i) % 4;
            front[i] = xyz(x[n], overhang, z[n]);
            back[i] = xyz(x[n], -length, z[n]);
        }
        paint edge = h->roof == PAINT_THATCH ? PAINT_THATCH : PAINT_TIMBER;
        const paint faces[] = {h->roof, edge, PAINT_BOARDS, edge};
        sculpt_polygon(s, edge, FACET_DRAWN, front, 4);
        for (int i = 0; i < 4; i++)
            sculpt_polygon(s, faces[i], FACET_DRAWN,
                           (vec3s[]){front[i], back[i], back[(i + 1) % 4], front[(i + 1) % 4]}, 4);
    }
    SCULPT(s,
           ROD(h->roof, 6, 0, overhang + .03f, half + thickness, .14f, 0, -length, half + thickness, .14f));
}

// The wall that faces `heading`.
static void dress_wall(sculpture *s, const house *h, int heading) {
    const struct design *d = &designs[h->kind];
    bool end = heading % 180 != 0;
    float half = end ? d->half_depth : d->half_width, out = end ? d->half_width : d->half_depth;
    placing turned = {.heading = (float)heading};
    vec3s middle = placing_apply(turned, xyz(0, out, 0));
    s->frame = (placing){.x = middle.x, .y = middle.y, .heading = turned.heading};
    add_framing(s, half, d->storeys, heading == 0 ? .7f : 0);
    if (heading == 0) add_porch(s, h->roof);
    for (const room *r = d->rooms; r->style; r++) {
        vec3s at =
            placing_apply((placing){.heading = -turned.heading}, glms_vec3_center(r->box.low, r->box.high));
        if (r->box.low.z > 0 && fabsf(at.y + WALL / 2 - out) < .01f)
            add_window(s, at.x, r->box.low.z, h->shutters);
    }
    s->frame.z = STOREY * (float)d->storeys;
    if (end) add_gable(s, h, half, out);
    if (heading == 0 && d->storeys > 1) {
        s->frame.y += .6f; // a gable that juts out over the door
        add_gable(s, h, 2.6f, out);
        SCULPT(s, BOX(PAINT_TIMBER, -2.7f, -.6f, -.2f, 2.7f, .1f, 0));
    }
}

void houses_write(const paint_set *paints, archive *cells, uint32_t block, const house *h,
                  landblock_info_spec *info) {
    const struct design *d = &designs[h->kind];
    float eaves = STOREY * (float)d->storeys, top = eaves + d->half_depth + 1, flue = 1.8f - d->half_width;
    extent outside = {xyz(-d->half_width, -d->half_depth, 0), xyz(d->half_width, d->half_depth, eaves)};
    room_plan plan = {.rooms = d->rooms, .furniture = d->furniture, .at = h->at, .outside = &outside};

    sculpture shell = {.paints = paints};
    rooms_add_outer_walls(&shell, &plan, h->walls);
    if (h->kind != HOUSE_BARN)
        SCULPT(&shell, BOX(PAINT_MASONRY, flue - .45f, -1.3f, eaves, flue + .45f, -.4f, top),
               BOX(PAINT_STONE, flue - .55f, -1.4f, top, flue + .55f, -.3f, top + .15f),
               POST(PAINT_RUSSET, 6, flue, -.85f, top, .2f, top + .6f, .16f));
    for (int heading = 0; heading < 360; heading += 90) dress_wall(&shell, h, heading);
    vector_push(&info->buildings, (building_spec){.shell = {sculpt_write(&shell), h->at}});
    rooms_write(paints, cells, block, &plan, info);
}
