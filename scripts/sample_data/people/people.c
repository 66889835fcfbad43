// Puts bodies, colours and clothes together into each heritage's two genders.
#include "scripts/sample_data/people/people.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "scripts/sample_data/people/body.h"
#include "scripts/sample_data/people/breeds.h"
#include "scripts/sample_data/people/clothes.h"
#include "scripts/sample_data/people/modellers.h"

enum { OBJDESC_MARK = 0x11, FULL_SCALE = 100, MOST_COLOURS = 48 };

// Heritages that offer the same colour share its files.
typedef struct {
    uint32_t colours[MOST_COLOURS], ids[MOST_COLOURS];
} colour_cache;

struct people {
    studio studio;
    figure figures[STOCK_COUNT][SEX_COUNT];
    uint32_t motion_tables[GAIT_COUNT];
    colour_cache hair, eyes;
    buffer gear_lists;
    struct {
        uint32_t setups[SEX_COUNT], backdrop, skin;
    } heritages[HERITAGE_COUNT];
};

static void make_figures(people *p) {
    const studio *st = &p->studio;
    for (sex s = MAN; s < SEX_COUNT; s++) {
        figure *living = &p->figures[LIVING][s], *undead = &p->figures[UNDEAD][s];
        make_body(st, s, living);
        make_hair(st, s, living);
        *undead = *living;
        make_head(st, s, false, living);
        make_head(st, s, true, undead);
    }
    make_gear_knight(st, &p->figures[GEAR_KNIGHT][MAN]);
    make_olthoi(st, &p->figures[OLTHOI][MAN], &p->figures[ACID_OLTHOI][MAN]);
    for (stock k = GEAR_KNIGHT; k < STOCK_COUNT; k++) p->figures[k][WOMAN] = p->figures[k][MAN];
}

static bool has_human_frame(const breed *b) { return b->stock == LIVING || b->stock == UNDEAD; }

static void make_setups(people *p, const breed *b, uint32_t empty, uint32_t setups[SEX_COUNT]) {
    uint32_t features = strands_keep(&p->studio, b->features), tail = strands_keep(&p->studio, b->tail);
    for (sex s = MAN; s < SEX_COUNT; s++) {
        figure own = p->figures[b->stock][s];
        if (features) own.meshes[PART_FEATURES] = features;
        if (tail) own.meshes[PART_TAIL] = tail;
        for (part i = 0; i < PART_COUNT; i++)
            if (!own.meshes[i]) own.meshes[i] = empty;

        build size = b->build;
        size.head_girth *= s == MAN ? 1.05f : 1.03f; // which makes for a rounder face
        if (s == WOMAN) {
            size.height *= 0.995f;
            if (!has_human_frame(b)) size.girth *= 0.86f; // the others have a woman's frame
        }
        setups[s] = setup_keep(p->studio.portal, own.meshes, PART_COUNT, size);
    }
}

people *people_make(archive *portal) {
    people *p = memory_allocate(1, sizeof *p);
    studio_open(&p->studio, portal);
    make_motions(portal, p->motion_tables);
    make_figures(p);

    uint32_t empty = mesh_keep(&(mesh){.studio = &p->studio});
    wearer wearers[HERITAGE_COUNT * SEX_COUNT];
    size_t wearer_count = 0;
    for (size_t i = 0; i < HERITAGE_COUNT; i++) {
        const breed *b = &breeds[i];
        make_setups(p, b, empty, p->heritages[i].setups);
        p->heritages[i].skin = skin_colours(&p->studio, &b->complexion);
        p->heritages[i].backdrop =
            make_backdrop(&p->studio, &b->scene, b->stock < OLTHOI ? 1 : 1.5f * b->build.height);
        for (sex s = MAN; s < SEX_COUNT && has_human_frame(b); s++)
            wearers[wearer_count++] = (wearer){p->heritages[i].setups[s], s};
    }
    make_clothes(&p->studio, wearers, wearer_count, &p->gear_lists);
    return p;
}

void people_finish(people *p) {
    studio_close(&p->studio);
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
        put_packed_id(b, c->old_texture);
        put_packed_id(b, c->new_texture);
    }
    for (part i = 0; i < PART_COUNT; i++) {
        if (!c->meshes[i]) continue;
        buffer_add_u8(b, (uint8_t)i);
        put_packed_id(b, c->meshes[i]);
    }
    buffer_align4(b);
}

static void put_hair_styles(buffer *b, const choices *list) {
    put_count(b, list->count);
    for (size_t i = 0; i < list->count; i++) {
        buffer_add_u32(b, 0); // no icon
        buffer_add_u8(b, list->items[i].bald);
        buffer_add_u32(b, 0); // no setup of its own
        put_objdesc(b, &list->items[i]);
    }
}

// Eye strips come twice, the second for bald heads. Ours are the same.
static void put_strips(buffer *b, const choices *list, int versions) {
    put_count(b, list->count);
    for (size_t i = 0; i < list->count; i++) {
        for (int v = 0; v < versions; v++) buffer_add_u32(b, 0); // no icon
        for (int v = 0; v < versions; v++) put_objdesc(b, &list->items[i]);
    }
}

static void put_colours(buffer *b, studio *st, const uint32_t *colours, colour_cache *cache,
                        uint32_t (*make)(studio *, uint32_t)) {
    tally ids = {0};
    for (; *colours; colours++) {
        size_t i = 0;
        while (cache->colours[i] && cache->colours[i] != *colours) i++;
        if (!cache->colours[i]) cache->ids[i] = make(st, cache->colours[i] = *colours);
        buffer_add_u32(tally_next(&ids), cache->ids[i]);
    }
    put_counted(b, &ids);
}

void people_put_genders(people *p, uint32_t heritage, buffer *chargen) {
    const breed *b = &breeds[heritage - 1];
    gait g = b->stock == OLTHOI ? OLTHOI_GAIT : b->stock == ACID_OLTHOI ? ACID_OLTHOI_GAIT : HUMAN_GAIT;
    put_table(chargen, SEX_COUNT);
    for (sex s = MAN; s < SEX_COUNT; s++) {
        const figure *f = &p->figures[b->stock][s];
        buffer_add_u32(chargen, s + 1);
        put_text(chargen, s == MAN ? "Male" : "Female");
        PUT_U32S(chargen, FULL_SCALE, p->heritages[heritage - 1].setups[s], 0, 0); // no sounds or icon
        PUT_U32S(chargen, BASE_PALETTE, p->heritages[heritage - 1].skin, 0, p->motion_tables[g],
                 0); // nor effects or combat
        put_objdesc(chargen, &(choice){0});
        put_colours(chargen, &p->studio, b->hair, &p->hair, hair_colours);
        put_hair_styles(chargen, &f->hair);
        put_colours(chargen, &p->studio, b->eyes, &p->eyes, eye_colour);
        put_strips(chargen, &f->eyes, 2);
        put_strips(chargen, &f->noses, 1);
        put_strips(chargen, &f->mouths, 1);
        buffer_add(chargen, p->gear_lists.data, p->gear_lists.size);
    }
}
