// What a character can gain besides levels and ranks: augmentations, auras, the quests that give a skill
// credit, and enlightenment. Their costs are the server's, and are not in the game data.
#pragma once

#include "proto/bus/messages.h"

typedef enum { EXTRA_QUEST, EXTRA_AUGMENTATION, EXTRA_AURA, EXTRA_ENLIGHTENMENT, EXTRA_GROUPS } extra_group;

// What one use does to the sheet. Most do nothing to it but cost.
typedef enum {
    EFFECT_NONE,
    EFFECT_CREDIT,     // a skill credit
    EFFECT_INNATE,     // 5 on the starting value of the attribute `subject`
    EFFECT_SPECIALIZE, // the skill `subject`, which credits cannot specialise
    EFFECT_MELEE,
    EFFECT_MISSILE,
    EFFECT_MAGIC,
    EFFECT_JACK_OF_ALL_TRADES,
    EFFECT_ALL_SKILLS,
    EFFECT_SPECIALIZED_SKILLS,
    EFFECT_CARRYING,
    EFFECT_ENLIGHTENMENT,
    EFFECT_BENEDICTION, // a spell that adds a tenth to health
} extra_effect;

typedef struct {
    extra_group group;
    const char *name;
    uint32_t property; // ACE's PropertyInt that counts its uses; 0 if none does
    uint32_t most;     // uses
    uint32_t cost;     // of the first: experience for an augmentation, luminance for an aura
    uint32_t increase; // each use costs this much more than the last
    extra_effect effect;
    uint32_t subject;
    uint32_t heritages; // a bit for each that starts with one use
} plan_extra;

enum { PLAN_EXTRA_COUNT = 63, NO_EXTRA = PLAN_EXTRA_COUNT };
enum { INNATE_POINTS = 5, INNATE_USES = 10 }; // of one use, and of all six attributes together

extern const plan_extra PLAN_EXTRAS[PLAN_EXTRA_COUNT];

uint32_t plan_extras_find(extra_effect effect, uint32_t subject); // the first such, or NO_EXTRA
uint32_t plan_extras_of_property(uint32_t key);                   // or NO_EXTRA
uint32_t plan_extras_at_start(uint32_t id, uint32_t heritage);    // uses
uint64_t plan_extras_cost(uint32_t id, uint32_t from, uint32_t to);

// "+10 to melee skills"; empty for EFFECT_NONE. `subject` is the name of its attribute or skill.
const char *plan_extras_effect_text(uint32_t id, const char *subject, arena *memory);

// The uses of each, as the rules of a character's values take them.
augmentations plan_extras_augmentations(const uint32_t uses[PLAN_EXTRA_COUNT]);
