// The models of sites.h, which a server places.
#include "scripts/sample_data/world/props.h"
#include "scripts/sample_data/world/sites.h"

// clang-format off
#define TOADSTOOL(x, y, size) \
    POST(PAINT_WHITE, 5, x, y, 0, .25f * (size), size, .2f * (size)), \
    POST(PAINT_RED, 7, x, y, size, .8f * (size), 1.5f * (size), .25f * (size))

const prop_design props_things[] = {
    {SETUP_DOOR, .hinge = {{-.7f, 0, 0}}, .swing = {{0, 0, -88}}, .motion_table = MOTIONS_DOOR, .leaf = FORMS(
        BOX(PAINT_BOARDS, 0, -.04f, 0, 1.4f, .04f, 2.3f), BOX(PAINT_IRON, 0, -.055f, .4f, 1.05f, .055f, .5f),
        BOX(PAINT_IRON, 0, -.055f, 1.8f, 1.05f, .055f, 1.9f), BLOB(PAINT_GOLD, 6, 1.2f, 0, 1.1f, .06f, .12f, .06f, 0),
        BOX(UNPAINTED, 0, -.05f, 0, 1.4f, .05f, 2.3f))},
    {SETUP_CHEST, FORMS(
        BOX(PAINT_BOARDS, -.5f, -.3f, 0, .5f, .3f, .45f), BOX(PAINT_IRON, -.36f, -.31f, 0, -.28f, .31f, .44f),
        BOX(PAINT_IRON, .28f, -.31f, 0, .36f, .31f, .44f), BOX(PAINT_IRON, -.45f, -.25f, .4f, .45f, .25f, .455f),
        BOX(UNPAINTED, -.5f, -.3f, 0, .5f, .3f, .7f)),
        .hinge = {{0, -.3f, .45f}}, .swing = {{100, 0, 0}}, .motion_table = MOTIONS_CHEST, .leaf = FORMS(
        BOX(PAINT_WOOD, -.52f, -.02f, 0, .52f, .62f, .1f), GABLE(PAINT_BOARDS, -.52f, -.02f, .1f, .52f, .62f, .24f),
        GABLE(PAINT_IRON, -.36f, -.04f, .1f, -.28f, .64f, .255f), GABLE(PAINT_IRON, .28f, -.04f, .1f, .36f, .64f, .255f),
        BOX(PAINT_GOLD, -.06f, .6f, -.1f, .06f, .64f, .08f))},
    {SETUP_PORTAL, FORMS( // only its foot, as in the game, where particles make the rest
        POST(PAINT_STONE, 12, 0, 0, 0, 1.1f, .06f, 1.05f), POST(PAINT_SWIRL, 12, 0, 0, 0, .7f, .08f, .65f),
        POST(PAINT_STONE, 4, -.95f, 0, 0, .13f, .45f, .05f), POST(PAINT_STONE, 4, .95f, 0, 0, .13f, .45f, .05f),
        BOX(UNPAINTED, -.4f, -.4f, 0, .4f, .4f, 2.55f)), .girth = .6f, .light = {1.3f, 6, 0xB070FF}},
    {SETUP_LIFESTONE, FORMS(
        POST(PAINT_MASONRY, 8, 0, 0, 0, .8f, .3f, .75f), POST(PAINT_STONE, 8, 0, 0, .3f, .55f, .6f, .4f),
        POST(PAINT_CRYSTAL, 4, 0, 0, .7f, 0, 1.5f, .5f), POST(PAINT_CRYSTAL, 4, 0, 0, 1.5f, .5f, 2.7f, 0),
        ROD(PAINT_STONE, 4, .45f, 0, .3f, .16f, .68f, 0, 1.3f, 0), ROD(PAINT_STONE, 4, -.25f, .4f, .3f, .16f, -.35f, .6f, 1.3f, 0),
        ROD(PAINT_STONE, 4, -.25f, -.4f, .3f, .16f, -.35f, -.6f, 1.3f, 0)), .girth = .7f, .light = {1.6f, 6, 0x70B8FF}},
    {SETUP_SIGN, FORMS(
        POST(PAINT_TIMBER, 4, 0, 0, 0, .09f, 2.2f, .08f), BOX(PAINT_WOOD, -.25f, -.08f, 1.75f, .8f, .08f, 2),
        BOX(PAINT_WOOD, -.8f, -.08f, 1.4f, .25f, .08f, 1.65f), BOX(PAINT_IRON, 0, -.085f, 1.85f, .65f, .085f, 1.89f),
        BOX(PAINT_IRON, -.65f, -.085f, 1.5f, 0, .085f, 1.54f)), .girth = .12f},
    {SETUP_NOTICE_BOARD, FORMS(
        POST(PAINT_TIMBER, 4, -.6f, 0, 0, .08f, 2, .08f), POST(PAINT_TIMBER, 4, .6f, 0, 0, .08f, 2, .08f),
        BOX(PAINT_BOARDS, -.6f, -.03f, .9f, .6f, .03f, 1.85f), GABLE(PAINT_TILES, -.8f, -.3f, 1.95f, .8f, .3f, 2.25f),
        BOX(PAINT_WHITE, -.45f, -.04f, 1.25f, -.12f, .04f, 1.7f), BOX(PAINT_CANVAS, .02f, -.04f, 1.42f, .42f, .04f, 1.74f),
        BOX(PAINT_WHITE, .1f, -.04f, 1, .38f, .04f, 1.34f), BOX(UNPAINTED, -.66f, -.06f, 0, .66f, .06f, 2))},
    {SETUP_WELL, FORMS(
        POST(PAINT_MASONRY, 12, 0, 0, 0, .75f, .75f, .72f), POST(PAINT_STONE, 12, 0, 0, .75f, .8f, .85f, .8f),
        POST(PAINT_WATER, 12, 0, 0, .8f, .58f, .86f, .58f), POST(PAINT_TIMBER, 4, -.68f, 0, .8f, .09f, 2.1f, .09f),
        POST(PAINT_TIMBER, 4, .68f, 0, .8f, .09f, 2.1f, .09f), ROD(PAINT_WOOD, 6, -.85f, 0, 1.7f, .07f, .85f, 0, 1.7f, .07f),
        POST(PAINT_CANVAS, 3, 0, 0, 1.3f, .015f, 1.7f, .015f), POST(PAINT_BOARDS, 7, 0, 0, 1.08f, .11f, 1.32f, .14f),
        GABLE(PAINT_TILES, -.95f, -.8f, 2.05f, .95f, .8f, 2.7f), GABLE(PAINT_TIMBER, -1, -.86f, 2, -.92f, .86f, 2.75f),
        GABLE(PAINT_TIMBER, .92f, -.86f, 2, 1, .86f, 2.75f)), .girth = .75f},
    {SETUP_OLD_OAK, FORMS(
        POST(PAINT_BARK, 9, 0, 0, 0, 1, .8f, .62f), POST(PAINT_BARK, 9, 0, 0, .8f, .62f, 3.4f, .52f),
        ROD(PAINT_BARK, 6, 0, 0, 2.9f, .4f, 2.4f, .4f, 5.4f, .16f), ROD(PAINT_BARK, 6, 0, 0, 2.9f, .4f, -2.2f, 1, 5.6f, .16f),
        ROD(PAINT_BARK, 6, 0, 0, 2.9f, .4f, -.3f, -2.2f, 5.4f, .16f), BLOB(PAINT_LEAVES, 10, 0, 0, 8, 3, 3, 2.3f, .12f),
        BLOB(PAINT_LEAVES, 9, 2.7f, .4f, 6.2f, 2.3f, 2.4f, 1.7f, .12f), BLOB(PAINT_LEAVES, 9, -2.5f, 1.1f, 6.4f, 2.3f, 2.3f, 1.7f, .12f),
        BLOB(PAINT_LEAVES, 9, -.4f, -2.6f, 6.1f, 2.4f, 2.2f, 1.6f, .12f), BLOB(PAINT_LEAVES, 8, .5f, 2.7f, 6, 2, 1.9f, 1.4f, .12f),
        BLOB(PAINT_THATCH, 6, 1.1f, .2f, 4.3f, .35f, .35f, .16f, .2f)), .girth = .7f},
    {SETUP_FAIRY_RING, FORMS(
        TOADSTOOL(.9f, 0, .2f), TOADSTOOL(.6f, .65f, .13f), TOADSTOOL(0, .9f, .24f), TOADSTOOL(-.65f, .6f, .15f),
        TOADSTOOL(-.9f, 0, .19f), TOADSTOOL(-.6f, -.65f, .12f), TOADSTOOL(0, -.9f, .22f), TOADSTOOL(.65f, -.6f, .14f))},
    {SETUP_BEACON, FORMS(
        POST(PAINT_MASONRY, 8, 0, 0, 0, .75f, 2.4f, .5f), POST(PAINT_IRON, 8, 0, 0, 2.4f, .4f, 3, .9f),
        ROD(PAINT_BARK, 5, -.6f, 0, 2.9f, .1f, .1f, 0, 3.9f, .08f), ROD(PAINT_BARK, 5, .4f, .5f, 2.9f, .1f, -.1f, -.1f, 3.9f, .08f),
        ROD(PAINT_BARK, 5, .4f, -.5f, 2.9f, .1f, -.1f, .1f, 3.9f, .08f)), .girth = .7f},
    {SETUP_SCARECROW, FORMS(
        POST(PAINT_WOOD, 4, 0, 0, 0, .05f, 1.7f, .05f), POST(PAINT_BLUE_BOARDS, 6, 0, 0, .75f, .3f, 1.55f, .18f),
        ROD(PAINT_BLUE_BOARDS, 5, -.65f, 0, 1.42f, .09f, .65f, 0, 1.46f, .09f), ROD(PAINT_THATCH, 5, -.85f, 0, 1.41f, .06f, .85f, 0, 1.47f, .06f),
        BLOB(PAINT_CANVAS, 7, 0, 0, 1.72f, .16f, .16f, .18f, .05f), POST(PAINT_THATCH, 8, 0, 0, 1.8f, .36f, 2.08f, 0),
        BOX(PAINT_WHITE, -.08f, .2f, 1.1f, .1f, .26f, 1.3f)), .girth = .25f},
    {SETUP_SACK, FORMS(
        BLOB(PAINT_CANVAS, 8, 0, 0, .17f, .2f, .18f, .2f, .06f), POST(PAINT_CANVAS, 6, 0, 0, .34f, .04f, .46f, .1f))},
    {SETUP_BUCKET, FORMS(
        POST(PAINT_BOARDS, 8, 0, 0, 0, .13f, .3f, .17f), POST(PAINT_IRON, 8, 0, 0, .2f, .165f, .24f, .17f),
        POST(PAINT_WATER, 8, 0, 0, .29f, .14f, .305f, .14f))},
    {SETUP_LETTER, FORMS(BOX(PAINT_WHITE, -.15f, -.1f, .02f, .15f, .1f, .04f), POST(PAINT_RED, 6, 0, 0, .03f, .03f, .05f, .03f))},
    {SETUP_KEY, FORMS(
        ROD(PAINT_GOLD, 5, -.1f, 0, .04f, .012f, .12f, 0, .04f, .012f), POST(PAINT_GOLD, 8, -.12f, 0, .03f, .05f, .05f, .05f),
        BOX(PAINT_GOLD, .06f, 0, .03f, .11f, .05f, .05f))},
    {SETUP_COINS, FORMS(
        POST(PAINT_GOLD, 8, 0, 0, 0, .05f, .12f, .05f), POST(PAINT_GOLD, 8, .1f, .03f, 0, .05f, .07f, .05f),
        POST(PAINT_GOLD, 8, .02f, -.11f, 0, .05f, .04f, .05f))},
    {SETUP_APPLE, FORMS(BLOB(PAINT_RED, 8, 0, 0, .07f, .07f, .07f, .065f, 0), POST(PAINT_BARK, 3, 0, 0, .12f, .006f, .17f, .006f))},
    {SETUP_SWORD, FORMS(
        BLOB(PAINT_STEEL, 4, 0, .2f, .04f, .045f, .5f, .012f, 0), BOX(PAINT_GOLD, -.11f, -.22f, .02f, .11f, -.19f, .06f),
        ROD(PAINT_TIMBER, 5, 0, -.38f, .04f, .018f, 0, -.2f, .04f, .018f))},
    {SETUP_SHIELD, FORMS(
        POST(PAINT_RED_BOARDS, 12, 0, 0, 0, .34f, .05f, .33f), POST(PAINT_IRON, 12, 0, 0, 0, .36f, .035f, .36f),
        BLOB(PAINT_STEEL, 6, 0, 0, .05f, .09f, .09f, .06f, 0))},
    {SETUP_CAP, FORMS(POST(PAINT_RUSSET, 10, 0, 0, 0, .19f, .02f, .18f), BLOB(PAINT_RUSSET, 8, 0, 0, .03f, .11f, .12f, .11f, 0))},
    {SETUP_CLOTHES, FORMS(
        BOX(PAINT_CANVAS, -.17f, -.21f, 0, .17f, .21f, .06f), ROD(PAINT_CANVAS, 4, -.15f, .17f, .04f, .05f, -.3f, -.08f, .03f, .04f),
        ROD(PAINT_CANVAS, 4, .15f, .17f, .04f, .05f, .3f, -.08f, .03f, .04f))},
    {SETUP_LOAF, FORMS(BLOB(PAINT_THATCH, 8, 0, 0, .05f, .09f, .18f, .07f, .03f))},
    {0}};
// clang-format on
