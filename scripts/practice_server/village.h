// Little Arwic: who lives there, what lies about, and what needs doing.
#pragma once

#include "proto/bus/messages.h"
#include "scripts/practice_server/registry.h"
#include "scripts/sample_data/world/sites.h"

// In each of these the first member means none. Save files hold the numbers of quests and of strays.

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
    ITEM_LETTER,
    ITEM_KEY,
    ITEM_CAP,
    ITEM_SHIELD,
    ITEM_SWORD,
    ITEM_BLADE,
    ITEM_KIT,
    ITEM_TONIC,
    ITEM_GEM,
    ITEM_COPPER,
    ITEM_OAK,
    ITEM_WATER_CONTRACT,
    ITEM_HENS_CONTRACT,
    ITEM_BREAD_CONTRACT,
    ITEM_LOCKET_CONTRACT,
    ITEM_LIGHTING_CONTRACT,
    ITEM_NEWS_CONTRACT,
    ITEM_SUPPER_CONTRACT,
    ITEM_GHOST_CONTRACT,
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
    QUEST_GHOST,
    QUEST_COUNT
} quest_id;

typedef enum {
    NO_OBJECT,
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
    SCHOLAR,
    DELVER,
    INN_DOOR,
    HALL_DOOR,
    SHOP_DOOR,
    COTTAGE_DOOR,
    BAKERY_DOOR,
    FARM_DOOR,
    IRON_DOOR,
    DUNGEON_PORTAL,
    SURFACE_PORTAL,
    HUB_PORTAL,
    HUB_TO_HAMLET,
    HUB_TO_HILL,
    HUB_TO_VILLAGE,
    HUB_TO_DUNGEON,
    HAMLET_PORTAL,
    BROKER,
    LIFESTONE,
    SIGNPOST,
    INN_CHEST,
    KEY_CHEST,
    BRUTE,
    RANGER,
    GHOST,
    CRYPT_SIGN,
    EWE,
    RAM,
    LAMB,
    FARM_DOG,
    WAYFINDER,
    OBJECT_COUNT
} object_id;

typedef enum {
    ROLE_VILLAGER,  // offers and takes quests
    ROLE_BYSTANDER, // has a speech to make
    ROLE_CRIER,     // sends every kind of chat line
    ROLE_CHORE,     // each use is a step of its quest
    ROLE_STRAY,     // one step of its quest, once
    ROLE_SOURCE,    // yields the item that its quest wants
    ROLE_SIGN,      // shows a popup
    ROLE_PORTAL,    // closed until its quest, if it has one, has been done
    ROLE_DOOR,
    ROLE_VENDOR,
    ROLE_PLAQUE, // is read as a book is
    ROLE_CHEST,
    ROLE_LIFESTONE,
    ROLE_MONSTER,
    ROLE_ANIMAL, // wanders about its place, and is in nobody's way
} object_role;

// What a quest's flags are for. A contract names up to six of them.
typedef enum {
    FLAG_STAMPED,
    FLAG_STARTED,
    FLAG_TIMER,
    FLAG_PROGRESS,
    FLAG_FINISHED,
    FLAG_WAIT,
    FLAG_CAUGHT, // a bit for each object that counts only once; no contract names it
    FLAG_ROLE_COUNT
} flag_role;

// A person from the creation table, or a model.
typedef struct {
    uint32_t heritage, gender;
    uint32_t setup, motion_table;
    double scale; // of a model; 0 is 1
} village_looks;

typedef struct {
    item_id kind;
    uint32_t count;
} item_stock;

typedef struct {
    const char *name;
    object_role role;
    sample_site at;
    village_looks looks;
    const char *idle; // shown when using it does nothing for a quest
    quest_id quest;
    const char *step; // shown when using it is a step of its quest
    sample_site leads_to;
    bool locked;              // a door that opens only from behind, or with a key
    const char *afterthought; // said after a pause, during which the speaker heeds nobody
    const char *spell;        // cast after its speech, to send the listener to `leads_to`
    const item_stock *stock;  // of a chest or a vendor; ends with {0}
    sample_site otherwise;    // where it stands on game data that lacks its house
} village_object;

typedef struct {
    const char *name; // of its contract in the sample data
    object_id giver, receiver;
    uint32_t goal;      // steps that the contract counts
    const char *quarry; // what the steps are kills of, in the plural, if the quest is a kill task
    item_id lent, wanted;
    seconds time_limit; // 0 for none
    seconds wait;       // before it repeats: may be NEVER, or 0 for what the options say
    uint32_t pay, xp;
    uint32_t contract; // its id in the sample data, if that is not the quest's
    const char *greeting, *question, *accepted, *reminder, *thanks, *rest;
} quest;

extern const village_object village_objects[OBJECT_COUNT];
extern const quest village_quests[QUEST_COUNT];
extern const sample_site village_green, village_dungeon_start;

uint32_t village_contract_id(quest_id id);
flag_name village_flag_name(quest_id id, flag_role role); // as in the sample data
place village_place_of(sample_site site);
uint32_t village_guid(object_id id);
bool village_is_npc(const village_object *object);
bool village_has_npc_named(const char *name);            // in any letter case
double village_use_radius(const village_object *object); // metres between its body and the player's
