// The game's bitmap fonts: rectangles on a sheet, enlarged to the window's scale.
#include "uiproc/draw/bitmap_font.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_BORDER = 64 };

typedef struct {
    const uint8_t *alpha;
    int width, height;
} sheet;

struct bitmap_font {
    bitmap_glyph *glyphs; // by code
    size_t glyph_count;
    int baseline, border_x, border_y;
    sheet foreground, outline;
};

static int by_code(const void *a, const void *b) {
    return ((const bitmap_glyph *)a)->code - ((const bitmap_glyph *)b)->code;
}

static sheet copy_sheet(const uint8_t *alpha, uint32_t width, uint32_t height, arena *memory) {
    if (!alpha) return (sheet){0};
    return (sheet){memcpy(arena_take(memory, width, height), alpha, (size_t)width * height), (int)width,
                   (int)height};
}

bitmap_font *bitmap_font_copy(const bitmap_font_desc *desc, arena *memory) {
    bitmap_font *f = arena_take(memory, 1, sizeof *f);
    *f = (bitmap_font){
        .glyphs = arena_take(memory, desc->glyph_count + 1, sizeof *f->glyphs),
        .glyph_count = desc->glyph_count,
        .baseline = (int)MIN(desc->baseline, UINT16_MAX),
        .border_x = (int)MIN(desc->border_x, MAX_BORDER),
        .border_y = (int)MIN(desc->border_y, MAX_BORDER),
        .foreground =
            copy_sheet(desc->foreground.alpha, desc->foreground.width, desc->foreground.height, memory),
        .outline = copy_sheet(desc->outline.alpha, desc->outline.width, desc->outline.height, memory)};
    for (size_t i = 0; i < f->glyph_count; i++) f->glyphs[i] = desc->glyphs[i];
    qsort(f->glyphs, f->glyph_count, sizeof *f->glyphs, by_code);
    return f;
}

const bitmap_glyph *bitmap_font_find(const bitmap_font *f, uint32_t code) {
    if (code > UINT16_MAX) return NULL;
    return bsearch(&(bitmap_glyph){.code = (uint16_t)code}, f->glyphs, f->glyph_count, sizeof *f->glyphs,
                   by_code);
}

static const bitmap_glyph *glyph_or_fallback(const bitmap_font *f, uint32_t code) {
    const bitmap_glyph *glyph = bitmap_font_find(f, code);
    return glyph || code == ' ' ? glyph : bitmap_font_find(f, '?');
}

float bitmap_font_advance(const bitmap_font *f, uint32_t code) {
    const bitmap_glyph *glyph = glyph_or_fallback(f, code);
    if (!glyph) return ceilf((float)f->baseline / 3);
    return fmaxf((float)(glyph->before + glyph->width + glyph->after), 0);
}

// The mean of the sheet over `cell`, counting only what is inside `source`.
static uint8_t mean_over(const sheet *s, rect source, rect cell) {
    rect seen = rect_intersect(source, cell);
    float sum = 0;
    for (int y = (int)seen.y; y < s->height && (float)y < seen.y + seen.h; y++) {
        for (int x = (int)seen.x; x < s->width && (float)x < seen.x + seen.w; x++) {
            rect part = rect_intersect(seen, (rect){(float)x, (float)y, 1, 1});
            sum += part.w * part.h * (float)s->alpha[y * s->width + x];
        }
    }
    return (uint8_t)fminf(roundf(sum / (cell.w * cell.h)), 255);
}

// Averaging over each pixel's area keeps whole scales exact and the others sharp.
glyph_pixels bitmap_font_render(const bitmap_font *f, const glyph_request *request, arena *memory) {
    const bitmap_glyph *glyph = glyph_or_fallback(f, request->code);
    const sheet *s = request->outline ? &f->outline : &f->foreground;
    if (!glyph || glyph->x + glyph->width > s->width || glyph->y + glyph->height > s->height)
        return (glyph_pixels){0};

    rect source = {glyph->x, glyph->y, glyph->width, glyph->height};
    if (request->outline) source = rect_inset(source, (float)-f->border_x, (float)-f->border_y);
    source = rect_intersect(source, (rect){0, 0, (float)s->width, (float)s->height});
    point pen = {(float)(glyph->x - glyph->before),
                 (float)(glyph->y - glyph->top + f->baseline)}; // on the sheet

    float scale = request->scale;
    glyph_pixels out = {(int)floorf((source.x - pen.x) * scale), (int)floorf((source.y - pen.y) * scale)};
    out.width = (uint32_t)((int)ceilf((source.x + source.w - pen.x) * scale) - out.left);
    out.height = (uint32_t)((int)ceilf((source.y + source.h - pen.y) * scale) - out.top);
    out.alpha = arena_take(memory, out.height, out.width);
    for (uint32_t y = 0; y < out.height; y++) {
        for (uint32_t x = 0; x < out.width; x++) {
            rect cell = {pen.x + (float)(out.left + (int)x) / scale,
                         pen.y + (float)(out.top + (int)y) / scale, 1 / scale, 1 / scale};
            out.alpha[y * out.width + x] = mean_over(s, source, cell);
        }
    }
    return out;
}
