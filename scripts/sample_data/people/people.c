// Puts bodies, colours and clothes together into each heritage's two genders.
#include "scripts/sample_data/people/people.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/vector.h"
#include "scripts/sample_data/people/body.h"
#include "scripts/sample_data/people/clothes.h"
#include "scripts/sample_data/people/creatures.h"
#include "scripts/sample_data/people/hair.h"
#include "scripts/sample_data/people/head.h"
#include "scripts/sample_data/people/heritages.h"
#include "scripts/sample_data/writer/fixed_ids.h"

enum { OBJDESC_MARK = 0x11, FULL_SCALE = 100, MAX_COLORS = 48 };

// Heritages that offer the same colour share its files.
typedef struct {
    uint32_t colors[MAX_COLORS], ids[MAX_COLORS];
} color_cache;

struct people {
    material_set materials;
    figure figures[BODY_TYPE_COUNT][SEX_COUNT];
    uint32_t motion_tables[RIG_COUNT];
    color_cache hair, eyes;
    buffer gear_lists;
    struct {
        uint32_t setups[SEX_COUNT], backdrop, skin;
    } heritages[HERITAGE_COUNT];
};

static void make_figures(people *p) {
    const material_set *materials = &p->materials;
    for (sex s = MAN; s < SEX_COUNT; s++) {
        figure *living = &p->figures[LIVING][s], *undead = &p->figures[UNDEAD][s];
        body_write(materials, s, living);
        hair_write(materials, s, living);
        *undead = *living;
        head_write(materials, s, false, living);
        head_write(materials, s, true, undead);
    }
    creatures_write_gear_knight(materials, &p->figures[GEAR_KNIGHT][MAN]);
    creatures_write_olthoi(materials, &p->figures[OLTHOI][MAN], &p->figures[ACID_OLTHOI][MAN]);
    for (body_type type = GEAR_KNIGHT; type < BODY_TYPE_COUNT; type++)
        p->figures[type][WOMAN] = p->figures[type][MAN];
}

static bool has_human_frame(const heritage_design *design) {
    return design->body_type == LIVING || design->body_type == UNDEAD;
}

static void make_setups(people *p, const heritage_design *design, uint32_t empty,
                        uint32_t setups[SEX_COUNT]) {
    uint32_t features = shapes_write_tubes(&p->materials, design->features);
    uint32_t tail = shapes_write_tubes(&p->materials, design->tail);
    for (sex s = MAN; s < SEX_COUNT; s++) {
        figure own = p->figures[design->body_type][s];
        if (features) own.meshes[PART_FEATURES] = features;
        if (tail) own.meshes[PART_TAIL] = tail;
        for (part i = 0; i < PART_COUNT; i++)
            if (!own.meshes[i]) own.meshes[i] = empty;

        body_scale size = design->scale;
        size.head_girth *= s == MAN ? 1.05f : 1.03f; // which makes for a rounder face
        if (s == WOMAN) {
            size.height *= 0.995f;
            if (!has_human_frame(design)) size.girth *= 0.86f; // the others have a woman's frame
        }
        uint32_t id = design == heritage_designs && s == MAN ? HUMAN_SETUP : 0;
        setups[s] = motion_write_setup(p->materials.portal, id, own.meshes, PART_COUNT, size);
    }
}

people *people_make(archive *portal) {
    people *p = memory_allocate(1, sizeof *p);
    materials_open(&p->materials, portal);
    motion_write_animations(portal, p->motion_tables);
    make_figures(p);

    uint32_t empty = mesh_write(&(mesh){.materials = &p->materials});
    VECTOR(wearer) wearers = {0};
    for (size_t i = 0; i < HERITAGE_COUNT; i++) {
        const heritage_design *design = &heritage_designs[i];
        make_setups(p, design, empty, p->heritages[i].setups);
        p->heritages[i].skin = materials_add_skin(&p->materials, &design->complexion);
        p->heritages[i].backdrop = backdrop_write(
            &p->materials, &design->landscape, design->body_type < OLTHOI ? 1 : 1.5f * design->scale.height);
        for (sex s = MAN; s < SEX_COUNT && has_human_frame(design); s++)
            vector_push(&wearers, (wearer){p->heritages[i].setups[s], s});
    }
    clothes_write(&p->materials, wearers.items, wearers.count, &p->gear_lists);
    vector_free(&wearers);
    return p;
}

void people_finish(people *p) {
    materials_close(&p->materials);
    buffer_free(&p->gear_lists);
    free(p);
}

uint32_t people_setup(const people *p, uint32_t heritage) { return p->heritages[heritage - 1].setups[MAN]; }
uint32_t people_backdrop(const people *p, uint32_t heritage) { return p->heritages[heritage - 1].backdrop; }

static void put_objdesc(buffer *b, const choice *c) {
    uint8_t part_count = 0;
    for (part i = 0; i < PART_COUNT; i++) part_count += c->meshes[i] != 0;
    buffer_align4(b);
    buffer_add(b, (uint8_t[]){OBJDESC_MARK, 0, c->old_texture != 0, part_count}, 4); // no subpalettes
    if (c->old_texture) {
        buffer_add_u8(b, PART_HEAD);
        encode_packed_id(b, c->old_texture);
        encode_packed_id(b, c->new_texture);
    }
    for (part i = 0; i < PART_COUNT; i++) {
        if (!c->meshes[i]) continue;
        buffer_add_u8(b, (uint8_t)i);
        encode_packed_id(b, c->meshes[i]);
    }
    buffer_align4(b);
}

static void put_hair_styles(buffer *b, const choices *list) {
    encode_count(b, list->count);
    for (size_t i = 0; i < list->count; i++) {
        buffer_add_u32(b, 0); // no icon
        buffer_add_u8(b, list->items[i].bald);
        buffer_add_u32(b, 0); // no setup of its own
        put_objdesc(b, &list->items[i]);
    }
}

// Eye strips come twice, the second for bald heads. Ours are the same.
static void put_strips(buffer *b, const choices *list, int versions) {
    encode_count(b, list->count);
    for (size_t i = 0; i < list->count; i++) {
        for (int v = 0; v < versions; v++) buffer_add_u32(b, 0); // no icon
        for (int v = 0; v < versions; v++) put_objdesc(b, &list->items[i]);
    }
}

static void put_colors(buffer *b, material_set *materials, const uint32_t *colors, color_cache *cache,
                       uint32_t (*make)(material_set *, uint32_t)) {
    counted_buffer ids = {0};
    for (; *colors; colors++) {
        size_t i = 0;
        while (cache->colors[i] && cache->colors[i] != *colors) i++;
        if (!cache->colors[i]) {
            cache->colors[i] = *colors;
            cache->ids[i] = make(materials, *colors);
        }
        buffer_add_u32(counted_buffer_next(&ids), cache->ids[i]);
    }
    encode_counted(b, &ids);
}

void people_put_genders(people *p, uint32_t heritage, buffer *chargen) {
    const heritage_design *design = &heritage_designs[heritage - 1];
    rig r = design->body_type == OLTHOI        ? OLTHOI_RIG
            : design->body_type == ACID_OLTHOI ? ACID_OLTHOI_RIG
                                               : HUMAN_RIG;
    encode_table_header(chargen, SEX_COUNT);
    for (sex s = MAN; s < SEX_COUNT; s++) {
        const figure *f = &p->figures[design->body_type][s];
        buffer_add_u32(chargen, s + 1);
        encode_text(chargen, s == MAN ? "Male" : "Female");
        ENCODE_U32S(chargen, FULL_SCALE, p->heritages[heritage - 1].setups[s], 0, 0); // no sounds or icon
        ENCODE_U32S(chargen, BASE_PALETTE, p->heritages[heritage - 1].skin);
        ENCODE_U32S(chargen, 0, p->motion_tables[r], 0); // no effects or combat table
        put_objdesc(chargen, &(choice){0});
        put_colors(chargen, &p->materials, design->hair, &p->hair, materials_add_hair);
        put_hair_styles(chargen, &f->hair);
        put_colors(chargen, &p->materials, design->eyes, &p->eyes, materials_add_eyes);
        put_strips(chargen, &f->eyes, 2);
        put_strips(chargen, &f->noses, 1);
        put_strips(chargen, &f->mouths, 1);
        buffer_add(chargen, p->gear_lists.data, p->gear_lists.size);
    }
}
