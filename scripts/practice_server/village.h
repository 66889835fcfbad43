// Little Arwic: who lives there, what lies about, and what needs doing.
#pragma once

#include "proto/bus/messages.h"

// In each of these the first member means none. Save files name items and quests, so all may be reordered.

typedef enum {
    NO_ITEM,
    ITEM_SHIRT,
    ITEM_SACK,
    ITEM_PYREAL,
    ITEM_APPLE,
    ITEM_BEACON_CONTRACT,
    ITEM_LOAF,
    ITEM_LOCKET,
    ITEM_MUSHROOM,
    ITEM_COUNT
} item_id;

typedef enum {
    NO_QUEST,
    QUEST_WATER,
    QUEST_HENS,
    QUEST_BREAD,
    QUEST_LOCKET,
    QUEST_BEACON,
    QUEST_NEWS,
    QUEST_SUPPER,
    QUEST_COUNT
} quest_id;

typedef enum {
    NO_THING,
    WARDEN,
    FARMER,
    BAKER,
    FERRYMAN,
    WIDOW,
    INNKEEPER,
    CRIER,
    KEEPER,
    WELL,
    SPECKLED_HEN,
    RUSSET_HEN,
    SNOWY_HEN,
    OLD_OAK,
    FAIRY_RING,
    BEACON,
    NOTICE_BOARD,
    SCARECROW,
    HILL_PORTAL,
    HOME_PORTAL,
    MAGPIE_DOOR,
    THING_COUNT
} thing_id;

typedef enum {
    ROLE_VILLAGER, // offers and takes quests
    ROLE_CRIER,    // makes every kind of noise
    ROLE_CHORE,    // each use is a step of its quest
    ROLE_STRAY,    // one step of its quest, once
    ROLE_SOURCE,   // yields the item that its quest wants
    ROLE_SIGN,     // shows a popup
    ROLE_PORTAL,   // closed until its quest, if it has one, has been done
} thing_role;

typedef struct {
    uint32_t landblock;
    double x, y;
} spot;

typedef struct {
    const char *name;
    thing_role role;
    spot at;
    const char *idle; // its answer when no quest is concerned
    quest_id quest;
    const char *step; // what happens when one is
    spot leads_to;
} thing;

typedef struct {
    const char *name;
    uint32_t type;     // the game's item type
    uint32_t at_first; // how many a new character has
    bool stacks, worn, in_sack;
    quest_id contract; // which using it adds
} item;

typedef struct {
    const char *name; // of its contract in the sample data, whose id is the quest's
    thing_id giver, receiver;
    uint32_t goal; // steps that the contract counts
    item_id lent, wanted;
    seconds time_limit; // 0 for none
    seconds wait;       // before it repeats: may be NEVER, or 0 for what the options say
    uint32_t pay;
    const char *greeting, *question, *accepted, *reminder, *thanks, *rest;
} quest;

extern const thing things[THING_COUNT];
extern const item items[ITEM_COUNT];
extern const quest quests[QUEST_COUNT];
extern const spot village_green; // where every character starts

place place_of(spot s);
bool is_person(const thing *t);
bool is_villager_name(const char *name); // in any letter case
double use_radius_of(const thing *t);    // metres between its body and the player's
