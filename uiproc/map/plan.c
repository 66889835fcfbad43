// Faces are filled into a buffer that keeps the one shown at each pixel. An edge is then inked wherever the
// face beyond it is at another height, or there is none: that outlines rooms, ledges, steps and roofs alike.
#include "uiproc/map/plan.h"

#include "uiproc/map/palette.h"

static const float LEAST_STEP = 0.1f;   // metres that make an edge
static const float TREAD_RISE = 0.375f; // metres between the lines across a ramp
static const float FAINT_INK = 0.13f;

typedef struct {
    const map_shapes *shapes;
    map_canvas *canvas;
    bool indoors; // floors are shown, rather than roofs
    float level;
    uint32_t *faces; // for each pixel, 1 + the index of the shape shown, or 0
    float *ranks;
    uint8_t *ink;
} plan_painter;

static plan_painter painter_new(const map_shapes *s, map_canvas *c, bool indoors) {
    size_t pixels = (size_t)c->width * (size_t)c->height;
    return (plan_painter){.shapes = s,
                          .canvas = c,
                          .indoors = indoors,
                          .level = (float)c->camera.center.z,
                          .faces = memory_allocate(pixels, sizeof(uint32_t)),
                          .ranks = memory_allocate(pixels, sizeof(float)),
                          .ink = memory_allocate(pixels, 1)};
}

static void painter_free(plan_painter *p) {
    free(p->faces);
    free(p->ranks);
    free(p->ink);
}

static bool is_in_view(const map_canvas *c, const map_shape *shape) {
    const float overhang = 6; // metres, of a crown or a shadow
    float reach = (shape->radius + overhang) / (float)c->view.scale;
    point at = map_project(&c->view, shape->center);
    return at.x > -reach && at.y > -reach && at.x < (float)c->width + reach &&
           at.y < (float)c->height + reach;
}

static bool takes_part(const plan_painter *p, const map_shape *shape) {
    return (p->indoors ? !shape->scenery : shape->source != WORLD_FROM_CELL) && is_in_view(p->canvas, shape);
}

static const world_vec *corners_of(const plan_painter *p, const map_shape *shape) {
    return &p->shapes->corners.items[shape->first_corner];
}

static world_vec point_at(const map_canvas *c, int x, int y) {
    return map_unproject(&c->view, (point){(float)x + 0.5f, (float)y + 0.5f});
}

static void fill_row(plan_painter *p, const map_shape *shape, int y, float left, float right) {
    const map_canvas *c = p->canvas;
    int first = (int)canvas_clamp(left + 0.49f, 0, (float)c->width);
    int end = (int)canvas_clamp(right + 0.51f, 0, (float)c->width);
    float z = map_shape_height_at(shape, point_at(c, first, y));
    float step =
        (float)(c->view.scale * (shape->rise_east * c->view.cosine - shape->rise_north * c->view.sine));
    uint32_t face = (uint32_t)(shape - p->shapes->shapes.items) + 1;
    for (int x = first; x < end; x++) {
        size_t pixel = (size_t)y * c->width + x;
        float height = z + step * (float)(x - first);
        float rank = p->indoors ? map_floor_rank(height - p->level) : height;
        if (p->faces[pixel] && rank <= p->ranks[pixel]) continue;
        p->faces[pixel] = face;
        p->ranks[pixel] = rank;
    }
}

static void fill_face(plan_painter *p, const map_shape *shape) {
    point corners[WORLD_MAX_CORNERS];
    float top = INFINITY, bottom = -INFINITY;
    for (size_t i = 0; i < shape->corner_count; i++) {
        corners[i] = map_project(&p->canvas->view, corners_of(p, shape)[i]);
        if (corners[i].y < top) top = corners[i].y;
        if (corners[i].y > bottom) bottom = corners[i].y;
    }
    canvas_range rows = canvas_range_around(p->canvas, (point){0, top}, (point){0, bottom}, 0);
    for (int y = rows.y0; y < rows.y1; y++) {
        float middle = (float)y + 0.5f, left = INFINITY, right = -INFINITY;
        for (size_t i = 0; i < shape->corner_count; i++) {
            point a = corners[i], b = corners[i + 1 < shape->corner_count ? i + 1 : 0];
            if ((a.y <= middle) == (b.y <= middle)) continue;
            float x = a.x + (b.x - a.x) * (middle - a.y) / (b.y - a.y);
            if (x < left) left = x;
            if (x > right) right = x;
        }
        if (left <= right) fill_row(p, shape, y, left, right);
    }
}

static const map_shape *face_at(const plan_painter *p, point at) {
    if (!rect_contains(canvas_area(p->canvas), at)) return NULL;
    uint32_t face = p->faces[(size_t)at.y * p->canvas->width + (size_t)at.x];
    return face ? &p->shapes->shapes.items[face - 1] : NULL;
}

static bool is_sloping(const map_shape *shape) {
    return fabsf(shape->rise_east) + fabsf(shape->rise_north) > 0.15f;
}

// From 1 on the level shown to 0 on another. A ramp fades over its whole length.
static float nearness(const plan_painter *p, const map_shape *shape, float height) {
    if (!p->indoors) return 1;
    if (shape->source == WORLD_FROM_SHELL) return 0;
    const float full = 1.2f;
    float gone = p->canvas->camera.space == MAP_LAND ? 2.8f : 4.5f;
    if (is_sloping(shape)) gone *= 1.5f;
    return canvas_unit((gone - fabsf(height - p->level)) / (gone - full));
}

// For a line no longer than a few pixels.
static void ink_dash(plan_painter *p, point from, point to, float width, float strength) {
    canvas_range r = canvas_range_around(p->canvas, from, to, width / 2 + 0.5f);
    point along = {to.x - from.x, to.y - from.y};
    float per_length = 1 / (along.x * along.x + along.y * along.y + 1e-9f);
    for (int y = r.y0; y < r.y1; y++) {
        for (int x = r.x0; x < r.x1; x++) {
            float right = (float)x + 0.5f - from.x, down = (float)y + 0.5f - from.y;
            float t = canvas_unit((right * along.x + down * along.y) * per_length);
            right -= along.x * t;
            down -= along.y * t;
            float covered = canvas_unit(width / 2 + 0.5f - sqrtf(right * right + down * down));
            uint8_t amount = (uint8_t)(255 * covered * strength);
            uint8_t *ink = &p->ink[(size_t)y * p->canvas->width + x];
            if (amount > *ink) *ink = amount;
        }
    }
}

// Lines thin as the map zooms out, so that they do not drown the rooms.
static float line_width(const plan_painter *p, float units) {
    const map_canvas *c = p->canvas;
    return units * c->ratio * canvas_clamp(0.2f / (float)c->camera.scale, 0.45f, 1.3f);
}

// How strongly the edge of a face shows at a point; 0 where it is hidden, or the surface carries on.
static float edge_strength(const plan_painter *p, const map_shape *shape, point at, point outward) {
    const map_canvas *c = p->canvas;
    float gap = canvas_clamp(0.04f / (float)c->view.scale, 1, 8); // rooms do not always meet exactly
    const map_shape *inner = face_at(p, (point){at.x - outward.x, at.y - outward.y});
    const map_shape *outer = face_at(p, (point){at.x + outward.x * gap, at.y + outward.y * gap});
    world_vec where = map_unproject(&c->view, at);
    float height = map_shape_height_at(shape, where);
    if (!inner || fabsf(map_shape_height_at(inner, where) - height) > LEAST_STEP) return 0;
    float strength = FAINT_INK + (0.9f - FAINT_INK) * nearness(p, shape, height);
    if (!outer) return strength;
    float drop = fabsf(map_shape_height_at(outer, where) - height);
    if (drop > LEAST_STEP) return drop > 2 ? strength : strength / 2;
    float fold = fabsf(outer->rise_east - shape->rise_east) + fabsf(outer->rise_north - shape->rise_north);
    return !p->indoors && fold > 0.3f ? strength / 2 : 0;
}

// With a `shape`, this is one of its edges and is inked only where it shows.
static void ink_line(plan_painter *p, world_vec start, world_vec end, float width, const map_shape *shape) {
    const float dash = 3; // pixels
    point from = map_project(&p->canvas->view, start), to = map_project(&p->canvas->view, end);
    if (!map_clip_line(&from, &to, rect_inset(canvas_area(p->canvas), 1, 1))) return;
    float length = point_distance(from, to);
    if (!(length > 0.01f)) return;
    point outward = {(from.y - to.y) / length, (to.x - from.x) / length};
    int dashes = (int)(length / dash) + 1;
    for (int i = 0; i < dashes; i++) {
        point a = point_between(from, to, (float)i / (float)dashes);
        point b = point_between(from, to, (float)(i + 1) / (float)dashes);
        float strength = shape ? edge_strength(p, shape, point_between(a, b, 0.5f), outward) : 1;
        if (strength > 0) ink_dash(p, a, b, width, strength);
    }
}

static void ink_edges(plan_painter *p, const map_shape *shape) {
    const world_vec *corners = corners_of(p, shape);
    for (size_t i = 0; i < shape->corner_count; i++)
        ink_line(p, corners[i], corners[(i + 1) % shape->corner_count], line_width(p, 1.2f), shape);
}

// Inks where a wall crosses a height. That shows partitions and fences, which have no width to fill.
static void ink_section(plan_painter *p, const map_shape *shape, float height, float width) {
    if (height <= shape->bottom || height >= shape->top) return;
    const world_vec *corners = corners_of(p, shape);
    world_vec ends[2];
    size_t found = 0;
    for (size_t i = 0; i < shape->corner_count && found < COUNT_OF(ends); i++) {
        world_vec a = corners[i], b = corners[(i + 1) % shape->corner_count];
        if ((a.z < height) == (b.z < height)) continue;
        ends[found] = vec_add(a, vec_scale(vec_sub(b, a), (height - a.z) / (b.z - a.z)));
        found++;
    }
    if (found == COUNT_OF(ends)) ink_line(p, ends[0], ends[1], width, NULL);
}

static void ink_wall(plan_painter *p, const map_shape *shape) {
    const float chest = 1.3f;
    if (p->indoors) {
        if (shape->source != WORLD_FROM_OBJECT) ink_section(p, shape, p->level + chest, line_width(p, 1.7f));
        return;
    }
    const map_shape *cover = face_at(p, map_project(&p->canvas->view, shape->center));
    if (!cover) ink_section(p, shape, (float)shape->center.z, line_width(p, 1.2f));
}

static void trace(plan_painter *p) {
    EACH (const map_shape, shape, p->shapes->shapes)
        if (shape->kind <= SHAPE_SLOPE && takes_part(p, shape)) fill_face(p, shape);
    EACH (const map_shape, shape, p->shapes->shapes) {
        if (*p->canvas->abandoned) return;
        if (shape->kind > SHAPE_WALL || !takes_part(p, shape)) continue;
        if (shape->kind == SHAPE_WALL)
            ink_wall(p, shape);
        else
            ink_edges(p, shape);
    }
}

static void paint_round(map_canvas *c, const map_shape *shape, float metres, color fill, float opacity) {
    point at = map_project(&c->view, shape->center);
    float radius = canvas_clamp(metres / (float)c->view.scale, 0.8f * c->ratio, 1e4f);
    map_rgb body = rgb_of(fill);
    canvas_disc(c, (point){at.x + 0.3f * radius, at.y + 0.3f * radius}, radius, (map_rgb){0},
                0.28f * opacity);
    canvas_disc(c, at, radius, rgb_scaled(body, 0.72f), opacity);
    canvas_disc(c, (point){at.x - 0.14f * radius, at.y - 0.14f * radius}, 0.76f * radius, body, opacity);
    canvas_disc(c, (point){at.x - 0.3f * radius, at.y - 0.3f * radius}, 0.4f * radius,
                rgb_scaled(body, 1.18f), opacity);
}

void map_plan_paint_scenery(const map_shapes *s, map_canvas *c, float opacity) {
    EACH (const map_shape, shape, s->shapes) {
        if (shape->kind == SHAPE_ROCK && is_in_view(c, shape))
            paint_round(c, shape, shape->radius, MAP_COLOR_ROCK, opacity);
    }
    EACH (const map_shape, shape, s->shapes) {
        if (shape->kind != SHAPE_TREE || !is_in_view(c, shape)) continue;
        float crown = shape->radius + canvas_clamp((shape->top - shape->bottom) / 3, 1, 4);
        paint_round(c, shape, crown, MAP_COLOR_LEAVES, opacity);
    }
}

void map_plan_paint_roofs(const map_shapes *s, map_canvas *c, float opacity) {
    plan_painter p = painter_new(s, c, false);
    EACH (const map_shape, shape, s->shapes)
        if (shape->kind == SHAPE_POST && is_in_view(c, shape))
            paint_round(c, shape, shape->radius, MAP_COLOR_TIMBER, opacity);
    trace(&p);
    int shadow = (int)canvas_clamp(1 / (float)c->view.scale, 1, 8 * c->ratio);
    size_t to_light = (size_t)shadow * c->width + shadow;
    for (int y = 0; y < c->height; y++) {
        for (int x = 0; x < c->width; x++) {
            size_t pixel = (size_t)y * c->width + x;
            if (p.faces[pixel]) {
                const map_shape *shape = &s->shapes.items[p.faces[pixel] - 1];
                map_rgb fill = rgb_of(shape->source == WORLD_FROM_SHELL ? MAP_COLOR_ROOF : MAP_COLOR_TIMBER);
                if (shape->scenery) fill = rgb_of(MAP_COLOR_ROCK);
                canvas_blend(c, pixel, rgb_scaled(fill, canvas_light(shape->rise_east, shape->rise_north)),
                             opacity);
            } else if (x >= shadow && y >= shadow && p.faces[pixel - to_light]) {
                canvas_blend(c, pixel, (map_rgb){0}, 0.25f * opacity);
            }
            if (p.ink[pixel])
                canvas_blend(c, pixel, rgb_of(MAP_COLOR_OUTLINE), opacity * (float)p.ink[pixel] / 255);
        }
    }
    painter_free(&p);
}

static bool is_visited(const plan_painter *p, const map_shape *shape, const map_visits *visits) {
    return world_block_of(shape->id) == world_block_of(p->canvas->camera.cell) &&
           visits->bits[(shape->id & 0xFFFF) / 8] >> shape->id % 8 & 1;
}

static map_rgb floor_color(const plan_painter *p, const map_shape *shape, world_vec at,
                           const map_visits *visits) {
    const map_canvas *c = p->canvas;
    float height = map_shape_height_at(shape, at);
    map_rgb fill = rgb_of(MAP_COLOR_TIMBER);
    if (shape->source == WORLD_FROM_CELL)
        fill = rgb_of(is_visited(p, shape, visits) ? MAP_COLOR_VISITED : MAP_COLOR_FLOOR);
    fill = rgb_scaled(fill, 1 + 0.07f * canvas_clamp(height - p->level, -2, 2));
    if (shape->kind == SHAPE_SLOPE) {
        fill = rgb_mix(fill, rgb_of(MAP_COLOR_STEEP), 0.3f + 0.7f * canvas_hatch(c, at));
    } else if (is_sloping(shape)) {
        float rise = sqrtf(shape->rise_east * shape->rise_east + shape->rise_north * shape->rise_north) *
                     (float)c->view.scale;
        float spacing = TREAD_RISE / rise;
        float tread = canvas_stripe(height / rise, spacing, c->ratio);
        fill = rgb_mix(fill, rgb_of(MAP_COLOR_WALL), 0.4f * (spacing < 2.5f * c->ratio ? 0.4f : tread));
    }
    map_rgb faint = rgb_of(height > p->level ? MAP_COLOR_ABOVE : MAP_COLOR_BELOW);
    return rgb_mix(faint, fill, nearness(p, shape, height));
}

void map_plan_paint_floors(const map_shapes *s, map_canvas *c, const map_visits *visits) {
    plan_painter p = painter_new(s, c, true);
    trace(&p);
    for (int y = 0; y < c->height; y++) {
        for (int x = 0; x < c->width; x++) {
            size_t pixel = (size_t)y * c->width + x;
            if (p.faces[pixel])
                canvas_set(c, pixel,
                           floor_color(&p, &s->shapes.items[p.faces[pixel] - 1], point_at(c, x, y), visits));
            if (p.ink[pixel]) canvas_blend(c, pixel, rgb_of(MAP_COLOR_WALL), (float)p.ink[pixel] / 255);
        }
    }
    EACH (const map_shape, shape, s->shapes) {
        bool on_level = shape->bottom < p.level + 2 && shape->top > p.level;
        if (shape->kind == SHAPE_POST && on_level && is_in_view(c, shape))
            paint_round(c, shape, shape->radius, MAP_COLOR_TIMBER, 1);
    }
    painter_free(&p);
}
