#include "common/dat/check.h"

#include <stdlib.h>

#include "common/dat/container.h"
#include "common/dat/image.h"
#include "common/dat/input.h"

static const dat_format *const formats[] = {
    &dat_chargen_format,   &dat_skills_format,       &dat_vitals_format,    &dat_contracts_format,
    &dat_taboo_format,     &dat_setup_format,        &dat_gfxobj_format,    &dat_degrade_format,
    &dat_animation_format, &dat_motion_table_format, &dat_surface_format,   &dat_texture_format,
    &dat_image_format,     &dat_palette_format,      &dat_palset_format,    &dat_clothing_format,
    &dat_enum_map_format,  &dat_string_table_format, &dat_font_format,      &dat_master_property_format,
    &dat_layout_format,    &dat_xp_format,           &dat_spells_format,    &dat_region_format,
    &dat_scene_format,     &dat_environment_format,  &dat_landblock_format, &dat_landblock_info_format,
    &dat_env_cell_format,
};

_Static_assert(COUNT_OF(formats) == DAT_TYPE_COUNT, "the report has a summary for each format");

// DAT_TYPE_COUNT for a type that is not read.
static size_t type_of(dat_id id, bool in_cell_dat) {
    for (size_t type = 0; type < DAT_TYPE_COUNT; type++)
        if (formats[type]->in_cell_dat == in_cell_dat && dat_format_covers(formats[type], id, NULL))
            return type;
    return DAT_TYPE_COUNT;
}

// An image is valid even if its palette is not: that is another file, checked by itself.
static bool check_image(dat_set *set, dat_id id, span bytes, failure *why) {
    dat_image_options options = {.palette = &(dat_palette){0}};
    dat_pixels pixels;
    bool valid = dat_image_decode_file(set, id, bytes, options, &pixels, why);
    free(pixels.rgba);
    return valid;
}

static bool check_as(size_t type, dat_set *set, dat_id id, span bytes, failure *why) {
    if (type == DAT_TYPE_COUNT) return true;
    if (formats[type] == &dat_image_format) return check_image(set, id, bytes, why);
    arena scratch = {0};
    bool valid = dat_decode(set, formats[type], id, bytes, &scratch, why);
    arena_free(&scratch);
    return valid;
}

bool dat_check_file(dat_set *set, dat_id id, span bytes, failure *why) {
    return check_as(type_of(id, false), set, id, bytes, why);
}

bool dat_check_cell_file(dat_set *set, dat_id id, span bytes, failure *why) {
    return check_as(type_of(id, true), set, id, bytes, why);
}

typedef struct {
    dat_set *set;
    dat_role role;
    dat_check_result *result;
    buffer file;
} checker;

void dat_check_add_problem(dat_check_result *result, const char *problem) {
    if (result->problem_count < DAT_CHECK_MAX_PROBLEMS)
        failure_set(&result->problems[result->problem_count], "%s", problem);
    result->problem_count++;
}

static void check_entry(void *context, const dat_entry *entry) {
    checker *c = context;
    c->result->files[c->role]++;
    size_t type = type_of(entry->id, c->role == DAT_CELL);
    if (type == DAT_TYPE_COUNT || (c->role == DAT_CELL && !entry->size)) return;
    c->result->types[type].files[c->role]++;
    failure why;
    bool valid = dat_container_read(dat_set_container(c->set, c->role), entry, &c->file, &why);
    if (valid) valid = check_as(type, c->set, entry->id, buffer_span(&c->file), &why);
    if (valid) return;
    c->result->types[type].damaged++;
    dat_check_add_problem(c->result, why.text);
}

void dat_check_set(dat_set *set, dat_check_result *out) {
    *out = (dat_check_result){0};
    for (size_t type = 0; type < DAT_TYPE_COUNT; type++) out->types[type].name = formats[type]->name;
    checker c = {.set = set, .result = out};
    for (c.role = 0; c.role < DAT_ROLE_COUNT; c.role++) {
        const dat_container *container = dat_set_container(set, c.role);
        failure why;
        if (dat_set_problem(set, c.role)) dat_check_add_problem(out, dat_set_problem(set, c.role));
        if (!container) continue;
        if (!dat_container_walk(container, check_entry, &c, &why)) dat_check_add_problem(out, why.text);
    }
    buffer_free(&c.file);
}
