// Bitmap fonts with outlines, rasterised from the fonts of the machine that builds Arwic.
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include "common/base/memory.h"
#include "scripts/sample_data/interface/assets.h"
#include "scripts/sample_data/interface/interface.h"
#include "scripts/sample_data/writer/encode.h"
#include "scripts/sample_data/writer/image.h"

enum { ATLAS_WIDTH = 256, BORDER = 1, LAST_ASCII = 0x7E, LAST_LATIN = 0xFF, ELLIPSIS = 0x2026 };

typedef enum { PLAIN, DISPLAY, FAMILY_COUNT } family;
static const char *const family_names[FAMILY_COUNT] = {"Inter,DejaVu Sans:regular", "DejaVu Serif:regular"};

// Line heights are retail's. Sizes are the largest at which the captions fit retail's rectangles.
static const struct font_design {
    uint32_t id, line_height, size;
    family family;
    uint32_t last_code;
} designs[] = {
    {NOTES_FONT, 16, 12, PLAIN, LAST_LATIN},    {PANEL_FONT, 18, 13, PLAIN, LAST_LATIN},
    {SMALL_FONT, 14, 12, PLAIN, LAST_LATIN},    {BODY_FONT, 16, 13, PLAIN, LAST_LATIN},
    {BUTTON_FONT, 20, 16, DISPLAY, LAST_LATIN}, {FIELD_FONT, 22, 16, DISPLAY, LAST_LATIN},
    {LABEL_FONT, 24, 16, DISPLAY, LAST_ASCII},  {TAB_FONT, 30, 19, DISPLAY, LAST_ASCII},
    {CHOICE_FONT, 36, 22, DISPLAY, LAST_ASCII}, {ENTER_FONT, 40, 32, DISPLAY, LAST_ASCII},
    {TITLE_FONT, 48, 34, DISPLAY, LAST_ASCII},  {COUNT_FONT, 36, 28, DISPLAY, LAST_ASCII},
    {FINISH_FONT, 42, 28, DISPLAY, LAST_ASCII},
};

// Glyphs are packed in rows from left to right, each with room for its outline.
typedef struct {
    image ink, outline;
    counted_buffer glyphs;
    uint32_t x, y, widest;
    int baseline;
} atlas;

static void grow_to(image *picture, uint32_t height) {
    if (height <= picture->height) return;
    buffer_add_zeros(&picture->pixels, (size_t)(height - picture->height) * ATLAS_WIDTH);
    picture->height = height;
}

static void stamp(atlas *a, const FT_Bitmap *shape, uint32_t left, uint32_t top) {
    for (uint32_t y = 0; y < shape->rows; y++) {
        for (uint32_t x = 0; x < shape->width; x++) {
            size_t at = (size_t)(top + y) * ATLAS_WIDTH + left + x;
            uint8_t cover = shape->buffer[(int)y * shape->pitch + (int)x];
            a->ink.pixels.data[at] = cover;
            for (int dy = -BORDER; dy <= BORDER && cover; dy++) {
                uint8_t *row = a->outline.pixels.data + at + (ptrdiff_t)dy * ATLAS_WIDTH;
                for (int dx = -BORDER; dx <= BORDER; dx++) row[dx] = row[dx] > cover ? row[dx] : cover;
            }
        }
    }
}

static void add_glyph(atlas *a, FT_Face face, uint32_t code) {
    if (!FT_Get_Char_Index(face, code) ||
        FT_Load_Char(face, code, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT))
        return;
    const struct FT_GlyphSlotRec_ *g = face->glyph;
    uint32_t width = g->bitmap.width, height = g->bitmap.rows;
    if (a->x + width + 2 * BORDER > ATLAS_WIDTH) {
        a->x = 0;
        a->y = a->ink.height;
    }
    grow_to(&a->ink, a->y + height + 2 * BORDER);
    grow_to(&a->outline, a->ink.height);
    stamp(a, &g->bitmap, a->x + BORDER, a->y + BORDER);

    int advance = (int)(g->advance.x + 32) / 64;
    buffer *b = counted_buffer_next(&a->glyphs);
    buffer_add(b, (uint16_t[]){code, a->x + BORDER, a->y + BORDER}, 3 * sizeof(uint16_t));
    buffer_add(b,
               (uint8_t[]){width, height, g->bitmap_left, advance - g->bitmap_left - width,
                           a->baseline - g->bitmap_top},
               5);
    a->x += width + 2 * BORDER;
    if (width > a->widest) a->widest = width;
}

static void add_font(archive *portal, FT_Face face, const struct font_design *d) {
    const image blank = {.width = ATLAS_WIDTH, .format = FORMAT_ALPHA};
    atlas a = {blank, blank,
               .baseline = (int)(d->line_height + d->size * 3 / 4) / 2}; // which centres the capitals
    FT_Set_Pixel_Sizes(face, 0, d->size);
    for (uint32_t code = ' '; code <= d->last_code; code++) add_glyph(&a, face, code);
    add_glyph(&a, face, ELLIPSIS);

    buffer file = archive_begin_file(d->id);
    ENCODE_U32S(&file, d->line_height, a.widest);
    encode_list(&file, &a.glyphs);
    ENCODE_U32S(&file, BORDER, BORDER, (uint32_t)a.baseline);
    buffer_add_u32(&file, image_write(portal, &a.ink));
    buffer_add_u32(&file, image_write(portal, &a.outline));
    archive_end_file(portal, &file);
}

// The nearest that the machine has, or NULL.
static FT_Face open_family(FT_Library library, FcConfig *config, const char *name) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *match = FcFontMatch(config, wanted, &result);
    FcPatternDestroy(wanted);
    if (!match) return NULL;

    FcChar8 *path;
    FT_Face face;
    if (FcPatternGetString(match, FC_FILE, 0, &path) != FcResultMatch) path = NULL;
    if (!path || FT_New_Face(library, (char *)path, 0, &face)) face = NULL;
    FcPatternDestroy(match);
    return face;
}

bool interface_add_fonts(archive *portal, failure *why) {
    FT_Library library;
    if (FT_Init_FreeType(&library)) return failed(why, "FreeType did not start");
    FcConfig *config = FcInitLoadConfigAndFonts();
    FT_Face faces[FAMILY_COUNT];
    for (family f = PLAIN; f < FAMILY_COUNT; f++) faces[f] = open_family(library, config, family_names[f]);
    bool found = faces[PLAIN] && faces[DISPLAY];
    for (size_t i = 0; found && i < COUNT_OF(designs); i++)
        add_font(portal, faces[designs[i].family], &designs[i]);
    FT_Done_FreeType(library); // and its faces
    FcConfigDestroy(config);
    if (!found) return failed(why, "fontconfig found no font to draw glyphs from: install fonts-dejavu-core");
    return true;
}
