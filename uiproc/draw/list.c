// Building a draw list.
#include "uiproc/draw/list.h"

#include <stdlib.h>

#include "common/base/vector.h"
#include "uiproc/draw/glyph.h"

void draw_begin(draw_list *list, float width, float height, float scale) {
    list->width = width;
    list->height = height;
    list->scale = scale;
    list->count = 0;
    list->clips[0] = (rect){0, 0, width, height};
    list->clip_depth = 0;
    arena_reset(&list->memory);
}

void draw_list_free(draw_list *list) {
    vector_free(list);
    arena_free(&list->memory);
    *list = (draw_list){0};
}

// Clips nested deeper than DRAW_MAX_CLIPS are counted, and leave the clip as it is.
rect draw_clip(const draw_list *list) {
    return list->clips[list->clip_depth < DRAW_MAX_CLIPS ? list->clip_depth : DRAW_MAX_CLIPS - 1];
}

void draw_push_clip(draw_list *list, rect clip) {
    rect cut = rect_intersect(draw_clip(list), clip);
    list->clip_depth++;
    if (list->clip_depth < DRAW_MAX_CLIPS) list->clips[list->clip_depth] = cut;
}

void draw_pop_clip(draw_list *list) {
    if (list->clip_depth) list->clip_depth--;
}

static rect grown(rect r, float by) { return rect_inset(r, -by, -by); }

// All that an item may touch: its area, its shadow, and glyphs that overhang.
static rect bounds_of(const draw_item *item) {
    rect reach = item->area;
    if ((item->kind == DRAW_BOX || item->kind == DRAW_CIRCLE) && item->box.shadow) {
        rect shadow = grown(reach, item->box.shadow_blur);
        shadow.y += item->box.shadow_drop;
        reach = rect_union(reach, shadow);
    } else if (item->kind == DRAW_TEXT) {
        reach = grown(reach, font_overhang(item->text.font));
    }
    return reach;
}

rect draw_item_pixels(const draw_item *item, float scale) {
    return rect_intersect(grown(rect_snap(bounds_of(item), scale), 2), rect_snap(item->clip, scale));
}

static draw_item *append(draw_list *list, const draw_item *item) {
    draw_item *added = vector_extend(list, 1);
    *added = *item;
    return added;
}

// NULL if nothing of the item would show.
static draw_item *add(draw_list *list, draw_item item) {
    item.clip = draw_clip(list);
    if (rect_is_empty(item.area) || !isfinite(item.area.x + item.area.y + item.area.w + item.area.h) ||
        rect_is_empty(rect_intersect(bounds_of(&item), item.clip)))
        return NULL;
    return append(list, &item);
}

static void *copy_to_arena(draw_list *list, const void *data, size_t size) {
    return memcpy(arena_take(&list->memory, 1, size), data, size);
}

void draw_rect(draw_list *list, rect area, color fill) { draw_box(list, area, (box_style){.fill = fill}); }

void draw_box(draw_list *list, rect area, box_style style) {
    if (style.fill || style.fill_bottom || style.border || style.shadow)
        add(list, (draw_item){.kind = DRAW_BOX, .area = area, .box = style});
}

void draw_circle(draw_list *list, point center, float radius, box_style style) {
    style.radius = radius;
    rect area = {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
    add(list, (draw_item){.kind = DRAW_CIRCLE, .area = area, .box = style});
}

// Empty when a point is not a number.
static rect area_around(const point *points, size_t count, float margin) {
    point low = points[0], high = points[0];
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(points[i].x + points[i].y)) return (rect){0};
        low = (point){fminf(low.x, points[i].x), fminf(low.y, points[i].y)};
        high = (point){fmaxf(high.x, points[i].x), fmaxf(high.y, points[i].y)};
    }
    return grown((rect){low.x, low.y, high.x - low.x, high.y - low.y}, margin);
}

static void add_shape(draw_list *list, draw_kind kind, const point *points, size_t count, float width,
                      color c) {
    rect area = area_around(points, count, width / 2);
    draw_item *item = add(
        list, (draw_item){.kind = kind, .area = area, .shape = {.count = count, .width = width, .color = c}});
    if (item) item->shape.points = copy_to_arena(list, points, count * sizeof *points);
}

void draw_line(draw_list *list, point from, point to, float width, color c) {
    add_shape(list, DRAW_LINE, (point[]){from, to}, 2, width, c);
}

void draw_polyline(draw_list *list, const point *points, size_t count, float width, color c) {
    for (size_t i = 1; i < count; i++) draw_line(list, points[i - 1], points[i], width, c);
}

void draw_polygon(draw_list *list, const point *points, size_t count, color fill) {
    if (count >= 3 && count <= POLYGON_MAX_POINTS) add_shape(list, DRAW_POLYGON, points, count, 0, fill);
}

void draw_picture(draw_list *list, rect area, const draw_image *image, image_style style) {
    if (!image || !image->width || !image->height) return;
    if (!style.tint) style.tint = COLOR_WHITE;
    if (rect_is_empty(style.source)) style.source = (rect){0, 0, (float)image->width, (float)image->height};
    add(list, (draw_item){.kind = DRAW_IMAGE, .area = area, .image = {image, style}});
}

void draw_picture_turned(draw_list *list, const point corners[4], const draw_image *image) {
    draw_item *item = add(list, (draw_item){.kind = DRAW_IMAGE,
                                            .area = area_around(corners, 4, 0),
                                            .image = {.pixels = image, .style.tint = COLOR_WHITE}});
    if (item) item->image.corners = copy_to_arena(list, corners, 4 * sizeof *corners);
}

static rect add_line_of_text(draw_list *list, point at, const text_style *style, text_line line) {
    rect area = {at.x, at.y, line.width, font_line_height(style->font)};
    draw_item *item = add(
        list, (draw_item){.kind = DRAW_TEXT,
                          .area = area,
                          .text = {.font = style->font, .color = style->color, .outline = style->outline}});
    if (item) item->text.text = arena_text(&list->memory, line.start, line.length);
    return area;
}

static text_line whole_line(const font *f, const char *text, size_t length) {
    length = length == TEXT_WHOLE ? strlen(text) : strnlen(text, length);
    return (text_line){text, length, font_text_width(f, text, length)};
}

float draw_text_at(draw_list *list, point at, const font *f, color c, const char *text, size_t length) {
    return add_line_of_text(list, at, &(text_style){.font = f, .color = c}, whole_line(f, text, length)).w;
}

static float aligned(text_align align, float start, float room, float size) {
    return start + (align == ALIGN_START ? 0 : align == ALIGN_CENTER ? (room - size) / 2 : room - size);
}

rect draw_text(draw_list *list, rect area, text_style style, const char *text) {
    const font *f = style.font;
    float line_height = font_line_height(f);
    size_t lines = style.wrap ? font_count_lines(f, text, area.w) : 1;
    float room = fmaxf(floorf(area.h / line_height + 0.01f), 1);
    if ((float)lines > room) lines = (size_t)room;

    float top = aligned(style.vertical, area.y, area.h, (float)lines * line_height);
    rect taken = {area.x, top, 0, 0};
    for (size_t i = 0; i < lines; i++) {
        const char *start = text;
        text_line line = {.start = text};
        if (style.wrap) font_next_line(f, &text, area.w, &line);
        if (i + 1 == lines && *text)
            line = whole_line(f, font_ellipsize(&list->memory, f, start, area.w), TEXT_WHOLE);
        point at = {aligned(style.horizontal, area.x, area.w, line.width), top + (float)i * line_height};
        taken = rect_union(taken, add_line_of_text(list, at, &style, line));
    }
    return taken;
}

void draw_figure(draw_list *list, rect area, const figure_shot *shot, figure_style style) {
    if (draw_find_figure(list)) return;
    draw_item *item = add(list, (draw_item){.kind = DRAW_FIGURE, .area = area, .figure.style = style});
    if (item) item->figure.shot = copy_to_arena(list, shot, sizeof *shot);
}

void draw_scene(draw_list *list, rect area, scene_source source, float corner_radius) {
    if (!draw_find_figure(list))
        add(list, (draw_item){.kind = DRAW_FIGURE,
                              .area = area,
                              .figure = {.source = source, .style.radius = corner_radius}});
}

const draw_item *draw_find_figure(const draw_list *list) {
    EACH (const draw_item, item, *list) {
        if (item->kind == DRAW_FIGURE) return item;
    }
    return NULL;
}

static void add_label(draw_list *list, const draw_item *figure, const char *label) {
    const figure_style *style = &figure->figure.style;
    if (!style->label_font) return;
    float margin = font_line_height(style->label_font) / 2;
    text_style text = {
        .font = style->label_font, .color = style->label_color, .horizontal = ALIGN_CENTER, .wrap = true};
    draw_push_clip(list, figure->clip);
    draw_text(list, rect_inset(figure->area, margin, margin), text, label);
    draw_pop_clip(list);
}

void draw_with_figure_label(draw_list *out, const draw_list *list, const char *label) {
    draw_begin(out, list->width, list->height, list->scale);
    EACH (const draw_item, item, *list) {
        append(out, item);
        if (item->kind == DRAW_FIGURE) add_label(out, item, label);
    }
}
