// The world screen in the modern skin: its top bar, and the area that the panels fill.
#include "uiproc/skin/modern_objects.h"

static element *pinned_contract(void) {
    element *name = LABEL(AS(PINNED_NAME), .style = &STYLE_STRONG, .height = 17);
    element *status = LABEL(AS(PINNED_STATUS), .style = &STYLE_SMALL);
    element *progress =
        ROW(.gap = SPACE_S, CHILDREN(status, METER(AS(PINNED_METER), .width = 40, .height = 4)));
    element *bearing = LABEL(AS(PINNED_BEARING), .style = &STYLE_SMALL, .icon = ICON_COMPASS);
    element *unpin = BUTTON(AS(PINNED_UNPIN), .icon = ICON_CLOSE, .style = &STYLE_QUIET,
                            .height = SMALL_CONTROL_HEIGHT, .tooltip = "Unpin");
    element *text = COLUMN(.grow = 1, .pack = PLACE_CENTER, CHILDREN(name, progress));
    return CHOICE_ROW(AS(PINNED), .style = &STYLE_CARD, .max_width = 364, .align_y = PLACE_CENTER,
                      .height = 42, .padding = {.left = SPACE_M, .right = SPACE_XS},
                      CHILDREN(LABEL(.icon = ICON_PIN, .look.ink = COLOR_GOLD), text, bearing, unpin));
}

static element *walk_line(void) {
    element *stop = LINE_BUTTON(AS(WORLD_WALK_STOP), .text = "Stop", .tooltip = "Stop walking (any key)");
    element *text = SMALL_LABEL(AS(WORLD_WALK_TEXT), .look.ink = COLOR_GOLD, .grow = 1);
    return ROW(AS(WORLD_WALK), .gap = SPACE_S, CHILDREN(stop, text));
}

static element *top_bar(void) {
    element *name = LABEL(AS(WORLD_CHARACTER), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *where = LABEL(AS(WORLD_WHERE), .style = &STYLE_SMALL);
    element *panels = BUTTON(AS(WORLD_PANELS_BUTTON), .text = "Panels", .icon = ICON_PANELS,
                             .style = &STYLE_QUIET, .tooltip = "Open and close panels");
    element *log_off = BUTTON(AS(WORLD_LOG_OFF), .text = "Log off", .icon = ICON_EXIT, .style = &STYLE_QUIET,
                              .tooltip = "Return to character select");
    element *overlay =
        BUTTON(AS(WORLD_OVERLAY), .text = "Overlay", .icon = ICON_COMPASS, .style = &STYLE_QUIET,
               .tooltip = "A small window that stays above your game (O)");
    element *watching =
        LABEL(AS(WORLD_WATCHING), .text = "Watching", .style = &STYLE_BADGE, .align_y = PLACE_CENTER,
              .look = {.ink = COLOR_GOOD, .margin = PAD(SPACE_M, SPACE_XS)},
              .tooltip = "Arwic is watching your game, and sends nothing to the server");
    element *identity = COLUMN(.width = 160, .grow = 1, .pack = PLACE_CENTER, .padding.left = SPACE_M,
                               CHILDREN(name, STACK(.height = 19, CHILDREN(where, walk_line()))));
    element *buttons = ROW(.gap = 2, .pack = PLACE_END,
                           CHILDREN(panels, overlay, modern_ledger_button(), log_off, watching));
    element *pinned = STACK(.width = 280, .grow = 1, CHILDREN(pinned_contract()));
    return ROW(.gap = SPACE_S, CHILDREN(identity, pinned, modern_vitals(), buttons));
}

element *modern_world(void) {
    element *dock = modern_dock();
    element_edit(dock)->grow = 1;
    element *body = COLUMN(CHILDREN(modern_alarm(), dock));
    return STACK(AS(WORLD_ROOT),
                 CHILDREN(modern_screen(0, top_bar(), body), modern_dragged_item(), modern_panel_menu()));
}
