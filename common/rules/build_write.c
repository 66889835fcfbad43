// A draft as a build.
#include "common/rules/build.h"
#include "common/rules/build_names.h"
#include "common/rules/build_plan.h"
#include "common/rules/plan.h"

static void write_attributes(json_writer *w, const creation_draft *draft) {
    json_write_object(w, "attributes");
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        json_write_integer(w, attribute_slot_text(i), draft->attributes[i]);
    json_write_object_end(w);
}

// Only the skills that were paid for.
static void write_skills(json_writer *w, const creation_rules *rules, const creation_draft *draft,
                         arena *memory) {
    static const skill_level LEVELS[] = {SKILL_SPECIALIZED, SKILL_TRAINED};
    build_names names = build_names_of_skills(rules, memory);
    skill_rows rows = draft_skills(rules, draft, "");
    json_write_object(w, "skills");
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        json_write_array(w, skill_level_text(LEVELS[i]));
        for (const skill_row *row = rows.items; row < rows.items + rows.count; row++)
            if (row->can_lower && row->level == LEVELS[i])
                json_write_text(w, NULL, build_names_label(names, row->entry->id));
        json_write_array_end(w);
    }
    json_write_object_end(w);
}

// Writes nothing for a part of the appearance that offers no choice.
static void write_spin(json_writer *w, const creation_rules *rules, const creation_draft *draft,
                       appearance_spin spin, arena *memory) {
    spin_row row = draft_spin(rules, draft, spin);
    bool is_garment = creation_spin_is_garment(spin);
    bool has_color = row.colors && (is_garment || spin == SPIN_HAIR || spin == SPIN_EYES);
    bool has_shade = row.shaded && spin != SPIN_NOSE && spin != SPIN_MOUTH;
    if (!row.styles && (is_garment || (!has_color && !has_shade))) return;

    json_write_object(w, appearance_spin_text(spin));
    if (is_garment) {
        build_names styles = build_names_of_garments(draft_gender(rules, draft), spin, memory);
        json_write_text(w, "style", build_names_label(styles, row.style + 1));
        if (has_color)
            json_write_integer(w, "color",
                               draft_palette_templates(rules, draft, spin, memory).items[row.color]);
    } else {
        if (row.styles) json_write_integer(w, "style", row.style + 1);
        if (has_color) json_write_integer(w, "color", row.color + 1);
    }
    if (has_shade) json_write_double(w, "shade", row.shade);
    json_write_object_end(w);
}

char *build_write(const creation_rules *rules, const creation_draft *draft) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    uint32_t profession = creation_is_olthoi(heritage->id) ? 0 : draft->profession;
    arena memory = {0};
    buffer text = {0};
    json_writer w = json_writer_open(&text, JSON_STYLE_PRETTY | JSON_STYLE_ASCII);
    json_write_object(&w, NULL);
    json_write_integer(&w, "version", plan_is_empty(&draft->plan) ? 1 : BUILD_VERSION);
    json_write_text(&w, "name", name_finish(draft->name).text);
    json_write_text(&w, "heritage",
                    build_names_label(build_names_of_heritages(rules, &memory), heritage->id));
    json_write_text(&w, "gender",
                    build_names_label(build_names_of_genders(heritage, &memory), draft->appearance.gender));
    json_write_text(&w, "template",
                    build_names_label(build_names_of_templates(heritage, &memory), profession));
    json_write_text(&w, "town",
                    build_names_label(build_names_of_towns(rules, heritage, &memory), draft->start_area));
    write_attributes(&w, draft);
    write_skills(&w, rules, draft, &memory);
    json_write_object(&w, "appearance");
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++)
        write_spin(&w, rules, draft, spin, &memory);
    json_write_object_end(&w);
    if (!plan_is_empty(&draft->plan)) build_plan_write(&w, rules, &draft->plan, &memory);
    json_write_object_end(&w);
    json_writer_close(&w);
    arena_free(&memory);
    buffer_add_u8(&text, 0);
    return (char *)text.data;
}
