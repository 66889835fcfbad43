#include "common/rules/creation_appearance.h"

#include "common/rules/figure.h"

enum { SHADE_STEPS = 1000 }; // as retail's slider reports them, which also keeps builds readable

// Where a row's choices are kept. Each is NULL for a row that has no such choice.
typedef struct {
    int32_t *style, *color;
    garment *garment;
    double *shade;
} spin_fields;

static spin_fields garment_fields(garment *worn) {
    return (spin_fields){.style = &worn->style, .garment = worn, .shade = &worn->shade};
}

static spin_fields fields_of(appearance *looks, appearance_spin spin) {
    switch (spin) {
    case SPIN_HAIR:
        return (spin_fields){
            .style = &looks->hair_style, .color = &looks->hair_color, .shade = &looks->hair_shade};
    case SPIN_EYES: return (spin_fields){.style = &looks->eyes, .color = &looks->eye_color};
    case SPIN_NOSE: return (spin_fields){.style = &looks->nose, .shade = &looks->skin_shade};
    case SPIN_MOUTH: return (spin_fields){.style = &looks->mouth, .shade = &looks->skin_shade};
    case SPIN_HEADGEAR: return garment_fields(&looks->headgear);
    case SPIN_SHIRT: return garment_fields(&looks->shirt);
    case SPIN_TROUSERS: return garment_fields(&looks->trousers);
    case SPIN_FOOTWEAR: return garment_fields(&looks->footwear);
    default: return (spin_fields){.shade = &looks->skin_shade};
    }
}

const dat_gear_list *creation_gender_gear(const dat_gender *gender, appearance_spin spin) {
    switch (spin) {
    case SPIN_HEADGEAR: return &gender->headgear;
    case SPIN_SHIRT: return &gender->shirts;
    case SPIN_TROUSERS: return &gender->trousers;
    default: return &gender->footwear;
    }
}

static size_t count_styles(const dat_gender *gender, appearance_spin spin) {
    switch (spin) {
    case SPIN_HAIR: return gender->hair_styles.count;
    case SPIN_EYES: return gender->eye_strips.count;
    case SPIN_NOSE: return gender->nose_strips.count;
    case SPIN_MOUTH: return gender->mouth_strips.count;
    case SPIN_SKIN: return 0;
    default: return creation_gender_gear(gender, spin)->count;
    }
}

// NULL when the row is no garment, or none is worn.
static const dat_gear *gear_worn(const dat_gender *gender, appearance looks, appearance_spin spin) {
    const garment *worn = fields_of(&looks, spin).garment;
    if (!worn || (size_t)worn->style >= count_styles(gender, spin)) return NULL;
    return &creation_gender_gear(gender, spin)->items[worn->style];
}

dat_numbers draft_palette_templates(const creation_rules *rules, const creation_draft *draft,
                                    appearance_spin spin, arena *memory) {
    const dat_gender *gender = draft_gender(rules, draft);
    const dat_gear *gear = gear_worn(gender, draft->appearance, spin);
    return gear ? figure_garment_colors(rules->data, gender, gear, memory) : (dat_numbers){0};
}

// The palette template at a position among the swatches; 0 when there is none.
static uint32_t palette_template_at(const creation_rules *rules, const creation_draft *draft,
                                    appearance_spin spin, int32_t position) {
    arena memory = {0};
    dat_numbers templates = draft_palette_templates(rules, draft, spin, &memory);
    uint32_t template = templates.items && (size_t)position < templates.count ? templates.items[position] : 0;
    arena_free(&memory);
    return template;
}

static void find_palette_template(const creation_rules *rules, const creation_draft *draft,
                                  appearance_spin spin, uint32_t template, spin_row *row) {
    arena memory = {0};
    dat_numbers templates = draft_palette_templates(rules, draft, spin, &memory);
    row->colors = (int32_t)templates.count;
    row->color = row->colors - 1;
    while (row->color >= 0 && templates.items[row->color] != template) row->color--;
    arena_free(&memory);
}

// Gear Knights and Olthoi have only the hair, eyes and skin rows (retail 0x0047E260, 0x0047E8F0).
spin_row draft_spin(const creation_rules *rules, const creation_draft *draft, appearance_spin spin) {
    const dat_gender *gender = draft_gender(rules, draft);
    const dat_gear *gear = gear_worn(gender, draft->appearance, spin);
    appearance looks = draft->appearance;
    spin_fields fields = fields_of(&looks, spin);
    bool clothed = creation_wears_clothes(looks.heritage);
    spin_row row = {
        .offered = clothed || spin == SPIN_HAIR || spin == SPIN_EYES || spin == SPIN_SKIN,
        .style = fields.style ? *fields.style : NO_STYLE,
        .styles = (int32_t)count_styles(gender, spin),
        .style_name = gear ? gear->name : NULL,
        .colors = 1, // the skin has a single swatch
        .shaded = fields.shade != NULL,
        .shade = fields.shade ? *fields.shade : 0,
    };
    row.steps = row.styles > 0 && (clothed || spin == SPIN_HAIR);
    if (fields.color) {
        row.color = *fields.color;
        row.colors = (int32_t)(spin == SPIN_HAIR ? gender->hair_colors : gender->eye_colors).count;
    }
    if (fields.garment) find_palette_template(rules, draft, spin, fields.garment->color, &row);
    return row;
}

// A swatch's PalSet, or for the eyes its Palette; 0 when there is none.
static dat_id swatch_source(const creation_rules *rules, const creation_draft *draft, appearance_spin spin,
                            int32_t position) {
    const dat_gender *gender = draft_gender(rules, draft);
    if (spin == SPIN_HAIR || spin == SPIN_EYES) {
        dat_ids colors = spin == SPIN_HAIR ? gender->hair_colors : gender->eye_colors;
        return (size_t)position < colors.count ? colors.items[position] : 0;
    }
    if (!creation_spin_is_garment(spin)) return gender->skin_palset;
    const dat_gear *gear = gear_worn(gender, draft->appearance, spin);
    return gear ? figure_template_palset(rules->data, gear, palette_template_at(rules, draft, spin, position))
                : 0;
}

static swatch_entry entry_sampled(appearance_spin spin) {
    if (creation_spin_is_garment(spin)) return SWATCH_GARMENT;
    return spin == SPIN_HAIR ? SWATCH_HAIR : spin == SPIN_EYES ? SWATCH_EYES : SWATCH_SKIN;
}

dat_argb draft_swatch(const creation_rules *rules, const creation_draft *draft, appearance_spin spin,
                      int32_t position) {
    dat_id source = swatch_source(rules, draft, spin, position);
    if (spin == SPIN_EYES) return figure_palette_swatch(rules->data, source, entry_sampled(spin));
    return figure_palset_swatch(rules->data, source, entry_sampled(spin));
}

dat_argb draft_shade_swatch(const creation_rules *rules, const creation_draft *draft, appearance_spin spin,
                            double shade) {
    dat_id source = swatch_source(rules, draft, spin, draft_spin(rules, draft, spin).color);
    dat_id palette = spin == SPIN_EYES ? source : figure_shade(rules->data, source, shade);
    return figure_palette_swatch(rules->data, palette, entry_sampled(spin));
}

static int32_t clamp_position(int32_t position, int32_t count) {
    if (position >= count) return count - 1;
    return position < 0 && count ? 0 : position;
}

// Takes the colour nearest to `position` that the row's style has.
static void put_color(const creation_rules *rules, creation_draft *draft, appearance_spin spin,
                      int32_t position) {
    spin_fields fields = fields_of(&draft->appearance, spin);
    spin_row row = draft_spin(rules, draft, spin);
    position = clamp_position(position, row.colors);
    if (fields.garment && !row.styles) fields.garment->shade = 0;
    if (fields.color) *fields.color = position;
    if (fields.garment) fields.garment->color = palette_template_at(rules, draft, spin, position);
}

bool draft_set_style(const creation_rules *rules, creation_draft *draft, appearance_spin spin, int32_t style,
                     failure *why) {
    spin_row row = draft_spin(rules, draft, spin);
    int32_t *chosen = fields_of(&draft->appearance, spin).style;
    if (!chosen || style >= row.styles || style < (spin == SPIN_HEADGEAR ? NO_STYLE : 0))
        return failed(why, "%s has no style %d among %d", appearance_spin_text(spin), style, row.styles);
    *chosen = style;
    put_color(rules, draft, spin, row.color);
    return true;
}

// Steps to the next or previous style, wrapping around (retail 0x0047EF30). Headgear also steps to none.
bool draft_step_style(const creation_rules *rules, creation_draft *draft, appearance_spin spin, bool back,
                      failure *why) {
    spin_row row = draft_spin(rules, draft, spin);
    if (!row.steps) return failed(why, "%s has no styles to choose from", appearance_spin_text(spin));
    int32_t first = spin == SPIN_HEADGEAR ? NO_STYLE : 0, count = row.styles - first;
    return draft_set_style(rules, draft, spin, first + (row.style - first + (back ? count - 1 : 1)) % count,
                           why);
}

bool draft_set_color(const creation_rules *rules, creation_draft *draft, appearance_spin spin,
                     uint32_t position, failure *why) {
    int32_t colors = draft_spin(rules, draft, spin).colors;
    if (position >= (uint32_t)colors)
        return failed(why, "%s has no colour %u among %d", appearance_spin_text(spin), position, colors);
    put_color(rules, draft, spin, (int32_t)position);
    return true;
}

bool draft_set_shade(creation_draft *draft, appearance_spin spin, double shade, failure *why) {
    double *chosen = fields_of(&draft->appearance, spin).shade;
    if (!chosen) return failed(why, "%s have no shade", appearance_spin_text(spin));
    if (!(shade >= 0 && shade <= 1)) return failed(why, "a shade is from 0 to 1");
    *chosen = round(shade * SHADE_STEPS) / SHADE_STEPS;
    return true;
}

// Clamps each style and colour to the new body's lists (retail 0x005C5B80).
void draft_change_body(const creation_rules *rules, creation_draft *draft, uint32_t heritage,
                       uint32_t gender) {
    const creation_draft before = *draft;
    draft->appearance.heritage = heritage;
    draft->appearance.gender = gender;
    for (appearance_spin spin = SPIN_HAIR; spin <= SPIN_FOOTWEAR; spin++) {
        spin_row old = draft_spin(rules, &before, spin);
        int32_t *style = fields_of(&draft->appearance, spin).style;
        if (style && !(spin == SPIN_HEADGEAR && old.style == NO_STYLE))
            *style = clamp_position(old.style, draft_spin(rules, draft, spin).styles);
        put_color(rules, draft, spin, old.color);
    }
}

int32_t creation_roll_other(rng *random, int32_t count, int32_t current) {
    if (count <= 1) return count - 1;
    if (current < 0 || current >= count) return (int32_t)rng_below(random, count);
    return (current + 1 + (int32_t)rng_below(random, count - 1)) % count;
}

static void roll_spins(const creation_rules *rules, creation_draft *draft, appearance_spin first,
                       appearance_spin last, rng *random) {
    for (appearance_spin spin = first; spin <= last; spin++) {
        spin_row old = draft_spin(rules, draft, spin);
        int32_t *style = fields_of(&draft->appearance, spin).style;
        int32_t extra = spin == SPIN_HEADGEAR ? 1 : 0; // no headgear is one more choice
        if (style) *style = creation_roll_other(random, old.styles + extra, old.style + extra) - extra;
        draft_set_shade(draft, spin, rng_unit(random), NULL);
        put_color(rules, draft, spin,
                  creation_roll_other(random, draft_spin(rules, draft, spin).colors, old.color));
    }
}

// Gives hair, eyes, nose, mouth and skin a new random style, colour and shade (retail 0x005C4F10).
void draft_roll_face(const creation_rules *rules, creation_draft *draft, rng *random) {
    roll_spins(rules, draft, SPIN_HAIR, SPIN_SKIN, random);
}

// Gives each garment a new random style, colour and shade (retail 0x005C6770).
void draft_roll_clothes(const creation_rules *rules, creation_draft *draft, rng *random) {
    roll_spins(rules, draft, SPIN_HEADGEAR, SPIN_FOOTWEAR, random);
}
