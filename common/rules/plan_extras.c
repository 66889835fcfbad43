#include "common/rules/plan_extras.h"

#include "proto/bus/codes.h"

#define BILLION 1000000000u
#define HERITAGE(id) (1u << (id))
#define AUGMENTATION(name, property, most, billions, ...)                                                    \
    { EXTRA_AUGMENTATION, name, property, most, (billions)*BILLION, __VA_ARGS__ }
#define INNATE(name, property, attribute)                                                                    \
    { EXTRA_AUGMENTATION, name, property, INNATE_USES, BILLION / 2, 0, EFFECT_INNATE, attribute }
#define ESSENCE(name, property, skill)                                                                       \
    AUGMENTATION(name, property, 1, 1, .effect = EFFECT_SPECIALIZE, .subject = (skill))
#define AURA(name, property, first, ...)                                                                     \
    { EXTRA_AURA, name, property, 5, first, 50000, __VA_ARGS__ }

// Recordings and the ledger name these by position, so a new one goes at the end.
const plan_extra PLAN_EXTRAS[PLAN_EXTRA_COUNT] = {
    {EXTRA_QUEST, "Aun Ralirea", 0, 1, .effect = EFFECT_CREDIT},
    {EXTRA_QUEST, "Oswald", 0, 1, .effect = EFFECT_CREDIT},

    INNATE("Reinforcement of the Lugians", 218, ATTRIBUTE_ID_STRENGTH),
    INNATE("Bleeargh's Fortitude", 219, ATTRIBUTE_ID_ENDURANCE),
    INNATE("Oswald's Enhancement", 220, ATTRIBUTE_ID_COORDINATION),
    INNATE("Siraluun's Blessing", 221, ATTRIBUTE_ID_QUICKNESS),
    INNATE("Enduring Calm", 222, ATTRIBUTE_ID_FOCUS),
    INNATE("Steadfast Will", 223, ATTRIBUTE_ID_SELF),
    AUGMENTATION("Jack of All Trades", 326, 1, 4, .effect = EFFECT_JACK_OF_ALL_TRADES,
                 .heritages = HERITAGE(1) | HERITAGE(2) | HERITAGE(3) | HERITAGE(4)),
    AUGMENTATION("Master of the Steel Circle", 300, 1, 2, .effect = EFFECT_MELEE),
    AUGMENTATION("Master of the Focused Eye", 301, 1, 2, .effect = EFFECT_MISSILE),
    AUGMENTATION("Master of the Five Fold Path", 302, 1, 2, .effect = EFFECT_MAGIC),
    ESSENCE("Jibril's Essence", 226, 29),
    ESSENCE("Yoshi's Essence", 225, 18),
    ESSENCE("Celdiseth's Essence", 227, 30),
    ESSENCE("Koga's Essence", 228, 28),
    ESSENCE("Ciandra's Essence", 224, 40),
    AUGMENTATION("Asheron's Lesser Benediction", 0, 1, 2, .effect = EFFECT_BENEDICTION),
    AUGMENTATION("Asheron's Benediction", 0, 1, 0, .effect = EFFECT_BENEDICTION),
    AUGMENTATION("Might of the Seventh Mule", 230, 5, 1, .effect = EFFECT_CARRYING, .heritages = HERITAGE(8)),
    AUGMENTATION("Shadow of the Seventh Mule", 229, 1, 4),
    AUGMENTATION("Infused Creature Magic", 294, 1, 2),
    AUGMENTATION("Infused Item Magic", 295, 1, 2),
    AUGMENTATION("Infused Life Magic", 296, 1, 2, .heritages = HERITAGE(9)),
    AUGMENTATION("Infused Void Magic", 328, 1, 2),
    AUGMENTATION("Infused War Magic", 297, 1, 2),
    AUGMENTATION("Archmage's Endurance", 238, 5, 1),
    AUGMENTATION("Enduring Enchantment", 232, 1, 4),
    AUGMENTATION("Clutch of the Miser", 231, 3, 2),
    AUGMENTATION("Quick Learner", 234, 1, 4),
    AUGMENTATION("Blackmoor's Favor", 0, 1, 0),
    AUGMENTATION("Innate Renewal", 237, 2, 1),
    AUGMENTATION("Enhancement of the Arrow Turner", 241, 2, 2),
    AUGMENTATION("Enhancement of the Blade Turner", 240, 2, 2),
    AUGMENTATION("Enhancement of the Mace Turner", 242, 2, 2),
    AUGMENTATION("Caustic Enhancement", 243, 2, 2),
    AUGMENTATION("Fiery Enhancement", 244, 2, 2),
    AUGMENTATION("Icy Enhancement", 245, 2, 2),
    AUGMENTATION("Storm's Enhancement", 246, 2, 2),
    AUGMENTATION("Critical Protection", 233, 1, 1, .heritages = HERITAGE(11)),
    AUGMENTATION("Frenzy of the Slayer", 309, 1, 2),
    AUGMENTATION("Iron Skin of the Invincible", 310, 1, 2, .heritages = HERITAGE(6)),
    AUGMENTATION("Eye of the Remorseless", 298, 1, 4, .heritages = HERITAGE(5) | HERITAGE(10)),
    AUGMENTATION("Hand of the Remorseless", 299, 1, 4, .heritages = HERITAGE(7)),
    AUGMENTATION("Ciandra's Fortune", 235, 4, 1),
    AUGMENTATION("Charmed Smith", 236, 1, 2),

    {EXTRA_AURA, "Skill", 0, 2, 1000000, 0, EFFECT_CREDIT},
    {EXTRA_AURA, "World", 365, 10, 100000, 100000, EFFECT_ALL_SKILLS},
    AURA("Specialization", 344, 350000, EFFECT_SPECIALIZED_SKILLS),
    AURA("Aetheric Vision", 338, 100000),
    AURA("Craftsman", 343, 100000),
    AURA("Glory", 335, 100000),
    AURA("Mana Flow", 339, 100000),
    AURA("Mana Infusion", 340, 100000),
    AURA("Protection", 334, 100000),
    AURA("Purity", 342, 100000),
    AURA("Temperance", 336, 100000),
    AURA("Valor", 333, 100000),
    AURA("Destruction", 0, 350000),
    AURA("Hardening", 0, 350000),
    AURA("Invulnerability", 0, 350000),
    AURA("Retribution", 0, 350000),

    {EXTRA_ENLIGHTENMENT, "Enlightenment", 390, 5, .effect = EFFECT_ENLIGHTENMENT},
};

uint32_t plan_extras_of_property(uint32_t key) {
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT && key; id++)
        if (PLAN_EXTRAS[id].property == key) return id;
    return NO_EXTRA;
}

uint32_t plan_extras_find(extra_effect effect, uint32_t subject) {
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        if (PLAN_EXTRAS[id].effect == effect && PLAN_EXTRAS[id].subject == subject) return id;
    return NO_EXTRA;
}

// ACE's PlayerFactory.SetInnateAugmentations.
uint32_t plan_extras_at_start(uint32_t id, uint32_t heritage) {
    return heritage < 32 && PLAN_EXTRAS[id].heritages & HERITAGE(heritage);
}

uint64_t plan_extras_cost(uint32_t id, uint32_t from, uint32_t to) {
    uint64_t total = 0;
    for (uint64_t use = from; use < to; use++) total += PLAN_EXTRAS[id].cost + use * PLAN_EXTRAS[id].increase;
    return total;
}

const char *plan_extras_effect_text(uint32_t id, const char *subject, arena *memory) {
    switch (PLAN_EXTRAS[id].effect) {
    case EFFECT_CREDIT: return "+1 skill credit";
    case EFFECT_INNATE: return arena_format(memory, "+%d %s", INNATE_POINTS, subject);
    case EFFECT_SPECIALIZE: return arena_format(memory, "Specializes %s", subject);
    case EFFECT_MELEE: return "+10 to melee skills";
    case EFFECT_MISSILE: return "+10 to missile skills";
    case EFFECT_MAGIC: return "+10 to magic skills";
    case EFFECT_JACK_OF_ALL_TRADES: return "+5 to every skill";
    case EFFECT_ALL_SKILLS: return "+1 to every skill";
    case EFFECT_SPECIALIZED_SKILLS: return "+2 to specialized skills";
    case EFFECT_CARRYING: return "Carry a fifth more";
    case EFFECT_ENLIGHTENMENT: return "+1 to trained skills, +2 Health";
    case EFFECT_BENEDICTION: return "+10% Health";
    default: return "";
    }
}

augmentations plan_extras_augmentations(const uint32_t uses[PLAN_EXTRA_COUNT]) {
    augmentations earned = {0};
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++) {
        int32_t count = (int32_t)uses[id];
        switch (PLAN_EXTRAS[id].effect) {
        case EFFECT_MELEE: earned.melee = count; break;
        case EFFECT_MISSILE: earned.missile = count; break;
        case EFFECT_MAGIC: earned.magic = count; break;
        case EFFECT_JACK_OF_ALL_TRADES: earned.jack_of_all_trades = count; break;
        case EFFECT_ALL_SKILLS: earned.all_skills = count; break;
        case EFFECT_SPECIALIZED_SKILLS: earned.specialized_skills = count; break;
        case EFFECT_CARRYING: earned.carrying = count; break;
        case EFFECT_ENLIGHTENMENT: earned.enlightenment = count; break;
        default: break;
        }
    }
    return earned;
}
