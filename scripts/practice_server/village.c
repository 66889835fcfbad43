#include "scripts/practice_server/village.h"

#include <stdio.h>

#include "common/base/text.h"
#include "proto/bus/codes.h"

enum { VILLAGE = 0xC6A9, HILL = 0xC7A9 };
enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

const spot village_green = {VILLAGE, 84, 84};

// clang-format off
const village_object village_objects[OBJECT_COUNT] = {
    [WARDEN] = {"Warden Maren", ROLE_VILLAGER, {VILLAGE, 84, 86}},
    [FARMER] = {"Farmer Odo", ROLE_VILLAGER, {VILLAGE, 100, 84}},
    [BAKER] = {"Baker Tilly", ROLE_VILLAGER, {VILLAGE, 79, 81}},
    [FERRYMAN] = {"Ferryman Col", ROLE_VILLAGER, {VILLAGE, 82, 69}},
    [WIDOW] = {"Widow Anwen", ROLE_VILLAGER, {VILLAGE, 77, 88}},
    [INNKEEPER] = {"Innkeeper Bram", ROLE_VILLAGER, {VILLAGE, 89, 91}},
    [CRIER] = {"Crier Pell", ROLE_CRIER, {VILLAGE, 86, 81.5},
        "Ask <Tell:IIDString:0:Warden Maren>Warden Maren<\\Tell> for work. She always has some."},
    [KEEPER] = {"Keeper Ysolde", ROLE_VILLAGER, {HILL, 84, 86}},
    [WELL] = {"Village Well", ROLE_CHORE, {VILLAGE, 86, 85},
        "You look down the well. Somebody looks back.",
        QUEST_WATER, "You wind up a bucket and empty it over the beans."},
    [SPECKLED_HEN] = {"Speckled Hen", ROLE_STRAY, {VILLAGE, 98, 79},
        "The hen has no business with you.",
        QUEST_HENS, "You pounce, and come up with a hen and a mouthful of feathers."},
    [RUSSET_HEN] = {"Russet Hen", ROLE_STRAY, {VILLAGE, 104, 82},
        "The hen pretends not to see you.",
        QUEST_HENS, "The hen is so busy with a worm that she does not notice being caught."},
    [SNOWY_HEN] = {"Snowy Hen", ROLE_STRAY, {VILLAGE, 102, 90},
        "The hen inspects your boots and is not impressed.",
        QUEST_HENS, "The hen walks home ahead of you, as if it were her own idea."},
    [OLD_OAK] = {"Old Oak", ROLE_SOURCE, {VILLAGE, 70, 86},
        "Something glitters in a nest, but it is not yours to take.",
        QUEST_LOCKET, "You climb to the nest, and sort through eleven spoons."},
    [FAIRY_RING] = {"Fairy Ring", ROLE_SOURCE, {VILLAGE, 88, 98},
        "The mushrooms belong to the inn.",
        QUEST_SUPPER, "You pick a mushroom, and take care to say thank you."},
    [BEACON] = {"Beacon", ROLE_CHORE, {HILL, 88, 88},
        "From up here you can see the whole river, and Odo's hens crossing the green.",
        QUEST_BEACON, "The kindling catches. Far down the river, a boat dips its lantern."},
    [NOTICE_BOARD] = {"Notice Board", ROLE_SIGN, {VILLAGE, 81.5, 84.5},
        "LOST: one locket, three hens.\nWANTED: mushrooms.\nFOUND: the bottom of the well. Please stop asking."},
    [SCARECROW] = {"Lonely Scarecrow", ROLE_SIGN, {VILLAGE, 122, 104},
        "A card is pinned to his coat: \"Thank you for coming all this way.\""},
    [HILL_PORTAL] = {"Portal to Beacon Hill", ROLE_PORTAL, {VILLAGE, 89, 77}, .leads_to = {HILL, 84, 84}},
    [HOME_PORTAL] = {"Portal to Little Arwic", ROLE_PORTAL, {HILL, 82, 82}, .leads_to = {VILLAGE, 84, 84}},
    [MAGPIE_DOOR] = {"Magpie's Door", ROLE_PORTAL, {VILLAGE, 74, 92}, .quest = QUEST_LOCKET,
        .leads_to = {HILL, 87, 86}},
};
// clang-format on

const item village_items[ITEM_COUNT] = {
    [ITEM_SHIRT] = {"Shirt", ITEM_TYPE_CLOTHING, .starting_count = 1, .worn = true},
    [ITEM_SACK] = {"Sack", ITEM_TYPE_CONTAINER, .starting_count = 1},
    [ITEM_PYREAL] = {"Pyreal", ITEM_TYPE_MONEY, .starting_count = 25, .stacks = true},
    [ITEM_APPLE] = {"Apple", ITEM_TYPE_FOOD, .starting_count = 1, .in_sack = true},
    [ITEM_BEACON_CONTRACT] = {"Contract for the Beacon", ITEM_TYPE_GEM, .starting_count = 1,
                              .contract = QUEST_BEACON},
    [ITEM_LOAF] = {"Warm Loaf", ITEM_TYPE_FOOD},
    [ITEM_LOCKET] = {"Silver Locket", ITEM_TYPE_JEWELRY},
    [ITEM_MUSHROOM] = {"Mushroom", ITEM_TYPE_FOOD, .stacks = true},
};

// clang-format off
const quest village_quests[QUEST_COUNT] = {
    [QUEST_WATER] = {"Water for the Garden", WARDEN, WARDEN, .goal = 3, .pay = 5,
        .greeting = "Welcome to Little Arwic. You have come at a bad time for the beans.",
        .question = "Will you draw three buckets of water for the garden?",
        .accepted = "Good. The well is right beside you.",
        .reminder = "Three buckets, from the Village Well. The beans are watching.",
        .thanks = "Look at them stand up! They will be thirsty again before long, mind.",
        .rest = "Any more just now and we shall be growing rice."},
    [QUEST_HENS] = {"The Runaway Hens", FARMER, FARMER, .goal = 3, .wait = 20 * HOUR, .pay = 15,
        .quarry = "Runaway Hens",
        .greeting = "I only opened the gate to see if it still squeaked.",
        .question = "Will you catch Farmer Odo's three hens?",
        .accepted = "One speckled, one russet, one snowy. Do not let them draw you into an argument.",
        .reminder = "I count hens missing, and I am good at counting to three.",
        .thanks = "All home! I must see to that gate. Tomorrow, perhaps.",
        .rest = "The gate is shut. It will be open again tomorrow, I expect."},
    [QUEST_BREAD] = {"Bread While It Is Hot", BAKER, FERRYMAN, .lent = ITEM_LOAF, .wanted = ITEM_LOAF,
        .time_limit = 5 * MINUTE, .wait = HOUR, .pay = 10,
        .greeting = "Col will not leave his ferry, and I will not leave my oven. You see the difficulty.",
        .question = "Will you give Ferryman Col this loaf within five minutes?",
        .accepted = "Mind your fingers. And no nibbling.",
        .reminder = "That loaf is for Ferryman Col, and it is not getting any warmer.",
        .thanks = "Still warm! Tell Tilly... no, never mind. Tell her it was good.",
        .rest = "The next batch is still rising."},
    [QUEST_LOCKET] = {"The Lost Locket", WIDOW, WIDOW, .wanted = ITEM_LOCKET, .wait = NEVER, .pay = 50,
        .greeting = "I put it on the sill for one moment, and that magpie had it.",
        .question = "Will you look for Widow Anwen's locket?",
        .accepted = "Bless you. He keeps his treasures in the Old Oak.",
        .reminder = "Try the Old Oak, dear, and give me whatever you find.",
        .thanks = "There he is, and not a day older. You may use the Magpie's Door whenever you like.",
        .rest = "I shall never take it off again."},
    [QUEST_BEACON] = {"Light the Beacon", KEEPER, KEEPER, .goal = 1, .wait = 7 * DAY, .pay = 30,
        .greeting = "The fire is out, and my knees are not what they were.",
        .question = "Will you light the beacon?",
        .accepted = "The wood is laid. It only wants a spark.",
        .reminder = "The Beacon is the tall thing with no fire in it.",
        .thanks = "That will see the boats home for a week.",
        .rest = "She is burning nicely. Come back next week."},
    [QUEST_NEWS] = {"News for the Hill", FERRYMAN, KEEPER, .wait = 6 * HOUR, .pay = 10,
        .greeting = "River's up two fingers since breakfast. Somebody ought to tell the Keeper.",
        .question = "Will you take the news to Keeper Ysolde on Beacon Hill?",
        .accepted = "Take the portal. It is a long way round by boat.",
        .reminder = "Keeper Ysolde, on Beacon Hill. Two fingers, remember.",
        .thanks = "Two fingers? Then I shall move the cheeses upstairs.",
        .rest = "River's holding steady. I will let you know."},
    [QUEST_SUPPER] = {"Mushroom Supper", INNKEEPER, INNKEEPER, .goal = 4, .wanted = ITEM_MUSHROOM,
        .wait = 30 * MINUTE, .pay = 20,
        .greeting = "I promised the village mushroom stew. So far I have the water.",
        .question = "Will you bring Innkeeper Bram four mushrooms?",
        .accepted = "They grow in the Fairy Ring, behind the inn. Be polite.",
        .reminder = "Four mushrooms from the Fairy Ring. Give them to me as you find them.",
        .thanks = "Now that is a stew. The first bowl is yours.",
        .rest = "The pot is full. Let the ring grow back."},
};
// clang-format on

flag_name village_flag_name(quest_id id, flag_role role) {
    static const char *const endings[FLAG_ROLE_COUNT] = {
        [FLAG_STAMPED] = "Stamped", [FLAG_STARTED] = "Started",   [FLAG_TIMER] = "Timer",
        [FLAG_PROGRESS] = "Count",  [FLAG_FINISHED] = "Finished", [FLAG_WAIT] = "Wait",
        [FLAG_CAUGHT] = "Caught"};
    flag_name name;
    snprintf(name.text, sizeof name.text, "Sample%u%s", id, endings[role]);
    return name;
}

place village_place_of(spot s) {
    enum { CELL_SIZE = 24, CELLS_ACROSS = 8, VILLAGE_HEIGHT = 20, HILL_HEIGHT = 64 };
    uint32_t cell = 1 + (uint32_t)(s.x / CELL_SIZE) * CELLS_ACROSS + (uint32_t)(s.y / CELL_SIZE);
    return (place){.cell = s.landblock << 16 | cell,
                   .x = s.x,
                   .y = s.y,
                   .z = s.landblock == HILL ? HILL_HEIGHT : VILLAGE_HEIGHT,
                   .qw = 1};
}

bool village_is_npc(const village_object *object) {
    return object->role == ROLE_VILLAGER || object->role == ROLE_CRIER;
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
