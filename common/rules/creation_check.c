#include "common/rules/creation_check.h"

#include "common/base/text.h"
#include "common/dat/enums.h"
#include "common/rules/creation_appearance.h"
#include "common/rules/creation_attributes.h"
#include "common/rules/creation_skills.h"
#include "common/rules/plan.h"

// Weenie classes, which ACE ignores: their group among the enum maps, and each one's value and retail id.
enum { WEENIE_CLASS_GROUP = 12 };
static const dat_enum_entry HUMAN_CLASS = {0x10000003, 1}, OLTHOI_CLASS = {0x10000090, 0xA9D8},
                            OLTHOI_ACID_CLASS = {0x10000091, 0xA9D9};

static bool check_attributes(const creation_rules *rules, const creation_draft *draft, failure *why) {
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        if (draft->attributes[i] < ATTRIBUTE_MIN || draft->attributes[i] > ATTRIBUTE_MAX)
            return failed(why, "attributes: %s is %u, outside %d to %d", attribute_slot_text(i),
                          draft->attributes[i], ATTRIBUTE_MIN, ATTRIBUTE_MAX);
    long long over = -draft_attribute_credits(rules, draft);
    return over <= 0 || creation_is_olthoi(draft->appearance.heritage) ||
           failed(why, "attributes: %lld credit%s over", over, over == 1 ? "" : "s");
}

static bool check_skills(const creation_rules *rules, const creation_draft *draft, failure *why) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    for (uint32_t id = 0; id < SKILL_SLOTS; id++) {
        const dat_skill *skill = creation_skill(rules, id);
        uint32_t level = draft->skills[id];
        if (!skill && level != SKILL_INACTIVE)
            return failed(why, "skills: the game data has no skill %u", id);
        if (!skill) continue;
        skill_level lowest = creation_skill_free_level(heritage, skill);
        if (level > SKILL_SPECIALIZED) return failed(why, "skills: %s has no level %u", skill->name, level);
        if (level < lowest)
            return failed(why, "skills: %s is at least %s", skill->name, skill_level_text(lowest));
        int64_t cost = creation_skill_cost(heritage, skill, level);
        if (cost >= SKILL_COST_NEVER && cost > heritage->skill_credits)
            return failed(why, "skills: %s cannot be %s", skill->name, skill_level_text(level));
    }
    long long over = -draft_skill_credits(rules, draft);
    return over <= 0 || failed(why, "skills: %lld credit%s over", over, over == 1 ? "" : "s");
}

// With nothing to choose from, the only valid choice is none.
static bool is_among(int32_t position, int32_t count) {
    return count ? position >= 0 && position < count : position == NO_STYLE;
}

static bool check_appearance(const creation_rules *rules, const creation_draft *draft, failure *why) {
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++) {
        spin_row row = draft_spin(rules, draft, spin);
        const char *name = appearance_spin_text(spin);
        if (!is_among(row.style, row.styles) && !(spin == SPIN_HEADGEAR && row.style == NO_STYLE))
            return failed(why, "%s: no style %d among %d", name, row.style, row.styles);
        if (!is_among(row.color, row.colors)) return failed(why, "%s: that colour is not on offer", name);
        if (!(row.shade >= 0 && row.shade <= 1)) return failed(why, "%s: a shade is from 0 to 1", name);
    }
    return true;
}

bool draft_check(const creation_rules *rules, const creation_draft *draft, failure *why) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    if (!heritage)
        return failed(why, "heritage: the game data has no heritage %u", draft->appearance.heritage);
    if (!draft_gender(rules, draft))
        return failed(why, "gender: %s has no gender %u", heritage->name, draft->appearance.gender);
    if ((size_t)draft->profession >= heritage->templates.count)
        return failed(why, "template: no template %d; %s has 0 to %zu", draft->profession, heritage->name,
                      heritage->templates.count - 1);
    if (!creation_offers_town(rules, heritage, draft->start_area))
        return failed(why, "town: start area %u is not open to %s", draft->start_area, heritage->name);
    failure cause;
    if (!name_check(draft->name, &cause)) return failed(why, "name: %s", cause.text);
    return check_attributes(rules, draft, why) && check_skills(rules, draft, why) &&
           check_appearance(rules, draft, why) && plan_check(rules, &draft->plan, why);
}

int64_t draft_unspent_credits(const creation_rules *rules, const creation_draft *draft) {
    if (creation_is_olthoi(draft->appearance.heritage)) return 0;
    int64_t left = draft_attribute_credits(rules, draft), room = 0;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) room += ATTRIBUTE_MAX - draft->attributes[i];
    return left < room ? left : room;
}

// ACE indexes these lists unchecked, and sends no answer when one is empty.
static bool check_nothing_unset(const creation_rules *rules, const creation_draft *draft, failure *why) {
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++) {
        spin_row row = draft_spin(rules, draft, spin);
        bool needs_style =
            creation_spin_is_garment(spin) ? row.offered && spin != SPIN_HEADGEAR : spin != SPIN_SKIN;
        if ((needs_style && !row.styles) || (!creation_spin_is_garment(spin) && !row.colors))
            return failed(
                why, "%s: the game data offers no choice for this heritage and gender, and ACE needs one",
                appearance_spin_text(spin));
    }
    return true;
}

static uint32_t weenie_class(const creation_rules *rules, uint32_t heritage) {
    dat_enum_entry entry = HUMAN_CLASS;
    if (heritage == HERITAGE_OLTHOI) entry = OLTHOI_CLASS;
    if (heritage == HERITAGE_OLTHOI_ACID) entry = OLTHOI_ACID_CLASS;
    dat_id found = dat_id_by_enum(rules->data, entry.value, WEENIE_CLASS_GROUP);
    return found ? found : entry.id;
}

// Fills in the fields that retail sends on Finish (0x005C4030).
bool draft_request(const creation_rules *rules, const creation_draft *draft, int32_t slot,
                   create_sent_event *request, arena *memory, failure *why) {
    if (!draft_check(rules, draft, why) || !check_nothing_unset(rules, draft, why)) return false;
    character_name name = name_finish(draft->name);
    if (!*name.text) return failed(why, "name: the character has none");

    *request = (create_sent_event){
        .name = arena_text(memory, name.text, strlen(name.text)),
        .appearance = draft->appearance,
        .profession = draft->profession,
        .start_area = draft->start_area,
        .slot = slot,
        .class_id = weenie_class(rules, draft->appearance.heritage),
    };
    memcpy(request->attributes, draft->attributes, sizeof request->attributes);
    memcpy(request->skills, draft->skills, sizeof request->skills);
    return true;
}

creation_draft draft_of_request(const create_sent_event *request) {
    creation_draft draft = {.appearance = request->appearance,
                            .profession = request->profession,
                            .start_area = request->start_area};
    text_copy(draft.name, sizeof draft.name, request->name);
    memcpy(draft.attributes, request->attributes, sizeof draft.attributes);
    memcpy(draft.skills, request->skills, sizeof draft.skills);
    return draft;
}
