#include "common/dat/survey.h"

#include <stdlib.h>

#include "common/dat/container.h"
#include "common/dat/image.h"
#include "common/dat/input.h"

static const dat_format *const formats[] = {
    &dat_chargen_format,   &dat_skills_format,       &dat_vitals_format,  &dat_contracts_format,
    &dat_taboo_format,     &dat_setup_format,        &dat_gfxobj_format,  &dat_degrade_format,
    &dat_animation_format, &dat_motion_table_format, &dat_surface_format, &dat_texture_format,
    &dat_image_format,     &dat_palette_format,      &dat_palset_format,  &dat_clothing_format,
    &dat_enum_map_format,  &dat_string_table_format, &dat_font_format,    &dat_master_property_format,
    &dat_layout_format,
};

_Static_assert(COUNT_OF(formats) == DAT_TYPE_COUNT, "the survey has a tally for each format");

// DAT_TYPE_COUNT for a type that is not read.
static size_t type_of(dat_id id) {
    size_t type = 0;
    while (type < DAT_TYPE_COUNT && !dat_format_covers(formats[type], id, NULL)) type++;
    return type;
}

static bool verify(dat_set *set, const dat_format *format, dat_id id, span bytes, arena *scratch,
                   failure *why) {
    if (format != &dat_image_format) return dat_decode(set, format, id, bytes, scratch, why);
    // An image is sound even if its palette is not: that is another file, with its own verdict.
    dat_image_options options = {.palette = &(dat_palette){0}};
    dat_pixels pixels;
    bool sound = dat_image_decode_file(set, id, bytes, options, &pixels, why);
    free(pixels.rgba);
    return sound;
}

bool dat_verify_file(dat_set *set, dat_id id, span bytes, failure *why) {
    size_t type = type_of(id);
    arena scratch = {0};
    bool sound = type == DAT_TYPE_COUNT || verify(set, formats[type], id, bytes, &scratch, why);
    arena_free(&scratch);
    return sound;
}

typedef struct {
    dat_set *set;
    dat_role role;
    dat_survey *survey;
    buffer file;
    arena scratch;
} surveyor;

void dat_survey_add_problem(dat_survey *survey, const char *problem) {
    if (survey->problem_count < DAT_SURVEY_MAX_PROBLEMS)
        failure_set(&survey->problems[survey->problem_count], "%s", problem);
    survey->problem_count++;
}

static void survey_file(void *context, const dat_entry *entry) {
    surveyor *s = context;
    s->survey->files[s->role]++;
    size_t type = type_of(entry->id);
    if (type == DAT_TYPE_COUNT) return;
    s->survey->types[type].files[s->role]++;
    failure why;
    if (!dat_container_read(dat_set_container(s->set, s->role), entry, &s->file, &why) ||
        !verify(s->set, formats[type], entry->id, buffer_span(&s->file), &s->scratch, &why)) {
        s->survey->types[type].damaged++;
        dat_survey_add_problem(s->survey, why.text);
    }
    arena_reset(&s->scratch);
}

void dat_survey_set(dat_set *set, dat_survey *out) {
    *out = (dat_survey){0};
    for (size_t type = 0; type < DAT_TYPE_COUNT; type++) out->types[type].name = formats[type]->name;
    surveyor s = {.set = set, .survey = out};
    for (s.role = 0; s.role < DAT_ROLE_COUNT; s.role++) {
        const dat_container *c = dat_set_container(set, s.role);
        failure why;
        if (dat_set_problem(set, s.role)) dat_survey_add_problem(out, dat_set_problem(set, s.role));
        if (c && s.role != DAT_CELL && !dat_container_walk(c, survey_file, &s, &why))
            dat_survey_add_problem(out, why.text);
    }
    buffer_free(&s.file);
    arena_free(&s.scratch);
}
