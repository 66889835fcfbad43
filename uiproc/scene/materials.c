// Turns the game's Surfaces into textures and blend modes.
#include "uiproc/scene/materials.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/dat/image.h"

enum { MAX_INDICES = 1 << 16 };

static const dat_argb PLAIN_GREY = 0xFF8C8780;
static const float MIN_TRANSLUCENCY = 0.0002f;

// Half a step under the least alpha that a clipmap keeps.
static const float INDEXED_CUTOFF = 99.5f / 255, OTHER_CUTOFF = 199.5f / 255;

typedef enum { ALPHA_IGNORED, ALPHA_KEPT, ALPHA_INVERTED } alpha_use;

typedef struct {
    dat_id image; // 0 for a solid colour
    dat_argb solid;
    alpha_use alpha;
    bool clipmap;
    size_t palette_size; // 0 unless it takes the figure's palette
} texture_key;

typedef struct {
    uint32_t index;
    dat_argb color;
} palette_use;

typedef struct cached_texture {
    texture_key key;
    draw_image *pixels;
    VECTOR(palette_use) uses; // the palette entries that it shows: palettes that agree on them share it
    size_t users;
} cached_texture;

static bool has_key(const cached_texture *t, texture_key key) {
    return t->key.image == key.image && t->key.solid == key.solid && t->key.alpha == key.alpha &&
           t->key.clipmap == key.clipmap && t->key.palette_size == key.palette_size;
}

static bool has_colors(const cached_texture *t, const dat_palette *palette) {
    EACH (const palette_use, use, t->uses) {
        if (use->color != palette->items[use->index]) return false;
    }
    return true;
}

// Without a palette, any colours will do.
static cached_texture *find(const material_cache *cache, texture_key key, const dat_palette *palette) {
    for (size_t i = 0; i < cache->count; i++)
        if (has_key(cache->items[i], key) && (!palette || has_colors(cache->items[i], palette)))
            return cache->items[i];
    return NULL;
}

static cached_texture *add(material_cache *cache, cached_texture made) {
    cached_texture *t = memory_allocate(1, sizeof *t);
    *t = made;
    vector_push(cache, t);
    return t;
}

static void take_texture(material *m, cached_texture *t) {
    m->texture = t->pixels;
    m->users = &t->users;
}

static cached_texture *solid_texture(material_cache *cache, dat_argb argb) {
    texture_key key = {.solid = argb};
    cached_texture *known = find(cache, key, NULL);
    if (known) return known;
    uint32_t rgba = __builtin_bswap32(argb << 8 | 0xFF);
    // With no smaller level, a single pixel would make lavapipe compile a shader of its own.
    draw_image *pixels = draw_image_new(2, 1, (const uint8_t *)(uint32_t[]){rgba, rgba});
    return add(cache, (cached_texture){.key = key, .pixels = pixels});
}

// Decoding through a palette whose colours are their own indices shows which ones the image uses.
static bool find_uses(cached_texture *t, dat_set *set, failure *why) {
    size_t count = MIN(t->key.palette_size, MAX_INDICES);
    dat_argb *numbered = memory_allocate(count, sizeof *numbered);
    for (uint32_t i = 0; i < count; i++) numbered[i] = (i & 0xFF) << 16 | (i & 0xFF00);
    dat_pixels indices;
    bool decoded = dat_image_decode(set, t->key.image, (dat_image_options){&(dat_palette){numbered, count}},
                                    &indices, why);
    free(numbered);
    if (!decoded) return false;

    bool *seen = memory_allocate(count, sizeof *seen);
    for (size_t at = 0; at < (size_t)indices.width * indices.height * 4; at += 4)
        seen[indices.rgba[at] | indices.rgba[at + 1] << 8] = true;

    for (uint32_t i = 0; i < count; i++)
        if (seen[i]) vector_push(&t->uses, (palette_use){.index = i});
    free(seen);
    free(indices.rgba);
    return true;
}

// The same image in other colours already knows which entries it shows.
static bool record_colors(cached_texture *t, const material_cache *cache, dat_set *set,
                          const dat_palette *palette, failure *why) {
    const cached_texture *sibling = find(cache, t->key, NULL);
    if (sibling) {
        EACH (const palette_use, use, sibling->uses) vector_push(&t->uses, *use);
    } else if (!find_uses(t, set, why)) {
        return false;
    }
    EACH (palette_use, use, t->uses) use->color = palette->items[use->index];
    return true;
}

static draw_image *decode(dat_set *set, texture_key key, const dat_palette *palette, failure *why) {
    dat_pixels pixels;
    if (!dat_image_decode(set, key.image, (dat_image_options){palette, key.clipmap}, &pixels, why))
        return NULL;
    size_t size = (size_t)pixels.width * pixels.height * 4;
    if (key.alpha == ALPHA_IGNORED)
        for (size_t at = 3; at < size; at += 4) pixels.rgba[at] = 255;
    if (key.alpha == ALPHA_INVERTED)
        for (size_t at = 3; at < size; at += 4) pixels.rgba[at] ^= 255;
    draw_image *image = size ? draw_image_new(pixels.width, pixels.height, pixels.rgba) : NULL;
    if (!image) failure_set(why, "image 0x%08X has no pixels", key.image);
    free(pixels.rgba);
    return image;
}

static cached_texture *image_texture(material_cache *cache, dat_set *set, texture_key key,
                                     const dat_palette *palette, failure *why) {
    key.palette_size = palette ? palette->count : 0;
    cached_texture *known = find(cache, key, palette);
    if (known) return known;
    cached_texture made = {.key = key};
    if (palette && !record_colors(&made, cache, set, palette, why)) return NULL;
    made.pixels = decode(set, key, palette, why);
    if (made.pixels) return add(cache, made);
    vector_free(&made.uses);
    return NULL;
}

static float unit(float value) { return value > 0 ? fminf(value, 1) : 0; } // and 0 for NaN

// Translucency blends even without DAT_SURFACE_TRANSLUCENT.
static material blending_of(const dat_surface *surface) {
    bool blended = surface->translucency > MIN_TRANSLUCENCY ||
                   surface->type & (DAT_SURFACE_ALPHA | DAT_SURFACE_INVERSE_ALPHA | DAT_SURFACE_ADDITIVE);
    return (material){.pass = blended                               ? SCENE_BLENDED
                              : surface->type & DAT_SURFACE_CLIPMAP ? SCENE_CUTOUT
                                                                    : SCENE_OPAQUE,
                      .diffuse = unit(surface->diffuse),
                      .luminosity = unit(surface->luminosity),
                      .opacity = 1 - unit(surface->translucency),
                      .occlusion = surface->type & DAT_SURFACE_ADDITIVE ? 0 : 1};
}

static alpha_use alpha_use_of(const dat_surface *surface) {
    if (surface->type & DAT_SURFACE_INVERSE_ALPHA) return ALPHA_INVERTED;
    return surface->type & (DAT_SURFACE_ALPHA | DAT_SURFACE_CLIPMAP) ? ALPHA_KEPT : ALPHA_IGNORED;
}

material materials_get_plain(material_cache *cache) {
    material plain = {.pass = SCENE_OPAQUE, .diffuse = 1, .opacity = 1, .occlusion = 1};
    take_texture(&plain, solid_texture(cache, PLAIN_GREY));
    return plain;
}

static bool load_texture(material_cache *cache, dat_set *set, const dat_surface *surface, dat_id texture,
                         const dat_palette *palette, material *out, failure *why) {
    if (!(surface->type & (DAT_SURFACE_TEXTURED | DAT_SURFACE_CLIPMAP))) {
        take_texture(out, solid_texture(cache, surface->color));
        return true;
    }
    dat_id id = dat_texture_image(set, texture, why);
    const dat_image *image = id ? dat_get_image(set, id, why) : NULL;
    if (!image) return false;
    texture_key key = {
        .image = id, .alpha = alpha_use_of(surface), .clipmap = surface->type & DAT_SURFACE_CLIPMAP};
    if (key.clipmap) out->alpha_cutoff = image->indexed ? INDEXED_CUTOFF : OTHER_CUTOFF;
    cached_texture *t =
        image_texture(cache, set, key, image->indexed && palette && palette->count ? palette : NULL, why);
    if (t) take_texture(out, t);
    return t;
}

bool materials_get(material_cache *cache, dat_set *set, dat_id surface, dat_id texture,
                   const dat_palette *palette, material *out, failure *why) {
    const dat_surface *stored = dat_get_surface(set, surface, why);
    if (stored) {
        *out = blending_of(stored);
        if (out->opacity == 0) return true;
        if (load_texture(cache, set, stored, texture, palette, out, why)) return true;
    }
    *out = materials_get_plain(cache);
    return false;
}

void materials_sweep(material_cache *cache) {
    size_t kept = 0;
    for (size_t i = 0; i < cache->count; i++) {
        cached_texture *t = cache->items[i];
        if (t->users) {
            cache->items[kept] = t;
            kept++;
        } else {
            free(t->pixels);
            vector_free(&t->uses);
            free(t);
        }
    }
    cache->count = kept;
    if (!kept) vector_free(cache);
}
