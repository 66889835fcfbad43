// Turns the states of the game's elements into styles.
#include "uiproc/skin/retail_styles.h"

#include <stdlib.h>
#include <uthash.h>

#include "common/base/log.h"
#include "common/dat/font.h"
#include "common/dat/image.h"

enum { JUSTIFY_CENTER = 1, JUSTIFY_RIGHT = 3, JUSTIFY_BOTTOM = 5 };
enum { SUBSTITUTE_FONT_SIZE = 13, MAX_MARGIN = 1000 };

#define ARGB_WHITE 0xFFFFFFFFu
#define ARGB_BLACK 0xFF000000u
#define STATE_RESTING 0xFFFFFFFFu // not one of retail's: it stands for the base state

typedef struct retail_asset {
    uintptr_t key;
    const void *value; // NULL when it could not be made
    UT_hash_handle hh;
} retail_asset;

typedef const void *asset_maker(retail_styles *cache, const void *source);

static const void *cached(retail_styles *cache, retail_asset **table, uintptr_t key, asset_maker *make,
                          const void *source) {
    retail_asset *asset;
    HASH_FIND(hh, *table, &key, sizeof key, asset);
    if (asset) return asset->value;
    asset = arena_take(&cache->memory, 1, sizeof *asset);
    *asset = (retail_asset){.key = key, .value = make(cache, source)};
    HASH_ADD(hh, *table, key, sizeof key, asset);
    return asset->value;
}

void retail_styles_free(retail_styles *cache) {
    for (retail_asset *picture = cache->pictures; picture; picture = picture->hh.next)
        free((void *)picture->value);
    HASH_CLEAR(hh, cache->styles);
    HASH_CLEAR(hh, cache->pictures);
    HASH_CLEAR(hh, cache->typefaces);
    arena_free(&cache->memory);
}

static dat_pixels pixels_of(const retail_styles *cache, dat_id id) {
    dat_pixels pixels;
    failure why;
    if (!dat_image_decode(cache->data, id, (dat_image_options){0}, &pixels, &why))
        log_line("retail skin: a picture is left out: %s", why.text);
    return pixels;
}

static const void *make_picture(retail_styles *cache, const void *id) {
    dat_pixels pixels = pixels_of(cache, *(const dat_id *)id);
    draw_image *picture = pixels.rgba ? draw_image_new(pixels.width, pixels.height, pixels.rgba) : NULL;
    free(pixels.rgba);
    return picture;
}

// The result's `rgba` holds just the alpha, a byte a pixel.
static dat_pixels atlas_of(const retail_styles *cache, dat_id id) {
    dat_pixels atlas = id ? pixels_of(cache, id) : (dat_pixels){0};
    for (size_t i = 0; i < (size_t)atlas.width * atlas.height; i++) atlas.rgba[i] = atlas.rgba[4 * i + 3];
    return atlas;
}

static const font *font_with_atlases(retail_styles *cache, const dat_font *stored, dat_pixels ink,
                                     dat_pixels outline) {
    bitmap_glyph *glyphs = memory_allocate(stored->glyphs.count, sizeof *glyphs);
    for (size_t i = 0; i < stored->glyphs.count; i++) {
        const dat_glyph *g = &stored->glyphs.items[i];
        glyphs[i] =
            (bitmap_glyph){(uint16_t)g->code, g->x, g->y, g->width, g->height, g->before, g->after, g->top};
    }
    bitmap_font_desc desc = {
        .line_height = stored->max_char_height,
        .baseline = stored->baseline,
        .border_x = stored->border_x,
        .border_y = stored->border_y,
        .glyphs = glyphs,
        .glyph_count = stored->glyphs.count,
        .foreground = {ink.rgba, ink.width, ink.height},
        .outline = {outline.rgba, outline.width, outline.height},
    };
    const font *made = font_from_bitmap(cache->fonts, &desc);
    free(glyphs);
    return made;
}

static const void *make_font(retail_styles *cache, const void *id) {
    failure why;
    const dat_font *stored = dat_get_font(cache->data, *(const dat_id *)id, &why);
    if (!stored) {
        log_line("retail skin: a font is replaced: %s", why.text);
        return NULL;
    }
    dat_pixels ink = atlas_of(cache, stored->foreground), outline = atlas_of(cache, stored->background);
    const font *made = ink.rgba ? font_with_atlases(cache, stored, ink, outline) : NULL;
    free(ink.rgba);
    free(outline.rgba);
    return made;
}

// A state's properties override those of the base state.
typedef struct {
    const dat_state *base, *current;
} state_pair;

static dat_properties properties_with(state_pair state, uint32_t id) {
    return dat_property_find(state.current->properties, id) ? state.current->properties
                                                            : state.base->properties;
}

static uint32_t number_in(state_pair state, uint32_t id, uint32_t otherwise) {
    return dat_property_number(properties_with(state, id), id, otherwise);
}

static color color_from(dat_argb argb) { return argb >> 24 ? argb << 8 | argb >> 24 : CLEAR; }

static color color_at(state_pair state, uint32_t id, size_t index) {
    const dat_property *colors = dat_property_find(properties_with(state, id), id);
    return colors && index < colors->members.count ? color_from(colors->members.items[index].number) : 0;
}

// Reads how text is aligned: 1 is centred, 3 and 5 are right and bottom, and the rest left and top
// (0x00467260).
static placement justification(state_pair state, uint32_t id) {
    uint32_t way = number_in(state, id, 0);
    return way == JUSTIFY_CENTER                           ? PLACE_CENTER
           : way == JUSTIFY_RIGHT || way == JUSTIFY_BOTTOM ? PLACE_END
                                                           : PLACE_START;
}

static float margin(state_pair state, uint32_t id) {
    return fminf(fmaxf((float)(int32_t)number_in(state, id, 0), -MAX_MARGIN), MAX_MARGIN);
}

static typeface typeface_in(retail_styles *cache, state_pair state) {
    dat_id id = number_in(state, DAT_UI_FONTS, 0);
    const font *bitmap = id ? cached(cache, &cache->typefaces, id, make_font, &id) : NULL;
    return bitmap ? (typeface){.bitmap = bitmap} : (typeface){.size = SUBSTITUTE_FONT_SIZE};
}

// Media run in order, so the last picture is the one that stays.
static void show_picture(retail_styles *cache, const dat_state *state, look *out) {
    const dat_media *last = NULL;
    EACH (const dat_media, media, state->media) {
        if (media->type == DAT_MEDIA_IMAGE || media->type == DAT_MEDIA_ANIMATION) last = media;
    }
    if (!last) return;
    out->picture =
        last->image ? cached(cache, &cache->pictures, last->image, make_picture, &last->image) : NULL;
    out->no_picture = !out->picture;
    out->picture_style.tiled = true;
}

static look look_in(retail_styles *cache, const dat_element *source, const dat_state *current) {
    state_pair state = {&source->base_state, current};
    look result = {
        .text = dat_property_text(cache->data, properties_with(state, DAT_UI_TEXT), DAT_UI_TEXT),
        .type = retail_shows_text(source) ? typeface_in(cache, state) : (typeface){0},
        .ink = color_from(number_in(state, DAT_UI_COLORS, ARGB_WHITE)),
        .accent = color_at(state, DAT_UI_COLORS, 1),
        .link = color_at(state, DAT_UI_TAGGED_COLORS, 0),
        .horizontal = justification(state, DAT_UI_JUSTIFY_X),
        .vertical = justification(state, DAT_UI_JUSTIFY_Y),
        .margin = {margin(state, DAT_UI_MARGIN_LEFT), margin(state, DAT_UI_MARGIN_TOP),
                   margin(state, DAT_UI_MARGIN_RIGHT), margin(state, DAT_UI_MARGIN_BOTTOM)},
    };
    if (!result.accent) result.accent = result.ink;
    if (number_in(state, DAT_UI_OUTLINED, false))
        result.outline = color_from(number_in(state, DAT_UI_OUTLINE_COLOR, ARGB_BLACK));
    else if (dat_property_number(state.base->properties, DAT_UI_OUTLINED, false))
        result.outline = CLEAR;
    show_picture(cache, current, &result);
    return result;
}

bool retail_shows_text(const dat_element *source) {
    return source->type == DAT_ELEMENT_TEXT || source->type == DAT_ELEMENT_BUTTON;
}

bool retail_hidden_by_state(const dat_element *source) {
    EACH (const dat_state, state, source->states) {
        if (dat_property_find(state->properties, DAT_UI_HIDDEN)) return true;
    }
    return false;
}

// Retail stores some buttons ghosted and lets their default state enable them (0x00471DA0). Here only a
// controller ghosts a button, so neither that flag nor a ghosted default state counts.
static uint32_t first_state(const dat_element *source) {
    bool has_default = false, has_normal = false;
    EACH (const dat_state, state, source->states) {
        has_default |= state->id == source->default_state && state->id != STATE_GHOSTED;
        has_normal |= state->id == STATE_NORMAL;
    }
    return has_default ? source->default_state : has_normal ? STATE_NORMAL : STATE_RESTING;
}

static const void *make_style(retail_styles *cache, const void *element) {
    const dat_element *source = element;
    const dat_state *base = &source->base_state;
    bool by_state = retail_hidden_by_state(source);
    state_look *states = arena_take(&cache->memory, source->states.count + 2, sizeof *states), *next = states;
    EACH (const dat_state, state, source->states) {
        if (!state->id) continue;
        *next = (state_look){state->id, look_in(cache, source, state), state->pass_to_children};
        next->look.hidden = by_state && number_in((state_pair){base, state}, DAT_UI_HIDDEN, false);
        next++;
    }
    // No state could show an element that the base look hides, so the base state's hidden flag goes in a
    // state.
    if (by_state)
        *next = (state_look){STATE_RESTING,
                             {.hidden = number_in((state_pair){base, base}, DAT_UI_HIDDEN, false)}};

    style *made = arena_take(&cache->memory, 1, sizeof *made);
    *made = (style){.base = look_in(cache, source, base),
                    .states = states,
                    .first_state = first_state(source),
                    .to_children = base->pass_to_children};
    return made;
}

const style *retail_styles_get(retail_styles *cache, const dat_element *source) {
    return cached(cache, &cache->styles, (uintptr_t)source, make_style, source);
}
