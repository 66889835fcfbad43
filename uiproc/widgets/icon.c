// The icons, as strokes on a grid of 24 by 24.
#include "uiproc/widgets/icon.h"

enum { GRID = 24 };

// Each is a run of these, followed by their numbers.
enum {
    STOP = -1,
    MOVE = -2, // x, y; then x, y for each line from there
    RING = -3, // x, y, radius
    DOT = -4,  // x, y, radius
    ARC = -5,  // x, y, radius, from and to in degrees clockwise from east
};

#define STROKES(...)                                                                                         \
    (const short[]) { __VA_ARGS__, STOP }
#define LENS RING, 10, 10, 7, MOVE, 15, 15, 21, 21
#define LOCK_BODY MOVE, 5, 11, 19, 11, 19, 21, 5, 21, 5, 11

static const short *const DRAWINGS[ICONS] = {
    [ICON_LEFT] = STROKES(MOVE, 15, 5, 8, 12, 15, 19),
    [ICON_RIGHT] = STROKES(MOVE, 9, 5, 16, 12, 9, 19),
    [ICON_UP] = STROKES(MOVE, 6, 15, 12, 9, 18, 15),
    [ICON_FIRST] = STROKES(MOVE, 18, 5, 11, 12, 18, 19, MOVE, 6, 5, 6, 19),
    [ICON_LAST] = STROKES(MOVE, 6, 5, 13, 12, 6, 19, MOVE, 18, 5, 18, 19),
    [ICON_PLAY] = STROKES(MOVE, 7, 4, 20, 12, 7, 20, 7, 4),
    [ICON_PAUSE] = STROKES(MOVE, 8, 5, 8, 19, MOVE, 16, 5, 16, 19),
    [ICON_ENLARGE] = STROKES(MOVE, 14, 4, 20, 4, 20, 10, MOVE, 20, 4, 14, 10, MOVE, 10, 20, 4, 20, 4, 14,
                             MOVE, 4, 20, 10, 14),
    [ICON_PLUS] = STROKES(MOVE, 12, 5, 12, 19, MOVE, 5, 12, 19, 12),
    [ICON_MINUS] = STROKES(MOVE, 5, 12, 19, 12),
    [ICON_CLOSE] = STROKES(MOVE, 6, 6, 18, 18, MOVE, 18, 6, 6, 18),
    [ICON_CHECK] = STROKES(MOVE, 4, 13, 9, 18, 20, 6),
    [ICON_SEARCH] = STROKES(LENS),
    [ICON_ZOOM_IN] = STROKES(LENS, MOVE, 7, 10, 13, 10, MOVE, 10, 7, 10, 13),
    [ICON_ZOOM_OUT] = STROKES(LENS, MOVE, 7, 10, 13, 10),
    [ICON_TURN_LEFT] = STROKES(ARC, 12, 12, 8, 210, 520, MOVE, 4, 3, 4, 9, 10, 9),
    [ICON_TURN_RIGHT] = STROKES(ARC, 12, 12, 8, 20, 330, MOVE, 20, 3, 20, 9, 14, 9),
    [ICON_UNDO] =
        STROKES(MOVE, 9, 4, 4, 9, 9, 14, MOVE, 4, 9, 15, 9, ARC, 15, 14, 5, 270, 450, MOVE, 15, 19, 10, 19),
    [ICON_REDO] =
        STROKES(MOVE, 15, 4, 20, 9, 15, 14, MOVE, 20, 9, 9, 9, ARC, 9, 14, 5, 90, 270, MOVE, 9, 19, 14, 19),
    [ICON_LOCKED] = STROKES(LOCK_BODY, MOVE, 8, 11, 8, 7, ARC, 12, 7, 4, 180, 360, MOVE, 16, 7, 16, 11),
    [ICON_UNLOCKED] = STROKES(LOCK_BODY, MOVE, 8, 11, 8, 6, ARC, 12, 6, 4, 180, 340),
    [ICON_DICE] =
        STROKES(MOVE, 3, 3, 21, 3, 21, 21, 3, 21, 3, 3, DOT, 8, 8, 2, DOT, 12, 12, 2, DOT, 16, 16, 2),
    [ICON_HELP] = STROKES(RING, 12, 12, 10, ARC, 12, 9, 3, 180, 450, MOVE, 12, 12, 12, 13, DOT, 12, 17, 1),
    [ICON_INFO] = STROKES(RING, 12, 12, 10, MOVE, 12, 11, 12, 17, DOT, 12, 7, 1),
    [ICON_WARNING] = STROKES(MOVE, 12, 3, 22, 20, 2, 20, 12, 3, MOVE, 12, 10, 12, 13, DOT, 12, 17, 1),
    [ICON_SAVE] =
        STROKES(MOVE, 12, 3, 12, 15, MOVE, 7, 10, 12, 15, 17, 10, MOVE, 4, 16, 4, 20, 20, 20, 20, 16),
    [ICON_FOLDER] = STROKES(MOVE, 3, 5, 9, 5, 11, 8, 21, 8, 21, 19, 3, 19, 3, 5),
    [ICON_PIN] =
        STROKES(MOVE, 7, 3, 17, 3, MOVE, 9, 3, 9, 10, 5, 15, 19, 15, 15, 10, 15, 3, MOVE, 12, 15, 12, 22),
    [ICON_SCROLL] =
        STROKES(MOVE, 5, 2, 14, 2, 19, 7, 19, 22, 5, 22, 5, 2, MOVE, 9, 12, 15, 12, MOVE, 9, 17, 15, 17),
    [ICON_PERSON] = STROKES(RING, 12, 7, 4, ARC, 12, 22, 8, 188, 352),
    [ICON_PEOPLE] =
        STROKES(RING, 9, 7, 4, ARC, 9, 22, 7, 188, 352, ARC, 15, 7, 4, 285, 435, ARC, 15, 22, 7, 290, 352),
    [ICON_CREATURE] = STROKES(RING, 12, 16, 4, DOT, 4, 11, 2, DOT, 9, 6, 2, DOT, 15, 6, 2, DOT, 20, 11, 2),
    [ICON_PORTAL] =
        STROKES(ARC, 12, 12, 10, 90, 360, ARC, 14, 12, 8, 0, 180, ARC, 11, 12, 5, 180, 380, DOT, 12, 13, 1),
    [ICON_CRATE] = STROKES(MOVE, 12, 3, 20, 7, 20, 17, 12, 21, 4, 17, 4, 7, 12, 3, MOVE, 4, 7, 12, 11, 20, 7,
                           MOVE, 12, 11, 12, 21),
    [ICON_BAG] = STROKES(MOVE, 5, 8, 19, 8, 20, 21, 4, 21, 5, 8, ARC, 12, 7, 4, 165, 375),
    [ICON_BOOK] =
        STROKES(MOVE, 12, 7, 8, 4, 2, 4, 2, 18, 8, 18, 12, 21, 16, 18, 22, 18, 22, 4, 16, 4, 12, 7, 12, 21),
    [ICON_COINS] = STROKES(RING, 9, 9, 6, ARC, 15, 15, 6, 285, 525, MOVE, 9, 7, 9, 11),
    [ICON_DOOR] = STROKES(MOVE, 6, 21, 6, 3, 18, 3, 18, 21, MOVE, 3, 21, 21, 21, DOT, 14, 12, 1),
    [ICON_EYE] = STROKES(ARC, 12, 17, 12, 205, 335, ARC, 12, 7, 12, 25, 155, RING, 12, 12, 3),
    [ICON_FILTER] = STROKES(MOVE, 4, 7, 20, 7, MOVE, 7, 12, 17, 12, MOVE, 10, 17, 14, 17),
    [ICON_LIST] = STROKES(MOVE, 9, 6, 21, 6, MOVE, 9, 12, 21, 12, MOVE, 9, 18, 21, 18, DOT, 4, 6, 1, DOT, 4,
                          12, 1, DOT, 4, 18, 1),
    [ICON_MORE] = STROKES(DOT, 5, 12, 2, DOT, 12, 12, 2, DOT, 19, 12, 2),
    [ICON_SHIRT] = STROKES(MOVE, 8, 3, 2, 6, 3, 11, 6, 11, 6, 21, 18, 21, 18, 11, 21, 11, 22, 6, 16, 3, ARC,
                           12, 3, 4, 0, 180),
    [ICON_WEAPON] =
        STROKES(MOVE, 7, 14, 17, 3, 21, 3, 21, 7, 10, 17, MOVE, 5, 12, 12, 19, MOVE, 8, 16, 3, 21),
    [ICON_WEIGHT] = STROKES(RING, 12, 6, 3, MOVE, 7, 9, 17, 9, 20, 21, 4, 21, 7, 9),
    [ICON_COMPASS] = STROKES(RING, 12, 12, 10, MOVE, 16, 8, 14, 14, 8, 16, 10, 10, 16, 8),
    [ICON_SERVER] =
        STROKES(MOVE, 3, 4, 21, 4, 21, 20, 3, 20, 3, 4, MOVE, 3, 12, 21, 12, DOT, 7, 8, 1, DOT, 7, 16, 1),
    [ICON_CHAT] = STROKES(MOVE, 3, 4, 21, 4, 21, 17, 8, 17, 3, 21, 3, 4),
    [ICON_EXIT] =
        STROKES(MOVE, 10, 4, 4, 4, 4, 20, 10, 20, MOVE, 10, 12, 21, 12, MOVE, 17, 8, 21, 12, 17, 16),
    [ICON_ROUTE] = STROKES(RING, 5, 19, 2, RING, 19, 5, 2, MOVE, 8, 19, 16, 19, ARC, 16, 15, 4, 270, 450,
                           MOVE, 16, 11, 8, 11, ARC, 8, 8, 3, 90, 270, MOVE, 8, 5, 16, 5),
    [ICON_PANELS] =
        STROKES(MOVE, 3, 4, 21, 4, 21, 20, 3, 20, 3, 4, MOVE, 10, 4, 10, 20, MOVE, 10, 13, 21, 13),
    [ICON_DOWN] = STROKES(MOVE, 6, 9, 12, 15, 18, 9),
    [ICON_MAP] = STROKES(MOVE, 3, 6, 9, 3, 15, 6, 21, 3, 21, 18, 15, 21, 9, 18, 3, 21, 3, 6, MOVE, 9, 3, 9,
                         18, MOVE, 15, 6, 15, 21),
    [ICON_GLOBE] =
        STROKES(RING, 12, 12, 10, MOVE, 2, 12, 22, 12, ARC, 22, 12, 14, 135, 225, ARC, 2, 12, 14, 315, 405),
    [ICON_TARGET] = STROKES(RING, 12, 12, 7, DOT, 12, 12, 3, MOVE, 12, 1, 12, 5, MOVE, 12, 19, 12, 23, MOVE,
                            1, 12, 5, 12, MOVE, 19, 12, 23, 12),
    [ICON_COIN] = STROKES(RING, 12, 12, 9, MOVE, 12, 8, 16, 12, 12, 16, 8, 12, 12, 8),
    [ICON_CRYSTAL] = STROKES(MOVE, 12, 2, 19, 10, 12, 22, 5, 10, 12, 2, MOVE, 5, 10, 19, 10),
    [ICON_GRAVE] = STROKES(MOVE, 12, 3, 12, 21, MOVE, 6, 9, 18, 9, MOVE, 7, 21, 17, 21),
    [ICON_FLAG] = STROKES(MOVE, 6, 22, 6, 3, 20, 8, 6, 14),
    [ICON_TRASH] =
        STROKES(MOVE, 4, 6, 20, 6, MOVE, 6, 6, 7, 21, 17, 21, 18, 6, MOVE, 9, 6, 9, 3, 15, 3, 15, 6),
};

typedef struct {
    draw_list *list;
    point origin;
    float unit, width;
    color ink;
} pen;

static point at(const pen *p, float x, float y) {
    return (point){p->origin.x + x * p->unit, p->origin.y + y * p->unit};
}

static void draw_arc(const pen *p, const short *numbers) {
    enum { SEGMENTS = 10 };
    point points[SEGMENTS + 1];
    for (int i = 0; i <= SEGMENTS; i++) {
        float angle =
            (numbers[3] + (float)(numbers[4] - numbers[3]) * (float)i / SEGMENTS) * (float)M_PI / 180;
        points[i] = at(p, numbers[0] + numbers[2] * cosf(angle), numbers[1] + numbers[2] * sinf(angle));
    }
    draw_polyline(p->list, points, COUNT_OF(points), p->width, p->ink);
}

// Returns what follows the stroke.
static const short *draw_stroke(const pen *p, const short *stroke) {
    const short *n = stroke + 1;
    point start = at(p, n[0], n[1]);
    switch (*stroke) {
    case DOT:
        draw_circle(p->list, start, fmaxf(n[2] * p->unit, 1), (box_style){.fill = p->ink});
        return n + 3;
    case RING:
        draw_circle(p->list, start, n[2] * p->unit + p->width / 2,
                    (box_style){.border = p->ink, .border_width = p->width});
        return n + 3;
    case ARC: draw_arc(p, n); return n + 5;
    default:
        for (n += 2; *n >= 0; n += 2)
            draw_line(p->list, at(p, n[-2], n[-1]), at(p, n[0], n[1]), p->width, p->ink);
        return n;
    }
}

void draw_icon(draw_list *list, rect area, icon which, color ink) {
    if (which <= ICON_NONE || which >= ICONS) return;
    float size = fminf(area.w, area.h);
    point center = rect_center(area);
    pen p = {.list = list,
             .origin = {roundf(center.x - size / 2), roundf(center.y - size / 2)},
             .unit = size / GRID,
             .width = 0.9f + size / 32,
             .ink = ink};
    for (const short *stroke = DRAWINGS[which]; *stroke != STOP;) stroke = draw_stroke(&p, stroke);
}
