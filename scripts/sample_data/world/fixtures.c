// What people have built, outdoors and in.
#include "scripts/sample_data/world/props.h"

enum { FIRELIGHT = 0xFFA850, CRYSTAL_LIGHT = 0x40A0FF };

// clang-format off
// A flag that hangs from a line, which is lowest in its middle, 6 m along.
#define SAG(y) (3.4f + ((y) - 6) * ((y) - 6) / 45.0f)
#define PENNANT(p, y) ROD(p, 4, 0, y, SAG(y), .17f, 0, y, SAG(y) - .45f, 0)
#define PENNANTS(y) ROD(PAINT_TIMBER, 3, 0, y, SAG(y), .012f, 0, (y) + 3, SAG((y) + 3), .012f), \
    PENNANT(PAINT_RED, (y) + .375f), PENNANT(PAINT_WHITE, (y) + 1.125f), PENNANT(PAINT_BLUE_BOARDS, (y) + 1.875f), \
    PENNANT(PAINT_GOLD, (y) + 2.625f)

const prop_design props_fixtures[] = {
    {PROP_FENCE, FORMS(
        BOX(PAINT_WOOD, -.07f, -.07f, -.2f, .07f, .07f, 1.15f), BOX(PAINT_WOOD, -.06f, 1.44f, -.2f, .06f, 1.56f, 1.05f),
        BOX(PAINT_WOOD, -.06f, 2.94f, -.2f, .06f, 3.06f, 1.1f), BOX(PAINT_WOOD, -.03f, 0, .38f, .03f, 3, .5f),
        BOX(PAINT_WOOD, -.03f, 0, .8f, .03f, 3, .92f), BOX(UNPAINTED, -.07f, -.07f, -.2f, .07f, 3.07f, 1.15f))},
    {PROP_LAMP, FORMS(
        POST(PAINT_MASONRY, 4, 0, 0, 0, .28f, .4f, .22f), POST(PAINT_TIMBER, 4, 0, 0, .4f, .1f, 2.6f, .07f),
        POST(PAINT_IRON, 4, 0, 0, 2.6f, .1f, 2.66f, .17f), POST(PAINT_FLAME, 4, 0, 0, 2.66f, .13f, 3, .2f),
        POST(PAINT_IRON, 4, 0, 0, 3, .29f, 3.24f, 0)), .girth = .18f, .light = {2.8f, 8, FIRELIGHT}},
    {PROP_BEANS, FORMS(
        BOX(PAINT_TIMBER, -1.3f, -.45f, 0, 1.3f, .45f, .1f), BOX(PAINT_SOIL, -1.24f, -.39f, 0, 1.24f, .39f, .13f),
        POST(PAINT_WOOD, 3, -.8f, 0, 0, .025f, 1.35f, .02f), POST(PAINT_WOOD, 3, 0, 0, 0, .025f, 1.4f, .02f),
        POST(PAINT_WOOD, 3, .8f, 0, 0, .025f, 1.3f, .02f), BLOB(PAINT_FLOWERS, 6, -.8f, 0, .58f, .24f, .24f, .55f, .25f),
        BLOB(PAINT_FLOWERS, 6, 0, 0, .64f, .24f, .24f, .6f, .25f), BLOB(PAINT_FLOWERS, 6, .8f, 0, .5f, .24f, .24f, .48f, .25f))},
    {PROP_HAYSTACK, FORMS(
        POST(PAINT_THATCH, 9, 0, 0, 0, 1.2f, 1.2f, 1.35f), POST(PAINT_THATCH, 9, 0, 0, 1.2f, 1.35f, 2.1f, .8f),
        POST(PAINT_THATCH, 9, 0, 0, 2.1f, .8f, 2.7f, 0), POST(PAINT_WOOD, 3, 0, 0, 2.5f, .05f, 3.2f, .04f)), .girth = 1.25f},
    {PROP_STALL, FORMS(
        BOX(PAINT_BOARDS, -1.3f, -.6f, 0, 1.3f, .6f, .9f), GABLE(PAINT_AWNING, -1.6f, -1.1f, 2.2f, 1.6f, 1.1f, 2.9f),
        POST(PAINT_TIMBER, 4, -1.3f, -.6f, 0, .07f, 2.2f, .07f), POST(PAINT_TIMBER, 4, 1.3f, -.6f, 0, .07f, 2.2f, .07f),
        POST(PAINT_TIMBER, 4, -1.3f, .6f, 0, .07f, 2.2f, .07f), POST(PAINT_TIMBER, 4, 1.3f, .6f, 0, .07f, 2.2f, .07f),
        BLOB(PAINT_RED, 6, -.8f, .1f, .92f, .35f, .35f, .2f, .2f), BLOB(PAINT_GOLD, 6, 0, .1f, .92f, .35f, .35f, .2f, .2f),
        BLOB(PAINT_PALE_LEAVES, 6, .8f, .1f, .92f, .35f, .35f, .22f, .2f), BOX(UNPAINTED, -1.35f, -.65f, 0, 1.35f, .65f, 2.2f))},
    {PROP_JETTY, FORMS(
        BOX(PAINT_BOARDS, -1.2f, 0, .15f, 1.2f, 14, .3f), BOX(UNPAINTED, -1.2f, 0, -1, 1.2f, 14, .3f),
        POST(PAINT_TIMBER, 6, -1.3f, 4, -.5f, .14f, .9f, .13f), POST(PAINT_TIMBER, 6, 1.3f, 4, -.5f, .14f, .9f, .13f),
        POST(PAINT_TIMBER, 6, -1.3f, 9, -.5f, .14f, .9f, .13f), POST(PAINT_TIMBER, 6, 1.3f, 9, -.5f, .14f, .9f, .13f),
        POST(PAINT_TIMBER, 6, -1.3f, 13.8f, -.5f, .14f, 1.1f, .13f), POST(PAINT_TIMBER, 6, 1.3f, 13.8f, -.5f, .14f, 1.1f, .13f))},
    {PROP_BOAT, FORMS(
        BLOB(PAINT_BLUE_BOARDS, 10, 0, 0, .1f, 1.1f, 2.8f, .45f, 0), BLOB(PAINT_WOOD, 10, 0, 0, .36f, .85f, 2.3f, .22f, 0),
        POST(PAINT_WOOD, 5, 0, .6f, .4f, .07f, 5, .04f), GABLE(PAINT_WHITE, -.02f, -1.7f, 1.2f, .02f, 2.7f, 4.8f),
        BOX(UNPAINTED, -.9f, -2.3f, -1, .9f, 2.3f, 1.2f))},
    {PROP_WINDMILL, FORMS(
        POST(PAINT_MASONRY, 10, 0, 0, -3, 3.7f, 2.5f, 3.3f), POST(PAINT_CREAM_PLASTER, 10, 0, 0, 2.5f, 3.2f, 10, 2.3f),
        POST(PAINT_TILES, 10, 0, 0, 10, 2.8f, 13.2f, 0), ROD(PAINT_TIMBER, 6, 0, 1, 10.2f, .3f, 0, 3.7f, 10.2f, .3f),
        BOX(PAINT_TIMBER, -7, 3.4f, 10.08f, 7, 3.6f, 10.32f), BOX(PAINT_TIMBER, -.12f, 3.4f, 3.2f, .12f, 3.6f, 17.2f),
        BOX(PAINT_WHITE, 1.4f, 3.48f, 10.32f, 7, 3.52f, 11.8f), BOX(PAINT_WHITE, -7, 3.48f, 8.6f, -1.4f, 3.52f, 10.08f),
        BOX(PAINT_WHITE, -1.6f, 3.48f, 11.6f, -.12f, 3.52f, 17.2f), BOX(PAINT_WHITE, .12f, 3.48f, 3.2f, 1.6f, 3.52f, 8.8f),
        BOX(PAINT_GREEN_BOARDS, -.6f, 3, -1, .6f, 3.5f, 2.1f)), .girth = 3.5f},
    {PROP_TOWER, FORMS(
        POST(PAINT_MASONRY, 10, 0, 0, -3, 3.3f, 11, 2.7f), POST(PAINT_MASONRY, 10, 0, 0, 10.4f, 2.7f, 11.2f, 3.3f),
        POST(PAINT_CREAM_PLASTER, 10, 0, 0, 11.2f, 3.2f, 13.4f, 3.2f), POST(PAINT_SLATES, 10, 0, 0, 13.4f, 3.8f, 18.5f, 0),
        BOX(PAINT_IRON, -.4f, -3.2f, 11.7f, .4f, 3.2f, 12.9f), BOX(PAINT_IRON, -3.3f, -.4f, 11.7f, 3.3f, .4f, 12.9f),
        BOX(PAINT_BLUE_BOARDS, -.6f, 2.6f, 0, .6f, 3.15f, 2.1f)), .girth = 3.2f},
    {PROP_MENHIR, FORMS(BLOB(PAINT_STONE, 6, 0, 0, .9f, .55f, .4f, 1.7f, .12f)), .girth = .45f},
    {PROP_BARREL, FORMS(
        POST(PAINT_BOARDS, 9, 0, 0, 0, .34f, .5f, .42f), POST(PAINT_BOARDS, 9, 0, 0, .5f, .42f, 1, .34f),
        POST(PAINT_IRON, 9, 0, 0, .2f, .385f, .27f, .395f), POST(PAINT_IRON, 9, 0, 0, .73f, .395f, .8f, .385f)), .girth = .42f},
    {PROP_CRATE, FORMS(
        BOX(PAINT_BOARDS, -.48f, -.48f, 0, .48f, .48f, 1), BOX(PAINT_TIMBER, -.5f, -.5f, 0, .5f, .5f, .1f),
        BOX(PAINT_TIMBER, -.5f, -.5f, .88f, .5f, .5f, .98f), BOX(UNPAINTED, -.5f, -.5f, 0, .5f, .5f, 1))},
    {PROP_TABLE, FORMS(
        BOX(PAINT_WOOD, -.9f, -.45f, .72f, .9f, .45f, .8f), BOX(PAINT_TIMBER, -.7f, -.3f, 0, -.6f, .3f, .72f),
        BOX(PAINT_TIMBER, .6f, -.3f, 0, .7f, .3f, .72f), POST(PAINT_STEEL, 6, .45f, .1f, .8f, .06f, .95f, .05f),
        POST(PAINT_WHITE, 5, -.2f, 0, .8f, .03f, .98f, .03f), POST(PAINT_FLAME, 4, -.2f, 0, .98f, .025f, 1.07f, 0),
        BOX(UNPAINTED, -.9f, -.45f, 0, .9f, .45f, 1.05f)), .light = {1.2f, 4, FIRELIGHT}},
    {PROP_BENCH, FORMS(
        BOX(PAINT_WOOD, -.9f, -.2f, .4f, .9f, .2f, .47f), BOX(PAINT_WOOD, -.9f, -.24f, .65f, .9f, -.18f, .95f),
        BOX(PAINT_TIMBER, -.8f, -.25f, 0, -.7f, .18f, .66f), BOX(PAINT_TIMBER, .7f, -.25f, 0, .8f, .18f, .66f),
        BOX(UNPAINTED, -.9f, -.25f, 0, .9f, .2f, 1))},
    {PROP_BED, FORMS(
        BOX(PAINT_TIMBER, -.6f, -1.05f, 0, .6f, -.97f, 1), BOX(PAINT_TIMBER, -.6f, -1, .1f, .6f, 1.05f, .35f),
        BOX(PAINT_WHITE, -.55f, -.97f, .35f, .55f, 1, .5f), BOX(PAINT_RED, -.58f, -.4f, .3f, .58f, 1.02f, .54f),
        BLOB(PAINT_WHITE, 6, 0, -.7f, .54f, .42f, .22f, .1f, 0), BOX(UNPAINTED, -.6f, -1.05f, 0, .6f, 1.05f, 1))},
    {PROP_HEARTH, FORMS(
        BOX(PAINT_MASONRY, -.9f, -.3f, 0, -.55f, .3f, 1.1f), BOX(PAINT_MASONRY, .55f, -.3f, 0, .9f, .3f, 1.1f),
        BOX(PAINT_IRON, -.55f, -.3f, 0, .55f, -.25f, 1.1f), BOX(PAINT_TIMBER, -1, -.3f, 1.1f, 1, .38f, 1.25f),
        BOX(PAINT_MASONRY, -.7f, -.3f, 1.25f, .7f, .2f, 2.8f), ROD(PAINT_BARK, 5, -.4f, .1f, .08f, .08f, .4f, .05f, .08f, .08f),
        POST(PAINT_FLAME, 5, -.1f, 0, .1f, .22f, .75f, 0), POST(PAINT_FLAME, 5, .18f, 0, .1f, .16f, .5f, 0),
        BOX(UNPAINTED, -.9f, -.3f, 0, .9f, .3f, 2.7f)), .light = {.7f, 7, FIRELIGHT}},
    {PROP_SHELVES, FORMS(
        BOX(PAINT_BOARDS, -.8f, -.2f, 0, .8f, -.15f, 2), BOX(PAINT_TIMBER, -.85f, -.2f, 0, -.8f, .2f, 2),
        BOX(PAINT_TIMBER, .8f, -.2f, 0, .85f, .2f, 2), BOX(PAINT_WOOD, -.8f, -.15f, 0, .8f, .2f, .7f),
        BOX(PAINT_WOOD, -.8f, -.15f, 1.3f, .8f, .2f, 1.35f), BOX(PAINT_WOOD, -.9f, -.2f, 2, .9f, .24f, 2.06f),
        BOX(PAINT_RED_BOARDS, -.75f, -.1f, 1.35f, -.1f, .12f, 1.7f), BOX(PAINT_BLUE_BOARDS, .1f, -.1f, .7f, .7f, .12f, 1.05f),
        BLOB(PAINT_RUSSET, 6, .4f, 0, 1.52f, .14f, .14f, .18f, 0), BLOB(PAINT_CANVAS, 6, -.4f, 0, .87f, .2f, .15f, .18f, 0),
        BOX(UNPAINTED, -.85f, -.2f, 0, .85f, .2f, 2))},
    {PROP_RUG, FORMS(
        BOX(PAINT_RED, -1.4f, -.9f, 0, 1.4f, .9f, .008f), BOX(PAINT_CANVAS, -1.2f, -.7f, 0, 1.2f, .7f, .016f),
        BOX(PAINT_RUSSET, -1.1f, -.6f, 0, 1.1f, .6f, .024f))},
    {PROP_TORCH, FORMS(
        ROD(PAINT_TIMBER, 4, 0, -.25f, 1.8f, .03f, 0, 0, 2.3f, .05f), POST(PAINT_IRON, 6, 0, 0, 2.25f, .06f, 2.38f, .11f),
        POST(PAINT_FLAME, 5, 0, 0, 2.38f, .1f, 2.75f, 0)), .light = {2.5f, 7, FIRELIGHT}},
    {PROP_BANNER, FORMS(
        BOX(PAINT_RED, -.55f, -.24f, 1.3f, .55f, -.2f, 3.6f), ROD(PAINT_GOLD, 5, -.7f, -.2f, 3.6f, .04f, .7f, -.2f, 3.6f, .04f),
        BLOB(PAINT_GOLD, 4, 0, -.2f, 2.6f, .35f, .03f, .5f, 0), BOX(PAINT_GOLD, -.55f, -.24f, 1.2f, .55f, -.19f, 1.3f))},
    {PROP_BRAZIER, FORMS(
        POST(PAINT_STONE, 6, 0, 0, 0, .36f, .8f, .18f), POST(PAINT_IRON, 8, 0, 0, .8f, .2f, 1.1f, .5f),
        POST(PAINT_FLAME, 6, 0, 0, 1.1f, .36f, 1.9f, 0), POST(PAINT_FLAME, 5, .22f, .1f, 1.1f, .2f, 1.55f, 0)),
        .girth = .45f, .light = {1.7f, 9, FIRELIGHT}},
    {PROP_PILLAR, FORMS(
        BOX(PAINT_STONE, -.6f, -.6f, 0, .6f, .6f, .4f), POST(PAINT_MASONRY, 10, 0, 0, .4f, .55f, 6.2f, .48f),
        POST(PAINT_STONE, 4, 0, 0, 6.2f, .7f, 7, 1.3f)), .girth = .7f},
    {PROP_TOMB, FORMS(
        BOX(PAINT_MASONRY, -1.1f, -.5f, 0, 1.1f, .5f, .8f), BOX(PAINT_STONE, -1.2f, -.6f, .8f, 1.2f, .6f, .92f),
        GABLE(PAINT_STONE, -1.1f, -.5f, .92f, 1.1f, .5f, 1.2f), BOX(UNPAINTED, -1.2f, -.6f, 0, 1.2f, .6f, 1.2f))},
    {PROP_PAVING, FORMS(POST(PAINT_COBBLES, 12, 0, 0, -.1f, 4.5f, .016f, 4.5f))},
    {PROP_PATH, FORMS(BOX(PAINT_COBBLES, -.9f, 0, -.1f, .9f, 3, .008f))},
    {PROP_CARPET, FORMS(BOX(PAINT_GOLD, -1.1f, 0, 0, 1.1f, 3, .008f), BOX(PAINT_RED, -.98f, 0, 0, .98f, 3, .016f))},
    {PROP_BUNTING, FORMS(
        POST(PAINT_WOOD, 5, 0, 0, 0, .06f, 4.4f, .04f), POST(PAINT_WOOD, 5, 0, 12, 0, .06f, 4.4f, .04f),
        PENNANTS(0), PENNANTS(3), PENNANTS(6), PENNANTS(9))},
    {PROP_CRYSTALS, FORMS(
        ROD(PAINT_CRYSTAL, 5, 0, 0, -.1f, .2f, .1f, 0, 1.1f, .16f), ROD(PAINT_CRYSTAL, 5, .1f, 0, 1.1f, .16f, .13f, 0, 1.45f, 0),
        ROD(PAINT_CRYSTAL, 5, -.2f, .1f, -.1f, .15f, -.55f, .25f, .85f, 0), ROD(PAINT_CRYSTAL, 5, .25f, .15f, -.1f, .14f, .55f, .4f, .6f, 0),
        BLOB(PAINT_STONE, 6, 0, 0, 0, .55f, .5f, .2f, .2f)), .light = {1.2f, 8, CRYSTAL_LIGHT}},
    {0}};
// clang-format on
