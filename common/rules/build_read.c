// A build as a draft. It starts from a rolled character, and each field that is given replaces a part of it.
#include <ctype.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/build.h"
#include "common/rules/build_fields.h"
#include "common/rules/build_plan.h"
#include "common/rules/build_syntax.h"
#include "common/rules/planner.h"

static bool read_attributes(build_reader *r, const json_t *object) {
    static const char *const words[] = {"strength|str",    "endurance|end", "coordination|coord",
                                        "quickness|quick", "focus|foc",     "self"};
    const json_t *values[ATTRIBUTE_COUNT] = {0};
    if (!field_members(r, object, words, ATTRIBUTE_COUNT, values)) return false;
    for (attribute_slot i = STRENGTH; i <= SELF; i++) {
        int32_t value;
        if (!values[i]) continue;
        if (!field_integer(r, values[i], ATTRIBUTE_MIN, ATTRIBUTE_MAX, &value))
            return field_failed(r, attribute_slot_text(i));
        r->draft.attributes[i] = value;
        draft_lock_attribute(&r->draft, i, true);
    }
    // Those left out make up the difference.
    draft_trim_attributes(r->rules, &r->draft);
    draft_spend_attributes(r->rules, &r->draft);
    r->draft.locks = 0;
    return true;
}

typedef struct {
    build_names skills, levels;
    bool given[SKILL_SLOTS];
} skill_reader;

static bool read_skill(build_reader *r, skill_reader *s, const json_t *name, uint32_t level_word) {
    uint32_t id, level = SKILL_UNTRAINED + level_word;
    if (!field_choice(r, name, s->skills, &id)) return false;
    if (s->given[id] && r->draft.skills[id] != level)
        return failed(&r->why, "%s is given as both %s and %s", build_names_label(s->skills, id),
                      skill_level_text(r->draft.skills[id]), skill_level_text(level));
    s->given[id] = true;
    r->draft.skills[id] = level;
    return true;
}

// "trained": ["Run", "Jump"], or "trained": "Run", or "Run": "trained".
static bool read_skill_member(build_reader *r, skill_reader *s, const char *key, const json_t *value) {
    uint32_t level;
    if (json_is_null(value)) return true;
    if (build_names_find(s->levels, key, &level, &r->why)) {
        if (!json_is_array(value)) return read_skill(r, s, value, level);
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!read_skill(r, s, json_array_get(value, i), level)) return false;
        return true;
    }
    if (!json_is_string(value) || !build_names_find(s->levels, json_string_value(value), &level, &r->why))
        return false;
    json_t *name = json_string(key);
    bool read = read_skill(r, s, name, level);
    json_decref(name);
    return read;
}

static bool read_skills(build_reader *r, const json_t *object) {
    static const char *const levels[] = {"untrained", "trained", "specialized|specialised"};
    if (!json_is_object(object))
        return failed(&r->why, "expected {\"specialized\": [...], \"trained\": [...]}");
    skill_reader s = {build_names_of_skills(r->rules, &r->memory),
                      build_names_of_words("level", levels, COUNT_OF(levels), &r->memory)};
    draft_reset_skills(r->rules, &r->draft);
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        if (!read_skill_member(r, &s, key, value)) return false;
    }
    return true;
}

static bool read_style(build_reader *r, appearance_spin spin, const json_t *value) {
    int32_t style;
    if (creation_spin_is_garment(spin)) {
        uint32_t number;
        if (!field_choice(r, value,
                          build_names_of_garments(draft_gender(r->rules, &r->draft), spin, &r->memory),
                          &number))
            return false;
        style = (int32_t)number;
    } else if (!field_integer(r, value, 1, draft_spin(r->rules, &r->draft, spin).styles, &style)) {
        return false;
    }
    return draft_set_style(r->rules, &r->draft, spin, style - 1, &r->why);
}

// A garment's colour is its palette template, and the others' a position.
static bool read_color(build_reader *r, appearance_spin spin, const json_t *value) {
    if (!creation_spin_is_garment(spin)) {
        int32_t color;
        if (!field_integer(r, value, 1, draft_spin(r->rules, &r->draft, spin).colors, &color)) return false;
        return draft_set_color(r->rules, &r->draft, spin, color - 1, &r->why);
    }
    dat_numbers templates = draft_palette_templates(r->rules, &r->draft, spin, &r->memory);
    failure_set(&r->why, "this style comes in");
    for (uint32_t i = 0; i < templates.count; i++) {
        if (templates.items[i] == field_number(value))
            return draft_set_color(r->rules, &r->draft, spin, i, &r->why);
        failure_set(&r->why, "%s%s %u", r->why.text, i ? "," : "", templates.items[i]);
    }
    return !templates.count; // no headgear, or game data without art
}

// With no style given, the first that comes in the colour, starting from the one that was rolled.
static bool read_color_of_any_style(build_reader *r, appearance_spin spin, const json_t *value) {
    spin_row row = draft_spin(r->rules, &r->draft, spin);
    for (int32_t tried = 0; creation_spin_is_garment(spin) && tried < row.styles; tried++) {
        draft_set_style(r->rules, &r->draft, spin, (row.style + row.styles + tried) % row.styles, NULL);
        if (read_color(r, spin, value)) return true;
    }
    return read_color(r, spin, value);
}

// {"style", "color", "shade"}, or the style alone, or the skin's shade alone.
static bool read_spin(build_reader *r, appearance_spin spin, const json_t *value) {
    enum { STYLE, COLOR, SHADE, PARTS };
    static const char *const words[PARTS] = {"style", "color|colour", "shade"};
    const json_t *parts[PARTS] = {0};
    if (!json_is_object(value))
        parts[spin == SPIN_SKIN ? SHADE : STYLE] = value;
    else if (!field_members(r, value, words, PARTS, parts))
        return false;

    if (parts[STYLE] && !read_style(r, spin, parts[STYLE])) return field_failed(r, "style");
    if (parts[COLOR]) {
        bool read =
            parts[STYLE] ? read_color(r, spin, parts[COLOR]) : read_color_of_any_style(r, spin, parts[COLOR]);
        if (!read) return field_failed(r, "color");
    }
    if (!parts[SHADE]) return true;
    return draft_set_shade(&r->draft, spin, field_number(parts[SHADE]), &r->why);
}

static bool read_appearance(build_reader *r, const json_t *object) {
    const json_t *values[SPIN_COUNT] = {0};
    if (!field_members(r, object, appearance_spin_choice()->options, SPIN_COUNT, values)) return false;
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++)
        if (values[spin] && !read_spin(r, spin, values[spin]))
            return field_failed(r, appearance_spin_text(spin));
    return true;
}

static bool read_name(build_reader *r, const json_t *value) {
    if (!json_is_string(value)) return failed(&r->why, "expected text in quotes");
    const char *text = json_string_value(value);
    char *plain = arena_take(&r->memory, 3 * strlen(text) + 1, 1); // a stray byte becomes three
    size_t length = 0;
    while (*text) length += text_encode(plain + length, build_names_plain_character(text_next(&text)));
    while (length && plain[length - 1] == ' ') length--;
    plain[length] = '\0';
    plain += strspn(plain, " ");
    return draft_set_name(&r->draft, plain, &r->why);
}

enum { VERSION, NAME, HERITAGE, GENDER, TEMPLATE, TOWN, ATTRIBUTES, SKILLS, APPEARANCE, PLAN, FIELDS };

static bool heritage_has(build_reader *r, const dat_heritage *heritage, const json_t *const *fields) {
    uint32_t unused;
    return (!fields[TEMPLATE] ||
            field_choice(r, fields[TEMPLATE], build_names_of_templates(heritage, &r->memory), &unused)) &&
           (!fields[TOWN] ||
            field_choice(r, fields[TOWN], build_names_of_towns(r->rules, heritage, &r->memory), &unused));
}

// Rolls the character that the other fields then change.
static bool read_body(build_reader *r, const json_t *const *fields) {
    uint32_t id = 0;
    if (fields[HERITAGE] &&
        !field_choice(r, fields[HERITAGE], build_names_of_heritages(r->rules, &r->memory), &id))
        return field_failed(r, "heritage");
    r->draft = draft_roll(r->rules, id, &r->random);
    EACH (const dat_heritage, other, r->rules->chargen->heritages)
        if (!fields[HERITAGE] && !heritage_has(r, draft_heritage(r->rules, &r->draft), fields) &&
            heritage_has(r, other, fields))
            r->draft = draft_roll(r->rules, other->id, &r->random);

    const dat_heritage *heritage = draft_heritage(r->rules, &r->draft);
    if (fields[GENDER]) {
        if (!field_choice(r, fields[GENDER], build_names_of_genders(heritage, &r->memory), &id))
            return field_failed(r, "gender");
        draft_set_gender(r->rules, &r->draft, id, NULL);
    }
    if (fields[TOWN] && !field_choice(r, fields[TOWN], build_names_of_towns(r->rules, heritage, &r->memory),
                                      &r->draft.start_area))
        return field_failed(r, "town");
    return true;
}

static creation_draft with_template(const build_reader *r, int32_t index) {
    creation_draft draft = r->draft;
    draft_set_profession(r->rules, &draft, index, NULL);
    if (!creation_is_olthoi(draft.appearance.heritage)) draft_spend_attributes(r->rules, &draft);
    return draft;
}

static bool same_attributes_and_skills(const creation_draft *a, const creation_draft *b) {
    return memcmp(a->attributes, b->attributes, sizeof a->attributes) == 0 &&
           memcmp(a->skills, b->skills, sizeof a->skills) == 0;
}

// The template, then the attributes and skills that take the place of its own.
static bool read_training(build_reader *r, const json_t *const *fields) {
    build_names templates = build_names_of_templates(draft_heritage(r->rules, &r->draft), &r->memory);
    uint32_t named = fields[ATTRIBUTES] || fields[SKILLS] ? PROFESSION_CUSTOM : r->draft.profession;
    if (fields[TEMPLATE] && !field_choice(r, fields[TEMPLATE], templates, &named))
        return field_failed(r, "template");
    r->draft = with_template(r, (int32_t)named);
    const creation_draft template_only = r->draft;
    if (fields[ATTRIBUTES] && !read_attributes(r, fields[ATTRIBUTES])) return field_failed(r, "attributes");
    if (fields[SKILLS] && !read_skills(r, fields[SKILLS])) return field_failed(r, "skills");
    r->draft.next_giver = STRENGTH;
    if (same_attributes_and_skills(&template_only, &r->draft)) return true;

    // Someone who edits only the template of a printed build leaves the old template's attributes and skills
    // in it, which would silently override the edit. Refuse that.
    draft_fit_profession(r->rules, &r->draft);
    const creation_draft fitted = with_template(r, r->draft.profession);
    if (named == PROFESSION_CUSTOM || r->draft.profession == PROFESSION_CUSTOM ||
        !same_attributes_and_skills(&fitted, &r->draft))
        return true;
    return failed(&r->why,
                  "template: it is %s, but \"attributes\" and \"skills\" are those of %s; remove the two "
                  "fields to get %s's",
                  build_names_label(templates, named), build_names_label(templates, r->draft.profession),
                  build_names_label(templates, named));
}

static bool read_build(build_reader *r, const json_t *build) {
    static const char *const words[FIELDS] = {
        "version",         "name",       "heritage|race", "gender|sex", "template|profession",
        "town|start area", "attributes", "skills",        "appearance", "plan"};
    // A later version may have fields that this one would call mistakes.
    double version = field_number(json_object_get(build, "version"));
    if (version > BUILD_VERSION)
        return failed(&r->why, "version: this build is of version %g, and this Arwic reads up to version %d",
                      version, BUILD_VERSION);
    const json_t *fields[FIELDS] = {0};
    if (!field_members(r, build, words, FIELDS, fields)) return false;
    if (fields[VERSION] && !field_integer(r, fields[VERSION], 1, BUILD_VERSION, &(int32_t){0}))
        return field_failed(r, "version");

    if (!read_body(r, fields)) return false;
    if (!read_training(r, fields)) return false;
    if (fields[APPEARANCE] && !read_appearance(r, fields[APPEARANCE])) return field_failed(r, "appearance");
    if (fields[NAME] && !read_name(r, fields[NAME])) return field_failed(r, "name");
    if (fields[PLAN] && !build_plan_read(r, fields[PLAN])) return field_failed(r, "plan");
    return draft_check(r->rules, &r->draft, &r->why);
}

bool build_from_json(const creation_rules *rules, const json_t *json, uint64_t seed, loaded_build *build,
                     arena *memory, failure *why) {
    *build = (loaded_build){0};
    build_reader r = {.rules = rules, .random = {seed}, .notes = &build->notes, .kept = memory};
    bool read = planner_character(json) ? planner_read(&r, json) : read_build(&r, json);
    arena_free(&r.memory);
    if (!read) return failed(why, "%s", r.why.text);
    build->draft = r.draft;
    return true;
}

// From the character's name alone, so that editing one field does not roll the others again.
static uint64_t seed_of(const json_t *json) {
    const json_t *named = planner_character(json) ? planner_character(json) : json;
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)named, key, value) {
        if (text_compare_folded(key, "name") == 0 && json_is_string(value))
            return build_seed_of_name(json_string_value(value));
    }
    return 0;
}

uint64_t build_seed_of_name(const char *name) {
    rng mixer = {0};
    for (const char *c = name; *c; c++) {
        if (!isalpha((unsigned char)*c)) continue;
        uint64_t mixed = rng_next(&mixer);
        mixer.state = mixed + tolower(*c);
    }
    return mixer.state;
}

bool build_read(const creation_rules *rules, span text, loaded_build *build, arena *memory, failure *why) {
    json_t *json = build_syntax_parse(text, why);
    if (!json) return false;
    bool read = build_from_json(rules, json, seed_of(json), build, memory, why);
    json_decref(json);
    return read;
}
