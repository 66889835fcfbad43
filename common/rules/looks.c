#include "common/rules/looks.h"

#include "common/base/random.h"

// The bus's records and the game data's have the same fields, so one macro copies either way.
#define COPY_CHANGES(to, from, memory)                                                                       \
    do {                                                                                                     \
        COPY_LIST((to).subpalettes, (from).subpalettes, memory);                                             \
        COPY_LIST((to).textures, (from).textures, memory);                                                   \
        COPY_LIST((to).parts, (from).parts, memory);                                                         \
    } while (0)

#define COPY_LIST(to, from, memory)                                                                          \
    do {                                                                                                     \
        _Static_assert(sizeof *(to).items == sizeof *(from).items, "the two records differ");                \
        void *items_ = arena_take(memory, (from).count, sizeof *(from).items);                               \
        if ((from).count) memcpy(items_, (from).items, (from).count * sizeof *(from).items);                 \
        (to).items = items_;                                                                                 \
        (to).count = (from).count;                                                                           \
    } while (0)

figure_desc looks_to_figure(const object_looks *looks, arena *memory) {
    figure_desc figure = {.setup = looks->model.setup, .objdesc.palette = looks->obj_desc.palette};
    COPY_CHANGES(figure.objdesc, looks->obj_desc, memory);
    return figure;
}

static uint64_t mixed(uint64_t digest, uint32_t a, uint32_t b, uint32_t c) {
    rng first = {digest ^ ((uint64_t)a << 32 | b)};
    return rng_next(&(rng){rng_next(&first) ^ c});
}

uint64_t looks_digest(const object_looks *looks) {
    const obj_desc *d = &looks->obj_desc;
    uint64_t digest = mixed(0, looks->model.setup, looks->model.motion_table, d->palette);
    EACH (const subpalette, sub, d->subpalettes)
        digest = mixed(digest, sub->palette, sub->offset, sub->count);
    EACH (const texture_swap, swap, d->textures)
        digest = mixed(digest, swap->part, swap->old_texture, swap->new_texture);
    EACH (const part_swap, swap, d->parts) digest = mixed(digest, swap->part, swap->gfxobj, UINT32_MAX);
    return digest | 1;
}

static bool is_swapped(const obj_desc *desc, uint32_t part) {
    EACH (const part_swap, swap, desc->parts)
        if (swap->part == part) return true;
    return false;
}

static void list_bare_parts(obj_desc *desc, const dat_setup *setup, arena *memory) {
    part_swap *parts = arena_take(memory, desc->parts.count + setup->parts.count, sizeof *parts);
    size_t count = desc->parts.count;
    for (size_t i = 0; i < count; i++) parts[i] = desc->parts.items[i];
    for (uint32_t part = 0; part < setup->parts.count; part++) {
        if (is_swapped(desc, part)) continue;
        parts[count] = (part_swap){.part = part, .gfxobj = setup->parts.items[part]};
        count++;
    }
    desc->parts.items = parts;
    desc->parts.count = count;
}

object_looks looks_of_appearance(dat_set *set, const appearance *choices, arena *memory) {
    const dat_gender *gender =
        dat_gender_find(dat_heritage_find(dat_get_chargen(set, NULL), choices->heritage), choices->gender);
    if (!gender) return (object_looks){0};
    figure_desc figure;
    figure_describe(set, choices, memory, &figure, NULL);
    object_looks looks = {.model = {.setup = figure.setup,
                                    .motion_table = gender->motion_table,
                                    .scale = gender->scale == 100 ? 0 : gender->scale / 100.0},
                          .obj_desc.palette = figure.objdesc.palette};
    COPY_CHANGES(looks.obj_desc, figure.objdesc, memory);
    const dat_setup *setup = dat_get_setup(set, figure.setup, NULL);
    if (setup) list_bare_parts(&looks.obj_desc, setup, memory);
    return looks;
}

static bool has_setup(const dat_gender *gender, dat_id setup) {
    EACH (const dat_hair_style, style, gender->hair_styles)
        if (style->alternate_setup == setup) return true;
    return gender->setup == setup;
}

void looks_find_body(const dat_chargen *chargen, dat_id setup, appearance *out) {
    if (!chargen) return;
    EACH (const dat_heritage, heritage, chargen->heritages) {
        EACH (const dat_gender, gender, heritage->genders) {
            if (!has_setup(gender, setup)) continue;
            out->heritage = heritage->id;
            out->gender = gender->id;
            return;
        }
    }
}
