#include "common/rules/item_text.h"

#include <string.h>

#include "common/base/text.h"
#include "common/rules/ware_contract.h"
#include "proto/bus/codes.h"

const char *item_material_name(uint32_t material) {
    // clang-format off
    static const char *const names[] = {
        "", "Ceramic", "Porcelain",
        [0x03] = "Cloth", "Linen", "Satin", "Silk", "Velvet", "Wool",
        [0x09] = "Gem", "Agate", "Amber", "Amethyst", "Aquamarine", "Azurite", "Black Garnet", "Black Opal",
        "Bloodstone", "Carnelian", "Citrine", "Diamond", "Emerald", "Fire Opal", "Green Garnet", "Green Jade",
        "Hematite", "Imperial Topaz", "Jet", "Lapis Lazuli", "Lavender Jade", "Malachite", "Moonstone", "Onyx",
        "Opal", "Peridot", "Red Garnet", "Red Jade", "Rose Quartz", "Ruby", "Sapphire", "Smoky Quartz",
        "Sunstone", "Tiger Eye", "Tourmaline", "Turquoise", "White Jade", "White Quartz", "White Sapphire",
        "Yellow Garnet", "Yellow Topaz", "Zircon",
        [0x33] = "Ivory", "Leather", "Armoredillo Hide", "Gromnie Hide", "Reed Shark Hide",
        [0x38] = "Metal", "Brass", "Bronze", "Copper", "Gold", "Iron", "Pyreal", "Silver", "Steel",
        [0x41] = "Stone", "Alabaster", "Granite", "Marble", "Obsidian", "Sandstone", "Serpentine",
        [0x48] = "Wood", "Ebony", "Mahogany", "Oak", "Pine", "Teak",
    };
    // clang-format on
    return material < COUNT_OF(names) ? names[material] : "";
}

// Whether `words` are in `text`, and not as part of a longer word.
static bool has_words(const char *text, const char *words) {
    size_t length = strlen(words);
    for (const char *at = strstr(text, words); at; at = strstr(at + 1, words))
        if ((at == text || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return true;
    return false;
}

const char *item_name_with_material(const char *name, uint32_t material, arena *memory) {
    const char *made_of = item_material_name(material);
    if (!made_of[0] || has_words(name, made_of)) return name;
    return arena_format(memory, "%s %s", made_of, name);
}

static bool ends_with(const char *text, const char *end) {
    size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

const char *item_plural(const world_object *item, arena *memory) {
    const char *name = item->name;
    if (item->traits.plural && item->traits.plural[0])
        return item_name_with_material(item->traits.plural, item->traits.material, memory);
    if (ends_with(name, "s") || ends_with(name, ")")) return name;
    bool sibilant =
        ends_with(name, "ch") || ends_with(name, "sh") || ends_with(name, "x") || ends_with(name, "z");
    return arena_format(memory, "%s%s", name, sibilant ? "es" : "s");
}

const char *item_counted(const world_object *item, uint32_t count, arena *memory) {
    if (count == 1) return item->name;
    return arena_format(memory, "%s %s", text_grouped(memory, count), item_plural(item, memory));
}

typedef struct {
    uint32_t bits;
    const char *word;
} flag_word;

const char *item_location_text(uint32_t location, arena *memory) {
    static const flag_word parts[] = {
        {EQUIP_HEAD, "head"},
        {EQUIP_CHEST | EQUIP_CHEST_ARMOR, "chest"},
        {EQUIP_ABDOMEN | EQUIP_ABDOMEN_ARMOR, "abdomen"},
        {EQUIP_UPPER_ARMS | EQUIP_UPPER_ARM_ARMOR, "upper arms"},
        {EQUIP_LOWER_ARMS | EQUIP_LOWER_ARM_ARMOR, "lower arms"},
        {EQUIP_HANDS, "hands"},
        {EQUIP_UPPER_LEGS | EQUIP_UPPER_LEG_ARMOR, "upper legs"},
        {EQUIP_LOWER_LEGS | EQUIP_LOWER_LEG_ARMOR, "lower legs"},
        {EQUIP_FEET, "feet"},
        {EQUIP_NECK, "neck"},
        {EQUIP_LEFT_WRIST, "left wrist"},
        {EQUIP_RIGHT_WRIST, "right wrist"},
        {EQUIP_LEFT_FINGER, "left finger"},
        {EQUIP_RIGHT_FINGER, "right finger"},
        {EQUIP_MELEE_WEAPON | EQUIP_MISSILE_WEAPON | EQUIP_HELD, "main hand"},
        {EQUIP_SHIELD, "off hand"},
        {EQUIP_TWO_HANDED, "both hands"},
        {EQUIP_AMMUNITION, "quiver"},
        {EQUIP_TRINKET, "trinket"},
        {EQUIP_CLOAK, "cloak"},
        {EQUIP_SIGIL_ONE | EQUIP_SIGIL_TWO | EQUIP_SIGIL_THREE, "sigil"},
    };
    char *text = NULL;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *word = parts[i].word;
        if (!(location & parts[i].bits)) continue;
        if (text)
            text = arena_format(memory, "%s, %s", text, word);
        else
            text = arena_format(memory, "%c%s", word[0] - 'a' + 'A', word + 1);
    }
    return text ? text : "";
}

static const char *first_word(const flag_word *words, size_t count, uint32_t flags) {
    for (size_t i = 0; i < count; i++)
        if (flags & words[i].bits) return words[i].word;
    return NULL;
}

const char *item_category(const world_object *object) {
    static const flag_word by_description[] = {
        {OBJECT_DESCRIPTION_VENDOR, "vendor"},     {OBJECT_DESCRIPTION_DOOR, "door"},
        {OBJECT_DESCRIPTION_CORPSE, "corpse"},     {OBJECT_DESCRIPTION_LIFESTONE, "lifestone"},
        {OBJECT_DESCRIPTION_BOOK, "writing"},      {OBJECT_DESCRIPTION_HEALER, "healing kit"},
        {OBJECT_DESCRIPTION_LOCKPICK, "lockpick"},
    };
    static const flag_word by_type[] = {
        {ITEM_TYPE_CONTAINER, "container"},
        {ITEM_TYPE_MELEE_WEAPON | ITEM_TYPE_MISSILE_WEAPON | ITEM_TYPE_CASTER, "weapon"},
        {ITEM_TYPE_ARMOR, "armour"},
        {ITEM_TYPE_CLOTHING, "clothing"},
        {ITEM_TYPE_JEWELRY, "jewellery"},
        {ITEM_TYPE_FOOD, "food"},
        {ITEM_TYPE_MONEY | ITEM_TYPE_PROMISSORY_NOTE, "money"},
        {ITEM_TYPE_KEY, "key"},
        {ITEM_TYPE_WRITABLE, "writing"},
        {ITEM_TYPE_GEM, "gem"},
        {ITEM_TYPE_SERVICE, "service"},
    };
    const char *word = first_word(by_description, COUNT_OF(by_description), object->description);
    if (word) return word;
    if (object->kind != OBJECT_THING) return object_kind_text(object->kind);
    if (ware_is_contract(object)) return "contract";
    word = first_word(by_type, COUNT_OF(by_type), object->item_type);
    if (word) return word;
    return item_is_portable(object) ? "item" : "object";
}

bool item_matches(const world_object *object, const char *search) {
    if (!search || !search[0]) return true;
    return text_contains_folded(object->name, search) ||
           text_compare_folded(item_category(object), search) == 0;
}

bool item_is_container(const world_object *object) {
    if (object->kind != OBJECT_THING) return false;
    return object->item_type & ITEM_TYPE_CONTAINER || object->description & OBJECT_DESCRIPTION_CORPSE;
}

bool item_is_portable(const world_object *object) {
    const uint32_t fixed = OBJECT_DESCRIPTION_STUCK | OBJECT_DESCRIPTION_DOOR | OBJECT_DESCRIPTION_CORPSE;
    return object->kind == OBJECT_THING && !(object->description & fixed);
}
