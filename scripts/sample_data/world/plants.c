// Trees, bushes and rocks. They reach below their origin, so as to stand on a slope.
#include "scripts/sample_data/world/props.h"

// clang-format off
#define BROADLEAF(leaves) FORMS( \
    POST(PAINT_BARK, 5, 0, 0, -.8f, .46f, 4, .22f), \
    BLOB(leaves, 7, 0, .2f, 6.1f, 2.5f, 2.5f, 2.1f, .14f), \
    BLOB(leaves, 6, 1.7f, -.5f, 4.5f, 2.1f, 2.1f, 1.6f, .14f), \
    BLOB(leaves, 6, -1.6f, -.8f, 4.7f, 2, 2, 1.6f, .14f), \
    BLOB(leaves, 5, -.2f, 1.8f, 4.4f, 2, 1.9f, 1.5f, .14f))

// Three blades that lean apart.
#define TUFT(x, y, tall) \
    ROD(PAINT_BLADES, 3, x, y, -.05f, .03f, (x) - .1f, (y) + .04f, tall, 0), \
    ROD(PAINT_BLADES, 3, (x) + .03f, y, -.05f, .03f, (x) + .13f, (y) + .07f, .8f * (tall), 0), \
    ROD(PAINT_BLADES, 3, x, (y) - .03f, -.05f, .03f, (x) + .02f, (y) - .12f, .7f * (tall), 0)
#define FLOWER(petals, x, y, tall, wide, high) \
    POST(PAINT_BLADES, 3, x, y, -.05f, .018f, tall, 0), BLOB(petals, 4, x, y, tall, wide, wide, high, 0)
#define FLOWERS(petals, tall, wide, high) FORMS( \
    TUFT(.1f, .1f, .34f), TUFT(-.35f, -.2f, .28f), \
    FLOWER(petals, 0, -.1f, tall, wide, high), FLOWER(petals, .3f, .15f, .8f * (tall), wide, high), \
    FLOWER(petals, -.25f, .2f, .9f * (tall), wide, high), FLOWER(petals, .2f, -.35f, .7f * (tall), wide, high), \
    FLOWER(petals, -.5f, -.1f, .75f * (tall), wide, high))

const prop_design props_plants[] = {
    {PROP_OAK, BROADLEAF(PAINT_LEAVES), .girth = .4f},
    {PROP_MAPLE, BROADLEAF(PAINT_AUTUMN_LEAVES), .girth = .4f},
    {PROP_CHERRY, FORMS(
        POST(PAINT_BARK, 6, 0, 0, -.4f, .24f, 1.8f, .16f),
        ROD(PAINT_BARK, 5, 0, 0, 1.6f, .14f, 1, .2f, 3, .07f),
        ROD(PAINT_BARK, 5, 0, 0, 1.6f, .14f, -.9f, -.3f, 3, .07f),
        BLOB(PAINT_BLOSSOM, 9, 0, 0, 4.1f, 1.7f, 1.7f, 1.2f, .12f),
        BLOB(PAINT_BLOSSOM, 8, 1.3f, .3f, 3.2f, 1.3f, 1.4f, .9f, .12f),
        BLOB(PAINT_BLOSSOM, 8, -1.2f, -.4f, 3.3f, 1.3f, 1.4f, .9f, .12f)), .girth = .22f},
    {PROP_BIRCH, FORMS(
        ROD(PAINT_BIRCH_BARK, 5, 0, 0, -.8f, .22f, .2f, 0, 5, .1f),
        BLOB(PAINT_PALE_LEAVES, 7, .3f, 0, 6.2f, 1.6f, 1.6f, 2.2f, .15f),
        BLOB(PAINT_PALE_LEAVES, 6, -.7f, .3f, 4.4f, 1.5f, 1.5f, 1.4f, .15f)), .girth = .22f},
    {PROP_PINE, FORMS(
        POST(PAINT_BARK, 5, 0, 0, -1, .36f, 2.4f, .22f),
        POST(PAINT_NEEDLES, 7, 0, 0, 2, 2.7f, 6, 0),
        POST(PAINT_NEEDLES, 7, 0, 0, 4.2f, 2.1f, 8, 0),
        POST(PAINT_NEEDLES, 6, 0, 0, 6.5f, 1.4f, 10.4f, 0)), .girth = .32f},
    {PROP_POPLAR, FORMS(
        POST(PAINT_BARK, 5, 0, 0, -.8f, .3f, 3, .2f),
        BLOB(PAINT_LEAVES, 8, 0, 0, 6.6f, 1.5f, 1.5f, 4.8f, .1f)), .girth = .28f},
    {PROP_BUSH, FORMS(BLOB(PAINT_LEAVES, 7, 0, 0, .45f, 1, .9f, .8f, .15f))},
    {PROP_ROSES, FORMS(
        BLOB(PAINT_FLOWERS, 7, -.3f, 0, .35f, .6f, .5f, .6f, .15f),
        BLOB(PAINT_FLOWERS, 6, .45f, .1f, .25f, .45f, .45f, .42f, .15f))},
    {PROP_BOULDER, FORMS(
        BLOB(PAINT_STONE, 6, 0, 0, .3f, 1.2f, 1, 1.1f, .2f),
        BLOB(PAINT_STONE, 4, .9f, .5f, 0, .6f, .6f, .5f, .2f)), .girth = 1},
    {PROP_GRASS, FORMS(TUFT(0, 0, .36f), TUFT(.3f, .2f, .26f), TUFT(-.4f, .35f, .3f), TUFT(.15f, -.5f, .22f))},
    {PROP_POPPIES, FLOWERS(PAINT_RED, .42f, .07f, .04f)},
    {PROP_LUPINS, FLOWERS(PAINT_VIOLET, .55f, .055f, .17f)},
    {PROP_BUTTERCUPS, FLOWERS(PAINT_GOLD, .32f, .055f, .035f)},
    {PROP_RUBBLE, FORMS(
        BLOB(PAINT_STONE, 5, 0, 0, .05f, .35f, .28f, .22f, .25f), BLOB(PAINT_STONE, 4, .55f, .15f, 0, .2f, .22f, .16f, .25f),
        BLOB(PAINT_STONE, 4, -.4f, .4f, 0, .16f, .14f, .12f, .25f), BLOB(PAINT_STONE, 4, .2f, -.5f, 0, .12f, .14f, .1f, .25f))},
    {PROP_TOADSTOOLS, FORMS(
        POST(PAINT_WHITE, 5, 0, 0, 0, .05f, .3f, .035f), POST(PAINT_CRYSTAL, 7, 0, 0, .27f, .2f, .4f, .04f),
        POST(PAINT_WHITE, 5, .3f, .1f, 0, .04f, .17f, .03f), POST(PAINT_CRYSTAL, 6, .3f, .1f, .15f, .13f, .24f, .03f),
        POST(PAINT_WHITE, 5, -.15f, .28f, 0, .03f, .12f, .02f), POST(PAINT_CRYSTAL, 6, -.15f, .28f, .1f, .09f, .17f, .02f)),
        .light = {.6f, 4, 0x3070C0}},
    {0}};
// clang-format on
