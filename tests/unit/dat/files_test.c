// Each file of the fixture, byte for byte and field by field.
#include <math.h>
#include <stdlib.h>

#include "common/dat/animation.h"
#include "common/dat/check.h"
#include "common/dat/enums.h"
#include "common/dat/font.h"
#include "common/dat/material.h"
#include "common/dat/property.h"
#include "common/dat/skills.h"
#include "common/dat/strings.h"
#include "common/dat/taboo.h"
#include "expected.h"

static void same_formula(json_t *j, const dat_formula *f) {
    SAME(j, f, w);
    SAME(j, f, x);
    SAME(j, f, y);
    SAME(j, f, z);
    SAME(j, f, attr1);
    SAME(j, f, attr2);
}

static void same_skill(json_t *j, const dat_skill *s) {
    SAME(j, s, description);
    SAME(j, s, name);
    SAME(j, s, icon);
    SAME(j, s, trained_cost);
    SAME(j, s, specialized_cost);
    SAME(j, s, category);
    SAME(j, s, chargen_use);
    SAME(j, s, min_level);
    SAME(j, s, upper_bound);
    SAME(j, s, lower_bound);
    SAME(j, s, learn_mod);
    same_formula(AT(j, "formula"), &s->formula);
}

static void same_skills(json_t *j, const dat_skill_table *t) {
    SAME_TABLE(AT(j, "skills"), *t, id, same_skill);
}

static void same_vitals(json_t *j, const dat_vital_table *t) {
    same_formula(AT(j, "health"), &t->health);
    same_formula(AT(j, "stamina"), &t->stamina);
    same_formula(AT(j, "mana"), &t->mana);
}

static void same_taboo(json_t *j, const dat_taboo_table *t) {
    assert_int_equal(t->audience_count, json_object_size(AT(j, "audiences")));
    SAME_AS(AT(keyed_by(AT(j, "audiences"), 1), "1"), t->patterns);
}

static void same_posed_part(json_t *j, const dat_frame *frame) { SAME_AS(j, *frame); }
static void same_pose(json_t *j, const dat_pose *pose) { SAME_LIST(AT(j, "frames"), *pose, same_posed_part); }
static void same_placement(json_t *j, const dat_placement *placement) { same_pose(j, &placement->pose); }
static void same_parent(json_t *j, const int32_t *parent) { SAME_AS(j, *parent); }
static void same_scale(json_t *j, const dat_vec3 *scale) { SAME_AS(j, *scale); }

static void same_setup(json_t *j, const dat_setup *s) {
    SAME(j, s, flags);
    SAME(j, s, parts);
    SAME(j, s, height);
    SAME(j, s, radius);
    SAME(j, s, step_up_height);
    SAME(j, s, step_down_height);
    SAME(j, s, default_animation);
    SAME(j, s, default_motion_table);
    SAME_LIST(AT(j, "parents"), s->parents, same_parent);
    SAME_LIST(AT(j, "default_scales"), s->default_scales, same_scale);
    SAME_TABLE(AT(j, "placements"), s->placements, id, same_placement);
}

static void same_uv(json_t *j, const dat_uv *uv) {
    SAME_AS(json_array_get(j, 0), uv->u);
    SAME_AS(json_array_get(j, 1), uv->v);
}

static void same_vertex(json_t *j, const dat_vertex *v) {
    SAME(j, v, origin);
    SAME(j, v, normal);
    SAME_LIST(AT(j, "uvs"), v->uvs, same_uv);
}

static void same_chosen_uv(json_t *choice, const dat_vertex *vertex, dat_uv uv) {
    dat_uv expected =
        choice && number_in(choice) < vertex->uvs.count ? vertex->uvs.items[number_in(choice)] : (dat_uv){0};
    assert_true(uv.u == expected.u && uv.v == expected.v);
}

static void same_polygon(json_t *j, const dat_polygon *p) {
    SAME(j, p, flags);
    SAME(j, p, sides);
    SAME(j, p, pos_surface);
    SAME(j, p, neg_surface);
    assert_int_equal(p->corners.count, json_array_size(AT(j, "vertex_ids")));
    for (size_t i = 0; i < p->corners.count; i++) {
        const dat_corner *corner = &p->corners.items[i];
        SAME_AS(json_array_get(AT(j, "vertex_ids"), i), corner->vertex->id);
        same_chosen_uv(json_array_get(AT(j, "pos_uv"), i), corner->vertex, corner->pos_uv);
        same_chosen_uv(json_array_get(AT(j, "neg_uv"), i), corner->vertex, corner->neg_uv);
    }
}

static void same_gfxobj(json_t *j, const dat_gfxobj *g) {
    SAME(j, g, flags);
    SAME(j, g, surfaces);
    SAME(j, g, sort_center);
    if (g->degrade || AT(j, "degrade")) SAME(j, g, degrade);
    SAME_TABLE(AT(AT(j, "vertex_array"), "vertices"), g->vertices, id, same_vertex);
    assert_int_equal(g->polygons.count, json_object_size(AT(j, "polygons")));
    const dat_polygon *next = g->polygons.items;
    const char *key;
    json_t *polygon;
    json_object_foreach(AT(j, "polygons"), key, polygon) same_polygon(polygon, next++);
}

static void same_level(json_t *j, const dat_degrade_level *l) {
    SAME(j, l, gfxobj);
    SAME(j, l, mode);
    SAME(j, l, min_dist);
    SAME(j, l, ideal_dist);
    SAME(j, l, max_dist);
}

static void same_degrade(json_t *j, const dat_degrade *d) { SAME_LIST(AT(j, "levels"), *d, same_level); }

static void same_animation(json_t *j, const dat_animation *a) {
    SAME(j, a, flags);
    SAME(j, a, num_parts);
    SAME_LIST(AT(j, "part_frames"), a->part_frames, same_pose);
}

static void same_clip(json_t *j, const dat_clip *c) {
    SAME(j, c, animation);
    SAME(j, c, low_frame);
    SAME(j, c, high_frame);
    SAME(j, c, framerate);
}

static void same_motion(json_t *j, const dat_motion *m) { SAME_LIST(AT(j, "anims"), m->anims, same_clip); }
static void same_style_default(json_t *j, const dat_style_default *d) { SAME_AS(j, d->motion); }

static void same_motion_table(json_t *j, const dat_motion_table *t) {
    SAME(j, t, default_style);
    SAME_TABLE(AT(j, "style_defaults"), t->style_defaults, style, same_style_default);
    SAME_TABLE(AT(j, "cycles"), t->cycles, id, same_motion);
    same_motion(keyed_by(AT(j, "cycles"), 0x003D0003), dat_idle_motion(t));
}

static void same_surface(json_t *j, const dat_surface *s) {
    SAME(j, s, type);
    SAME(j, s, translucency);
    SAME(j, s, luminosity);
    SAME(j, s, diffuse);
    if (AT(j, "color")) {
        SAME(j, s, color);
    } else {
        SAME(j, s, texture);
        SAME(j, s, palette);
    }
}

static void same_texture(json_t *j, const dat_texture *t) { SAME(j, t, images); }
static void same_palset(json_t *j, const dat_palset *p) { SAME(j, p, palettes); }

static void same_palette(json_t *j, const dat_palette *p) {
    SAME(j, p, count);
    const char *index;
    json_t *color;
    json_object_foreach(AT(j, "probes"), index, color) SAME_AS(color, p->items[strtoul(index, NULL, 10)]);
}

static void same_swap(json_t *j, const dat_clothing_texture *t) {
    SAME_AS(AT(j, "old"), t->old_texture);
    SAME_AS(AT(j, "new"), t->new_texture);
}

static void same_effect(json_t *j, const dat_clothing_effect *e) {
    SAME(j, e, part);
    SAME(j, e, gfxobj);
    SAME_LIST(AT(j, "textures"), e->textures, same_swap);
}

static void same_base(json_t *j, const dat_clothing_base *b) { SAME_LIST(j, b->effects, same_effect); }
static void same_range(json_t *j, const dat_color_range *r) {
    SAME(j, r, offset);
    SAME(j, r, count);
}

static void same_clothing_subpalette(json_t *j, const dat_clothing_subpalette *e) {
    SAME(j, e, palset);
    SAME_LIST(AT(j, "ranges"), e->ranges, same_range);
}

static void same_palette_template(json_t *j, const dat_palette_template *d) {
    SAME(j, d, icon);
    SAME_LIST(AT(j, "effects"), d->effects, same_clothing_subpalette);
}

static void same_clothing(json_t *j, const dat_clothing *c) {
    SAME(j, c, template_buckets);
    SAME_TABLE(AT(j, "bases"), c->bases, setup, same_base);
    SAME_TABLE(AT(j, "templates"), c->templates, key, same_palette_template);
    const dat_palette_template *next = c->templates.items;
    const char *key;
    json_t *dye;
    json_object_foreach(AT(j, "templates"), key, dye) {
        assert_int_equal(next->key, strtoul(key, NULL, 0));
        next++;
    }
}

static void same_enum_entry(json_t *j, const dat_enum_entry *e) { SAME_AS(j, e->id); }

static void same_enum_map(json_t *j, const dat_enum_map *m) {
    SAME_TABLE(AT(j, "ids"), m->ids, value, same_enum_entry);
    SAME_TABLE(AT(j, "internal_ids"), m->internal_ids, value, same_enum_entry);
}

static void same_string(json_t *j, const dat_string *s) {
    SAME(j, s, parts);
    SAME(j, s, variables);
}

static void same_string_table(json_t *j, const dat_string_table *t) {
    SAME(j, t, language);
    SAME_TABLE(AT(j, "strings"), t->strings, hash, same_string);
}

static void same_glyph(json_t *j, const dat_glyph *g) {
    const int32_t fields[] = {(int32_t)g->code, g->x, g->y, g->width, g->height, g->before, g->after, g->top};
    for (size_t i = 0; i < COUNT_OF(fields); i++) SAME_AS(json_array_get(j, i), fields[i]);
}

static void same_font(json_t *j, const dat_font *f) {
    SAME(j, f, max_char_height);
    SAME(j, f, max_char_width);
    SAME(j, f, border_x);
    SAME(j, f, border_y);
    SAME(j, f, baseline);
    SAME(j, f, foreground);
    SAME(j, f, background);
    SAME_LIST(AT(j, "glyphs"), f->glyphs, same_glyph);
}

static void same_desc(json_t *j, const dat_property_desc *d) {
    SAME(j, d, type);
    SAME(j, d, data);
}
static void same_master(json_t *j, const dat_master_property *m) {
    SAME_TABLE(AT(j, "properties"), *m, id, same_desc);
}

static const void *decoded(const void *value, const failure *why) {
    if (!value) fail_test("%s", why->text);
    return value;
}

// Whether the record is of a type that is compared here.
static bool compare_file(dat_set *set, json_t *record) {
    const char *type = json_string_value(AT(record, "type"));
    dat_id id = number_in(AT(record, "id"));
    failure why;
#define COMPARE(name, compare, value)                                                                        \
    if (strcmp(type, name) == 0) return compare(AT(record, "value"), decoded(value, &why)), true
    COMPARE("SkillTable", same_skills, dat_get_skills(set, &why));
    COMPARE("SecondaryAttributeTable", same_vitals, dat_get_vitals(set, &why));
    COMPARE("TabooTable", same_taboo, dat_get_taboo(set, &why));
    COMPARE("Setup", same_setup, dat_get_setup(set, id, &why));
    COMPARE("GfxObj", same_gfxobj, dat_get_gfxobj(set, id, &why));
    COMPARE("GfxObjDegradeInfo", same_degrade, dat_get_degrade(set, id, &why));
    COMPARE("Animation", same_animation, dat_get_animation(set, id, &why));
    COMPARE("MotionTable", same_motion_table, dat_get_motion_table(set, id, &why));
    COMPARE("Surface", same_surface, dat_get_surface(set, id, &why));
    COMPARE("SurfaceTexture", same_texture, dat_get_texture(set, id, &why));
    COMPARE("Palette", same_palette, dat_get_palette(set, id, &why));
    COMPARE("PalSet", same_palset, dat_get_palset(set, id, &why));
    COMPARE("ClothingTable", same_clothing, dat_get_clothing(set, id, &why));
    COMPARE("EnumIDMap", same_enum_map, dat_get_enum_map(set, id, &why));
    COMPARE("StringTable", same_string_table, dat_get_string_table(set, id, &why));
    COMPARE("Font", same_font, dat_get_font(set, id, &why));
    COMPARE("MasterProperty", same_master, dat_get_master_property(set, &why));
    return false;
}

static void decoded_values_match(void **state) {
    const fixture *f = fixture_in(state);
    size_t i, compared = 0;
    json_t *record;
    json_array_foreach(AT(f->expected, "files"), i, record) compared += compare_file(f->set, record);
    assert_true(compared >= 60);
}

static void raw_bytes_match(void **state) {
    const fixture *f = fixture_in(state);
    digests sums = {0};
    buffer file = {0};
    size_t i;
    json_t *record;
    json_array_foreach(AT(f->expected, "files"), i, record) {
        if (strcmp(json_string_value(AT(record, "type")), "Iteration") == 0) continue; // each DAT has its own
        failure why;
        require_ok(dat_set_read(f->set, number_in(AT(record, "id")), &file, &why), why);
        digests_add(&sums, number_in(AT(record, "id")), buffer_span(&file), AT(record, "sha256"));
    }
    buffer_free(&file);
    digests_check(&sums);
}

static void every_file_decodes_to_its_last_byte(void **state) {
    static dat_check_result checked;
    dat_check_set(fixture_in(state)->set, &checked);
    if (checked.problem_count) fail_test("%s", checked.problems[0].text);
    assert_int_equal(checked.files[DAT_PORTAL], 1991);
    assert_int_equal(checked.files[DAT_LANGUAGE], 71);
    size_t types_found = 0; // the tables of experience and spells are among those in other test data
    for (size_t type = 0; type < DAT_TYPE_COUNT; type++)
        types_found += checked.types[type].files[DAT_PORTAL] + checked.types[type].files[DAT_LANGUAGE] > 0;
    assert_int_equal(types_found, 21);
}

static void a_shade_picks_by_truncation(void **state) {
    (void)state;
    const dat_palset four = {{(const dat_id[]){10, 11, 12, 13}, 4}};
    static const struct {
        double shade;
        dat_id palette;
    } rows[] = {{0, 10}, {0.5, 11}, {0.51, 12}, {1, 13}, {-0.01, 0}, {1.01, 0}, {NAN, 0}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(dat_palset_shade(&four, rows[i].shade), rows[i].palette);
    assert_int_equal(dat_palset_shade(&(dat_palset){0}, 0.5), 0);
}

static void a_part_is_drawn_as_its_nearest_level(void **state) {
    dat_set *set = fixture_in(state)->set;
    assert_int_equal(dat_nearest_mesh(set, 0x01000102), 0x01000101);
    assert_int_equal(dat_nearest_mesh(set, 0x01FFFFFF), 0x01FFFFFF);
}

static void an_id_of_another_type_is_refused(void **state) {
    dat_set *set = fixture_in(state)->set;
    failure why;
    require(dat_get_setup(set, 0x02000001, NULL));
    assert_null(dat_get_palette(set, 0x02000001, &why));
    assert_contains(why.text, "0x02000001 is not the id of any Palette");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decoded_values_match),
        cmocka_unit_test(raw_bytes_match),
        cmocka_unit_test(every_file_decodes_to_its_last_byte),
        cmocka_unit_test(a_shade_picks_by_truncation),
        cmocka_unit_test(a_part_is_drawn_as_its_nearest_level),
        cmocka_unit_test(an_id_of_another_type_is_refused),
    };
    const struct CMUnitTest every_file[] = {cmocka_unit_test(decoded_values_match),
                                            cmocka_unit_test(raw_bytes_match)};
    return cmocka_run_group_tests(tests, open_fixture, close_fixture) +
           cmocka_run_group_tests(every_file, open_whole_fixture, close_fixture);
}
