// The modern world screen: what is nearby, what is carried, chat, and a place for the contract panel.
#include "uiproc/skin/modern.h"

#define WORLD_PANEL(...) PANEL(.padding = PANEL_PADDING, __VA_ARGS__)
#define HEADING(caption) LABEL(.text = caption, .style = &STYLE_HEADING, .height = SMALL_CONTROL_HEIGHT)
#define OBJECT_LIST(...) SCROLL_LIST(.padding.right = -SCROLLBAR_WIDTH, TEMPLATES(object_row()), __VA_ARGS__)

static element *pinned_contract(void) {
    element *name = LABEL(AS(PINNED_NAME), .style = &STYLE_STRONG, .height = 17);
    element *status = LABEL(AS(PINNED_STATUS), .style = &STYLE_SMALL);
    element *progress =
        ROW(.gap = SPACE_S, HOLDING(status, METER(AS(PINNED_METER), .width = 64, .height = 4)));
    element *bearing = LABEL(AS(PINNED_BEARING), .style = &STYLE_SMALL, .icon = ICON_COMPASS);
    element *unpin = BUTTON(AS(PINNED_UNPIN), .icon = ICON_CLOSE, .style = &STYLE_QUIET,
                            .height = SMALL_CONTROL_HEIGHT, .tooltip = "Unpin");
    element *words = COLUMN(.grow = 1, .pack = PLACE_CENTER, HOLDING(name, progress));
    return CHOICE_ROW(AS(PINNED), .style = &STYLE_CARD, .width = 388, .height = 42,
                      .padding = {.left = SPACE_M, .right = SPACE_XS},
                      HOLDING(LABEL(.icon = ICON_PIN, .look.ink = COLOR_GOLD), words, bearing, unpin));
}

static element *top_bar(void) {
    element *name = LABEL(AS(WORLD_CHARACTER), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *where = LABEL(AS(WORLD_WHERE), .style = &STYLE_SMALL);
    element *contracts = BUTTON(AS(WORLD_CONTRACTS), .text = "Contracts", .icon = ICON_SCROLL,
                                .style = &STYLE_QUIET, .tooltip = "Open or close the contract panel (J)");
    element *log_off = BUTTON(AS(WORLD_LOG_OFF), .text = "Log off", .icon = ICON_EXIT, .style = &STYLE_QUIET,
                              .tooltip = "Return to character select");
    element *who = COLUMN(.grow = 1, .pack = PLACE_CENTER, .padding.left = SPACE_M, HOLDING(name, where));
    element *buttons = ROW(.width = CONTRACTS_WIDTH, .gap = SPACE_XS, .pack = PLACE_END,
                           HOLDING(contracts, modern_ledger_button(), log_off));
    return ROW(.gap = SPACE_S, HOLDING(who, pinned_contract(), buttons));
}

static element *object_row(void) {
    element *kind = LABEL(AS(ITEM_ICON), .style = &STYLE_DIM);
    element *name = LABEL(AS(ITEM_NAME), .style = &STYLE_CELL, .grow = 1);
    element *note = LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL);
    return CHOICE_ROW(AS(ITEM_ROW), .height = SMALL_CONTROL_HEIGHT, .padding = PAD(SPACE_S, 0),
                      HOLDING(kind, name, note));
}

static element *nearby_panel(void) {
    element *radar = STACK(AS(NEARBY_RADAR), .kind = ELEMENT_BUTTON, .grow = 1, .skips_focus = true);
    element *doing = LABEL(AS(NEARBY_ACTIVITY), .style = &STYLE_SMALL, .height = CONTROL_HEIGHT,
                           .look.horizontal = PLACE_CENTER);
    element *list =
        STACK(.grow = 1, HOLDING(OBJECT_LIST(AS(NEARBY_LIST)), EMPTY_STATE(NEARBY_NONE, ICON_COMPASS)));
    element *use = BUTTON(AS(NEARBY_USE), .style = &STYLE_PRIMARY, .tooltip = "Or double-click its row (U)");
    element *left = COLUMN(.grow = 3, .gap = SPACE_S, HOLDING(HEADING("Nearby"), radar, doing));
    element *right = COLUMN(.grow = 2, .width = 130, .gap = SPACE_S, HOLDING(list, use));
    return WORLD_PANEL(.flow = FLOW_ROW, .grow = 13, .gap = SPACE_M, HOLDING(left, right));
}

static element *inventory_panel(void) {
    element *list =
        STACK(.grow = 1, HOLDING(OBJECT_LIST(AS(INVENTORY_LIST)), EMPTY_STATE(INVENTORY_NONE, ICON_BAG)));
    element *use = BUTTON(AS(INVENTORY_USE), .text = "Use", .grow = 1);
    element *give = BUTTON(AS(INVENTORY_GIVE), .text = "Give", .grow = 1);
    return WORLD_PANEL(.grow = 7, .gap = SPACE_S,
                       HOLDING(HEADING("Inventory"), list, ROW(.gap = SPACE_S, HOLDING(use, give))));
}

static element *chat_panel(void) {
    element *log = PARAGRAPH(AS(CHAT_LOG), .grow = 1, .follows_end = true, .selectable = true,
                             .look.vertical = PLACE_END);
    element *entry = ENTRY(AS(CHAT_ENTRY), .icon = ICON_CHAT,
                           .placeholder = "Press Enter to speak, or @tell NAME, MESSAGE");
    element *lines = STACK(.style = &STYLE_WELL, .grow = 1, .padding = {10, SPACE_S, 2, SPACE_S},
                           HOLDING(log, EMPTY_STATE(CHAT_NONE, ICON_CHAT)));
    return WORLD_PANEL(.grow = 2, .gap = SPACE_S, HOLDING(lines, entry));
}

element *modern_world(void) {
    element *things = ROW(.grow = 3, .gap = SPACE_M, HOLDING(nearby_panel(), inventory_panel()));
    element *left = COLUMN(.grow = 1, .gap = SPACE_M, HOLDING(things, chat_panel()));
    element *body = ROW(.gap = SPACE_M, .padding = PAD(SPACE_M, SPACE_M),
                        HOLDING(left, COLUMN(AS(WORLD_CONTRACTS_SLOT))));
    return modern_screen(WORLD_ROOT, top_bar(), body);
}
