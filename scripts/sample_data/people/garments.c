// The shape of each garment. So that any four go together, trousers are close-fitting below the knee and
// above the hips, and boots and shirts stand further off than that.
#include "scripts/sample_data/people/garments.h"

// clang-format off
// A band is {height, offset, material, shade, from, to, pleats}, and a knot {x, y, z, radius}.
#define NECK(z) {z, 0, SKIN, .12f}, {1.53f, 0, SKIN, .05f}, {1.6f, 0, SKIN, .1f}
#define BELT(material, z, top, offset) {TRUNK, {{{z, (offset) - .01f, material, .4f}, {(z) + .003f, offset, material}, \
                                            {(top) - .003f, offset, material}, {top, (offset) - .01f, material}}}}
#define PANEL(material, z, top, offset, from, to) {{{z, offset, material, 0, from, to}, {top, offset, material, 0, from, to}}}
#define SOLE {0, .004f, IRON}, {.014f, .012f, IRON}
#define SEAT(material) {HIPS, {{{.81f, -1, material, .4f}, {.83f, -.4f, material, .15f}, {.89f, -.03f, material}, \
                             {.95f, .003f, material}, {1.05f, .002f, material}}}}

const garment hats[] = {
    {"Ranger's Hat", 118, BRIGHT, {
        {BROW, {{{1.712f, -.2f, HAT, .4f}, {1.700f, .058f, HAT, .15f}, {1.706f, .064f, HAT}, {1.712f, .056f, HAT},
                 {1.718f, .008f, HAT_TRIM, .2f}, {1.741f, .003f, HAT_TRIM}, {1.742f, -.01f, HAT, .2f},
                 {1.800f, -.15f, HAT}, {1.826f, -.32f, HAT}, {1.832f, -.6f, HAT},
                 {1.822f, -1, HAT, .2f}}, .tilt = .14f}}},
        {{IVORY, {{.102f, .03f, 1.735f, .003f}, {.110f, -.02f, 1.775f, .020f}, {.108f, -.09f, 1.805f, .022f},
                  {.100f, -.16f, 1.805f, 0}}, {.8f}}}},
    {"Turban", 135, BRIGHT, {
        {BROW, {{{1.700f, -.2f, HAT, .5f}, {1.698f, .002f, HAT, .2f}, {1.712f, .014f, HAT},
                 {1.727f, .011f, HAT_TRIM, .4f}, {1.737f, .022f, HAT_TRIM}, {1.750f, .017f, HAT, .45f},
                 {1.763f, .025f, HAT}, {1.781f, .011f, HAT, .4f}, {1.795f, .011f, HAT}, {1.810f, -.12f, HAT, .35f},
                 {1.826f, -.25f, HAT}, {1.840f, -.6f, HAT}, {1.843f, -1, HAT}}, .tilt = .16f}}},
        {{GOLD, {{0, .132f, 1.757f, .021f}}, {0, .6f}}, {GLOW, {{0, .139f, 1.757f, .011f}}, {0, .4f}},
         {IVORY, {{0, .134f, 1.770f, .004f}, {0, .136f, 1.815f, .015f}, {0, .112f, 1.870f, 0}}, {0, .6f}}}},
    {"Field Hat", 5901, BRIGHT, {
        {BROW, {{{1.745f, -.3f, STRAW, .1f}, {1.706f, .092f, HAT, -.1f}, {1.704f, .104f, HAT}, {1.711f, .103f, HAT},
                 {1.722f, .084f, STRAW, 0, 0, 0, .003f}, {1.782f, -.12f, STRAW, 0, 0, 0, .002f}, {1.815f, -.6f, HAT},
                 {1.826f, -.7f, HAT}, {1.848f, -1, HAT}}, .tilt = .12f}}}},
    {"Mage's Hat", 119, BRIGHT, {
        {BROW, {{{1.714f, -.2f, HAT, .4f}, {1.696f, .078f, HAT, .15f}, {1.699f, .086f, HAT}, {1.707f, .076f, HAT},
                 {1.722f, .008f, HAT_TRIM, .2f}, {1.748f, -.02f, HAT_TRIM}, {1.749f, -.07f, HAT, .2f},
                 {1.790f, -.30f, HAT}, {1.835f, -.55f, HAT}, {1.85f, -1, HAT}}, .tilt = .16f}}},
        {{HAT, {{0, 0, 1.805f, .059f}, {0, -.012f, 1.858f, .038f}, {0, -.046f, 1.896f, .022f},
                {0, -.105f, 1.892f, .003f}}},
         {GOLD, {{0, .116f, 1.753f, .016f}}, {0, .65f}}}},
    {"Crested Helm", 75, BRIGHT, {
        {BROW, {{{1.704f, -.2f, IRON}, {1.700f, .008f, GOLD, .2f}, {1.708f, .010f, GOLD}, {1.722f, .006f, GOLD},
                 {1.723f, .001f, STEEL, .3f}, {1.755f, -.08f, STEEL}, {1.785f, -.28f, STEEL, -.1f},
                 {1.808f, -.58f, STEEL, -.2f}, {1.818f, -1, STEEL}}, .tilt = .10f}}},
        {{HAT, {{0, .078f, 1.800f, .016f}, {0, .020f, 1.838f, .036f}, {0, -.070f, 1.820f, .040f},
                {0, -.140f, 1.735f, .028f}, {0, -.150f, 1.640f, 0}}, {.55f}}}},
    {0}};

const garment shirts[] = {
    {"Tunic", 134, BRIGHT, {
        {TRUNK, {{{.770f, -.2f, SHIRT, .7f}, {.760f, .034f, SHIRT_TRIM, .1f, 0, 0, .008f},
                  {.795f, .032f, SHIRT, 0, 0, 0, .008f}, {.95f, .016f, SHIRT, 0, 0, 0, .004f},
                  {1.05f, .008f, SHIRT, .25f}, {1.10f, .008f, SHIRT, .25f}, {1.14f, .013f, SHIRT},
                  {1.44f, .007f, SHIRT}, {1.474f, .007f, SHIRT_TRIM}, {1.490f, .007f, SHIRT_TRIM}, NECK(1.491f)}}},
        BELT(LEATHER, 1.048f, 1.098f, .018f),
        {TRUNK, PANEL(GOLD, 1.043f, 1.103f, .022f, -13, 13)},
        {TRUNK, PANEL(LEATHER, 1.055f, 1.091f, .024f, -8, 8)},
        {TRUNK, {{{1.335f, .013f, SHIRT_TRIM, 0, -1, 1}, {1.44f, .010f, SHIRT_TRIM, 0, -17, 17},
                  {1.46f, .010f, SHIRT_TRIM, 0, -24, 24}, {1.478f, .010f, SHIRT_TRIM, 0, -42, 42}}}},
        {TRUNK, {{{1.375f, .015f, SKIN, .04f, -.5f, .5f}, {1.44f, .013f, SKIN, .02f, -9, 9},
                  {1.46f, .013f, SKIN, 0, -14, 14}, {1.474f, .013f, SKIN, 0, -24, 24},
                  {1.492f, .010f, SKIN, 0, -38, 38}, {1.515f, 0, SKIN, .08f, -38, 38}}}},
        {ARM,   {{{.915f, 0, SKIN, .2f}, {.935f, 0, SHIRT_TRIM, .5f}, {.936f, .009f, SHIRT_TRIM},
                  {.975f, .010f, SHIRT, .15f}, {1.03f, .011f, SHIRT}, {1.16f, .009f, SHIRT, .12f},
                  {1.27f, .007f, SHIRT}, {1.466f, .005f, SHIRT}}}}}},
    {"Doublet", 2596, BRIGHT, {
        {TRUNK, {{{.925f, -.2f, SHIRT, .7f}, {.915f, .030f, SHIRT_TRIM, 0, 0, 0, .006f},
                  {.932f, .028f, SHIRT, 0, 0, 0, .006f}, {1.05f, .008f, SHIRT, .25f}, {1.13f, .008f, SHIRT},
                  {1.47f, .008f, SHIRT}, {1.492f, .008f, SHIRT, .25f}, {1.520f, .011f, SHIRT_TRIM},
                  {1.528f, .013f, SHIRT_TRIM}, {1.526f, 0, SKIN, .3f}, {1.6f, 0, SKIN, .1f}}}},
        BELT(LEATHER, 1.048f, 1.082f, .017f),
        {TRUNK, PANEL(GOLD, 1.044f, 1.086f, .021f, -9, 9)},
        {TRUNK, {{{1.08f, .012f, SHIRT_TRIM, 0, -4, 4}, {1.22f, .012f, SHIRT_TRIM, 0, -4, 4},
                  {1.44f, .012f, SHIRT_TRIM, 0, -26, 26}, {1.46f, .012f, SHIRT_TRIM, 0, -31, 31},
                  {1.485f, .012f, SHIRT_TRIM, 0, -50, 50}}}},
        {TRUNK, {{{1.26f, .015f, LINEN, .1f, -.5f, .5f}, {1.44f, .015f, LINEN, .05f, -17, 17},
                  {1.46f, .015f, LINEN, .05f, -20, 20}, {1.49f, .015f, LINEN, .1f, -32, 32}}}},
        {ARM,   {{{.915f, 0, LEATHER, .3f}, {.925f, .006f, LEATHER}, {1.05f, .007f, LEATHER},
                  {1.051f, .002f, LINEN, .4f}, {1.08f, .016f, LINEN, .05f, 0, 0, .005f},
                  {1.17f, .020f, LINEN, 0, 0, 0, .006f}, {1.30f, .010f, LINEN, .1f, 0, 0, .004f},
                  {1.355f, .003f, SHIRT, .5f}, {1.350f, .018f, SHIRT_TRIM}, {1.366f, .018f, SHIRT},
                  {1.43f, .012f, SHIRT}, {1.466f, .006f, SHIRT}}}}}},
    {"Robe", 2591, BRIGHT, {
        {TRUNK, {{{.470f, -.2f, SHIRT, .7f}, {.455f, .030f, SHIRT_TRIM, .1f, 0, 0, .014f},
                  {.505f, .029f, SHIRT, 0, 0, 0, .014f}, {.80f, .026f, SHIRT, 0, 0, 0, .007f},
                  {.95f, .014f, SHIRT, 0, 0, 0, .003f}, {1.04f, .008f, SHIRT, .25f}, {1.13f, .009f, SHIRT, .25f},
                  {1.18f, .011f, SHIRT}, {1.490f, .008f, SHIRT}, NECK(1.491f)}}},
        BELT(SHIRT_TRIM, 1.045f, 1.130f, .020f),
        BELT(LEATHER, 1.078f, 1.097f, .025f),
        {TRUNK, {{{.66f, .046f, SHIRT_TRIM, 0, 16, 34}, {.80f, .040f, SHIRT_TRIM, .05f, 14, 33},
                  {.95f, .024f, SHIRT_TRIM, 0, 14, 32}, {1.05f, .016f, SHIRT_TRIM, .3f, 16, 30}}, true}},
        {TRUNK, {{{1.12f, .016f, SHIRT_TRIM, .2f, 14, 30}, {1.30f, .016f, SHIRT_TRIM, 0, -10, 6},
                  {1.44f, .015f, SHIRT_TRIM, 0, -36, -16}, {1.46f, .015f, SHIRT_TRIM, 0, -46, -21},
                  {1.496f, .014f, SHIRT_TRIM, 0, -110, -50}}, true}},
        {TRUNK, {{{1.31f, .014f, SHIRT_TRIM, .25f, -8, 6}, {1.44f, .014f, SHIRT_TRIM, 0, 16, 36},
                  {1.46f, .014f, SHIRT_TRIM, 0, 21, 46}, {1.496f, .014f, SHIRT_TRIM, 0, 50, 110}}, true}},
        {TRUNK, {{{1.33f, .013f, LINEN, .2f, -2, 2}, {1.44f, .012f, LINEN, .05f, -18, 18},
                  {1.493f, .011f, LINEN, .1f, -52, 52}}}},
        {ARM,   {{{.915f, 0, SKIN, .1f}, {.99f, 0, SHIRT, .75f}, {.950f, .036f, SHIRT_TRIM, .1f},
                  {.995f, .031f, SHIRT, 0, 0, 0, .004f}, {1.16f, .015f, SHIRT, .08f, 0, 0, .003f},
                  {1.30f, .008f, SHIRT}, {1.466f, .005f, SHIRT}}}}}},
    {"Surcoat", 130, BRIGHT, {
        {TRUNK, {{{.830f, -.2f, IRON}, {.820f, .024f, STEEL, .45f}, {1.05f, .008f, STEEL, .55f},
                  {1.46f, .008f, STEEL, .35f}, {1.461f, .016f, STEEL, .1f}, {1.495f, .016f, STEEL},
                  {1.516f, .012f, STEEL, -.2f}, NECK(1.515f)}}},
        {TRUNK, {{{.670f, .036f, SHIRT_TRIM, 0, -30, 30}, {.700f, .035f, SHIRT, 0, -31, 31},
                  {.82f, .031f, SHIRT, 0, -35, 35}, {1.05f, .014f, SHIRT, .2f, -52, 52},
                  {1.14f, .015f, SHIRT, 0, -56, 56}, {1.462f, .014f, SHIRT, 0, -58, 58}}}},
        {TRUNK, {{{.670f, .036f, SHIRT_TRIM, 0, 150, 210}, {.700f, .035f, SHIRT, 0, 149, 211},
                  {.82f, .031f, SHIRT, 0, 145, 215}, {1.05f, .014f, SHIRT, .2f, 128, 232},
                  {1.462f, .014f, SHIRT, 0, 122, 238}}}},
        {TRUNK, {{{1.20f, .019f, SHIRT_TRIM, 0, -.5f, .5f}, {1.30f, .019f, SHIRT_TRIM, 0, -19, 19},
                  {1.39f, .018f, SHIRT_TRIM, 0, -.5f, .5f}}}},
        BELT(LEATHER, 1.048f, 1.098f, .024f),
        {TRUNK, PANEL(GOLD, 1.043f, 1.103f, .028f, -11, 11)},
        {ARM,   {{{.915f, 0, LEATHER, .3f}, {.925f, .007f, LEATHER}, {1.07f, .010f, GOLD}, {1.082f, .011f, GOLD},
                  {1.083f, .003f, STEEL, .55f}, {1.33f, .004f, STEEL, .45f}}}},
        {ARM,   {{{1.31f, 0, IRON}, {1.295f, .020f, STEEL, .1f}, {1.360f, .013f, STEEL, .5f}, {1.352f, .029f, GOLD},
                  {1.366f, .029f, STEEL}, {1.425f, .024f, STEEL, -.1f}, {1.458f, .020f, STEEL, -.2f},
                  {1.478f, -1, STEEL}}}}}},
    {0}};

const garment trousers[] = {
    {"Trousers", 127, EARTHY, {SEAT(TROUSERS),
        {LEG, {{{.10f, 0, TROUSERS_TRIM, .3f}, {.102f, .007f, TROUSERS_TRIM}, {.135f, .007f, TROUSERS},
                {.40f, .005f, TROUSERS}, {.47f, .011f, TROUSERS, .14f}, {.53f, .010f, TROUSERS, -.08f},
                {.70f, .007f, TROUSERS}, {.99f, 0, TROUSERS}}}},
        {LEG, {{{.41f, .010f, TROUSERS_TRIM, .1f, 84, 96}, {.47f, .014f, TROUSERS_TRIM, .1f, 84, 96},
                {.70f, .010f, TROUSERS_TRIM, .1f, 85, 95}, {.92f, .005f, TROUSERS_TRIM, .1f, 86, 94}}}}}},
    {"Breeches", 117, BRIGHT, {SEAT(TROUSERS),
        {LEG, {{{.10f, .002f, LINEN, .1f}, {.425f, .002f, TROUSERS_TRIM, .4f}, {.426f, .009f, TROUSERS_TRIM},
                {.455f, .009f, TROUSERS, .4f}, {.485f, .020f, TROUSERS, 0, 0, 0, .006f},
                {.58f, .020f, TROUSERS, 0, 0, 0, .007f}, {.74f, .010f, TROUSERS, 0, 0, 0, .004f},
                {.86f, .005f, TROUSERS}, {.99f, 0, TROUSERS}}}}}},
    {"Leggings", 2599, EARTHY, {SEAT(TROUSERS),
        {LEG, {{{.10f, .003f, TROUSERS}, {.99f, .002f, TROUSERS}}}},
        {LEG, {{{.445f, .006f, LEATHER, .2f, -12, 12}, {.475f, .015f, LEATHER, 0, -52, 52},
                {.525f, .016f, LEATHER, -.15f, -52, 52}, {.565f, .006f, LEATHER, 0, -12, 12}}}},
        {LEG, {{{.490f, .003f, TROUSERS_TRIM}, {.492f, .008f, TROUSERS_TRIM}, {.510f, .008f, TROUSERS_TRIM},
                {.512f, .003f, TROUSERS_TRIM}}}},
        {LEG, {{{.680f, .003f, LEATHER}, {.682f, .008f, LEATHER}, {.706f, .008f, LEATHER},
                {.708f, .003f, LEATHER}}, .tilt = -.15f}}}},
    {0}};

const garment footwear[] = {
    {"Boots", 115, EARTHY, {
        {FOOT, {{SOLE, {.015f, .009f, SHOES}, {.085f, .011f, SHOES}, {.12f, .014f, SHOES, .18f}, {.20f, .013f, SHOES},
                 {.345f, .012f, SHOES, .3f}, {.338f, .023f, SHOES, -.1f}, {.395f, .025f, SHOES_TRIM},
                 {.408f, .025f, SHOES_TRIM}, {.406f, 0, IRON}}}}}},
    {"Shoes", 132, EARTHY, {
        {FOOT, {{SOLE, {.015f, .008f, SHOES}, {.09f, .010f, SHOES}, {.125f, .012f, SHOES, .3f},
                 {.122f, .019f, SHOES_TRIM}, {.152f, .021f, SHOES_TRIM}, {.15f, 0, IRON}}}},
        {FOOT, PANEL(GOLD, .062f, .090f, .016f, -24, 24)}}},
    {"Wrapped Boots", 2606, BRIGHT, {
        {FOOT, {{SOLE, {.015f, .009f, LEATHER}, {.095f, .011f, SHOES_TRIM}, {.115f, .018f, SHOES, .3f},
                 {.145f, .019f, SHOES}, {.175f, .014f, SHOES_TRIM}, {.187f, .014f, SHOES, .2f}, {.215f, .018f, SHOES},
                 {.245f, .013f, SHOES_TRIM}, {.257f, .013f, SHOES, .2f}, {.285f, .017f, SHOES}, {.305f, .013f, SHOES},
                 {.306f, 0, SHOES}}}}}},
    {0}};
// clang-format on
