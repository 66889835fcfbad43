#include "scripts/practice_server/village.h"

#include <math.h>
#include <stdio.h>

#include "common/base/text.h"
#include "proto/bus/codes.h"

enum { FIRST_OBJECT_GUID = 0x7C6A9000 };
enum { ALUVIAN = 1, GHARUNDIM, SHO, LUGIAN = 8, UNDEAD = 11 };
enum { MALE = 1, FEMALE };
enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

const sample_site village_green = SITE_GREEN, village_dungeon_start = SITE_DUNGEON_START;

// clang-format off
#define SQUARE(block, x, y) ((uint32_t)(block) << 16 | (1 + (int)(x) / 24 * 8 + (int)(y) / 24))
#define IN_VILLAGE(x, y, heading) {SQUARE(SITES_VILLAGE, x, y), x, y, 20, heading}
#define ON_HILL(x, y, heading) {SQUARE(SITES_HILL, x, y), x, y, 64, heading}
#define PERSON(people, sex) {.heritage = (people), .gender = (sex)}
#define MODEL(id) {.setup = (id)}
#define PORTAL MODEL(SETUP_PORTAL)
#define CHEST {.setup = SETUP_CHEST, .motion_table = MOTIONS_CHEST}
#define STOCK(...) .stock = (const item_stock[]){__VA_ARGS__, {0}}
#define DOOR {.setup = SETUP_DOOR, .motion_table = MOTIONS_DOOR}

const village_object village_objects[OBJECT_COUNT] = {
    [WARDEN] = {"Warden Maren", ROLE_VILLAGER, IN_VILLAGE(84, 86, 180), PERSON(ALUVIAN, FEMALE)},
    [FARMER] = {"Farmer Odo", ROLE_VILLAGER, IN_VILLAGE(100, 84, 270), PERSON(ALUVIAN, MALE)},
    [BAKER] = {"Baker Tilly", ROLE_VILLAGER, IN_VILLAGE(79, 81, 60), PERSON(ALUVIAN, FEMALE)},
    [FERRYMAN] = {"Ferryman Col", ROLE_VILLAGER, IN_VILLAGE(82, 69, 0), PERSON(GHARUNDIM, MALE)},
    [WIDOW] = {"Widow Anwen", ROLE_VILLAGER, IN_VILLAGE(77, 88, 120), PERSON(SHO, FEMALE)},
    [INNKEEPER] = {"Innkeeper Bram", ROLE_VILLAGER, IN_VILLAGE(89, 91, 215), PERSON(ALUVIAN, MALE)},
    [CRIER] = {"Crier Pell", ROLE_CRIER, IN_VILLAGE(86, 81.5, 320), PERSON(SHO, MALE),
        "Ask <Tell:IIDString:0:Warden Maren>Warden Maren<\\Tell> for work. She always has some."},
    [KEEPER] = {"Keeper Ysolde", ROLE_VILLAGER, ON_HILL(84, 86, 180), PERSON(GHARUNDIM, FEMALE)},
    [WELL] = {"Village Well", ROLE_CHORE, IN_VILLAGE(86, 85, 180), MODEL(SETUP_WELL),
        "You look down the well. Somebody looks back.",
        QUEST_WATER, "You wind up a bucket and empty it over the beans."},
    [SPECKLED_HEN] = {"Speckled Hen", ROLE_STRAY, IN_VILLAGE(98, 79, 300), MODEL(SETUP_SPECKLED_HEN),
        "The hen has no business with you.",
        QUEST_HENS, "You pounce, and come up with a hen and a mouthful of feathers."},
    [RUSSET_HEN] = {"Russet Hen", ROLE_STRAY, IN_VILLAGE(104, 82, 200), MODEL(SETUP_RUSSET_HEN),
        "The hen pretends not to see you.",
        QUEST_HENS, "The hen is so busy with a worm that she does not notice being caught."},
    [SNOWY_HEN] = {"Snowy Hen", ROLE_STRAY, IN_VILLAGE(102, 90, 250), MODEL(SETUP_SNOWY_HEN),
        "The hen inspects your boots and is not impressed.",
        QUEST_HENS, "The hen walks home ahead of you, as if it were her own idea."},
    [OLD_OAK] = {"Old Oak", ROLE_SOURCE, IN_VILLAGE(70, 86, 90), MODEL(SETUP_OLD_OAK),
        "Something glitters in a nest, but it is not yours to take.",
        QUEST_LOCKET, "You climb to the nest, and sort through eleven spoons."},
    [FAIRY_RING] = {"Fairy Ring", ROLE_SOURCE, IN_VILLAGE(88, 98, 180), MODEL(SETUP_FAIRY_RING),
        "The mushrooms belong to the inn.",
        QUEST_SUPPER, "You pick a mushroom, and take care to say thank you."},
    [BEACON] = {"Beacon", ROLE_CHORE, ON_HILL(88, 88, 225), MODEL(SETUP_BEACON),
        "From up here you can see the whole river, and Odo's hens crossing the green.",
        QUEST_BEACON, "The kindling catches. Far down the river, a boat dips its lantern."},
    [NOTICE_BOARD] = {"Notice Board", ROLE_SIGN, IN_VILLAGE(81.5, 84.5, 100), MODEL(SETUP_NOTICE_BOARD),
        "LOST: one locket, three hens.\nWANTED: mushrooms.\nFOUND: the bottom of the well. Please stop asking."},
    [SCARECROW] = {"Lonely Scarecrow", ROLE_SIGN, IN_VILLAGE(122, 104, 270), MODEL(SETUP_SCARECROW),
        "A card is pinned to his coat: \"Thank you for coming all this way.\""},
    [HILL_PORTAL] = {"Portal to Beacon Hill", ROLE_PORTAL, IN_VILLAGE(89, 77, 325), PORTAL, .leads_to = ON_HILL(84, 84, 0)},
    [HOME_PORTAL] = {"Portal to Little Arwic", ROLE_PORTAL, ON_HILL(82, 82, 45), PORTAL, .leads_to = SITE_GREEN},
    [MAGPIE_DOOR] = {"Magpie's Door", ROLE_PORTAL, IN_VILLAGE(74, 92, 130), PORTAL, .quest = QUEST_LOCKET,
        .leads_to = ON_HILL(87, 86, 0)},
    [SCHOLAR] = {"Scholar Wick", ROLE_BYSTANDER, SITE_UPSTAIRS, PERSON(SHO, MALE),
        "I took this room for the quiet. Nobody ever manages the stairs.",
        .afterthought = "Since you have, mind the third one on your way down."},
    [DELVER] = {"Delver Hob", ROLE_BYSTANDER, SITE_GREAT_HALL, PERSON(ALUVIAN, MALE),
        "The way out is down, through the crypt."},
    [INN_DOOR] = {"Inn Door", ROLE_DOOR, SITE_INN_DOOR, DOOR},
    [HALL_DOOR] = {"Hall Door", ROLE_DOOR, SITE_HALL_DOOR, DOOR, .locked = true},
    [SHOP_DOOR] = {"Shop Door", ROLE_DOOR, SITE_SHOP_DOOR, DOOR},
    [COTTAGE_DOOR] = {"Cottage Door", ROLE_DOOR, SITE_WIDOW_DOOR, DOOR},
    [BAKERY_DOOR] = {"Bakery Door", ROLE_DOOR, SITE_BAKERY_DOOR, DOOR},
    [FARM_DOOR] = {"Farmhouse Door", ROLE_DOOR, SITE_FARM_DOOR, DOOR},
    [IRON_DOOR] = {"Guardroom Door", ROLE_DOOR, SITE_DUNGEON_DOOR, DOOR, .locked = true},
    [DUNGEON_PORTAL] = {"Portal to Elder Deep", ROLE_PORTAL, SITE_DUNGEON_PORTAL, PORTAL, .leads_to = SITE_DUNGEON_START},
    [SURFACE_PORTAL] = {"Surface Portal", ROLE_PORTAL, SITE_DUNGEON_EXIT, PORTAL, .leads_to = SITE_GREEN},
    [HUB_PORTAL] = {"Portal to the Crossways", ROLE_PORTAL, SITE_HUB_PORTAL, PORTAL, .leads_to = SITE_HUB_ARRIVAL},
    [HUB_TO_HAMLET] = {"Juniper Ridge Portal", ROLE_PORTAL, SITE_HUB_NORTH, PORTAL, .leads_to = SITE_HAMLET_ARRIVAL},
    [HUB_TO_HILL] = {"Beacon Hill Portal", ROLE_PORTAL, SITE_HUB_EAST, PORTAL, .leads_to = ON_HILL(84, 84, 0)},
    [HUB_TO_VILLAGE] = {"Little Arwic Portal", ROLE_PORTAL, SITE_HUB_SOUTH, PORTAL, .leads_to = SITE_GREEN},
    [HUB_TO_DUNGEON] = {"Elder Deep Portal", ROLE_PORTAL, SITE_HUB_WEST, PORTAL, .leads_to = SITE_DUNGEON_START},
    [HAMLET_PORTAL] = {"Crossways Portal", ROLE_PORTAL, SITE_HAMLET_PORTAL, PORTAL, .leads_to = SITE_HUB_ARRIVAL},
    [BROKER] = {"Contract Broker", ROLE_VENDOR, SITE_BROKER, PERSON(GHARUNDIM, MALE),
        "Every job in the village, in writing. And a few odds and ends.", .otherwise = IN_VILLAGE(107, 102, 180),
        STOCK({ITEM_WATER_CONTRACT, 1}, {ITEM_HENS_CONTRACT, 1}, {ITEM_BREAD_CONTRACT, 1}, {ITEM_LOCKET_CONTRACT, 1},
              {ITEM_LIGHTING_CONTRACT, 1}, {ITEM_NEWS_CONTRACT, 1}, {ITEM_SUPPER_CONTRACT, 1}, {ITEM_GHOST_CONTRACT, 1},
              {ITEM_APPLE, 1}, {ITEM_TONIC, 1}, {ITEM_GEM, 1}, {ITEM_KIT, 1}, {ITEM_SACK, 1}, {ITEM_SHIELD, 1}, {ITEM_BLADE, 1})},
    [LIFESTONE] = {"Life Stone", ROLE_LIFESTONE, SITE_LIFESTONE, MODEL(SETUP_LIFESTONE),
        "The stone knows you now. You will wake beside it."},
    [SIGNPOST] = {"Signpost", ROLE_PLAQUE, SITE_SIGN, MODEL(SETUP_SIGN),
        "LITTLE ARWIC\n\nNorth: the inn\nNorth-east: the Contract Broker\nSouth-west: the Crossways\nWest: Elder Deep"},
    [INN_CHEST] = {"Lost Property Chest", ROLE_CHEST, SITE_CHEST, CHEST,
        STOCK({ITEM_CAP, 1}, {ITEM_SWORD, 1}, {ITEM_APPLE, 5}, {ITEM_TONIC, 1}, {ITEM_COPPER, 1}, {ITEM_OAK, 1})},
    [KEY_CHEST] = {"Guard's Chest", ROLE_CHEST, SITE_KEY_CHEST, CHEST, STOCK({ITEM_KEY, 1}, {ITEM_APPLE, 2})},
    [BRUTE] = {"Storeroom Brute", ROLE_MONSTER, SITE_STOREROOM, PERSON(LUGIAN, MALE)},
    [RANGER] = {"Ranger Teague", ROLE_VILLAGER, SITE_HAMLET_RANGER, PERSON(ALUVIAN, MALE)},
    [GHOST] = {"Restless Ghost", ROLE_STRAY, {SQUARE(SITES_HAMLET, 60, 132), 60, 132, 30, 225}, PERSON(UNDEAD, FEMALE),
        "The ghost looks through you, which seems only fair.",
        QUEST_GHOST, "The ghost asks whether she left the gate open. You tell her that it is shut, and she smiles."},
    [CRYPT_SIGN] = {"Crypt Sign", ROLE_PLAQUE, {0x01D9010C, 14, -53, -12, 270}, MODEL(SETUP_SIGN),
        "WAY OUT: east.\n\nPlease do not wake the residents."},
    [EWE] = {"Ewe", ROLE_ANIMAL, IN_VILLAGE(106, 94, 230), MODEL(SETUP_SHEEP), "The ewe goes on chewing."},
    [RAM] = {"Ram", ROLE_ANIMAL, IN_VILLAGE(112, 96, 300), {.setup = SETUP_SHEEP, .scale = 1.2}, "The ram measures the distance."},
    [LAMB] = {"Lamb", ROLE_ANIMAL, IN_VILLAGE(104, 97, 140), {.setup = SETUP_SHEEP, .scale = 0.6}, "The lamb tries to eat your sleeve."},
    [FARM_DOG] = {"Sheepdog", ROLE_ANIMAL, IN_VILLAGE(95, 94, 200), MODEL(SETUP_DOG), "The dog counts you among the sheep."},
    [WAYFINDER] = {"Wayfinder Sable", ROLE_BYSTANDER, {0x01070100, 17.5f, -17.5f, 0, 135}, PERSON(GHARUNDIM, FEMALE),
        "Lost? Everybody is, here. Hold still.", .spell = "Homeward Sending", .leads_to = SITE_GREEN},
};
// clang-format on

// clang-format off
const quest village_quests[QUEST_COUNT] = {
    [QUEST_WATER] = {"Water for the Garden", WARDEN, WARDEN, .goal = 3, .pay = 5, .xp = 500,
        .greeting = "Welcome to Little Arwic. You have come at a bad time for the beans.",
        .question = "Will you draw three buckets of water for the garden?",
        .accepted = "Good. The well is right beside you.",
        .reminder = "Three buckets, from the Village Well. The beans are watching.",
        .thanks = "Look at them stand up! They will be thirsty again before long, mind.",
        .rest = "Any more just now and we shall be growing rice."},
    [QUEST_HENS] = {"The Runaway Hens", FARMER, FARMER, .goal = 3, .wait = 20 * HOUR, .pay = 15, .xp = 1000,
        .quarry = "Runaway Hens",
        .greeting = "I only opened the gate to see if it still squeaked.",
        .question = "Will you catch Farmer Odo's three hens?",
        .accepted = "One speckled, one russet, one snowy. Do not let them draw you into an argument.",
        .reminder = "I count hens missing, and I am good at counting to three.",
        .thanks = "All home! I must see to that gate. Tomorrow, perhaps.",
        .rest = "The gate is shut. It will be open again tomorrow, I expect."},
    [QUEST_BREAD] = {"Bread While It Is Hot", BAKER, FERRYMAN, .lent = ITEM_LOAF, .wanted = ITEM_LOAF,
        .time_limit = 5 * MINUTE, .wait = HOUR, .pay = 10, .xp = 500,
        .greeting = "Col will not leave his ferry, and I will not leave my oven. You see the difficulty.",
        .question = "Will you give Ferryman Col this loaf within five minutes?",
        .accepted = "Mind your fingers. And no nibbling.",
        .reminder = "That loaf is for Ferryman Col, and it is not getting any warmer.",
        .thanks = "Still warm! Tell Tilly... no, never mind. Tell her it was good.",
        .rest = "The next batch is still rising."},
    [QUEST_LOCKET] = {"The Lost Locket", WIDOW, WIDOW, .wanted = ITEM_LOCKET, .wait = NEVER, .pay = 50, .xp = 2000,
        .greeting = "I put it on the sill for one moment, and that magpie had it.",
        .question = "Will you look for Widow Anwen's locket?",
        .accepted = "Bless you. He keeps his treasures in the Old Oak.",
        .reminder = "Try the Old Oak, dear, and give me whatever you find.",
        .thanks = "There he is, and not a day older. You may use the Magpie's Door whenever you like.",
        .rest = "I shall never take it off again."},
    [QUEST_BEACON] = {"Light the Beacon", KEEPER, KEEPER, .goal = 1, .wait = 7 * DAY, .pay = 30, .xp = 1500,
        .greeting = "The fire is out, and my knees are not what they were.",
        .question = "Will you light the beacon?",
        .accepted = "The wood is laid. It only wants a spark.",
        .reminder = "The Beacon is the tall thing with no fire in it.",
        .thanks = "That will see the boats home for a week.",
        .rest = "She is burning nicely. Come back next week."},
    [QUEST_NEWS] = {"News for the Hill", FERRYMAN, KEEPER, .wait = 6 * HOUR, .pay = 10, .xp = 500,
        .greeting = "River's up two fingers since breakfast. Somebody ought to tell the Keeper.",
        .question = "Will you take the news to Keeper Ysolde on Beacon Hill?",
        .accepted = "Take the portal. It is a long way round by boat.",
        .reminder = "Keeper Ysolde, on Beacon Hill. Two fingers, remember.",
        .thanks = "Two fingers? Then I shall move the cheeses upstairs.",
        .rest = "River's holding steady. I will let you know."},
    [QUEST_SUPPER] = {"Mushroom Supper", INNKEEPER, INNKEEPER, .goal = 4, .wanted = ITEM_MUSHROOM,
        .wait = 30 * MINUTE, .pay = 20, .xp = 1000,
        .greeting = "I promised the village mushroom stew. So far I have the water.",
        .question = "Will you bring Innkeeper Bram four mushrooms?",
        .accepted = "They grow in the Fairy Ring, behind the inn. Be polite.",
        .reminder = "Four mushrooms from the Fairy Ring. Give them to me as you find them.",
        .thanks = "Now that is a stew. The first bowl is yours.",
        .rest = "The pot is full. Let the ring grow back."},
    [QUEST_GHOST] = {"The Ghost of Juniper Ridge", RANGER, RANGER, .goal = 1, .wait = NEVER, .pay = 100, .xp = 5000,
        .contract = 80,
        .greeting = "Something walks the lanes at night, and it leaves no tracks. I take that personally.",
        .question = "Will you learn what the ghost wants?",
        .accepted = "By day she keeps to the meadow behind the houses.",
        .reminder = "The Restless Ghost, to the north-east. Just ask her.",
        .thanks = "The gate? All these years? Well, we shall sleep now.",
        .rest = "Not a sound since. I almost miss her."},
};
// clang-format on

uint32_t village_contract_id(quest_id id) {
    return village_quests[id].contract ? village_quests[id].contract : id;
}

flag_name village_flag_name(quest_id id, flag_role role) {
    static const char *const endings[FLAG_ROLE_COUNT] = {
        [FLAG_STAMPED] = "Stamped", [FLAG_STARTED] = "Started",   [FLAG_TIMER] = "Timer",
        [FLAG_PROGRESS] = "Count",  [FLAG_FINISHED] = "Finished", [FLAG_WAIT] = "Wait",
        [FLAG_CAUGHT] = "Caught"};
    flag_name name;
    snprintf(name.text, sizeof name.text, "Sample%u%s", village_contract_id(id), endings[role]);
    return name;
}

place village_place_of(sample_site site) {
    double half_turn = site.heading * M_PI / 360;
    return (place){.cell = site.cell,
                   .x = site.x,
                   .y = site.y,
                   .z = site.z,
                   .qw = cos(half_turn),
                   .qz = sin(0 - half_turn)};
}

uint32_t village_guid(object_id id) { return FIRST_OBJECT_GUID + id; }

bool village_is_npc(const village_object *object) {
    return object->role == ROLE_VILLAGER || object->role == ROLE_BYSTANDER || object->role == ROLE_CRIER ||
           object->role == ROLE_VENDOR;
}

bool village_has_npc_named(const char *name) {
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++)
        if (village_is_npc(&village_objects[id]) && text_compare_folded(village_objects[id].name, name) == 0)
            return true;
    return false;
}

// A portal must be stepped into.
double village_use_radius(const village_object *object) {
    return village_is_npc(object) ? 3 : object->role == ROLE_PORTAL ? -0.1 : 2;
}
