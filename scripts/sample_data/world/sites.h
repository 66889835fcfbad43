// What a server needs to know of the sample world: where things can stand, and the ids of their models and
// icons. These are plain constants, with nothing to link.
#pragma once

#include <stdint.h>

enum {
    SITES_VILLAGE = 0xC6A9, // landblocks
    SITES_HILL = 0xC7A9,
    SITES_HAMLET = 0xCBB0,  // Juniper Ridge, on an island of its own
    SITES_DUNGEON = 0x01D9, // Elder Deep
    SITES_HUB = 0x0107,
};

// A spot on a floor, with room for a person.
typedef struct {
    uint32_t cell;
    float x, y, z;
    float heading; // degrees clockwise from north
} sample_site;

// Each is an initialiser for a sample_site.
// clang-format off
#define SITE_GREEN            {0xC6A9001C, 84, 84, 20, 340}     // turned, so as not to hide the Warden
#define SITE_LIFESTONE        {0xC6A9001C, 75, 77, 20, 45}
#define SITE_SIGN             {0xC6A9001C, 92, 79.5f, 20, 315}
#define SITE_CHEST            {0xC6A9001D, 76, 99, 20, 180}       // in front of the inn
#define SITE_DUNGEON_PORTAL   {0xC6A90014, 56, 80, 20, 90}
#define SITE_HUB_PORTAL       {0xC6A9001B, 76, 63, 20, 0}
#define SITE_TAPROOM          {0xC6A90101, 81, 103, 20, 180}      // of the inn
#define SITE_UPSTAIRS         {0xC6A90105, 83, 103, 23, 270}
#define SITE_CELLAR           {0xC6A90108, 80, 101.2f, 17.4f, 0}
#define SITE_BROKER           {0xC6A90125, 107, 108.5f, 20, 180}  // in the shop

// Each is in the middle of a doorway that SETUP_DOOR fills, and faces out.
#define SITE_INN_DOOR         {0xC6A90100, 80, 100.15f, 20, 180}
#define SITE_HALL_DOOR        {0xC6A90112, 64.722f, 103.278f, 20, 135}
#define SITE_SHOP_DOOR        {0xC6A90124, 107, 104.15f, 20, 180}
#define SITE_WIDOW_DOOR       {0xC6A9012A, 64.85f, 91, 20, 90}
#define SITE_BAKERY_DOOR      {0xC6A90130, 65, 65.85f, 20, 0}
#define SITE_FARM_DOOR        {0xC6A90136, 107, 65.85f, 20, 0}

// The dungeon, in the order that one comes to them. The only way on from the guardroom is through the door.
#define SITE_DUNGEON_START    {0x01D90100, 10, -10, 0, 90}
#define SITE_GUARDROOM        {0x01D90102, 31, -10, 0, 180}
#define SITE_KEY_CHEST        {0x01D90104, 45.8f, -10, 0, 270}    // in a side room
#define SITE_DUNGEON_DOOR     {0x01D90105, 31, -15.3f, 0, 0}
#define SITE_GREAT_HALL       {0x01D90108, 31, -37, -6, 0}
#define SITE_STOREROOM        {0x01D90110, 52, -37, -6, 270}
#define SITE_CRYPT            {0x01D9010C, 11, -57, -12, 0}
#define SITE_DUNGEON_EXIT     {0x01D9010E, 35, -57, -12, 270}

// The hub is one room, with an alcove for a portal in each wall.
#define SITE_HUB_ARRIVAL      {0x01070100, 20, -20, 0, 0}
#define SITE_HUB_NORTH        {0x01070101, 20, -10.8f, 0, 180}
#define SITE_HUB_EAST         {0x01070102, 29.2f, -20, 0, 270}
#define SITE_HUB_SOUTH        {0x01070103, 20, -29.2f, 0, 0}
#define SITE_HUB_WEST         {0x01070104, 10.8f, -20, 0, 90}

#define SITE_HAMLET_ARRIVAL   {0xCBB0000D, 40, 108, 30, 270}
#define SITE_HAMLET_PORTAL    {0xCBB0000D, 44, 101, 30, 315}
#define SITE_HAMLET_RANGER    {0xCBB00005, 12, 108, 30, 90}       // where the contract table has Ranger Teague
// clang-format on

// Setups. The game's own files have nothing at these ids, nor at those below.
enum {
    SETUP_DOOR = 0x0200F000, // with MOTIONS_DOOR
    SETUP_CHEST,             // with MOTIONS_CHEST
    SETUP_PORTAL,
    SETUP_LIFESTONE,
    SETUP_SIGN,
    SETUP_NOTICE_BOARD,
    SETUP_WELL,
    SETUP_OLD_OAK,
    SETUP_FAIRY_RING,
    SETUP_BEACON,
    SETUP_SCARECROW,
    SETUP_SPECKLED_HEN,
    SETUP_RUSSET_HEN,
    SETUP_SNOWY_HEN,
    SETUP_SHEEP, // animals have MotionTables of their own, which their Setups name
    SETUP_DOG,
    // Loose items, which block nobody.
    SETUP_SACK,
    SETUP_BUCKET,
    SETUP_LETTER,
    SETUP_KEY,
    SETUP_COINS,
    SETUP_APPLE,
    SETUP_SWORD,
    SETUP_SHIELD,
    SETUP_CAP,
    SETUP_CLOTHES,
    SETUP_LOAF,
    SETUP_END
};

// MotionTables, which rest closed (0x4000000C) or open (0x4000000B).
enum { MOTIONS_DOOR = 0x0900F000, MOTIONS_CHEST };

// Pictures of 32 x 32.
enum {
    ICON_COINS = 0x0600F000,
    ICON_BUCKET,
    ICON_LETTER,
    ICON_KEY,
    ICON_CONTRACT,
    ICON_BOOK,
    ICON_PACK,
    ICON_SACK,
    ICON_SALVAGE,
    ICON_SHIRT,
    ICON_TROUSERS,
    ICON_BOOTS,
    ICON_CAP,
    ICON_SWORD,
    ICON_SHIELD,
    ICON_BOW,
    ICON_ARROWS,
    ICON_WAND,
    ICON_APPLE,
    ICON_LOAF,
    ICON_CHEESE,
    ICON_MUSHROOM,
    ICON_HEALING_KIT,
    ICON_POTION,
    ICON_LOCKET,
    ICON_GEM,
    ICON_CHEST,
    ICON_DOOR,
    ICON_PORTAL,
    ICON_LIFESTONE,
    ICON_SIGN,
    ICON_PERSON,
    ICON_BLESSING,
    ICON_WARD,
    ICON_VITAE,
    ICON_END
};

// The spell table, with the game's numbers for spells of the same effect.
enum {
    SAMPLE_SPELL_STRENGTH = 2,
    SAMPLE_SPELL_HEAL = 6,
    SAMPLE_SPELL_ARMOR = 24,
    SAMPLE_SPELL_VITAE = 666,
    SAMPLE_SPELL_RUN = 982,
    SAMPLE_SPELL_ENDURANCE = 1349,
};
