// The Town page in the modern skin, with a map drawn in code for when there is no cell DAT. Positions on it
// run from 0 to 1.
#include <stdlib.h>

#include "common/base/random.h"
#include "uiproc/skin/modern_creation.h"
#include "uiproc/widgets/widget.h"

enum { COAST_POINTS = 120, COAST_WAVES = 22, RIPPLES = 3, GRID_CELLS = 8 };

typedef struct {
    point middle, radius;
    uint64_t seed; // of its coast
    bool lake;
} shore;

static const shore shores[] = {
    {{0.60f, 0.53f}, {0.31f, 0.37f}, 11},
    {{0.17f, 0.23f}, {0.085f, 0.11f}, 5},
    {{0.16f, 0.53f}, {0.025f, 0.04f}, 8},
    {{0.88f, 0.13f}, {0.035f, 0.04f}, 3},
    {{0.635f, 0.53f}, {0.05f, 0.085f}, 21, .lake = true},
};

// In the order of the start areas.
static const point towns[TOWN_BUTTONS] = {{0.62f, 0.28f}, {0.78f, 0.68f}, {0.44f, 0.58f}, {0.14f, 0.21f}};

static const point peaks[] = {{0.47f, 0.36f}, {0.50f, 0.385f}, {0.445f, 0.40f}, {0.525f, 0.43f},
                              {0.48f, 0.44f}, {0.75f, 0.42f},  {0.78f, 0.45f},  {0.735f, 0.475f},
                              {0.77f, 0.51f}, {0.56f, 0.73f},  {0.59f, 0.76f},  {0.625f, 0.735f}};

static const point woods[] = {{0.76f, 0.31f}, {0.40f, 0.70f}, {0.69f, 0.79f}, {0.35f, 0.47f}};

static point on_map(rect area, point p) { return (point){area.x + p.x * area.w, area.y + p.y * area.h}; }

static color sea_color(float lightness) { return color_mix(COLOR_WELL, COLOR_INFO, 0.09f + lightness); }

// Outlines the shore, `outset` units out to sea.
static void trace_coast(rect area, const shore *s, float outset, point coast[COAST_POINTS + 1]) {
    point middle = on_map(area, s->middle);
    for (int i = 0; i <= COAST_POINTS; i++) {
        float angle = 2 * (float)M_PI * i / COAST_POINTS, swell = 1;
        rng noise = {s->seed};
        for (int wave = 2; wave <= COAST_WAVES; wave++)
            swell += 0.2f * (float)rng_unit(&noise) / wave *
                     sinf(wave * angle + 2 * (float)(M_PI * rng_unit(&noise)));
        coast[i] = (point){middle.x + (s->radius.x * area.w * swell + outset) * cosf(angle),
                           middle.y + (s->radius.y * area.h * swell + outset) * sinf(angle)};
    }
}

static void paint_shore(draw_list *list, rect area, const shore *s) {
    point coast[COAST_POINTS + 1], middle = on_map(area, s->middle);
    for (int ripple = 1; ripple <= RIPPLES && !s->lake; ripple++) {
        trace_coast(area, s, ripple * (SPACE_XS + ripple * 1.5f), coast);
        draw_polyline(list, coast, COAST_POINTS + 1, 1, sea_color(0.2f / ripple));
    }
    trace_coast(area, s, 0, coast);
    color fill = s->lake ? sea_color(0) : COLOR_HOVER;
    for (int i = 0; i < COAST_POINTS; i++) {
        draw_polygon(list, (point[]){middle, coast[i], coast[i + 1]}, 3, fill);
        draw_line(list, middle, coast[i], 2, fill); // covers the seam between wedges
    }
    draw_polyline(list, coast, COAST_POINTS + 1, 1.5f, color_mix(COLOR_LINE_STRONG, COLOR_GOLD_DEEP, 0.5f));
}

static void paint_peak(draw_list *list, point at) {
    enum { SIDE = 11 };
    point top = {at.x, at.y - SIDE}, left = {at.x - SIDE, at.y + SPACE_XS}, right = {at.x + SIDE, left.y};
    draw_polygon(list, (point[]){top, right, {at.x + 2, left.y}}, 3, COLOR_PANEL);
    draw_polyline(list, (point[]){left, top, right}, 3, 1.25f, COLOR_FAINT);
}

// Trees in staggered rows, within a circle.
static void paint_wood(draw_list *list, point at) {
    enum { ROWS = 2, SPACING = 13, TREE = 5 };
    color leaves = color_mix(COLOR_HOVER, COLOR_GOOD, 0.25f);
    for (int row = -ROWS; row <= ROWS; row++)
        for (int step = abs(row) - 2 * ROWS; step <= 2 * ROWS - abs(row); step += 2) {
            point tree = {at.x + step * SPACING * 0.6f, at.y + row * SPACING * 0.8f};
            draw_polygon(list,
                         (point[]){{tree.x, tree.y - TREE},
                                   {tree.x + TREE - 1, tree.y + TREE},
                                   {tree.x - TREE + 1, tree.y + TREE}},
                         3, leaves);
        }
}

static void paint_compass(draw_list *list, point at) {
    enum { ARM = 38, WAIST = 6 };
    draw_circle(list, at, ARM * 0.62f, (box_style){.border = COLOR_LINE_STRONG, .border_width = 1});
    static const point DIRECTIONS[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    for (size_t i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        point direction = DIRECTIONS[i];
        point tip = {at.x + direction.x * ARM, at.y + direction.y * ARM};
        point left = {at.x + (direction.x + direction.y) * WAIST, at.y + (direction.y - direction.x) * WAIST};
        point right = {at.x + (direction.x - direction.y) * WAIST,
                       at.y + (direction.y + direction.x) * WAIST};
        draw_polygon(list, (point[]){at, left, tip}, 3, direction.y < 0 ? COLOR_GOLD : COLOR_FAINT);
        draw_polygon(list, (point[]){at, tip, right}, 3,
                     direction.y < 0 ? COLOR_GOLD_DEEP : COLOR_LINE_STRONG);
    }
}

static void paint_map(draw_list *list, rect area, font_library *fonts, const void *data) {
    (void)fonts;
    (void)data;
    color grid = sea_color(0.04f);
    for (int i = 1; i < GRID_CELLS; i++) {
        point at = on_map(area, (point){(float)i / GRID_CELLS, (float)i / GRID_CELLS});
        draw_rect(list, (rect){at.x, area.y + 1, 1, area.h - 2}, grid);
        draw_rect(list, (rect){area.x + 1, at.y, area.w - 2, 1}, grid);
    }
    for (size_t i = 0; i < COUNT_OF(shores); i++) paint_shore(list, area, &shores[i]);
    for (size_t i = 0; i < COUNT_OF(peaks); i++) paint_peak(list, on_map(area, peaks[i]));
    for (size_t i = 0; i < COUNT_OF(woods); i++) paint_wood(list, on_map(area, woods[i]));
    paint_compass(list, on_map(area, (point){0.11f, 0.83f}));
}

static element *spacer(float share) { return element_new(&(element_desc){.grow = share}); }

static const style STYLE_PIN = {
    .base = {.box = {.fill = COLOR_PANEL,
                     .border = COLOR_GOLD_DEEP,
                     .radius = CONTROL_HEIGHT / 2.0f,
                     .shadow = COLOR_SHADOW,
                     .shadow_blur = SPACE_M,
                     .shadow_drop = 2}},
    STATES({STATE_HOVERED, {.box.fill = COLOR_HOVER}},
           {STATE_HIGHLIGHTED, {.box = {.fill = COLOR_GOLD, .border = COLOR_GOLD_LIGHT}}}),
    .to_children = true};
static const style STYLE_PIN_CAPTION = {
    .base = {.type = TYPE_STRONG, .ink = COLOR_TEXT, .vertical = PLACE_CENTER},
    STATES({STATE_HIGHLIGHTED, {.ink = COLOR_ON_GOLD}})};

static element *town_pin(int area) {
    element *button = ROW(.kind = ELEMENT_BUTTON, .id = town_buttons[area].button, .name = "TOWN_BUTTON",
                          .style = &STYLE_PIN, .skips_focus = true, .height = CONTROL_HEIGHT,
                          .padding = {SPACE_M, 0, SPACE_L, 0},
                          CHILDREN(LABEL(AS(CHOICE_NAME), .icon = ICON_PIN, .style = &STYLE_PIN_CAPTION)));
    point at = towns[area];
    return COLUMN(
        CHILDREN(spacer(at.y), ROW(CHILDREN(spacer(at.x), button, spacer(1 - at.x))), spacer(1 - at.y)));
}

element *modern_town_page(void) {
    element *map = STACK(AS(TOWN_MAP), .grow = 1, .style = &STYLE_WELL,
                         .look.box = {.fill = sea_color(0), .radius = RADIUS_PANEL});
    widget_set_painter(map, paint_map, NULL);
    for (int area = 0; area < TOWN_BUTTONS; area++) element_add(map, town_pin(area));
    element *list =
        PANEL(.gap = SPACE_M,
              CHILDREN(LABEL(.text = "Starting town", .style = &STYLE_HEADING),
                       CHOICES(modern_noted_choice("TOWN_BUTTON"), .max_rows = TOWN_BUTTONS + 1)));
    element *about =
        PANEL(.grow = 1, .gap = SPACE_S,
              CHILDREN(LABEL(AS(TOWN_TITLE), .style = &STYLE_TITLE), PARAGRAPH(AS(TOWN_TEXT), .grow = 1)));
    element *land =
        STACK(AS(TOWN_LAND), .kind = ELEMENT_BUTTON, .grow = 1, .skips_focus = true, .hidden = true);
    return ROW(AS(TOWN_PAGE), .gap = SPACE_L,
               CHILDREN(map, land, COLUMN(.width = TEXT_WIDTH, .gap = SPACE_L, CHILDREN(list, about))));
}
