// The character creation table: heritages, templates, start areas and every choice of appearance.
// Any list may be empty.
#pragma once

#include "common/dat/types.h"

enum { DAT_CHARGEN_ID = 0x0E000002 };

typedef struct {
    dat_id palette;
    uint32_t offset, count; // in colours
} dat_subpalette;

typedef struct {
    uint32_t part;
    dat_id old_texture, new_texture; // SurfaceTextures
} dat_texture_swap;

typedef struct {
    uint32_t part;
    dat_id gfxobj;
} dat_part_swap;

// An ObjDesc: the palette, texture and part changes that are applied to a Setup.
typedef struct {
    dat_id palette;
    DAT_LIST(dat_subpalette) subpalettes;
    DAT_LIST(dat_texture_swap) textures;
    DAT_LIST(dat_part_swap) parts;
} dat_objdesc;

typedef struct {
    dat_id icon;
    bool bald;
    dat_id alternate_setup;
    dat_objdesc objdesc;
} dat_hair_style;

typedef struct {
    dat_id icon, bald_icon;
    dat_objdesc objdesc, bald_objdesc;
} dat_eye_strip;

typedef struct {
    dat_id icon;
    dat_objdesc objdesc;
} dat_face_strip;

typedef struct {
    const char *name;
    dat_id clothing_table;
    uint32_t weenie;
} dat_gear;

typedef DAT_LIST(dat_face_strip) dat_face_strips;
typedef DAT_LIST(dat_gear) dat_gear_list;

typedef struct {
    uint32_t id; // 1 male, 2 female
    const char *name;
    uint32_t scale; // per cent
    dat_id setup, sound_table, icon, base_palette, skin_palset, physics_table, motion_table, combat_table;
    dat_objdesc base_objdesc;
    dat_ids hair_colors; // PalSets
    DAT_LIST(dat_hair_style) hair_styles;
    dat_ids eye_colors; // Palettes
    DAT_LIST(dat_eye_strip) eye_strips;
    dat_face_strips nose_strips, mouth_strips;
    dat_gear_list headgear, shirts, trousers, footwear;
    dat_numbers clothing_colors; // keys of clothing tables' palette templates
} dat_gender;

typedef struct {
    const char *name;
    dat_id icon;
    uint32_t title;
    int32_t strength, endurance, coordination, quickness, focus, self;
    dat_numbers trained, specialized; // skill ids
} dat_template;

// Replaces both costs of the skill table.
typedef struct {
    uint32_t skill;
    int32_t trained_cost, specialized_cost;
} dat_skill_cost;

typedef struct {
    uint32_t id;
    const char *name;
    dat_id icon, setup, environment_setup;
    uint32_t attribute_credits, skill_credits;
    dat_numbers primary_start_areas, secondary_start_areas; // indices into start_areas, unchecked
    DAT_LIST(dat_skill_cost) skills;
    DAT_LIST(dat_template) templates;
    DAT_LIST(dat_gender) genders; // by ascending id
} dat_heritage;

typedef struct {
    const char *name;
    DAT_LIST(dat_position) locations;
} dat_start_area;

typedef struct {
    DAT_LIST(dat_start_area) start_areas;
    DAT_LIST(dat_heritage) heritages; // by ascending id
} dat_chargen;

const dat_chargen *dat_get_chargen(dat_set *set, failure *why);

// NULL for an unknown id, or when the first argument is NULL.
const dat_heritage *dat_heritage_find(const dat_chargen *chargen, uint32_t id);
const dat_gender *dat_gender_find(const dat_heritage *heritage, uint32_t id);
