#include "uiproc/screens/board/star.h"

#include "uiproc/skin/theme.h"

enum { CORNERS = 10 };

// The first corner comes again at the end.
static void outline(rect area, point corners[CORNERS + 1]) {
    const float outer = 7.5f, inner = 3.4f;
    point center = rect_center(area);
    for (int i = 0; i <= CORNERS; i++) {
        float angle = (float)i * 2 * (float)M_PI / CORNERS, radius = i % 2 ? inner : outer;
        corners[i] = (point){center.x + radius * sinf(angle), center.y + 0.5f - radius * cosf(angle)};
    }
}

static void paint_star(draw_list *list, rect area, font_library *fonts, const void *filled) {
    (void)fonts;
    point corners[CORNERS + 1];
    outline(area, corners);
    color ink = theme_tone_color(filled ? TONE_BUSY : TONE_QUIET);
    // A polygon must be convex, so each arm is a triangle that reaches to the two far inner corners.
    for (int tip = 0; filled && tip < CORNERS; tip += 2) {
        point arm[] = {corners[tip], corners[(tip + 3) % CORNERS], corners[(tip + 7) % CORNERS]};
        draw_polygon(list, arm, COUNT_OF(arm), ink);
    }
    draw_polyline(list, corners, CORNERS + 1, 1.1f, filled ? ink : color_fade(ink, 0.7f));
}

void star_show(element *e, bool filled) {
    static const bool FILLED = true;
    widget_set_painter(e, paint_star, filled ? &FILLED : NULL);
}

static bool can_be_favourite(star_subject subject) {
    return subject.contract || (subject.flag && *subject.flag);
}

static void toggle(frame *f, star_subject subject) {
    frame_send(f, command_of(set_favourite, .contract = subject.contract,
                             .flag = subject.contract ? "" : subject.flag, .favourite = !subject.favourite));
}

void star_run(frame *f, element *row, star_subject subject) {
    element *star = frame_find(f, row, BOARD_STAR);
    widget_set_enabled(star, can_be_favourite(subject));
    if (!can_be_favourite(subject)) {
        widget_set_painter(star, NULL, NULL);
        widget_set_tooltip(star, "");
        return;
    }
    star_show(star, subject.favourite);
    widget_set_tooltip(star,
                       subject.favourite ? "Remove from favourites (Ctrl+D)" : "Add to favourites (Ctrl+D)");
    if (widget_clicked(star)) toggle(f, subject);
}

void star_take_key(frame *f, star_subject subject) {
    if (can_be_favourite(subject) && frame_take_key(f, 'D', MODIFIER_CONTROL)) toggle(f, subject);
}
