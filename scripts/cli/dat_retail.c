// The retail values are those that the tests of DatReaderWriter and ACE report.
#include "scripts/cli/dat_retail.h"

#include <math.h>

#include "common/base/paths.h"
#include "common/dat/animation.h"
#include "common/dat/cells.h"
#include "common/dat/chargen.h"
#include "common/dat/container.h"
#include "common/dat/contracts.h"
#include "common/dat/enums.h"
#include "common/dat/font.h"
#include "common/dat/image.h"
#include "common/dat/layout.h"
#include "common/dat/material.h"
#include "common/dat/region.h"
#include "common/dat/skills.h"
#include "common/dat/strings.h"
#include "common/dat/taboo.h"

static void compare_count(dat_retail_differences *differences, const char *what, size_t found,
                          size_t retail) {
    if (found != retail)
        vector_push(differences, memory_format_text("%s: %zu, retail %zu", what, found, retail));
}

static void compare_containers(dat_retail_differences *differences, const dat_set *set,
                               const dat_check_result *checked) {
    static const struct {
        uint32_t iteration, files;
    } retail[DAT_ROLE_COUNT] = {
        [DAT_PORTAL] = {2072, 79694},
        [DAT_LANGUAGE] = {994, 118},
        [DAT_HIGHRES] = {497, 2295},
        [DAT_CELL] = {DAT_RETAIL_CELL_ITERATION, 805348},
    };
    for (dat_role role = 0; role < DAT_ROLE_COUNT; role++) {
        const dat_container *c = dat_set_container(set, role);
        uint32_t iteration;
        if (!c || !dat_container_iteration(c, &iteration, NULL)) continue;
        compare_count(differences, path_format("iteration of %s", dat_role_file(role)).text, iteration,
                      retail[role].iteration);
        compare_count(differences, path_format("files in %s", dat_role_file(role)).text, checked->files[role],
                      retail[role].files);
    }
}

static void compare_types(dat_retail_differences *differences, const dat_check_result *checked) {
    static const struct {
        const char *name;
        size_t files; // outside the high-resolution DAT
    } retail[] = {
        {"GfxObj", 15318},
        {"Setup", 5935},
        {"Animation", 2066},
        {"Palette", 4521},
        {"SurfaceTexture", 7221},
        {"RenderSurface", 20684},
        {"Surface", 6152},
        {"MotionTable", 436},
        {"PalSet", 2681},
        {"ClothingTable", 1917},
        {"GfxObjDegradeInfo", 4131},
        {"EnumIDMap", 22},
        {"Font", 49},
        {"LayoutDesc", 101},
        {"StringTable", 15},
        {"Environment", 772},
        {"Scene", 179},
    };
    for (const dat_type_summary *type = checked->types; type < checked->types + DAT_TYPE_COUNT; type++) {
        for (size_t i = 0; i < COUNT_OF(retail); i++) {
            if (strcmp(type->name, retail[i].name) != 0) continue;
            size_t files = type->files[DAT_PORTAL] + type->files[DAT_LANGUAGE];
            compare_count(differences, path_format("%s files", type->name).text, files, retail[i].files);
        }
    }
}

static bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }
static bool close_to(float value, float retail) { return fabsf(value - retail) <= 1e-5f * fabsf(retail); }

static bool chargen_matches(dat_set *set) {
    const dat_chargen *chargen = dat_get_chargen(set, NULL);
    const dat_heritage *first = dat_heritage_find(chargen, 1), *last = dat_heritage_find(chargen, 13);
    return first && last && chargen->heritages.count == 13 && chargen->start_areas.count == 5 &&
           same(first->name, "Aluvian") && first->icon == 0x060004C6 && first->templates.count == 7 &&
           first->skill_credits == 52 && same(last->name, "OlthoiAcid");
}

static bool skills_match(dat_set *set) {
    const dat_skill_table *skills = dat_get_skills(set, NULL);
    const dat_skill *s = dat_skill_find(skills, 54);
    return s && skills->count == 38 && same(s->name, "Summoning") && s->icon == 0x0600740C &&
           s->trained_cost == 8 && s->specialized_cost == 12 && s->formula.z == 3;
}

static bool vitals_match(dat_set *set) {
    const dat_vital_table *v = dat_get_vitals(set, NULL);
    return v && v->health.attr1 == DAT_ENDURANCE && v->health.z == 2 && v->stamina.attr1 == DAT_ENDURANCE &&
           v->stamina.z == 1 && v->mana.attr1 == DAT_SELF && v->mana.z == 1;
}

static bool contracts_match(dat_set *set) {
    const dat_contract_table *contracts = dat_get_contracts(set, NULL);
    const dat_contract *c = dat_contract_find(contracts, 200);
    return c && contracts->count == 322 && same(c->name, "Jailbreak: Ardent Leader") &&
           same(c->progress, "%d/1 Large Ardent Moarsman") && same(c->npc_start, "Avarin");
}

static bool taboo_matches(dat_set *set) {
    const dat_taboo_table *taboo = dat_get_taboo(set, NULL);
    return taboo && taboo->audience_count == 32;
}

static bool models_match(dat_set *set) {
    const dat_gfxobj *mesh = dat_get_gfxobj(set, 0x010005E8, NULL);
    const dat_setup *setup = dat_get_setup(set, 0x02000108, NULL);
    const dat_degrade *levels = dat_get_degrade(set, 0x11000000, NULL);
    return mesh && mesh->vertices.count == 4 && mesh->polygons.count == 1 &&
           close_to(mesh->vertices.items[0].origin.z, -0.0759375f) && setup && setup->parts.count == 1 &&
           setup->parts.items[0] == 0x010008AB && close_to(setup->height, 0.878f) && levels &&
           levels->count == 4 && levels->items[0].gfxobj == 0x01003769;
}

static bool animations_match(dat_set *set) {
    const dat_animation *animation = dat_get_animation(set, 0x03000514, NULL);
    const dat_motion_table *motions = dat_get_motion_table(set, 0x09000202, NULL);
    return animation && animation->num_parts == 17 && animation->part_frames.count == 44 && motions &&
           motions->default_style == 0x8000003D && motions->style_defaults.count == 1;
}

static bool materials_match(dat_set *set) {
    const dat_image *image = dat_get_image(set, 0x06007364, NULL);
    const dat_surface *surface = dat_get_surface(set, 0x08000DCB, NULL);
    return image && image->width == 512 && image->palette == 0x0400007E && surface &&
           surface->texture == 0x05001A9A && close_to(surface->diffuse, 0.800781f) &&
           dat_palset_shade(dat_get_palset(set, 0x0F000001, NULL), 1) == 0x040005F2 &&
           dat_clothing_base_find(dat_get_clothing(set, 0x10000064, NULL), 0x02000039);
}

static bool interface_matches(dat_set *set) {
    const dat_master_property *master = dat_get_master_property(set, NULL);
    const dat_font *font = dat_get_font(set, 0x40000000, NULL);
    const dat_layout *layout = dat_get_layout(set, 0x21000000, NULL);
    const dat_string_table *strings = dat_get_string_table(set, 0x23000001, NULL);
    return master && master->count == 383 && font && font->glyphs.count == 1050 && font->baseline == 12 &&
           layout && layout->roots.count == 2 && dat_string_find(strings, 0x052BA517) &&
           strings->strings.count == 502 && dat_id_by_enum(set, 0x10000039, DAT_GROUP_LAYOUTS) == 0x21000038;
}

// The world's values are known to three decimals.
static bool is_about(float value, float retail) { return fabsf(value - retail) < 0.002f; }

static bool is_at(dat_vec3 v, float x, float y, float z) {
    return is_about(v.x, x) && is_about(v.y, y) && is_about(v.z, z);
}

static bool region_matches(dat_set *set) {
    const dat_region *region = dat_get_region(set, NULL);
    return region && region->number == 1 && same(region->name, "Dereth") &&
           region->map_picture == 0x0600127D && region->heights[200] == 400 && region->heights[201] == 404;
}

static bool scenery_matches(dat_set *set) {
    const dat_scene *scene = dat_get_scene(set, 0x12000074, NULL);
    if (!scene || scene->count != 3) return false;
    const dat_scene_item *first = &scene->items[0], *last = &scene->items[2];
    return first->model == 0x02000247 && is_about(first->frequency, 0.352f) &&
           is_about(first->displace_x, 7.38f) && is_about(first->displace_y, 7.02f) &&
           is_about(first->min_scale, 0.7f) && is_about(first->max_scale, 1.5f) &&
           is_about(first->max_rotation, 360) && !last->model && is_about(last->displace_x, -0.66f) &&
           last->server_object == 1;
}

static bool rooms_match(dat_set *set) {
    arena memory = {0};
    const dat_environment *environment = dat_read_environment(set, 0x0D00062E, &memory, NULL);
    const dat_shape *shape = environment && environment->count == 1 ? environment->items : NULL;
    bool matches = shape && shape->vertices.count == 8 &&
                   is_at(shape->vertices.items[0].origin, 4, -0.6f, 1.8f) && shape->polygons.count == 6 &&
                   shape->physics_polygons.count == 6 && shape->hull.count &&
                   is_about(shape->hull.items[0].d, -1.8f);
    arena_free(&memory);
    return matches;
}

static bool land_matches(dat_set *set, arena *memory) {
    const dat_landblock *land = dat_read_landblock(set, 0x9AB1FFFF, memory, NULL);
    return land && !land->has_info && land->height[0] == 120 && land->height[1] == 139 &&
           land->height[40] == 93 && land->height[80] == 110 && !dat_terrain_road(land->terrain[1]) &&
           dat_terrain_type(land->terrain[1]) == 9 && dat_terrain_scene_slot(land->terrain[1]) == 13;
}

static bool buildings_match(dat_set *set, arena *memory) {
    const dat_landblock_info *info = dat_read_landblock_info(set, 0x1455FFFE, memory, NULL);
    const dat_landblock_info *house = dat_read_landblock_info(set, 0x5262FFFE, memory, NULL);
    if (!info || !house || info->buildings.count != 1 || info->buildings.items[0].entrances.count != 1)
        return false;
    const dat_placed *shell = &info->buildings.items[0].shell;
    const dat_entrance *entrance = info->buildings.items[0].entrances.items;
    return info->num_cells == 5 && shell->model == 0x010011A9 &&
           is_at(shell->frame.origin, 174.003f, 17.634f, 70) && entrance->other_cell == 0x104 &&
           entrance->other_portal == 1 && entrance->visible.count == 5 && house->num_cells == 74 &&
           house->restrictions.count == 1 && house->restrictions.items[0].house == 0x7526200C;
}

static bool cells_match(dat_set *set, arena *memory) {
    const dat_env_cell *bare = dat_read_env_cell(set, 0x00020102, memory, NULL);
    const dat_env_cell *furnished = dat_read_env_cell(set, 0x7D64010D, memory, NULL);
    return bare && bare->surfaces.count == 6 && bare->environment == 0x0D0002E6 && bare->shape == 2 &&
           is_at(bare->frame.origin, 0, -40, -12) && bare->portals.count == 3 &&
           bare->portals.items[0].polygon == 3 && bare->portals.items[0].other_cell == 0x104 &&
           bare->visible.count == 20 && furnished && furnished->shape == 13 &&
           furnished->objects.count == 4 && furnished->objects.items[0].model == 0x0200033F &&
           is_at(furnished->objects.items[0].frame.origin, 77, 118, 12);
}

// A set without the cell DAT has nothing there to differ.
static bool cell_dat_matches(dat_set *set) {
    if (!dat_set_container(set, DAT_CELL)) return true;
    arena memory = {0};
    bool matches = land_matches(set, &memory) && buildings_match(set, &memory) && cells_match(set, &memory);
    arena_free(&memory);
    return matches;
}

dat_retail_differences dat_retail_compare(dat_set *set, const dat_check_result *checked) {
    static const struct {
        const char *what;
        bool (*matches)(dat_set *set);
    } probes[] = {
        {"the creation table", chargen_matches},
        {"the skills", skills_match},
        {"the vitals", vitals_match},
        {"the contracts", contracts_match},
        {"the taboo words", taboo_matches},
        {"the models", models_match},
        {"the animations", animations_match},
        {"the materials", materials_match},
        {"the interface", interface_matches},
        {"the region", region_matches},
        {"the scenery", scenery_matches},
        {"the rooms", rooms_match},
        {"the land, buildings and cells", cell_dat_matches},
    };
    dat_retail_differences differences = {0};
    compare_containers(&differences, set, checked);
    compare_types(&differences, checked);
    for (size_t i = 0; i < COUNT_OF(probes); i++)
        if (!probes[i].matches(set))
            vector_push(&differences, memory_format_text("other values in %s", probes[i].what));
    return differences;
}

void dat_retail_differences_free(dat_retail_differences *differences) {
    EACH (char *, phrase, *differences) free(*phrase);
    vector_free(differences);
}
