// A draw list as triangles.
#include "uiproc/draw/mesh.h"

#include <stdlib.h>

#include "common/base/text.h"

// Below this many pixels, the middle of a box is not worth a batch of its own.
static const float MIN_INTERIOR_AREA = 48 * 48;

typedef struct {
    draw_mesh *mesh;
    float scale;
    mesh_batch batch; // what the next triangles belong to
    mesh_style style;
} builder;

static bool can_join(const mesh_batch *a, const mesh_batch *b) {
    return a->paint == b->paint && a->sample == b->sample && a->image == b->image && a->glyphs == b->glyphs &&
           rect_covers(a->scissor, b->scissor) && rect_covers(b->scissor, a->scissor);
}

static mesh_vertex *add_vertices(builder *b, uint32_t count) {
    draw_mesh *mesh = b->mesh;
    if (!mesh->batches.count || !can_join(&mesh->batches.items[mesh->batches.count - 1], &b->batch)) {
        b->batch.first = (uint32_t)mesh->vertices.count;
        vector_push(&mesh->batches, b->batch);
    }
    mesh->batches.items[mesh->batches.count - 1].count += count;
    return vector_extend(&mesh->vertices, count);
}

// The corners go top left, top right, bottom left, bottom right.
static void add_corners(builder *b, const point at[4], rect local) {
    static const int order[6] = {0, 1, 2, 2, 1, 3};
    mesh_vertex *vertices = add_vertices(b, COUNT_OF(order));
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        point corner = {order[i] & 1 ? local.x + local.w : local.x,
                        order[i] & 2 ? local.y + local.h : local.y};
        vertices[i] = (mesh_vertex){at[order[i]], corner, b->style};
    }
}

// Paints `part` of `whole`, whose local coordinates are `local`. Cutting to the scissor here keeps huge
// rectangles exact.
static void add_part(builder *b, paint_kind paint, rect part, rect whole, rect local) {
    rect r = rect_intersect(part, b->batch.scissor);
    if (rect_is_empty(r)) return;
    float across = local.w / whole.w, down = local.h / whole.h;
    b->batch.paint = paint;
    add_corners(b, (point[]){{r.x, r.y}, {r.x + r.w, r.y}, {r.x, r.y + r.h}, {r.x + r.w, r.y + r.h}},
                (rect){local.x + (r.x - whole.x) * across, local.y + (r.y - whole.y) * down, r.w * across,
                       r.h * down});
}

// Paints what is in `outer` and not in `interior`.
static void add_edges(builder *b, paint_kind paint, rect outer, rect interior, rect whole, rect local) {
    float right = interior.x + interior.w, bottom = interior.y + interior.h;
    const rect sides[] = {{outer.x, outer.y, outer.w, interior.y - outer.y},
                          {outer.x, interior.y, interior.x - outer.x, interior.h},
                          {right, interior.y, outer.x + outer.w - right, interior.h},
                          {outer.x, bottom, outer.w, outer.y + outer.h - bottom}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) add_part(b, paint, sides[i], whole, local);
}

static bool is_opaque(color c) { return (c & 0xFF) == 0xFF; }
static bool fills_opaquely(const mesh_style *style) {
    return is_opaque(style->fill) && is_opaque(style->fill_bottom);
}

// A hairline stays a pixel wide when the window is scaled down.
static rect box_pixels(const draw_item *item, float scale) {
    rect r = item->area;
    if (item->kind == DRAW_CIRCLE) return (rect){r.x * scale, r.y * scale, r.w * scale, r.h * scale};
    r = rect_snap(r, scale);
    return (rect){r.x, r.y, fmaxf(r.w, 1), fmaxf(r.h, 1)};
}

static mesh_style mesh_style_of(const box_style *style, rect box, float scale) {
    bool bordered = style->border && style->border_width > 0;
    return (mesh_style){.fill = style->fill,
                        .fill_bottom = style->fill_bottom ? style->fill_bottom : style->fill,
                        .border = bordered ? style->border : 0,
                        .shadow = style->shadow,
                        .half_width = box.w / 2,
                        .half_height = box.h / 2,
                        .radius = fminf(fmaxf(style->radius * scale, 0), fminf(box.w, box.h) / 2),
                        .border_width = bordered ? fmaxf(floorf(style->border_width * scale + 0.25f), 1) : 0,
                        .shadow_blur = style->shadow ? fmaxf(style->shadow_blur * scale, 0.5f) : 0.5f,
                        .shadow_drop = style->shadow_drop * scale};
}

// The whole pixels of a box that its corners and border leave to the fill alone.
static rect interior_of(rect box, const mesh_style *style) {
    float corner = style->radius > 0 ? style->radius * (1 - (float)M_SQRT1_2) + 1 : 0;
    float inset = ceilf(corner + style->border_width);
    return rect_snap(rect_inset(box, inset, inset), 1);
}

static void add_box(builder *b, const draw_item *item) {
    rect box = box_pixels(item, b->scale), outer = rect_outer(box);
    b->style = mesh_style_of(&item->box, box, b->scale);
    if (b->style.shadow) outer = draw_item_pixels(item, b->scale);
    rect interior = interior_of(box, &b->style), local = {-box.w / 2, -box.h / 2, box.w, box.h};
    if (interior.w * interior.h < MIN_INTERIOR_AREA) {
        add_part(b, PAINT_SHAPE, outer, box, local);
        return;
    }
    if (b->style.fill || b->style.fill_bottom)
        add_part(b, fills_opaquely(&b->style) ? PAINT_FILL : PAINT_TRANSLUCENT_FILL, interior, box, local);
    add_edges(b, PAINT_SHAPE, outer, interior, box, local);
}

static point scaled(point p, float scale) { return (point){p.x * scale, p.y * scale}; }
static point moved(point p, point direction, float by) {
    return (point){p.x + direction.x * by, p.y + direction.y * by};
}
static float distance(point a, point b) { return hypotf(b.x - a.x, b.y - a.y); }

static point direction(point from, point to) {
    float length = distance(from, to);
    return length > 0 ? (point){(to.x - from.x) / length, (to.y - from.y) / length} : (point){1, 0};
}

// A line is drawn as a rotated box with fully rounded ends.
static void add_line(builder *b, const draw_item *item) {
    point from = scaled(item->shape.points[0], b->scale), to = scaled(item->shape.points[1], b->scale);
    point along = direction(from, to), across = {-along.y, along.x};
    float width = item->shape.width * b->scale, margin = width / 2 + 1, length = distance(from, to);
    b->style = mesh_style_of(&(box_style){.fill = item->shape.color, .radius = width},
                             (rect){0, 0, length + width, width}, 1);
    b->batch.paint = PAINT_SHAPE;
    from = moved(from, along, -margin);
    to = moved(to, along, margin);
    add_corners(b,
                (point[]){moved(from, across, -margin), moved(to, across, -margin),
                          moved(from, across, margin), moved(to, across, margin)},
                (rect){-length / 2 - margin, -margin, length + 2 * margin, 2 * margin});
}

// How far `p` is outside the polygon's edge from `from` to `to`.
static float beyond_edge(point p, point from, point to, point inside) {
    point along = direction(from, to);
    float of_p = along.x * (p.y - from.y) - along.y * (p.x - from.x);
    float of_inside = along.x * (inside.y - from.y) - along.y * (inside.x - from.x);
    return of_inside > 0 ? -of_p : of_p;
}

// A triangle fan around the centre. For anti-aliasing, each triangle is shaded as part of a large box whose
// right side lies on the polygon's edge.
static void add_polygon(builder *b, const draw_item *item) {
    const float large = 4096, margin = 1.5f;
    size_t count = item->shape.count;
    point middle = {0};
    for (size_t i = 0; i < count; i++) middle = moved(middle, item->shape.points[i], b->scale / (float)count);
    b->style = mesh_style_of(&(box_style){.fill = item->shape.color}, (rect){0, 0, 2 * large, 2 * large}, 1);
    b->batch.paint = PAINT_SHAPE;
    for (size_t i = 0; i < count; i++) {
        point from = scaled(item->shape.points[i], b->scale),
              to = scaled(item->shape.points[(i + 1) % count], b->scale);
        const point wedge[3] = {middle, moved(from, direction(middle, from), margin),
                                moved(to, direction(middle, to), margin)};
        mesh_vertex *vertices = add_vertices(b, 3);
        for (int j = 0; j < 3; j++)
            vertices[j] =
                (mesh_vertex){wedge[j], {large + beyond_edge(wedge[j], from, to, middle), 0}, b->style};
    }
}

static mesh_style tinted(color tint) { return (mesh_style){.fill = tint, .fill_bottom = tint}; }

static bool is_opaque_image(const draw_item *item) {
    return item->image.pixels->opaque && is_opaque(item->image.style.tint);
}

// Puts the outermost pixels of `area` on the outermost ones of `source`, so that smoothing brings in nothing
// from beyond it: a neighbour in the image, or a tile's opposite edge.
static rect within_edges(rect source, rect area) {
    float across = fmaxf(source.w - 1, 0) / fmaxf(area.w - 1, 1),
          down = fmaxf(source.h - 1, 0) / fmaxf(area.h - 1, 1);
    return (rect){source.x + (1 - across) / 2, source.y + (1 - down) / 2, across * area.w, down * area.h};
}

static void add_turned_image(builder *b, const draw_item *item) {
    point corners[4];
    for (size_t i = 0; i < COUNT_OF(corners); i++) corners[i] = scaled(item->image.corners[i], b->scale);
    b->batch.image = item->image.pixels;
    b->batch.sample = SAMPLE_SMOOTH;
    b->batch.paint = is_opaque_image(item) ? PAINT_OPAQUE_IMAGE : PAINT_IMAGE;
    b->style = tinted(item->image.style.tint);
    add_corners(b, corners, (rect){0, 0, 1, 1});
}

static void add_image(builder *b, const draw_item *item) {
    if (item->image.corners) {
        add_turned_image(b, item);
        return;
    }
    const draw_image *image = item->image.pixels;
    rect area = box_pixels(item, b->scale), source = item->image.style.source;
    float width = (float)image->width, height = (float)image->height;
    if (item->image.style.tiled) source = (rect){0, 0, roundf(item->area.w), roundf(item->area.h)};
    if (area.w != source.w || area.h != source.h) {
        source = within_edges(source, area);
        b->batch.sample = SAMPLE_SMOOTH;
    }
    if (item->image.style.tiled) b->batch.sample = SAMPLE_REPEATING;
    b->batch.image = image;
    b->style = tinted(item->image.style.tint);
    add_part(b, is_opaque_image(item) ? PAINT_OPAQUE_IMAGE : PAINT_IMAGE, area, area,
             (rect){source.x / width, source.y / height, source.w / width, source.h / height});
}

static void add_glyphs(builder *b, const draw_item *item, color ink, bool outline) {
    const font *f = item->text.font;
    float start = roundf(item->area.x * b->scale),
          baseline = roundf((item->area.y + font_baseline(f)) * b->scale);
    float phases = font_is_bitmap(f) ? 1 : GLYPH_PHASES, overhang = font_overhang(f) * b->scale, width = 0;
    rect scissor = b->batch.scissor;
    b->style = tinted(ink);
    uint32_t code = 0;
    for (const char *at = item->text.text; *at;) {
        uint32_t before = code;
        code = text_next(&at);
        width += glyph_kerning(f, before, code);
        float pen = roundf((start + width * b->scale) * phases) / phases, left = floorf(pen);
        width += glyph_advance(f, code);
        if (pen - overhang > scissor.x + scissor.w) break;
        if (start + width * b->scale + overhang < scissor.x) continue;

        glyph_request request = {.font = f,
                                 .code = code,
                                 .scale = b->scale,
                                 .phase = (uint32_t)((pen - left) * GLYPH_PHASES),
                                 .outline = outline};
        const atlas_glyph *glyph = atlas_find(&b->mesh->glyphs, request);
        if (!glyph->page) continue;
        rect s = glyph->source, area = {left + glyph->offset.x, baseline + glyph->offset.y, s.w, s.h};
        const float side = ATLAS_PAGE_SIDE;
        b->batch.glyphs = glyph->page;
        add_part(b, PAINT_IMAGE, area, area, (rect){s.x / side, s.y / side, s.w / side, s.h / side});
    }
}

static mesh_style figure_mesh_style(const draw_item *item, float scale) {
    return mesh_style_of(&(box_style){.fill = COLOR_WHITE, .radius = item->figure.style.radius},
                         box_pixels(item, scale), scale);
}

static void add_figure(builder *b, const draw_item *item) {
    b->style = figure_mesh_style(item, b->scale);
    rect area = box_pixels(item, b->scale), interior = interior_of(area, &b->style), all = {0, 0, 1, 1};
    add_part(b, PAINT_OPAQUE_IMAGE, interior, area, all);
    add_edges(b, PAINT_ROUNDED_IMAGE, area, interior, area, all);
}

static void add_item(builder *b, const draw_item *item, rect damaged) {
    if (rect_is_empty(rect_intersect(draw_item_pixels(item, b->scale), damaged))) return;
    b->batch = (mesh_batch){.scissor = rect_intersect(rect_snap(item->clip, b->scale), damaged)};
    switch (item->kind) {
    case DRAW_BOX:
    case DRAW_CIRCLE: add_box(b, item); break;
    case DRAW_LINE: add_line(b, item); break;
    case DRAW_POLYGON: add_polygon(b, item); break;
    case DRAW_IMAGE: add_image(b, item); break;
    case DRAW_FIGURE: add_figure(b, item); break;
    case DRAW_TEXT:
        if (item->text.outline) add_glyphs(b, item, item->text.outline, true);
        add_glyphs(b, item, item->text.color, false);
        break;
    }
}

// Pixels where nothing behind the item shows through.
static rect solid_part(const draw_item *item, float scale) {
    if (item->kind == DRAW_IMAGE && is_opaque_image(item) && !item->image.corners)
        return box_pixels(item, scale);
    if (item->kind != DRAW_BOX && item->kind != DRAW_FIGURE) return (rect){0};
    rect box = box_pixels(item, scale);
    mesh_style style =
        item->kind == DRAW_BOX ? mesh_style_of(&item->box, box, scale) : figure_mesh_style(item, scale);
    return fills_opaquely(&style) ? interior_of(box, &style) : (rect){0};
}

static bool hides(const draw_item *item, float scale, rect pixels) {
    return rect_covers(rect_snap(item->clip, scale), pixels) && rect_covers(solid_part(item, scale), pixels);
}

static void repaint(builder *b, const draw_list *list, rect damaged) {
    size_t first = list->count;
    while (first > 0 && !hides(&list->items[first - 1], b->scale, damaged)) first--;
    if (first > 0) {
        first--;
    } else {
        b->batch = (mesh_batch){.scissor = damaged};
        b->style = tinted(COLOR_BLACK);
        add_part(b, PAINT_FILL, damaged, damaged, (rect){0});
    }
    for (size_t i = first; i < list->count; i++) add_item(b, &list->items[i], damaged);
}

void mesh_build(draw_mesh *mesh, const draw_list *list, const damage *damaged) {
    mesh->batches.count = 0;
    mesh->vertices.count = 0;
    atlas_trim(&mesh->glyphs);
    builder b = {.mesh = mesh, .scale = list->scale};
    for (size_t i = 0; i < damaged->count; i++) repaint(&b, list, damaged->items[i]);
}

void mesh_free(draw_mesh *mesh) {
    vector_free(&mesh->vertices);
    vector_free(&mesh->batches);
    atlas_free(&mesh->glyphs);
    *mesh = (draw_mesh){0};
}
