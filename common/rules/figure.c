// From a character's looks to an ObjDesc (retail gmCG3DView::Update, 0x004EE9D0).
#include "common/rules/figure.h"

enum { HUMAN_MALE_SETUP = 0x02000001, WHOLE_PALETTE = 2048 };

static const dat_color_range SKIN = {0, 192}, HAIR = {192, 64}, EYES = {256, 64};

// The list's entry at a chosen position, or NULL for -1 and anything else out of range.
#define CHOSEN(list, index) ((index) >= 0 && (size_t)(index) < (list).count ? &(list).items[index] : NULL)

typedef struct {
    dat_set *set;
    dat_id setup;
    buffer subpalettes, textures, parts;
    bool whole;
    failure *why;
} layers;

// Where the next missing file is to be named: only the first one is.
static failure *first_failure(const layers *l) { return l->whole ? l->why : NULL; }

// Appends `entry`, after taking out the first earlier one that it replaces.
static void add_entry(buffer *list, const void *entry, size_t size,
                      bool replaces(const void *later, const void *earlier)) {
    for (size_t at = 0; at < list->size; at += size) {
        if (!replaces(entry, list->data + at)) continue;
        list->size -= size;
        memmove(list->data + at, list->data + at + size, list->size - at);
        break;
    }
    buffer_add(list, entry, size);
}

static bool replaces_part(const void *later, const void *earlier) {
    const dat_part_swap *a = later, *b = earlier;
    return a->part == b->part;
}

static bool replaces_texture(const void *later, const void *earlier) {
    const dat_texture_swap *a = later, *b = earlier;
    return a->part == b->part && a->old_texture == b->old_texture;
}

static bool is_whole(const dat_subpalette *sub) { return sub->offset == 0 && sub->count == WHOLE_PALETTE; }

static bool replaces_subpalette(const void *later, const void *earlier) {
    const dat_subpalette *a = later, *b = earlier;
    return is_whole(a) || (a->offset == b->offset && a->count == b->count);
}

static void add_part(layers *l, dat_part_swap swap) {
    add_entry(&l->parts, &swap, sizeof swap, replaces_part);
}

static void add_texture(layers *l, dat_texture_swap swap) {
    add_entry(&l->textures, &swap, sizeof swap, replaces_texture);
}

// Retail ObjDesc::AddSubpalette: a whole palette shuts out later partial ones.
static void add_subpalette(layers *l, dat_subpalette sub) {
    if (!sub.palette) return;
    for (size_t at = 0; at < l->subpalettes.size && !is_whole(&sub); at += sizeof sub)
        if (is_whole((const void *)(l->subpalettes.data + at))) return;
    add_entry(&l->subpalettes, &sub, sizeof sub, replaces_subpalette);
}

static void add_shade(layers *l, dat_id palset, double shade, dat_color_range range) {
    if (!palset) return;
    const dat_palset *shades = dat_get_palset(l->set, palset, first_failure(l));
    if (!shades) l->whole = false;
    add_subpalette(l, (dat_subpalette){dat_palset_shade(shades, shade), range.offset, range.count});
}

static void add_objdesc(layers *l, const dat_objdesc *objdesc) {
    EACH (const dat_subpalette, sub, objdesc->subpalettes) {
        add_subpalette(l, *sub);
    }
    EACH (const dat_texture_swap, swap, objdesc->textures) {
        add_texture(l, *swap);
    }
    EACH (const dat_part_swap, swap, objdesc->parts) {
        add_part(l, *swap);
    }
}

// The body whose clothes a variant wears when a garment has none cut for it; 0 for none.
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

// Retail ClothingTable::BuildObjDesc.
static void add_garment(layers *l, dat_gear_list offered, const garment *worn) {
    const dat_gear *gear = CHOSEN(offered, worn->style);
    if (!gear || !gear->clothing_table) return;
    const dat_clothing *table = dat_get_clothing(l->set, gear->clothing_table, first_failure(l));
    if (!table) l->whole = false;
    const dat_clothing_base *base = dat_clothing_base_find(table, l->setup);
    if (!base) base = dat_clothing_base_find(table, fallback_setup(l->setup));
    if (!base) return;

    EACH (const dat_clothing_effect, effect, base->effects) {
        add_part(l, (dat_part_swap){effect->part, effect->gfxobj});
        EACH (const dat_clothing_texture, texture, effect->textures) {
            add_texture(l, (dat_texture_swap){effect->part, texture->old_texture, texture->new_texture});
        }
    }
    const dat_dye *dye = worn->color ? dat_dye_find(table, worn->color) : NULL;
    if (!dye) return;
    EACH (const dat_dye_effect, effect, dye->effects) {
        EACH (const dat_color_range, range, effect->ranges) {
            add_shade(l, effect->palset, worn->shade, *range);
        }
    }
}

static void add_choices(layers *l, const dat_gender *gender, const appearance *looks) {
    const dat_hair_style *hair = CHOSEN(gender->hair_styles, looks->hair_style);
    l->setup = hair && hair->alternate_setup ? hair->alternate_setup : gender->setup; // retail 0x005C5A90
    if (!l->setup) l->setup = HUMAN_MALE_SETUP;
    add_objdesc(l, &gender->base_objdesc);
    if (hair) add_objdesc(l, &hair->objdesc);

    add_garment(l, gender->headgear, &looks->headgear);
    add_garment(l, gender->trousers, &looks->trousers);
    add_garment(l, gender->shirts, &looks->shirt);
    add_garment(l, gender->footwear, &looks->footwear);

    const dat_eye_strip *eyes = CHOSEN(gender->eye_strips, looks->eyes);
    const dat_face_strip *nose = CHOSEN(gender->nose_strips, looks->nose);
    const dat_face_strip *mouth = CHOSEN(gender->mouth_strips, looks->mouth);
    if (eyes) add_objdesc(l, hair && hair->bald ? &eyes->bald_objdesc : &eyes->objdesc);
    if (nose) add_objdesc(l, &nose->objdesc);
    if (mouth) add_objdesc(l, &mouth->objdesc);

    const dat_id *hair_color = CHOSEN(gender->hair_colors, looks->hair_color);
    const dat_id *eye_color = CHOSEN(gender->eye_colors, looks->eye_color);
    add_shade(l, gender->skin_palset, looks->skin_shade, SKIN);
    if (hair_color) add_shade(l, *hair_color, looks->hair_shade, HAIR);
    if (eye_color) add_subpalette(l, (dat_subpalette){*eye_color, EYES.offset, EYES.count});
}

static const void *move_to_arena(buffer *list, arena *memory) {
    void *items = list->size ? memcpy(arena_take(memory, 1, list->size), list->data, list->size) : NULL;
    buffer_free(list);
    return items;
}

bool figure_describe(dat_set *set, const appearance *looks, arena *memory, figure_desc *out, failure *why) {
    *out = (figure_desc){0};
    const dat_chargen *chargen = dat_get_chargen(set, why);
    if (!chargen) return false;
    const dat_gender *gender = dat_gender_find(dat_heritage_find(chargen, looks->heritage), looks->gender);
    if (!gender)
        return failed(why, "the game data has no heritage %u with gender %u", looks->heritage, looks->gender);

    layers l = {.set = set, .whole = true, .why = why};
    add_choices(&l, gender, looks);
    out->setup = l.setup;
    out->objdesc = (dat_objdesc){.palette = gender->base_palette,
                                 .subpalettes.count = l.subpalettes.size / sizeof(dat_subpalette),
                                 .textures.count = l.textures.size / sizeof(dat_texture_swap),
                                 .parts.count = l.parts.size / sizeof(dat_part_swap)};
    out->objdesc.subpalettes.items = move_to_arena(&l.subpalettes, memory);
    out->objdesc.textures.items = move_to_arena(&l.textures, memory);
    out->objdesc.parts.items = move_to_arena(&l.parts, memory);
    return l.whole;
}
