#include "uiproc/map/markers.h"

#include <stdlib.h>

#include "uiproc/map/palette.h"
#include "uiproc/skin/theme.h"
#include "uiproc/widgets/icon.h"

enum { MAX_SHOWN = 200, MAX_LABELS = 40, WIDEST_LABEL = 170, PLATE_PADDING = 5, LEAST_REACH = 8 };

static const float BADGE = 9.5f, DOT = 4, DOOR_METRES = 2;

typedef struct {
    icon icon; // with none it is a dot
    color ink;
    float badge_scale, label_scale; // metres to a unit, beyond which it is a dot, or has no label
} marker_look;

static const marker_look LOOKS[MARKER_KINDS] = {
    [MARKER_CHARACTER] = {ICON_NONE, COLOR_TEXT, 0, 0},
    [MARKER_MARK] = {ICON_TARGET, COLOR_GOLD_LIGHT, INFINITY, INFINITY},
    [MARKER_CONTACT] = {ICON_SCROLL, COLOR_GOLD, INFINITY, INFINITY},
    [MARKER_QUEST_AREA] = {ICON_FLAG, COLOR_GOLD, INFINITY, INFINITY},
    [MARKER_TOWN] = {ICON_PIN, COLOR_GOLD, INFINITY, INFINITY},
    [MARKER_CORPSE] = {ICON_GRAVE, COLOR_BAD_LIGHT, INFINITY, INFINITY},
    [MARKER_PORTAL] = {ICON_PORTAL, COLOR_ARCANE, 4, 8},
    [MARKER_LIFESTONE] = {ICON_CRYSTAL, COLOR_TEAL, 4, 1},
    [MARKER_VENDOR] = {ICON_COIN, COLOR_AMBER, 0.8f, 1},
    [MARKER_NPC] = {ICON_PERSON, COLOR_GOLD, 0.3f, 0.8f},
    [MARKER_PLAYER] = {ICON_PEOPLE, COLOR_INFO, 0.3f, 0.8f},
    [MARKER_CREATURE] = {ICON_CREATURE, COLOR_BAD, 0.08f, 0.2f},
    [MARKER_DOOR] = {ICON_NONE, COLOR_AMBER, 0, 0},
    [MARKER_THING] = {ICON_NONE, COLOR_DIM, 0, 0.06f},
};

static const font *label_font(font_library *fonts) {
    const typeface type = TYPE_LABEL;
    return font_get(fonts, type.weight, type.size);
}

rect map_plate_size(font_library *fonts, const char *text) {
    const font *f = label_font(fonts);
    return (rect){.w = ceilf(font_text_width(f, text, TEXT_WHOLE)) + 2 * PLATE_PADDING,
                  .h = ceilf(font_line_height(f)) + 2};
}

void map_plate_draw(draw_list *list, font_library *fonts, rect plate, const char *text, color ink) {
    draw_box(list, plate, (box_style){.fill = MAP_COLOR_PLATE, .radius = SPACE_XS});
    draw_text(list, rect_inset(plate, PLATE_PADDING - 0.5f, 0),
              (text_style){.font = label_font(fonts), .color = ink, .vertical = ALIGN_CENTER}, text);
}

static int rank_of(const map_spot *spot) {
    const map_marker *m = &spot->marker;
    if (m->kind == MARKER_CHARACTER) return 0;
    if (m->selected) return 1;
    return 2 + (int)m->kind + (m->quiet || spot->off_level ? MARKER_KINDS : 0);
}

// The order does not depend on the camera, so labels do not trade places as it moves.
static int by_importance(const void *first, const void *second) {
    const map_spot *a = first, *b = second;
    if (rank_of(a) != rank_of(b)) return rank_of(a) - rank_of(b);
    if (a->marker.object != b->marker.object) return a->marker.object < b->marker.object ? -1 : 1;
    if (a->marker.contract != b->marker.contract) return a->marker.contract < b->marker.contract ? -1 : 1;
    return (a->marker.number > b->marker.number) - (a->marker.number < b->marker.number);
}

static float radius_of(const map_spot *spot, double scale) {
    const map_marker *m = &spot->marker;
    const marker_look *kind = &LOOKS[m->kind];
    if (m->kind == MARKER_CHARACTER) return BADGE - 2;
    if (kind->icon && (m->selected || scale <= kind->badge_scale)) return m->quiet ? BADGE - 1.5f : BADGE;
    return m->kind >= MARKER_DOOR || m->quiet ? DOT - 1 : DOT;
}

// The character hides nothing, as one stands right beside whoever one is talking to.
static bool is_hidden(const map_spot *spot, map_spots before) {
    EACH (const map_spot, other, before) {
        if (other->marker.kind == MARKER_CHARACTER) continue;
        float right = other->at.x - spot->at.x, down = other->at.y - spot->at.y;
        if (right * right + down * down < other->radius * other->radius) return true;
    }
    return false;
}

static bool overlap(rect a, rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

static bool is_clear(rect label, map_spots spots, const map_room *room, bool of_markers) {
    if (!rect_covers(room->area, label)) return false;
    rect spaced = rect_inset(label, -2, -1);
    for (size_t i = 0; i < room->taken_count; i++)
        if (overlap(spaced, room->taken[i])) return false;
    EACH (const map_spot, other, spots) {
        rect body = {other->at.x - other->radius, other->at.y - other->radius, 2 * other->radius,
                     2 * other->radius};
        bool counts = of_markers || other->marker.kind == MARKER_CHARACTER;
        if ((counts && overlap(label, body)) || (other->label.w > 0 && overlap(spaced, other->label)))
            return false;
    }
    return true;
}

// To the right, the left, above, below or at a corner. One that is `insistent` covers other markers if it
// must.
static bool place_label(map_spot *spot, map_spots spots, const map_room *room, bool insistent) {
    rect size = map_plate_size(room->fonts, spot->marker.name);
    float w = fminf(size.w, insistent ? room->area.w / 2 : WIDEST_LABEL), h = size.h;
    float gap = spot->radius + (spot->marker.selected ? 6 : 3), x = spot->at.x, y = spot->at.y;
    const rect places[] = {
        {x + gap, y - h / 2, w, h}, {x - gap - w, y - h / 2, w, h}, {x - w / 2, y - gap - h, w, h},
        {x - w / 2, y + gap, w, h}, {x, y - gap - h, w, h},         {x - w, y - gap - h, w, h},
        {x, y + gap, w, h},         {x - w, y + gap, w, h}};
    for (size_t i = 0; i < (insistent ? 2 : 1) * COUNT_OF(places); i++) {
        if (!is_clear(places[i % COUNT_OF(places)], spots, room, i < COUNT_OF(places))) continue;
        spot->label = places[i % COUNT_OF(places)];
        return true;
    }
    return false;
}

static bool wants_label(const map_spot *spot, double scale) {
    return !spot->off_level && scale <= LOOKS[spot->marker.kind].label_scale;
}

// The pointer's comes last and goes over the others, which then give way.
static void label_hovered(map_spots spots, const map_room *room) {
    const map_spot *picked = room->pointer ? map_markers_pick(spots, *room->pointer) : NULL;
    if (!picked || picked->label.w > 0 || !*picked->marker.name) return;
    map_spot *hovered = &spots.items[picked - spots.items];
    if (place_label(hovered, spots, room, true) || !place_label(hovered, (map_spots){0}, room, true)) return;
    EACH (map_spot, other, spots)
        if (other != hovered && overlap(other->label, hovered->label)) other->label = (rect){0};
}

void map_markers_arrange(map_spots *spots, const map_room *room) {
    if (spots->count) qsort(spots->items, spots->count, sizeof *spots->items, by_importance);
    map_spots kept = {.items = spots->items};
    for (size_t i = 0; i < spots->count && kept.count < MAX_SHOWN; i++) {
        map_spot spot = spots->items[i];
        spot.radius = radius_of(&spot, room->camera->scale);
        if (is_hidden(&spot, kept)) continue;
        kept.items[kept.count] = spot;
        kept.count++;
    }
    *spots = kept;
    size_t labels = 0;
    EACH (map_spot, spot, kept) {
        if (room->no_labels || labels == MAX_LABELS || !*spot->marker.name) continue;
        if (!spot->marker.selected && !wants_label(spot, room->camera->scale)) continue;
        if (place_label(spot, kept, room, spot->marker.selected)) labels++;
    }
    label_hovered(kept, room);
}

const map_spot *map_markers_pick(map_spots spots, point at) {
    const map_spot *nearest = NULL;
    EACH (const map_spot, spot, spots) {
        if (spot->marker.kind == MARKER_CHARACTER) continue;
        if (rect_contains(spot->label, at)) return spot;
        float away = point_distance(spot->at, at);
        if (away > fmaxf(spot->radius + 1, LEAST_REACH)) continue;
        if (!nearest || away < point_distance(nearest->at, at)) nearest = spot;
    }
    return nearest;
}

static double turn_of(const map_spot *spot, const map_camera *camera) {
    double heading = place_heading(&spot->marker.place);
    return (isfinite(heading) ? heading : 0) - camera->heading;
}

static void draw_character(draw_list *list, const map_spot *spot, const map_camera *camera) {
    double turn = turn_of(spot, camera);
    color light = spot->off_level ? COLOR_FAINT : COLOR_WHITE;
    point tip = point_turned(spot->at, turn, 9, 0), notch = point_turned(spot->at, turn, -3, 0);
    point right = point_turned(spot->at, turn, -6.5f, 6), left = point_turned(spot->at, turn, -6.5f, -6);
    draw_circle(list, spot->at, 14, (box_style){.fill = color_fade(COLOR_WHITE, 0.14f)});
    draw_polyline(list, (point[]){tip, right, notch, left, tip}, 5, 3, COLOR_WELL);
    draw_polygon(list, (point[]){tip, right, notch}, 3, color_mix(light, COLOR_WELL, 0.25f));
    draw_polygon(list, (point[]){tip, notch, left}, 3, light);
}

// An open one shows only its two ends.
static void draw_door(draw_list *list, const map_spot *spot, const map_camera *camera, color ink) {
    float half = fmaxf(DOOR_METRES / 2 / (float)camera->scale, DOT);
    double turn = turn_of(spot, camera);
    for (int side = -1; side <= 1; side += 2) {
        float end = (float)side * half;
        draw_line(list, point_turned(spot->at, turn, 0, spot->marker.quiet ? 0.7f * end : 0),
                  point_turned(spot->at, turn, 0, end), 3, ink);
    }
}

static color ink_of(const map_spot *spot) {
    color ink = spot->marker.tint ? spot->marker.tint : LOOKS[spot->marker.kind].ink;
    if (spot->off_level) return color_mix(ink, COLOR_WELL, 0.6f);
    return spot->marker.quiet ? color_mix(ink, COLOR_GHOST, 0.4f) : ink;
}

static void draw_marker(draw_list *list, const map_spot *spot, const map_camera *camera) {
    const map_marker *m = &spot->marker;
    color ink = ink_of(spot);
    float r = spot->radius;
    if (m->selected)
        draw_circle(list, spot->at, r + 4.5f,
                    (box_style){.fill = color_fade(COLOR_GOLD, 0.25f),
                                .border = COLOR_GOLD_LIGHT,
                                .border_width = 1.5f});
    if (m->kind == MARKER_CHARACTER) {
        draw_character(list, spot, camera);
    } else if (m->kind == MARKER_DOOR) {
        draw_door(list, spot, camera, ink);
    } else if (r <= DOT) {
        draw_circle(list, spot->at, r + 1, (box_style){.fill = ink, .border = COLOR_WELL, .border_width = 1});
    } else {
        bool solid = m->contract || (m->kind == MARKER_TOWN && m->selected);
        draw_circle(list, spot->at, r,
                    (box_style){.fill = solid ? ink : COLOR_WELL,
                                .border = solid ? COLOR_WELL : ink,
                                .border_width = 1});
        float side = 2 * roundf(0.6f * r);
        draw_icon(list, (rect){spot->at.x - side / 2, spot->at.y - side / 2, side, side}, LOOKS[m->kind].icon,
                  solid ? COLOR_WELL : ink);
    }
}

void map_markers_draw(draw_list *list, map_spots spots, const map_room *room) {
    for (size_t i = spots.count; i > 0; i--) draw_marker(list, &spots.items[i - 1], room->camera);
    EACH (const map_spot, spot, spots) {
        if (rect_is_empty(spot->label)) continue;
        color ink = spot->marker.quiet ? COLOR_DIM : COLOR_TEXT;
        map_plate_draw(list, room->fonts, spot->label, spot->marker.name,
                       spot->marker.selected ? COLOR_GOLD_LIGHT : ink);
    }
}
