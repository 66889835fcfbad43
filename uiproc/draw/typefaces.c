// The machine's scalable fonts: fontconfig finds them, and FreeType draws them.
#include "uiproc/draw/typefaces.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <uthash.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_OUTLINE_H

#include "uiproc/draw/kerning.h"

enum { MAX_FACES = 32, DIRECT_CODES = 256 };

typedef struct {
    uint32_t code;
    FT_Face face;
    FT_UInt index;
    float advance, inset; // in ems
    UT_hash_handle hh;
} cached_glyph;

struct typefaces {
    FT_Library freetype;
    FcConfig *config;
    struct {
        const char *path;
        int index;
        FT_Face face;
    } opened[MAX_FACES];
    size_t opened_count;
    struct {
        FT_Face face;
        kerning *kerning; // of that face; characters from any other are not kerned
        cached_glyph direct[DIRECT_CODES], *others;
    } weights[FONT_WEIGHTS];
    uint8_t coverage[256];
    arena memory;
};

static FT_Face open_face(typefaces *all, const char *path, int index) {
    for (size_t i = 0; i < all->opened_count; i++)
        if (all->opened[i].index == index && strcmp(all->opened[i].path, path) == 0)
            return all->opened[i].face;
    FT_Face face = NULL;
    if (all->opened_count == MAX_FACES || FT_New_Face(all->freetype, path, index, &face)) return NULL;
    if (!FT_IS_SCALABLE(face)) face = NULL;
    all->opened[all->opened_count].path = arena_text(&all->memory, path, strlen(path));
    all->opened[all->opened_count].index = index;
    all->opened[all->opened_count].face = face;
    all->opened_count++;
    return face;
}

// The face nearest to Inter in this weight, among those that have `code` if any does.
static FT_Face match_face(typefaces *all, font_weight weight, uint32_t code) {
    static const int fc_weights[FONT_WEIGHTS] = {FC_WEIGHT_REGULAR, FC_WEIGHT_MEDIUM, FC_WEIGHT_SEMIBOLD,
                                                 FC_WEIGHT_BOLD};
    FcCharSet *needed = FcCharSetCreate();
    FcCharSetAddChar(needed, code);
    FcPattern *wanted =
        FcPatternBuild(NULL, FC_FAMILY, FcTypeString, "Inter", FC_FAMILY, FcTypeString, "sans-serif",
                       FC_WEIGHT, FcTypeInteger, fc_weights[weight], FC_SCALABLE, FcTypeBool, FcTrue,
                       FC_COLOR, FcTypeBool, FcFalse, FC_CHARSET, FcTypeCharSet, needed, NULL);
    FcConfigSubstitute(all->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *match = FcFontMatch(all->config, wanted, &result);

    FT_Face face = NULL;
    FcChar8 *path;
    int index = 0;
    if (match && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch) {
        FcPatternGetInteger(match, FC_INDEX, 0, &index);
        face = open_face(all, (const char *)path, index);
    }
    if (match) FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    FcCharSetDestroy(needed);
    return face;
}

typefaces *typefaces_open(failure *why) {
    typefaces *all = memory_allocate(1, sizeof *all);
    all->config = FcInitLoadConfigAndFonts();
    if (all->config && !FT_Init_FreeType(&all->freetype))
        all->weights[FONT_REGULAR].face = match_face(all, FONT_REGULAR, 'a');
    if (!all->weights[FONT_REGULAR].face) {
        failure_set(why, "fontconfig found no font to draw text with: install fonts-inter");
        typefaces_close(all);
        return NULL;
    }
    // Colours are blended as sRGB, which thins light text on dark; this gamma curve compensates.
    for (int i = 0; i < 256; i++) all->coverage[i] = (uint8_t)lroundf(255 * powf((float)i / 255, 0.82f));
    return all;
}

void typefaces_close(typefaces *all) {
    for (int weight = 0; weight < FONT_WEIGHTS; weight++) {
        HASH_CLEAR(hh, all->weights[weight].others);
        kerning_close(all->weights[weight].kerning);
    }
    if (all->freetype) FT_Done_FreeType(all->freetype);
    if (all->config) FcConfigDestroy(all->config);
    arena_free(&all->memory);
    free(all);
}

static float advance_of(FT_Face face, FT_UInt index) {
    FT_Fixed advance = 0;
    FT_Get_Advance(face, index, FT_LOAD_NO_SCALE, &advance);
    return (float)advance / (float)face->units_per_EM;
}

static FT_Face primary_face(typefaces *all, font_weight weight) {
    FT_Face *primary = &all->weights[weight].face;
    if (!*primary) *primary = match_face(all, weight, 'a');
    if (!*primary) *primary = all->weights[FONT_REGULAR].face;
    return *primary;
}

static cached_glyph look_up(typefaces *all, font_weight weight, uint32_t code) {
    FT_Face primary = primary_face(all, weight);
    cached_glyph found = {.code = code, .face = primary, .index = FT_Get_Char_Index(primary, code)};
    FT_Face other = found.index ? NULL : match_face(all, weight, code);
    if (other && FT_Get_Char_Index(other, code))
        found = (cached_glyph){.code = code, .face = other, .index = FT_Get_Char_Index(other, code)};

    // Each digit is centred in the width of a zero, so that columns line up and countdowns do not jitter.
    float own = advance_of(found.face, found.index);
    found.advance =
        code >= '1' && code <= '9' ? advance_of(found.face, FT_Get_Char_Index(found.face, '0')) : own;
    found.inset = (found.advance - own) / 2;
    return found;
}

static const cached_glyph *find_glyph(typefaces *all, font_weight weight, uint32_t code) {
    if (code < DIRECT_CODES) {
        cached_glyph *direct = &all->weights[weight].direct[code];
        if (!direct->face) *direct = look_up(all, weight, code);
        return direct;
    }
    cached_glyph *other;
    HASH_FIND(hh, all->weights[weight].others, &code, sizeof code, other);
    if (!other) {
        other = arena_take(&all->memory, 1, sizeof *other);
        *other = look_up(all, weight, code);
        HASH_ADD(hh, all->weights[weight].others, code, sizeof code, other);
    }
    return other;
}

float typefaces_advance(typefaces *all, font_weight weight, uint32_t code) {
    return find_glyph(all, weight, code)->advance;
}

static kerning *open_kerning(typefaces *all, font_weight weight) {
    FT_Face primary = primary_face(all, weight);
    size_t i = 0;
    while (all->opened[i].face != primary) i++;
    return kerning_open(all->opened[i].path, all->opened[i].index);
}

static bool is_digit(uint32_t code) { return code >= '0' && code <= '9'; }

// Digits are not kerned, so that they keep their one width.
float typefaces_kerning(typefaces *all, font_weight weight, uint32_t left, uint32_t right) {
    if (is_digit(left) || is_digit(right)) return 0;
    if (!all->weights[weight].kerning) all->weights[weight].kerning = open_kerning(all, weight);
    return kerning_between(all->weights[weight].kerning, left, right);
}

// Hinting is vertical only, so widths stay the same at every scale and the pen may stand between pixels.
glyph_pixels typefaces_render(typefaces *all, font_weight weight, float size, const glyph_request *request,
                              arena *memory) {
    const cached_glyph *glyph = find_glyph(all, weight, request->code);
    FT_GlyphSlot slot = glyph->face->glyph;
    if (FT_Set_Char_Size(glyph->face, 0, lroundf(size * request->scale * 64), 72, 72) ||
        FT_Load_Glyph(glyph->face, glyph->index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP))
        return (glyph_pixels){0};
    float shift = glyph->inset * size * request->scale + (float)request->phase / GLYPH_PHASES;
    FT_Outline_Translate(&slot->outline, lroundf(shift * 64), 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT)) return (glyph_pixels){0};

    const FT_Bitmap *bitmap = &slot->bitmap;
    glyph_pixels pixels = {.left = slot->bitmap_left,
                           .top = -slot->bitmap_top,
                           .width = bitmap->width,
                           .height = bitmap->rows,
                           .alpha = arena_take(memory, bitmap->rows, bitmap->width)};
    for (size_t y = 0; y < pixels.height; y++)
        for (size_t x = 0; x < pixels.width; x++)
            pixels.alpha[y * pixels.width + x] = all->coverage[bitmap->buffer[y * (size_t)bitmap->pitch + x]];
    return pixels;
}
