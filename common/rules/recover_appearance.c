#include "common/rules/recover_appearance.h"

#include "common/rules/figure.h"

enum { SHADE_STEPS = 1000 };
enum { ACE_HEAD_PART = 16 }; // where ACE's AddBaseModelData puts hair and face, whatever the game data says

typedef struct {
    const creation_rules *rules;
    const dat_gender *gender;
    const object_looks *seen;
    creation_draft *draft;
    unknown_choices unknown;
} recovery;

// How many of a choice's changes the ObjDesc has, and how many it lacks. What is worn may hide some.
typedef struct {
    int found, missing;
} evidence;

static void weigh(evidence *e, bool found) {
    e->found += found;
    e->missing += !found;
}

static bool has_part(const recovery *r, uint32_t part, dat_id gfxobj) {
    EACH (const part_swap, swap, r->seen->obj_desc.parts)
        if (swap->part == part && swap->gfxobj == gfxobj) return true;
    return false;
}

// ACE lists a part again for each thing that covers it, and for its bare mesh. The chosen style comes first.
static bool has_part_first(const recovery *r, uint32_t part, dat_id gfxobj) {
    EACH (const part_swap, swap, r->seen->obj_desc.parts)
        if (swap->part == part) return swap->gfxobj == gfxobj;
    return false;
}

static bool has_texture(const recovery *r, uint32_t part, dat_id old_texture, dat_id new_texture) {
    EACH (const texture_swap, swap, r->seen->obj_desc.textures)
        if (swap->part == part && swap->old_texture == old_texture && swap->new_texture == new_texture)
            return true;
    return false;
}

static bool has_palette(const recovery *r, dat_id palette, dat_color_range range) {
    EACH (const subpalette, sub, r->seen->obj_desc.subpalettes)
        if (sub->palette == palette && sub->offset == range.offset) return true;
    return false;
}

static evidence weigh_objdesc(const recovery *r, const dat_objdesc *choice) {
    evidence e = {0};
    EACH (const dat_part_swap, swap, choice->parts)
        weigh(&e,
              has_part_first(r, swap->part, swap->gfxobj) || has_part_first(r, ACE_HEAD_PART, swap->gfxobj));
    EACH (const dat_texture_swap, swap, choice->textures)
        weigh(&e, has_texture(r, swap->part, swap->old_texture, swap->new_texture) ||
                      has_texture(r, ACE_HEAD_PART, swap->old_texture, swap->new_texture));
    return e;
}

// The best of a row's styles so far.
typedef struct {
    int32_t style;
    evidence evidence;
    bool tied;
} best_style;

static const best_style NONE_YET = {.style = NO_STYLE};

static void consider(best_style *best, int32_t style, evidence e) {
    if (!e.found) return;
    int lead =
        e.found != best->evidence.found ? e.found - best->evidence.found : best->evidence.missing - e.missing;
    if (lead > 0) *best = (best_style){style, e};
    if (lead == 0) best->tied = true;
}

static void settle_style(recovery *r, appearance_spin spin, best_style best) {
    if (best.style != NO_STYLE) draft_set_style(r->rules, r->draft, spin, best.style, NULL);
    bool has_choice = draft_spin(r->rules, r->draft, spin).styles > 1;
    if (has_choice && (best.style == NO_STYLE || best.tied)) r->unknown.styles |= 1u << spin;
}

static best_style best_eyes(const recovery *r, bool bald) {
    best_style best = NONE_YET;
    EACH (const dat_eye_strip, eyes, r->gender->eye_strips)
        consider(&best, (int32_t)(eyes - r->gender->eye_strips.items),
                 weigh_objdesc(r, bald ? &eyes->bald_objdesc : &eyes->objdesc));
    return best;
}

// A hair style also decides the Setup, and which textures the eyes have.
static void recover_hair_and_eyes(recovery *r) {
    best_style best = NONE_YET;
    EACH (const dat_hair_style, hair, r->gender->hair_styles) {
        if ((hair->alternate_setup ? hair->alternate_setup : r->gender->setup) != r->seen->model.setup)
            continue;
        evidence e = weigh_objdesc(r, &hair->objdesc);
        e.found += 1 + best_eyes(r, hair->bald).evidence.found;
        consider(&best, (int32_t)(hair - r->gender->hair_styles.items), e);
    }
    settle_style(r, SPIN_HAIR, best);
    settle_style(r, SPIN_EYES,
                 best_eyes(r, best.style != NO_STYLE && r->gender->hair_styles.items[best.style].bald));
}

static void recover_strip(recovery *r, appearance_spin spin, dat_face_strips strips) {
    best_style best = NONE_YET;
    EACH (const dat_face_strip, strip, strips)
        consider(&best, (int32_t)(strip - strips.items), weigh_objdesc(r, &strip->objdesc));
    settle_style(r, spin, best);
}

static double middle_shade(size_t position, size_t count) {
    return round(((double)position + 0.5) / (double)count * SHADE_STEPS) / SHADE_STEPS;
}

static bool recover_shade(recovery *r, appearance_spin spin, dat_id palset, dat_color_range range) {
    const dat_palset *shades = dat_get_palset(r->rules->data, palset, NULL);
    for (size_t i = 0; shades && i < shades->palettes.count; i++)
        if (has_palette(r, shades->palettes.items[i], range))
            return draft_set_shade(r->draft, spin, middle_shade(i, shades->palettes.count), NULL);
    return false;
}

static bool recover_hair_color(recovery *r) {
    for (uint32_t i = 0; i < r->gender->hair_colors.count; i++)
        if (recover_shade(r, SPIN_HAIR, r->gender->hair_colors.items[i], FIGURE_HAIR))
            return draft_set_color(r->rules, r->draft, SPIN_HAIR, i, NULL);
    return false;
}

static bool recover_eye_color(recovery *r) {
    for (uint32_t i = 0; i < r->gender->eye_colors.count; i++)
        if (has_palette(r, r->gender->eye_colors.items[i], FIGURE_EYES))
            return draft_set_color(r->rules, r->draft, SPIN_EYES, i, NULL);
    return false;
}

// Clothes.

typedef struct {
    uint32_t position; // among the style's swatches
    double shade;
    int found;
} best_dye;

static int weigh_dye(const recovery *r, const dat_palette_template *dye, double shade) {
    int found = 0;
    EACH (const dat_clothing_subpalette, effect, dye->effects)
        EACH (const dat_color_range, range, effect->ranges)
            found += has_palette(r, figure_shade(r->rules->data, effect->palset, shade), *range);
    return found;
}

static void consider_dye(const recovery *r, best_dye *best, uint32_t position,
                         const dat_palette_template *dye) {
    EACH (const dat_clothing_subpalette, effect, dye->effects) {
        const dat_palset *shades = dat_get_palset(r->rules->data, effect->palset, NULL);
        for (size_t i = 0; shades && i < shades->palettes.count; i++) {
            double shade = middle_shade(i, shades->palettes.count);
            int found = weigh_dye(r, dye, shade);
            if (found > best->found) *best = (best_dye){position, shade, found};
        }
    }
}

static best_dye best_dye_of(const recovery *r, const dat_gear *gear) {
    const dat_clothing *table = dat_get_clothing(r->rules->data, gear->clothing_table, NULL);
    arena memory = {0};
    dat_numbers keys = figure_garment_colors(r->rules->data, r->gender, gear, &memory);
    best_dye best = {0};
    for (uint32_t i = 0; i < keys.count; i++)
        consider_dye(r, &best, i, dat_palette_template_find(table, keys.items[i]));
    arena_free(&memory);
    return best;
}

static evidence weigh_garment(const recovery *r, const dat_gear *gear) {
    const dat_clothing *table = dat_get_clothing(r->rules->data, gear->clothing_table, NULL);
    const dat_clothing_base *base = figure_clothing_base(table, r->seen->model.setup);
    evidence e = {0};
    if (!base) return e;
    int textures_found = 0, textures = 0;
    EACH (const dat_clothing_effect, effect, base->effects) {
        weigh(&e, has_part(r, effect->part, effect->gfxobj));
        EACH (const dat_clothing_texture, swap, effect->textures) {
            bool found = has_texture(r, effect->part, swap->old_texture, swap->new_texture);
            weigh(&e, found);
            textures_found += found;
            textures++;
        }
    }
    // A garment may use the body's own meshes, which alone say nothing.
    bool dyed = best_dye_of(r, gear).found > 0;
    return textures_found || dyed || (!textures && !table->templates.count) ? e : (evidence){0};
}

static void recover_garment(recovery *r, appearance_spin spin) {
    const dat_gear_list *offered = creation_gender_gear(r->gender, spin);
    best_style best = NONE_YET;
    EACH (const dat_gear, gear, *offered)
        consider(&best, (int32_t)(gear - offered->items), weigh_garment(r, gear));
    if (best.style == NO_STYLE && spin == SPIN_HEADGEAR && r->seen->model.setup) {
        draft_set_style(r->rules, r->draft, spin, NO_STYLE, NULL);
        return;
    }
    settle_style(r, spin, best);
    best_dye dye = best.style == NO_STYLE ? (best_dye){0} : best_dye_of(r, &offered->items[best.style]);
    if (dye.found) {
        draft_set_color(r->rules, r->draft, spin, dye.position, NULL);
        draft_set_shade(r->draft, spin, dye.shade, NULL);
    } else if (draft_spin(r->rules, r->draft, spin).colors) {
        r->unknown.colors |= 1u << spin;
    }
}

unknown_choices recover_appearance(const creation_rules *rules, const object_looks *seen,
                                   creation_draft *draft) {
    recovery r = {rules, draft_gender(rules, draft), seen, draft};
    recover_hair_and_eyes(&r);
    if (!recover_hair_color(&r)) r.unknown.colors |= 1u << SPIN_HAIR;
    if (!recover_eye_color(&r)) r.unknown.colors |= 1u << SPIN_EYES;
    if (!recover_shade(&r, SPIN_SKIN, r.gender->skin_palset, FIGURE_SKIN))
        r.unknown.colors |= 1u << SPIN_SKIN;
    recover_strip(&r, SPIN_NOSE, r.gender->nose_strips);
    recover_strip(&r, SPIN_MOUTH, r.gender->mouth_strips);
    if (!creation_wears_clothes(draft->appearance.heritage)) return r.unknown;
    for (appearance_spin spin = SPIN_HEADGEAR; spin <= SPIN_FOOTWEAR; spin++) recover_garment(&r, spin);
    return r.unknown;
}
