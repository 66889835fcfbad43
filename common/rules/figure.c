// From a character's appearance to an ObjDesc (retail gmCG3DView::Update, 0x004EE9D0).
#include "common/rules/figure.h"

#include "common/base/vector.h"

enum { HUMAN_MALE_SETUP = 0x02000001, WHOLE_PALETTE = 2048 };

const dat_color_range FIGURE_SKIN = {0, 192}, FIGURE_HAIR = {192, 64}, FIGURE_EYES = {256, 64};

// The list's entry at a chosen position, or NULL for -1 and anything else out of range.
#define CHOSEN(list, index) ((index) >= 0 && (size_t)(index) < (list).count ? &(list).items[index] : NULL)

// An ObjDesc as it is built up. A later entry replaces an earlier one for the same thing, and goes last.
typedef struct {
    dat_set *set;
    dat_id setup;
    VECTOR(dat_subpalette) subpalettes;
    VECTOR(dat_texture_swap) textures;
    VECTOR(dat_part_swap) parts;
    bool complete; // no file has been missing
    failure *why;
} objdesc_builder;

// Where to report a missing file: only the first one is reported.
static failure *first_failure(const objdesc_builder *b) { return b->complete ? b->why : NULL; }

static void add_part(objdesc_builder *b, dat_part_swap swap) {
    for (size_t i = 0; i < b->parts.count; i++) {
        if (b->parts.items[i].part != swap.part) continue;
        vector_remove(&b->parts, i, 1);
        break;
    }
    vector_push(&b->parts, swap);
}

static void add_texture(objdesc_builder *b, dat_texture_swap swap) {
    for (size_t i = 0; i < b->textures.count; i++) {
        const dat_texture_swap *earlier = &b->textures.items[i];
        if (earlier->part != swap.part || earlier->old_texture != swap.old_texture) continue;
        vector_remove(&b->textures, i, 1);
        break;
    }
    vector_push(&b->textures, swap);
}

static bool is_whole(const dat_subpalette *sub) { return sub->offset == 0 && sub->count == WHOLE_PALETTE; }

// After a whole palette, partial ones are ignored (retail ObjDesc::AddSubpalette).
static void add_subpalette(objdesc_builder *b, dat_subpalette sub) {
    if (!sub.palette) return;
    EACH (const dat_subpalette, earlier, b->subpalettes)
        if (is_whole(earlier) && !is_whole(&sub)) return;
    for (size_t i = 0; i < b->subpalettes.count; i++) {
        const dat_subpalette *earlier = &b->subpalettes.items[i];
        bool same_range = earlier->offset == sub.offset && earlier->count == sub.count;
        if (!same_range && !is_whole(&sub)) continue;
        vector_remove(&b->subpalettes, i, 1);
        break;
    }
    vector_push(&b->subpalettes, sub);
}

static void add_shade(objdesc_builder *b, dat_id palset, double shade, dat_color_range range) {
    if (!palset) return;
    const dat_palset *shades = dat_get_palset(b->set, palset, first_failure(b));
    if (!shades) b->complete = false;
    add_subpalette(b, (dat_subpalette){dat_palset_shade(shades, shade), range.offset, range.count});
}

static void add_objdesc(objdesc_builder *b, const dat_objdesc *objdesc) {
    EACH (const dat_subpalette, sub, objdesc->subpalettes) {
        add_subpalette(b, *sub);
    }
    EACH (const dat_texture_swap, swap, objdesc->textures) {
        add_texture(b, *swap);
    }
    EACH (const dat_part_swap, swap, objdesc->parts) {
        add_part(b, *swap);
    }
}

// The Setup to use for a variant body when a clothing table has no entry for it; 0 for none.
static dat_id fallback_setup(dat_id setup) {
    static const struct {
        uint16_t to, from[5];
    } fallbacks[] = {
        {0x196F, {0x1972, 0x1A5F, 0x1A6F}},                 // Umbraen male
        {0x1970, {0x1A5E, 0x1A6E}},                         // Umbraen female
        {0x196E, {0x1971, 0x1A5D, 0x1A70}},                 // Penumbraen male
        {0x196D, {0x1A5C, 0x1A71}},                         // Penumbraen female
        {0x1A0E, {0x1A0F, 0x1A96, 0x1A9C, 0x1A9D, 0x1A9E}}, // Undead male
        {0x1A0C, {0x1A0D, 0x1A9F, 0x1AA0, 0x1AA1, 0x1AA2}}, // Undead female
        {0x0001, {0x1AA3}},                                 // human male
        {0x004E, {0x1AA4}},                                 // human female
    };
    const dat_id setups = 0x02000000;
    for (size_t i = 0; i < COUNT_OF(fallbacks); i++)
        for (size_t j = 0; j < COUNT_OF(fallbacks[i].from) && fallbacks[i].from[j]; j++)
            if ((setups | fallbacks[i].from[j]) == setup) return setups | fallbacks[i].to;
    return 0;
}

const dat_clothing_base *figure_clothing_base(const dat_clothing *table, dat_id setup) {
    const dat_clothing_base *base = dat_clothing_base_find(table, setup);
    return base ? base : dat_clothing_base_find(table, fallback_setup(setup));
}

// Adds a garment's parts and textures for this body, then its colours (retail ClothingTable::BuildObjDesc).
static void add_garment(objdesc_builder *b, dat_gear_list offered, const garment *worn) {
    const dat_gear *gear = CHOSEN(offered, worn->style);
    if (!gear || !gear->clothing_table) return;
    const dat_clothing *table = dat_get_clothing(b->set, gear->clothing_table, first_failure(b));
    if (!table) b->complete = false;
    const dat_clothing_base *base = figure_clothing_base(table, b->setup);
    if (!base) return;

    EACH (const dat_clothing_effect, effect, base->effects) {
        add_part(b, (dat_part_swap){effect->part, effect->gfxobj});
        EACH (const dat_clothing_texture, texture, effect->textures) {
            add_texture(b, (dat_texture_swap){effect->part, texture->old_texture, texture->new_texture});
        }
    }
    const dat_palette_template *template = worn->color ? dat_palette_template_find(table, worn->color) : NULL;
    if (!template) return;
    EACH (const dat_clothing_subpalette, effect, template->effects) {
        EACH (const dat_color_range, range, effect->ranges) {
            add_shade(b, effect->palset, worn->shade, *range);
        }
    }
}

static void add_choices(objdesc_builder *b, const dat_gender *gender, const appearance *looks) {
    const dat_hair_style *hair = CHOSEN(gender->hair_styles, looks->hair_style);
    // A hair style may bring its own body (retail 0x005C5A90).
    b->setup = hair && hair->alternate_setup ? hair->alternate_setup : gender->setup;
    if (!b->setup) b->setup = HUMAN_MALE_SETUP;
    add_objdesc(b, &gender->base_objdesc);
    if (hair) add_objdesc(b, &hair->objdesc);

    add_garment(b, gender->headgear, &looks->headgear);
    add_garment(b, gender->trousers, &looks->trousers);
    add_garment(b, gender->shirts, &looks->shirt);
    add_garment(b, gender->footwear, &looks->footwear);

    const dat_eye_strip *eyes = CHOSEN(gender->eye_strips, looks->eyes);
    const dat_face_strip *nose = CHOSEN(gender->nose_strips, looks->nose);
    const dat_face_strip *mouth = CHOSEN(gender->mouth_strips, looks->mouth);
    if (eyes) add_objdesc(b, hair && hair->bald ? &eyes->bald_objdesc : &eyes->objdesc);
    if (nose) add_objdesc(b, &nose->objdesc);
    if (mouth) add_objdesc(b, &mouth->objdesc);

    const dat_id *hair_color = CHOSEN(gender->hair_colors, looks->hair_color);
    const dat_id *eye_color = CHOSEN(gender->eye_colors, looks->eye_color);
    add_shade(b, gender->skin_palset, looks->skin_shade, FIGURE_SKIN);
    if (hair_color) add_shade(b, *hair_color, looks->hair_shade, FIGURE_HAIR);
    if (eye_color) add_subpalette(b, (dat_subpalette){*eye_color, FIGURE_EYES.offset, FIGURE_EYES.count});
}

static const void *arena_copy(arena *memory, const void *items, size_t count, size_t size) {
    return count ? memcpy(arena_take(memory, count, size), items, count * size) : NULL;
}

// The value of a DAT_LIST that holds a copy of a vector.
#define LIST_COPY(memory, v)                                                                                 \
    { arena_copy(memory, (v).items, (v).count, sizeof *(v).items), (v).count }

bool figure_describe(dat_set *set, const appearance *looks, arena *memory, figure_desc *out, failure *why) {
    *out = (figure_desc){0};
    const dat_chargen *chargen = dat_get_chargen(set, why);
    if (!chargen) return false;
    const dat_gender *gender = dat_gender_find(dat_heritage_find(chargen, looks->heritage), looks->gender);
    if (!gender)
        return failed(why, "the game data has no heritage %u with gender %u", looks->heritage, looks->gender);

    objdesc_builder b = {.set = set, .complete = true, .why = why};
    add_choices(&b, gender, looks);
    out->setup = b.setup;
    out->objdesc = (dat_objdesc){.palette = gender->base_palette,
                                 .subpalettes = LIST_COPY(memory, b.subpalettes),
                                 .textures = LIST_COPY(memory, b.textures),
                                 .parts = LIST_COPY(memory, b.parts)};
    vector_free(&b.subpalettes);
    vector_free(&b.textures);
    vector_free(&b.parts);
    return b.complete;
}
