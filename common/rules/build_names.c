#include "common/rules/build_names.h"

#include <ctype.h>

#include "common/base/text.h"

enum { RIGHT_QUOTE = 0x2019, NO_BREAK_SPACE = 0xA0 };

uint32_t plain_character(uint32_t c) { return c == RIGHT_QUOTE ? '\'' : c == NO_BREAK_SPACE ? ' ' : c; }

// The next character that counts when names are compared, in lower case; 0 at the end.
static uint32_t next_significant(const char **text) {
    uint32_t c;
    do c = plain_character(text_next(text));
    while (c && c < 0x80 && !isalnum((int)c));
    return c < 0x80 ? (uint32_t)tolower((int)c) : c;
}

static bool same_name(const char *a, const char *b) {
    uint32_t c;
    do {
        c = next_significant(&a);
        if (c != next_significant(&b)) return false;
    } while (c);
    return true;
}

static const build_name *find_label(build_names names, const char *text) {
    EACH (const build_name, name, names)
        if (same_name(name->label, text)) return name;
    return NULL;
}

static build_names names_new(const char *noun, size_t capacity, arena *memory) {
    return (build_names){.noun = noun, .items = arena_take(memory, capacity, sizeof(build_name))};
}

static build_name *names_add(build_names *names, const char *name, uint32_t number, arena *memory) {
    if (same_name(name, "")) name = "Unnamed";
    const char *label = name;
    for (int repeat = 2; find_label(*names, label); repeat++)
        label = arena_format(memory, "%s #%d", name, repeat);
    names->items[names->count] = (build_name){.label = label, .number = number};
    return &names->items[names->count++];
}

build_names heritage_names(const creation_rules *rules, arena *memory) {
    build_names names = names_new("heritage", rules->chargen->heritages.count, memory);
    EACH (const dat_heritage, heritage, rules->chargen->heritages) {
        build_name *added = names_add(&names, heritage->name, heritage->id, memory);
        if (heritage->id == HERITAGE_GEAR_KNIGHT) added->alias = "Gear Knight";
        if (heritage->id == HERITAGE_OLTHOI_ACID) added->alias = "Olthoi Acid";
    }
    return names;
}

build_names gender_names(const dat_heritage *heritage, arena *memory) {
    build_names names = names_new("gender", heritage->genders.count, memory);
    EACH (const dat_gender, gender, heritage->genders)
        names_add(&names, gender->name, gender->id, memory)->alias = gender->id == GENDER_MALE     ? "male"
                                                                     : gender->id == GENDER_FEMALE ? "female"
                                                                                                   : NULL;
    return names;
}

build_names template_names(const dat_heritage *heritage, arena *memory) {
    size_t count = creation_is_olthoi(heritage->id) ? 1 : heritage->templates.count;
    build_names names = names_new("template", count, memory);
    for (uint32_t i = 0; i < count; i++) names_add(&names, heritage->templates.items[i].name, i, memory);
    names.items[PROFESSION_CUSTOM].alias = "Custom";
    return names;
}

build_names town_names(const creation_rules *rules, const dat_heritage *heritage, arena *memory) {
    build_names names = names_new("town", rules->chargen->start_areas.count, memory);
    for (uint32_t i = 0; i < rules->chargen->start_areas.count; i++)
        if (creation_offers_town(rules, heritage, i))
            names_add(&names, rules->chargen->start_areas.items[i].name, i, memory);
    return names;
}

build_names skill_names(const creation_rules *rules, arena *memory) {
    build_names names = names_new("skill", SKILL_SLOTS, memory);
    for (uint32_t id = 0; id < SKILL_SLOTS; id++) {
        const dat_skill *skill = creation_skill(rules, id);
        if (skill) names_add(&names, skill->name, id, memory);
    }
    return names;
}

build_names garment_names(const dat_gender *gender, appearance_spin spin, arena *memory) {
    const dat_gear_list *gear = creation_gender_gear(gender, spin);
    build_names names = names_new("style", gear->count + 1, memory);
    if (spin == SPIN_HEADGEAR) names_add(&names, "none", 0, memory);
    for (uint32_t i = 0; i < gear->count; i++) names_add(&names, gear->items[i].name, i + 1, memory);
    return names;
}

build_names word_names(const char *noun, const char *const *words, size_t count, arena *memory) {
    build_names names = names_new(noun, count, memory);
    for (uint32_t i = 0; i < count; i++) {
        size_t length = strcspn(words[i], "|");
        names_add(&names, arena_text(memory, words[i], length), i, memory)->alias =
            words[i][length] ? words[i] + length + 1 : NULL;
    }
    return names;
}

const char *names_label(build_names names, uint32_t number) {
    EACH (const build_name, name, names)
        if (name->number == number) return name->label;
    return "";
}

bool names_find(build_names names, const char *text, uint32_t *number, failure *why) {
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
