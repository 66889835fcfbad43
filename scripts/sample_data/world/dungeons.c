// The dungeon and the hub. A room's place in its list gives its cell number, which sites.h relies on.
#include "scripts/sample_data/world/dungeons.h"

#include "scripts/sample_data/world/props.h"

static const room_style hall = {PAINT_FLAGSTONES, PAINT_DEEP_MASONRY, PAINT_FLAGSTONES, PAINT_DEEP_MASONRY};
static const room_style tunnel = {PAINT_FLAGSTONES, PAINT_DEEP_MASONRY, PAINT_FLAGSTONES, UNPAINTED};
static const room_style crypt = {PAINT_FLAGSTONES, PAINT_MOSSY_MASONRY, PAINT_FLAGSTONES, PAINT_DEEP_MASONRY};
static const room_style damp = {PAINT_COBBLES, PAINT_MOSSY_MASONRY, PAINT_FLAGSTONES, UNPAINTED};
static const room_style store = {PAINT_BOARDS, PAINT_DEEP_MASONRY, PAINT_BOARDS, PAINT_TIMBER};
static const room_style rotunda = {PAINT_FLAGSTONES, PAINT_MASONRY, PAINT_CREAM_PLASTER, PAINT_TIMBER};
static const room_style alcove = {PAINT_STONE, PAINT_SLATES, PAINT_STONE, UNPAINTED};

// clang-format off
const room_plan dungeons_elder_deep = {
    .rooms = (const room[]){
        ROOM(&hall, 4, 16, -16, -4, 0, 5), // the start
        ROOM(&tunnel, 16, 26, -11.5f, -8.5f, 0, 3.5f),
        ROOM(&hall, 26, 36, -15, -5, 0, 4.5f), // the guardroom
        ROOM(&tunnel, 36, 40, -11.5f, -8.5f, 0, 3),
        ROOM(&store, 40, 47, -13.5f, -6.5f, 0, 3.5f), // where the key is
        ROOM(&tunnel, 30.3f, 31.7f, -15.6f, -15, 0, 2.3f), // the doorway
        ROOM(&tunnel, 29.5f, 32.5f, -19, -15.6f, 0, 3.5f),
        ROOM(&tunnel, 29.5f, 32.5f, -29, -19, -6, 3.5f, .stairs = STAIRS_UP_NORTH, .rise = 6),
        ROOM(&hall, 21, 41, -45, -29, -6, 1), // the great hall
        ROOM(&tunnel, 15, 21, -38.5f, -35.5f, -6, -2.5f),
        ROOM(&crypt, 7, 15, -41, -33, -6, -2),
        ROOM(&tunnel, 9.5f, 12.5f, -51, -41, -12, -2.5f, .stairs = STAIRS_UP_NORTH, .rise = 6),
        ROOM(&crypt, 4, 18, -63, -51, -12, -7.5f), // the crypt
        ROOM(&damp, 18, 28, -58.5f, -55.5f, -12, -8.5f),
        ROOM(&crypt, 28, 38, -62, -52, -12, -7), // the way out
        ROOM(&tunnel, 41, 48, -38.5f, -35.5f, -6, -2.5f),
        ROOM(&store, 48, 55, -41, -33, -6, -2.5f), // the storeroom
        {0}},
    .furniture = (const object_spec[]){
        {PROP_BRAZIER, {14.5f, -6.5f, 0}}, {PROP_BRAZIER, {14.5f, -13.5f, 0}}, {PROP_RUG, {10, -10, 0}},
        {PROP_BANNER, {8, -4.25f, 0, 180}}, {PROP_BANNER, {12, -4.25f, 0, 180}}, {PROP_BANNER, {10, -15.75f, 0}},
        {PROP_TORCH, {4.25f, -10, 0, 90}}, {PROP_TORCH, {21, -8.75f, 0, 180}},
        {PROP_TABLE, {28.5f, -6.6f, 0}}, {PROP_BENCH, {28.5f, -5.4f, 0, 180}}, {PROP_BARREL, {35.2f, -5.8f, 0}},
        {PROP_TORCH, {29.5f, -14.75f, 0}}, {PROP_TORCH, {32.5f, -14.75f, 0}}, {PROP_BANNER, {32.5f, -5.25f, 0, 180}},
        {PROP_SHELVES, {43, -6.7f, 0, 180}}, {PROP_CRATE, {46.2f, -12.7f, 0, 8}}, {PROP_BED, {42, -12.4f, 0}},
        {PROP_TORCH, {46.75f, -10, 0, 270}}, {PROP_TORCH, {29.75f, -24, -3, 90}},
        {PROP_PILLAR, {26, -33.5f, -6}}, {PROP_PILLAR, {36, -33.5f, -6}}, {PROP_PILLAR, {26, -40.5f, -6}},
        {PROP_PILLAR, {36, -40.5f, -6}}, {PROP_BRAZIER, {28.5f, -43, -6}}, {PROP_BRAZIER, {33.5f, -43, -6}},
        {PROP_BANNER, {31, -44.75f, -5}}, {PROP_BANNER, {26, -44.75f, -5}}, {PROP_BANNER, {36, -44.75f, -5}},
        {PROP_TORCH, {28, -29.25f, -6, 180}}, {PROP_TORCH, {34, -29.25f, -6, 180}},
        {PROP_TORCH, {7.25f, -37, -6, 90}}, {PROP_BOULDER, {8.4f, -34.4f, -6}}, {PROP_TORCH, {9.75f, -46, -9, 90}},
        {PROP_TOMB, {5.8f, -54, -12}}, {PROP_TOMB, {5.8f, -57, -12}}, {PROP_TOMB, {5.8f, -60, -12}},
        {PROP_TOMB, {14, -61.4f, -12}}, {PROP_BRAZIER, {10, -61.6f, -12}}, {PROP_TORCH, {23, -55.75f, -12, 180}},
        {PROP_MENHIR, {35.6f, -54.4f, -12}}, {PROP_MENHIR, {35.6f, -59.6f, -12}}, {PROP_TORCH, {31, -52.25f, -12, 180}},
        {PROP_CRATE, {54.2f, -33.8f, -6}}, {PROP_CRATE, {53, -33.9f, -6, 15}}, {PROP_BARREL, {54.3f, -40.2f, -6}},
        {PROP_BARREL, {53.3f, -40.3f, -6}}, {PROP_TORCH, {54.75f, -37, -6, 270}},
        {PROP_CARPET, {31, -43, -6}}, {PROP_CARPET, {31, -40, -6}}, {PROP_CARPET, {31, -37, -6}}, {PROP_CARPET, {31, -34, -6}},
        {PROP_CRYSTALS, {4.7f, -62.3f, -12, 30}}, {PROP_CRYSTALS, {4.7f, -51.7f, -12, 100}}, {PROP_CRYSTALS, {37.3f, -61.3f, -12}},
        {PROP_TOADSTOOLS, {14.3f, -40.3f, -6}}, {PROP_TOADSTOOLS, {26, -58.1f, -12, 70}}, {PROP_TOADSTOOLS, {17.3f, -51.7f, -12}},
        {PROP_RUBBLE, {4.9f, -15, 0}}, {PROP_RUBBLE, {23.5f, -11, 0, 90}}, {PROP_RUBBLE, {22, -44, -6}},
        {PROP_RUBBLE, {37.3f, -39.6f, -6, 50}}, {PROP_RUBBLE, {24.8f, -34.5f, -6, 200}}, {PROP_RUBBLE, {10, -33.8f, -6}},
        {PROP_RUBBLE, {7.8f, -58.6f, -12, 130}}, {PROP_RUBBLE, {29, -61, -12}},
        {0}}};

const room_plan dungeons_hub = {
    .rooms = (const room[]){
        ROOM(&rotunda, 13, 27, -27, -13, 0, 7),
        ROOM(&alcove, 18, 22, -13, -9, 0, 4),
        ROOM(&alcove, 27, 31, -22, -18, 0, 4),
        ROOM(&alcove, 18, 22, -31, -27, 0, 4),
        ROOM(&alcove, 9, 13, -22, -18, 0, 4),
        {0}},
    .furniture = (const object_spec[]){
        {PROP_PILLAR, {15, -15, 0}}, {PROP_PILLAR, {25, -15, 0}}, {PROP_PILLAR, {15, -25, 0}}, {PROP_PILLAR, {25, -25, 0}},
        {PROP_TORCH, {17.3f, -13.25f, 0, 180}}, {PROP_TORCH, {26.75f, -17.3f, 0, 270}},
        {PROP_TORCH, {22.7f, -26.75f, 0}}, {PROP_TORCH, {13.25f, -22.7f, 0, 90}},
        {PROP_BANNER, {23, -13.25f, 0, 180}}, {PROP_BANNER, {26.75f, -23, 0, 270}},
        {PROP_BANNER, {17, -26.75f, 0}}, {PROP_BANNER, {13.25f, -17, 0, 90}}, {PROP_RUG, {20, -20, 0}},
        {0}}};
// clang-format on
