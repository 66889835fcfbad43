// The colours on offer for a figure, and their swatches.
#include "common/rules/figure.h"

static bool is_listed(dat_numbers list, uint32_t wanted) {
    EACH (const uint32_t, number, list) {
        if (*number == wanted) return true;
    }
    return false;
}

// Sorts by hash bucket, and within one puts later entries first: retail walks its hash table so (0x005C44D0).
dat_numbers figure_garment_colors(dat_set *set, const dat_gender *gender, const dat_gear *gear,
                                  arena *memory) {
    const dat_clothing *table = dat_get_clothing(set, gear->clothing_table, NULL);
    if (!table) return (dat_numbers){0};
    uint32_t buckets = table->template_buckets ? table->template_buckets : 1;
    uint32_t *keys = arena_take(memory, table->templates.count, sizeof *keys);
    size_t count = 0;
    EACH (const dat_palette_template, template, table->templates) {
        if (!template->effects.count || !is_listed(gender->clothing_colors, template->key)) continue;
        size_t at = count;
        count++;
        for (; at > 0 && keys[at - 1] % buckets >= template->key % buckets; at--) keys[at] = keys[at - 1];
        keys[at] = template->key;
    }
    return (dat_numbers){keys, count};
}

dat_id figure_shade(dat_set *set, dat_id palset, double shade) {
    return dat_palset_shade(dat_get_palset(set, palset, NULL), shade);
}

dat_id figure_template_palset(dat_set *set, const dat_gear *gear, uint32_t key) {
    const dat_palette_template *template =
        dat_palette_template_find(dat_get_clothing(set, gear->clothing_table, NULL), key);
    return template && template->effects.count ? template->effects.items[0].palset : 0;
}

static const dat_argb OPAQUE = 0xFF000000;

dat_argb figure_palette_swatch(dat_set *set, dat_id palette, swatch_entry entry) {
    const dat_palette *colors = dat_get_palette(set, palette, NULL);
    return colors && entry < colors->count ? colors->items[entry] | OPAQUE : 0;
}

// Averages one entry over the PalSet's palettes (retail 0x0047D850).
dat_argb figure_palset_swatch(dat_set *set, dat_id palset, swatch_entry entry) {
    const dat_palset *shades = dat_get_palset(set, palset, NULL);
    if (!shades) return 0;
    uint64_t red = 0, green = 0, blue = 0, count = 0;
    EACH (const dat_id, palette, shades->palettes) {
        dat_argb swatch = figure_palette_swatch(set, *palette, entry);
        red += swatch >> 16 & 0xFF;
        green += swatch >> 8 & 0xFF;
        blue += swatch & 0xFF;
        count += swatch != 0;
    }
    return count ? OPAQUE | (dat_argb)(red / count << 16 | green / count << 8 | blue / count) : 0;
}
