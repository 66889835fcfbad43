// Applying an ObjDesc to a Setup.
#include "common/dat/image.h"
#include "common/rules/figure.h"

typedef struct {
    dat_set *set;
    const dat_objdesc *objdesc;
    arena *memory;
    bool complete; // no file has been missing
    failure *why;
} body_builder;

// Where to report a missing file: only the first one is reported.
static failure *first_failure(const body_builder *b) { return b->complete ? b->why : NULL; }

static dat_palette mix_palette(body_builder *b) {
    if (!b->objdesc->palette) return (dat_palette){0};
    const dat_palette *base = dat_get_palette(b->set, b->objdesc->palette, first_failure(b));
    if (!base) b->complete = false;
    if (!base || !base->count) return (dat_palette){0};

    dat_argb *colors =
        memcpy(arena_take(b->memory, base->count, sizeof *colors), base->items, base->count * sizeof *colors);
    EACH (const dat_subpalette, sub, b->objdesc->subpalettes) {
        const dat_palette *source = dat_get_palette(b->set, sub->palette, first_failure(b));
        if (!source) b->complete = false;
        size_t end = (size_t)sub->offset + sub->count;
        for (size_t i = sub->offset; source && i < end && i < base->count && i < source->count; i++)
            colors[i] = source->items[i];
    }
    return (dat_palette){colors, base->count};
}

// Swaps match a surface's own texture, so they do not chain, and they still apply when the part's mesh is
// swapped.
static dat_id swapped_texture(const dat_objdesc *objdesc, uint32_t part, dat_id original) {
    dat_id texture = original;
    EACH (const dat_texture_swap, swap, objdesc->textures) {
        if (swap->part == part && swap->old_texture == original) texture = swap->new_texture;
    }
    return texture;
}

static figure_part build_part(body_builder *b, uint32_t index, dat_id gfxobj) {
    EACH (const dat_part_swap, swap, b->objdesc->parts) {
        if (swap->part == index) gfxobj = swap->gfxobj;
    }
    figure_part part = {.gfxobj = gfxobj, .mesh = dat_nearest_mesh(b->set, gfxobj)};
    if (!part.mesh) return part;
    const dat_gfxobj *mesh = dat_get_gfxobj(b->set, part.mesh, first_failure(b));
    if (!mesh) {
        if (gfxobj != FIGURE_UNUSED_PART) b->complete = false;
        return (figure_part){.gfxobj = gfxobj};
    }

    dat_id *textures = arena_take(b->memory, mesh->surfaces.count, sizeof *textures);
    const dat_image *first_indexed = NULL;
    for (size_t i = 0; i < mesh->surfaces.count; i++) {
        const dat_surface *surface = dat_get_surface(b->set, mesh->surfaces.items[i], NULL);
        if (!surface || !surface->texture) continue;
        textures[i] = swapped_texture(b->objdesc, index, surface->texture);
        if (first_indexed) continue;
        const dat_image *image =
            dat_get_image(b->set, dat_texture_image(b->set, surface->texture, NULL), NULL);
        if (image && image->indexed) first_indexed = image;
    }
    part.textures = (dat_ids){textures, mesh->surfaces.count};
    part.recolored = first_indexed && first_indexed->palette == b->objdesc->palette;
    return part;
}

bool figure_assemble(dat_set *set, const figure_desc *desc, arena *memory, figure_body *out, failure *why) {
    *out = (figure_body){.setup = dat_get_setup(set, desc->setup, why)};
    if (!out->setup) return false;
    body_builder b = {.set = set, .objdesc = &desc->objdesc, .memory = memory, .complete = true, .why = why};
    figure_part *parts = arena_take(memory, out->setup->parts.count, sizeof *parts);
    for (uint32_t i = 0; i < out->setup->parts.count; i++)
        parts[i] = build_part(&b, i, out->setup->parts.items[i]);
    out->parts.items = parts;
    out->parts.count = out->setup->parts.count;
    out->palette = mix_palette(&b);
    return b.complete;
}
