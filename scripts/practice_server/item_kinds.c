#include "scripts/practice_server/item_kinds.h"

enum { CONTRACT_COOLDOWN = 100 };
enum { ITEM_TYPE_TINKERING_MATERIAL = 0x40000000, MATERIAL_COPPER = 0x3B, MATERIAL_OAK = 0x4B };
enum { COVERS_CHEST = 0x8, COVERS_HEAD = 0x4000 }; // CoverageMask
enum { COMBAT_USE_MELEE = 1, COMBAT_USE_SHIELD = 4, DAMAGE_SLASH = 1 };
enum { SKILL_ID_HEAVY_WEAPONS = 44 };

// clang-format off
#define USABLE_ON(target) (USABLE_CONTAINED | (target) << USABLE_TARGET_SHIFT)
#define ARMOUR(level) .armour_level = (level), .armour = {1, 0.8, 1, 0.6, 0.4, 0.4, 1, 0.8}
#define SWORD(most) .weapon = {.damage_type = DAMAGE_SLASH, .speed = 35, .skill = SKILL_ID_HEAVY_WEAPONS, \
                               .damage = (most), .variance = 0.5, .damage_modifier = 1, .attack_modifier = 1}
#define CONTRACT(title, quest) {title, ITEM_TYPE_GEM, ICON_CONTRACT, SETUP_LETTER, \
    .traits = {.value = 10, .usable = USABLE_CONTAINED, .cooldown = CONTRACT_COOLDOWN, .cooldown_seconds = 2}, \
    .appraisal.use = "Use this to add the contract to your list.", .contract = (quest)}
#define SALVAGE(title, of) {title, ITEM_TYPE_TINKERING_MATERIAL, ICON_SALVAGE, SETUP_SACK, \
    .traits = {.value = 30, .burden = 100, .structure = 100, .max_structure = 100, .material = (of), .workmanship = 5}}

const item_kind item_kinds[ITEM_COUNT] = {
    [ITEM_SHIRT] = {"Shirt", ITEM_TYPE_CLOTHING, ICON_SHIRT, SETUP_CLOTHES,
        .traits = {.value = 10, .burden = 40, .valid_locations = EQUIP_CHEST | EQUIP_ABDOMEN, .coverage = COVERS_CHEST}},
    [ITEM_SACK] = {"Sack", ITEM_TYPE_CONTAINER, ICON_SACK, SETUP_SACK, OBJECT_DESCRIPTION_OPENABLE,
        .traits = {.value = 20, .burden = 15, .item_capacity = 24, .usable = USABLE_CONTAINED | USABLE_VIEWED | USABLE_REMOTE}},
    [ITEM_PYREAL] = {"Pyreal", ITEM_TYPE_MONEY, ICON_COINS, SETUP_COINS, .traits = {.value = 1, .max_stack = 25000}},
    [ITEM_APPLE] = {"Apple", ITEM_TYPE_FOOD, ICON_APPLE, SETUP_APPLE, OBJECT_DESCRIPTION_FOOD,
        .traits = {.value = 2, .burden = 20, .max_stack = 100, .usable = USABLE_CONTAINED},
        .appraisal = {.use = "Use this to eat it.", .restored_vital = VITAL_ID_STAMINA, .restored = 4}},
    [ITEM_BEACON_CONTRACT] = CONTRACT("Contract for the Beacon", QUEST_BEACON),
    [ITEM_LOAF] = {"Warm Loaf", ITEM_TYPE_FOOD, ICON_LOAF, SETUP_LOAF, .traits.burden = 50,
        .appraisal = {.description = "It is meant for Ferryman Col.", .unsellable = true}},
    [ITEM_LOCKET] = {"Silver Locket", ITEM_TYPE_JEWELRY, ICON_LOCKET, SETUP_KEY, .traits = {.value = 200, .burden = 10},
        .appraisal = {.description = "Inside is a portrait of a young man with large ears.", .attuned = 1, .bonded = 1, .unsellable = true}},
    [ITEM_MUSHROOM] = {"Mushroom", ITEM_TYPE_FOOD, ICON_MUSHROOM, SETUP_APPLE, .traits = {.value = 1, .burden = 5, .max_stack = 100},
        .appraisal.description = "Best not eaten raw."},
    [ITEM_LETTER] = {"Letter of Welcome", ITEM_TYPE_WRITABLE, ICON_LETTER, SETUP_LETTER, OBJECT_DESCRIPTION_BOOK,
        .traits = {.burden = 5, .usable = USABLE_CONTAINED}, .appraisal = {.use = "Use this to read it.", .scribe = "Warden Maren"},
        .pages = (const char *const[]){
            "Dear newcomer,\n\nWelcome to Little Arwic, where everybody has something that needs doing. The Contract Broker, in "
            "the shop north-east of the green, sells a contract for each of those jobs. Buy one and use it, and you will "
            "know whom to see.\n\nMine is Water for the Garden.",
            "Should you wake in Elder Deep, as some do: the key to the guardroom is in the chest in the side room. Go down "
            "through the great hall and the crypt, to the portal.\n\nKeep out of the storeroom.", NULL}},
    [ITEM_KEY] = {"Iron Key", ITEM_TYPE_KEY, ICON_KEY, SETUP_KEY,
        .traits = {.value = 5, .burden = 50, .usable = USABLE_ON(USABLE_REMOTE), .target_type = ITEM_TYPE_MISC | ITEM_TYPE_CONTAINER,
                   .structure = 3, .max_structure = 3},
        .appraisal.use = "Use this on the Guardroom Door to unlock it.", .unlocks = IRON_DOOR},
    [ITEM_CAP] = {"Felt Cap", ITEM_TYPE_ARMOR, ICON_CAP, SETUP_CAP,
        .traits = {.value = 35, .burden = 80, .valid_locations = EQUIP_HEAD, .coverage = COVERS_HEAD}, .appraisal = {ARMOUR(10)}},
    [ITEM_SHIELD] = {"Round Shield", ITEM_TYPE_ARMOR, ICON_SHIELD, SETUP_SHIELD,
        .traits = {.value = 120, .burden = 400, .valid_locations = EQUIP_SHIELD, .combat_use = COMBAT_USE_SHIELD}, .appraisal = {ARMOUR(20)}},
    [ITEM_SWORD] = {"Drill Sword", ITEM_TYPE_MELEE_WEAPON, ICON_SWORD, SETUP_SWORD,
        .traits = {.value = 160, .burden = 350, .valid_locations = EQUIP_MELEE_WEAPON, .combat_use = COMBAT_USE_MELEE},
        .appraisal = {SWORD(8), .description = "Blunt, by design and by long use."}},
    [ITEM_BLADE] = {"Captain's Blade", ITEM_TYPE_MELEE_WEAPON, ICON_SWORD, SETUP_SWORD,
        .traits = {.value = 900, .burden = 600, .valid_locations = EQUIP_MELEE_WEAPON, .combat_use = COMBAT_USE_MELEE},
        .appraisal = {SWORD(22), .wield_kinds = {WIELD_LEVEL}, .wield_subjects = {1}, .wield_amounts = {5}}},
    [ITEM_KIT] = {"Healing Kit", ITEM_TYPE_MISC, ICON_HEALING_KIT, SETUP_SACK, OBJECT_DESCRIPTION_HEALER,
        .traits = {.value = 30, .burden = 50, .usable = USABLE_ON(USABLE_SELF), .target_type = ITEM_TYPE_CREATURE,
                   .structure = 10, .max_structure = 10},
        .appraisal = {.use = "Use this on yourself. It needs the Healing skill.", .restored_vital = VITAL_ID_HEALTH, .restored = 15}},
    [ITEM_TONIC] = {"Runner's Tonic", ITEM_TYPE_FOOD, ICON_POTION, SETUP_APPLE, OBJECT_DESCRIPTION_FOOD,
        .traits = {.value = 16, .burden = 25, .max_stack = 100, .usable = USABLE_CONTAINED, .spell = SAMPLE_SPELL_RUN},
        .appraisal.use = "Use this to drink it."},
    [ITEM_GEM] = {"Ox-Eye Gem", ITEM_TYPE_GEM, ICON_GEM, SETUP_KEY,
        .traits = {.value = 40, .burden = 5, .max_stack = 25, .usable = USABLE_CONTAINED, .spell = SAMPLE_SPELL_STRENGTH},
        .appraisal.use = "Use this to release its spell."},
    [ITEM_COPPER] = SALVAGE("Copper Salvage", MATERIAL_COPPER),
    [ITEM_OAK] = SALVAGE("Oak Salvage", MATERIAL_OAK),
    [ITEM_WATER_CONTRACT] = CONTRACT("Contract for Water for the Garden", QUEST_WATER),
    [ITEM_HENS_CONTRACT] = CONTRACT("Contract for The Runaway Hens", QUEST_HENS),
    [ITEM_BREAD_CONTRACT] = CONTRACT("Contract for Bread While It Is Hot", QUEST_BREAD),
    [ITEM_LOCKET_CONTRACT] = CONTRACT("Contract for The Lost Locket", QUEST_LOCKET),
    [ITEM_LIGHTING_CONTRACT] = CONTRACT("Contract for Light the Beacon", QUEST_BEACON),
    [ITEM_NEWS_CONTRACT] = CONTRACT("Contract for News for the Hill", QUEST_NEWS),
    [ITEM_SUPPER_CONTRACT] = CONTRACT("Contract for Mushroom Supper", QUEST_SUPPER),
    [ITEM_GHOST_CONTRACT] = CONTRACT("Contract for The Ghost of Juniper Ridge", QUEST_GHOST),
};
// clang-format on

item_id item_kind_named(const char *name) {
    for (item_id id = NO_ITEM + 1; id < ITEM_COUNT; id++)
        if (strcmp(item_kinds[id].name, name) == 0) return id;
    return NO_ITEM;
}
