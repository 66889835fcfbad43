// A draft as a build.
#include <stdlib.h>

#include "common/rules/build.h"
#include "common/rules/build_names.h"

static json_t *attributes_json(const creation_draft *draft) {
    json_t *attributes = json_object();
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        json_object_set_new(attributes, attribute_slot_text(i), json_integer(draft->attributes[i]));
    return attributes;
}

// Only the skills that were paid for.
static json_t *skills_json(const creation_rules *rules, const creation_draft *draft, arena *memory) {
    build_names names = skill_names(rules, memory);
    json_t *skills = json_pack("{s[]s[]}", "specialized", "trained");
    skill_rows rows = draft_skills(rules, draft, "");
    for (const skill_row *row = rows.items; row < rows.items + rows.count; row++)
        if (row->can_lower)
            json_array_append_new(json_object_get(skills, skill_level_text(row->level)),
                                  json_string(names_label(names, row->entry->id)));
    return skills;
}

static json_t *spin_json(const creation_rules *rules, const creation_draft *draft, appearance_spin spin,
                         arena *memory) {
    spin_row row = draft_spin(rules, draft, spin);
    json_t *json = json_object();
    if (creation_spin_is_garment(spin)) {
        if (!row.styles) return json;
        build_names styles = garment_names(draft_gender(rules, draft), spin, memory);
        json_object_set_new(json, "style", json_string(names_label(styles, row.style + 1)));
        if (row.colors)
            json_object_set_new(json, "color",
                                json_integer(draft_dyes(rules, draft, spin, memory).items[row.color]));
    } else {
        if (row.styles) json_object_set_new(json, "style", json_integer(row.style + 1));
        if (row.colors && (spin == SPIN_HAIR || spin == SPIN_EYES))
            json_object_set_new(json, "color", json_integer(row.color + 1));
    }
    if (row.shaded && spin != SPIN_NOSE && spin != SPIN_MOUTH)
        json_object_set_new(json, "shade", json_real(row.shade));
    return json;
}

static json_t *appearance_json(const creation_rules *rules, const creation_draft *draft, arena *memory) {
    json_t *looks = json_object();
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++) {
        json_t *json = spin_json(rules, draft, spin, memory);
        if (json_object_size(json)) json_object_set(looks, appearance_spin_text(spin), json);
        json_decref(json);
    }
    return looks;
}

char *build_write(const creation_rules *rules, const creation_draft *draft) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    arena memory = {0};
    json_t *build = json_pack(
        "{si ss ss ss ss ss so so so}", "version", BUILD_VERSION, "name", name_finish(draft->name).text,
        "heritage", names_label(heritage_names(rules, &memory), heritage->id), "gender",
        names_label(gender_names(heritage, &memory), draft->appearance.gender), "template",
        names_label(template_names(heritage, &memory),
                    creation_is_olthoi(heritage->id) ? 0 : draft->profession),
        "town", names_label(town_names(rules, heritage, &memory), draft->start_area), "attributes",
        attributes_json(draft), "skills", skills_json(rules, draft, &memory), "appearance",
        appearance_json(rules, draft, &memory));
    char *json = json_dumps(build, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    char *text = memory_format_text("%s\n", json);
    free(json);
    json_decref(build);
    arena_free(&memory);
    return text;
}
