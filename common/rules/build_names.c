#include "common/rules/build_names.h"

#include <ctype.h>

#include "common/base/text.h"
#include "common/rules/plan_text.h"
#include "proto/bus/codes.h"

enum { RIGHT_QUOTE = 0x2019, NO_BREAK_SPACE = 0xA0 };

uint32_t build_names_plain_character(uint32_t c) {
    return c == RIGHT_QUOTE ? '\'' : c == NO_BREAK_SPACE ? ' ' : c;
}

// The next character that counts when names are compared, in lower case; 0 at the end.
static uint32_t next_significant(const char **text) {
    for (;;) {
        uint32_t c = build_names_plain_character(text_next(text));
        if (c == 0 || c >= 0x80) return c;
        if (isalnum((int)c)) return (uint32_t)tolower((int)c);
    }
}

static bool same_name(const char *a, const char *b) {
    for (;;) {
        uint32_t c = next_significant(&a);
        if (c != next_significant(&b)) return false;
        if (!c) return true;
    }
}

static const build_name *find_label(build_names names, const char *text) {
    EACH (const build_name, name, names)
        if (same_name(name->label, text)) return name;
    return NULL;
}

static build_names new_list(const char *noun, size_t capacity, arena *memory) {
    return (build_names){.noun = noun, .items = arena_take(memory, capacity, sizeof(build_name))};
}

static build_name *add_name(build_names *names, const char *name, uint32_t number, arena *memory) {
    if (same_name(name, "")) name = "Unnamed";
    const char *label = name;
    for (int repeat = 2; find_label(*names, label); repeat++)
        label = arena_format(memory, "%s #%d", name, repeat);
    build_name *added = &names->items[names->count];
    names->count++;
    *added = (build_name){.label = label, .number = number};
    return added;
}

build_names build_names_of_heritages(const creation_rules *rules, arena *memory) {
    build_names names = new_list("heritage", rules->chargen->heritages.count, memory);
    EACH (const dat_heritage, heritage, rules->chargen->heritages) {
        build_name *added = add_name(&names, heritage->name, heritage->id, memory);
        if (heritage->id == HERITAGE_GEAR_KNIGHT) added->alias = "Gear Knight";
        if (heritage->id == HERITAGE_OLTHOI_ACID) added->alias = "Olthoi Acid";
    }
    return names;
}

build_names build_names_of_genders(const dat_heritage *heritage, arena *memory) {
    build_names names = new_list("gender", heritage->genders.count, memory);
    EACH (const dat_gender, gender, heritage->genders) {
        build_name *added = add_name(&names, gender->name, gender->id, memory);
        if (gender->id == GENDER_MALE) added->alias = "male";
        if (gender->id == GENDER_FEMALE) added->alias = "female";
    }
    return names;
}

build_names build_names_of_templates(const dat_heritage *heritage, arena *memory) {
    size_t count = creation_is_olthoi(heritage->id) ? 1 : heritage->templates.count;
    build_names names = new_list("template", count, memory);
    for (uint32_t i = 0; i < count; i++) add_name(&names, heritage->templates.items[i].name, i, memory);
    names.items[PROFESSION_CUSTOM].alias = "Custom";
    return names;
}

build_names build_names_of_towns(const creation_rules *rules, const dat_heritage *heritage, arena *memory) {
    build_names names = new_list("town", rules->chargen->start_areas.count, memory);
    for (uint32_t i = 0; i < rules->chargen->start_areas.count; i++)
        if (creation_offers_town(rules, heritage, i))
            add_name(&names, rules->chargen->start_areas.items[i].name, i, memory);
    return names;
}

build_names build_names_of_skills(const creation_rules *rules, arena *memory) {
    build_names names = new_list("skill", SKILL_SLOTS, memory);
    for (uint32_t id = 0; id < SKILL_SLOTS; id++) {
        const dat_skill *skill = creation_skill(rules, id);
        if (skill) add_name(&names, skill->name, id, memory);
    }
    return names;
}

build_names build_names_of_extras(extra_group group, arena *memory) {
    static const char *const nouns[EXTRA_GROUPS] = {"quest", "augmentation", "aura", "enlightenment"};
    build_names names = new_list(nouns[group], PLAN_EXTRA_COUNT, memory);
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        if (PLAN_EXTRAS[id].group == group) add_name(&names, PLAN_EXTRAS[id].name, id, memory);
    return names;
}

build_names build_names_of_buffs(arena *memory) {
    build_names names = new_list("spell level", PLAN_BUFFS_MAX + 1, memory);
    for (uint32_t level = 0; level <= PLAN_BUFFS_MAX; level++)
        add_name(&names, plan_text_buffs(level), level, memory)->alias = arena_format(memory, "%u", level);
    return names;
}

build_names build_names_of_cantrips(arena *memory) {
    return build_names_of_words("strength", PLAN_CANTRIP_NAMES, COUNT_OF(PLAN_CANTRIP_NAMES), memory);
}

build_names build_names_of_stats(const creation_rules *rules, arena *memory) {
    static const char *const short_names[ATTRIBUTE_COUNT] = {"str", "end", "coord", "quick", "foc"};
    build_names names = new_list("attribute, vital or skill", PLAN_STATS, memory);
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        add_name(&names, creation_attribute_name(i), STEP_ATTRIBUTE << 16 | plan_attribute_id(i), memory)
            ->alias = short_names[i];
    for (uint32_t id = VITAL_ID_MAX_HEALTH; id <= VITAL_ID_MAX_MANA; id += 2)
        add_name(&names, plan_subject_name(rules, STEP_VITAL, id), STEP_VITAL << 16 | id, memory);
    build_names skills = build_names_of_skills(rules, memory);
    EACH (const build_name, skill, skills)
        add_name(&names, skill->label, STEP_SKILL << 16 | skill->number, memory);
    return names;
}

build_names build_names_of_garments(const dat_gender *gender, appearance_spin spin, arena *memory) {
    const dat_gear_list *gear = creation_gender_gear(gender, spin);
    build_names names = new_list("style", gear->count + 1, memory);
    if (spin == SPIN_HEADGEAR) add_name(&names, "none", 0, memory);
    for (uint32_t i = 0; i < gear->count; i++) add_name(&names, gear->items[i].name, i + 1, memory);
    return names;
}

build_names build_names_of_words(const char *noun, const char *const *words, size_t count, arena *memory) {
    build_names names = new_list(noun, count, memory);
    for (uint32_t i = 0; i < count; i++) {
        size_t length = strcspn(words[i], "|");
        build_name *added = add_name(&names, arena_text(memory, words[i], length), i, memory);
        if (words[i][length]) added->alias = words[i] + length + 1;
    }
    return names;
}

const char *build_names_label(build_names names, uint32_t number) {
    EACH (const build_name, name, names)
        if (name->number == number) return name->label;
    return "";
}

bool build_names_find(build_names names, const char *text, uint32_t *number, failure *why) {
    const build_name *found = find_label(names, text);
    EACH (const build_name, name, names)
        if (!found && name->alias && same_name(name->alias, text)) found = name;
    if (found) {
        *number = found->number;
        return true;
    }
    char shown[48];
    text_copy(shown, sizeof shown, text);
    failure list;
    failure_set(&list, "no %s '%s'; there %s", names.noun, shown, names.count == 1 ? "is" : "are");
    EACH (const build_name, name, names)
        failure_set(&list, "%s%s %s", list.text, name == names.items ? "" : ",", name->label);
    return failed(why, "%s%s", list.text, names.count ? "" : " none");
}
