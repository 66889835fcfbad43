// The thirteen heritages as we imagine them.
#include "scripts/sample_data/people/heritages.h"

enum {
    RAVEN = 0x26222C,
    COCOA = 0x4A2E20,
    CHESTNUT = 0x7A4526,
    AUBURN = 0x96361E,
    COPPER = 0xC8642A,
    HONEY = 0xD0A050,
    FLAX = 0xE6D09A,
    SILVER = 0xA8ACB6,
    SNOW = 0xE8E8F0,
    MIDNIGHT = 0x27366A,
    PLUM = 0x6A3478,
    MOSS = 0x4E6E42,
    BLOOD = 0x8E1C2C,
    BROWN = 0x7A4A24,
    HAZEL = 0x9A8238,
    GREEN = 0x44A05C,
    BLUE = 0x3E86D0,
    GREY = 0x8496A4,
    AMBER = 0xF0A428,
    VIOLET = 0xA468F0,
    RED = 0xF04434,
    CYAN = 0x48DCF0,
    LIME = 0x9CF03C,
    EYE_WHITE = 0xF8F4EE,
};

// clang-format off
#define ROUND_EARS {SKIN, {{.086f, -.004f, 1.634f, .011f}, {.092f, -.010f, 1.656f, .018f}}, {.42f, .3f}, \
                    .shade = .04f}, \
                   {SKIN, {{.0905f, -.001f, 1.641f, .006f}, {.0965f, -.006f, 1.655f, .010f}}, {.42f, .3f}, \
                    .shade = .3f}
#define POINTED_EARS(x, y, z) {SKIN, {{.082f, 0, 1.640f, .012f}, {.098f, -.010f, 1.660f, .020f}, {x, y, z, 0}}, \
                               {.25f, .55f}, .shade = .08f}

const heritage_design heritage_designs[HERITAGE_COUNT] = {
    { // Aluvian: fair and sturdy, among wooded hills
     LIVING, {1.03f, 1, 1}, {0xF6D2B6, 0xCE9670, 0xC05C5C, 0x3560A8, EYE_WHITE},
     {CHESTNUT, COCOA, AUBURN, COPPER, HONEY, FLAX, RAVEN, SILVER}, {BLUE, GREEN, GREY, HAZEL, BROWN},
     {0x4C86C4, 0xD6E6E0, 0xFFF6D8, 0x27503C, 0x5E8046, HILLS, FOREST}, {ROUND_EARS}},
    { // Gharu'ndim: dark, with gold in their ears, among dunes
     LIVING, {.98f, 1, 1.005f}, {0xC48C5E, 0x6C4028, 0x8E4038, 0xF0DCB0, EYE_WHITE},
     {RAVEN, COCOA, CHESTNUT, AUBURN, SILVER, SNOW}, {BROWN, AMBER, HAZEL, GREEN, GREY},
     {0x3C7CA8, 0xF8D8A0, 0xFFF4D0, 0xB0602E, 0xD09C5A, TOWERS, DUNES},
     {ROUND_EARS, {GOLD, {{.090f, 0, 1.628f, .002f}, {.100f, .004f, 1.616f, .0028f},
                          {.091f, .003f, 1.603f, .0034f}, {.082f, .002f, 1.616f, .0028f},
                          {.090f, 0, 1.628f, .002f}}}}},
    { // Sho: slight and black-haired, under misty peaks
     LIVING, {.94f, .99f, .985f}, {0xF4D6AC, 0xCCA070, 0xC05450, 0xC02C2C, EYE_WHITE},
     {RAVEN, COCOA, MIDNIGHT, CHESTNUT, SILVER, SNOW}, {BROWN, HAZEL, GREY, AMBER},
     {0xB87C94, 0xF8E0D0, 0xE8483C, 0x3C4A62, 0x687C68, PEAKS, PEAKS}, {ROUND_EARS}},
    { // Viamontian: tall and blue, before a city of towers
     LIVING, {1.02f, 1, 1.015f}, {0xB4CCEC, 0x6484BC, 0x6A54A0, 0xF0F0F8, EYE_WHITE},
     {FLAX, HONEY, RAVEN, COCOA, COPPER, MIDNIGHT, SNOW}, {GREY, BLUE, VIOLET, GREEN, AMBER},
     {0x5C6CB0, 0xFAD8B4, 0xFFF0C8, 0x6A5670, 0x948478, HILLS, TOWERS}, {ROUND_EARS}},
    { // Umbraen: dusk-skinned, with ram's horns and black eyes
     LIVING, {.97f, 1, 1.005f}, {0x74648C, 0x40385A, 0x302040, 0xD078F8, 0x2C2238},
     {SNOW, RAVEN, PLUM, BLOOD, MIDNIGHT, SILVER}, {RED, VIOLET, AMBER, CYAN},
     {0x2C1C50, 0xC880B0, 0xF4E0F8, 0x281A40, 0x483860, PEAKS, SPIRES},
     {POINTED_EARS(.124f, -.036f, 1.700f),
      {IRON, {{.052f, .052f, 1.742f, .020f}, {.092f, .050f, 1.790f, .022f}, {.136f, .004f, 1.786f, .018f},
              {.146f, -.016f, 1.730f, .012f}, {.134f, .026f, 1.700f, 0}}, .ribs = 9, .shade = -.3f}}},
    { // Gear Knight: from brass to bronze, before a foundry
     GEAR_KNIGHT, {1.08f, 1.04f, 1.01f}, {0xE8C474, 0x96562E},
     {SILVER, BLOOD, MIDNIGHT, MOSS, RAVEN, SNOW}, {CYAN, AMBER, LIME, RED, VIOLET},
     {0x1C3444, 0x88B0B4, 0xF0F8E8, 0x20303C, 0x44505A, TOWERS, TOWERS}},
    { // Tumerok: russet, long-eared, tusked and tailed, in deep forest
     LIVING, {1.07f, 1.06f, 1.01f}, {0xD08454, 0x8C4638, 0x74302E, 0xF4ECD8, 0xF8E8B0},
     {RAVEN, COCOA, BLOOD, MOSS, SNOW, MIDNIGHT}, {AMBER, GREEN, RED, HAZEL},
     {0x3A8480, 0xDCE8A8, 0xFCFCD8, 0x1C4434, 0x4C6634, FOREST, FOREST},
     {POINTED_EARS(.190f, -.030f, 1.684f), {IVORY, {{.021f, .088f, 1.586f, .0052f}, {.027f, .099f, 1.598f, .0046f},
         {.031f, .100f, 1.618f, 0}}}},
     {{SKIN, {{0, -.08f, .92f, .036f}, {0, -.19f, .78f, .028f}, {0, -.20f, .52f, .020f}, {0, -.25f, .36f, .014f}}},
      {HAIR, {{0, -.245f, .37f, .014f}, {0, -.275f, .32f, .032f}, {0, -.34f, .26f, 0}}}}},
    { // Lugian: grey and massive, with a heavy brow, in the high mountains
     LIVING, {1.42f, 1.2f, 1.025f}, {0xB4B8BC, 0x6C7480, 0x6A606C, 0xB84428, 0xF0ECDC},
     {RAVEN, SILVER, SNOW, COCOA, AUBURN}, {GREY, AMBER, BLUE, BROWN},
     {0x3C68A4, 0xE4ECF4, 0xFFFFFF, 0x48566E, 0x8C8880, PEAKS, PEAKS},
     {ROUND_EARS, {SKIN, {{.004f, .087f, 1.679f, .012f}, {.036f, .080f, 1.683f, .015f},
                          {.066f, .052f, 1.681f, .012f}}}}},
    { // Empyrean: slender and pale gold, with long ears and a jewel on the brow
     LIVING, {.9f, .97f, 1.025f}, {0xFAEAD8, 0xD8BC94, 0xC8808C, 0xE0A828, EYE_WHITE},
     {SNOW, FLAX, HONEY, SILVER, PLUM, MIDNIGHT}, {VIOLET, CYAN, AMBER, BLUE},
     {0x3860B0, 0xC0F0EC, 0xFFFFF0, 0x3C7898, 0x78A8B0, SPIRES, HILLS},
     {POINTED_EARS(.140f, -.040f, 1.745f), {GLOW, {{0, .097f, 1.694f, .0075f}}, {.2f, .4f}},
      {GOLD, {{.004f, .098f, 1.696f, .002f}, {.040f, .088f, 1.706f, .002f}, {.072f, .054f, 1.708f, .002f},
              {.088f, .004f, 1.700f, .002f}}}}},
    { // Penumbraen: ashen, with small straight horns, at twilight
     LIVING, {.95f, 1, 1}, {0xDCD0E4, 0x9C8CB4, 0x684880, 0x40285C, 0x38304C},
     {RAVEN, PLUM, MIDNIGHT, SNOW, BLOOD, SILVER}, {CYAN, VIOLET, AMBER, RED},
     {0x1C2854, 0x8C90C8, 0xF0F0FF, 0x20244A, 0x444870, SPIRES, FOREST},
     {POINTED_EARS(.124f, -.036f, 1.700f), {IRON, {{.044f, .070f, 1.728f, .015f}, {.060f, .094f, 1.768f, .011f},
         {.060f, .088f, 1.818f, 0}}, .ribs = 4, .shade = -.3f}}},
    { // Undead: gaunt and green, in a marsh
     UNDEAD, {.86f, .96f, 1}, {0xC4CCAC, 0x74866C, 0x505048, 0x502838, 0xE4DCB8},
     {SILVER, SNOW, RAVEN, MOSS, COCOA}, {LIME, CYAN, RED, AMBER},
     {0x14282C, 0x709C80, 0xE0F4C8, 0x142420, 0x38463A, TOWERS, SPIRES}, {ROUND_EARS}},
    { // Olthoi: in the hive
     OLTHOI, {1, 1, 1}, {0x6C62B0, 0x34406C},
     {PLUM, BLOOD, COPPER, MOSS, SILVER}, {AMBER, RED, LIME, CYAN},
     {0x301420, 0xC87848, 0xF8C070, 0x34181C, 0x5C382C, SPIRES, SPIRES, .extra_shadow = .3f}},
    { // Olthoi spitter: by the acid pools
     ACID_OLTHOI, {ACID_OLTHOI_SIZE, ACID_OLTHOI_SIZE, ACID_OLTHOI_SIZE}, {0xB85838, 0x642C34},
     {RAVEN, HONEY, MOSS, PLUM, FLAX}, {LIME, AMBER, CYAN, VIOLET},
     {0x102420, 0x88AC50, 0xE0F890, 0x16261C, 0x38482A, SPIRES, SPIRES, .extra_shadow = .3f}},
};
// clang-format on
