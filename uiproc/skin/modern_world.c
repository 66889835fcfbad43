// The modern world screen: what is nearby, what is carried, chat, and a place for the contract panel.
#include "uiproc/skin/modern.h"

static element *pinned_contract(void) {
    return CHOICE_ROW(
        AS(PINNED), .style = &STYLE_CARD, .height = 40, .width = 388, .gap = SPACE_S,
        .padding = {.left = SPACE_M, .right = SPACE_XS},
        HOLDING(
            LABEL(.icon = ICON_PIN, .look.ink = COLOR_GOLD),
            COLUMN(.grow = 1, .pack = PLACE_CENTER,
                   HOLDING(LABEL(AS(PINNED_NAME), .style = &STYLE_STRONG, .height = 17),
                           ROW(.gap = SPACE_S, HOLDING(LABEL(AS(PINNED_STATUS), .style = &STYLE_SMALL),
                                                       METER(AS(PINNED_METER), .width = 64, .height = 4))))),
            LABEL(AS(PINNED_BEARING), .style = &STYLE_SMALL, .icon = ICON_COMPASS),
            BUTTON(AS(PINNED_UNPIN), .icon = ICON_CLOSE, .style = &STYLE_QUIET,
                   .height = SMALL_CONTROL_HEIGHT, .tooltip = "Unpin")));
}

static element *top_bar(void) {
    return ROW(.gap = SPACE_S,
               HOLDING(
                   COLUMN(.grow = 1, .pack = PLACE_CENTER,
                          HOLDING(LABEL(AS(WORLD_CHARACTER), .style = &STYLE_HEADING,
                                        .look.ink = COLOR_GOLD_LIGHT),
                                  LABEL(AS(WORLD_WHERE), .style = &STYLE_SMALL))),
                   pinned_contract(),
                   ROW(.width = CONTRACTS_WIDTH, .gap = SPACE_XS, .pack = PLACE_END,
                       HOLDING(BUTTON(AS(WORLD_CONTRACTS), .text = "Contracts", .icon = ICON_SCROLL,
                                      .style = &STYLE_QUIET,
                                      .tooltip = "Open or close the contract panel (J)"),
                               BUTTON(AS(OPEN_LEDGER), .text = "All characters", .icon = ICON_PEOPLE,
                                      .style = &STYLE_QUIET,
                                      .tooltip =
                                          "Every character's contracts, and when each can be done again (L)"),
                               BUTTON(AS(WORLD_LOG_OFF), .text = "Log off", .icon = ICON_EXIT,
                                      .style = &STYLE_QUIET, .tooltip = "Return to character select")))));
}

static element *object_list(element_desc list, element *when_empty) {
    list.padding.right = -SCROLLBAR_WIDTH; // into the panel's margin
    element *objects = modern_list(list);
    element_add_template(objects,
                         CHOICE_ROW(AS(ITEM_ROW), .height = SMALL_CONTROL_HEIGHT, .padding = PAD(SPACE_S, 0),
                                    HOLDING(LABEL(AS(ITEM_ICON), .style = &STYLE_DIM),
                                            LABEL(AS(ITEM_NAME), .style = &STYLE_CELL, .grow = 1),
                                            LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL))));
    return STACK(.grow = 1, HOLDING(objects, when_empty));
}

static element *heading(const char *text) {
    return LABEL(.text = text, .style = &STYLE_HEADING, .height = SMALL_CONTROL_HEIGHT);
}

static element *nearby_panel(void) {
    element *list = object_list((element_desc){AS(NEARBY_LIST)},
                                modern_empty_state(NEARBY_NONE, "NEARBY_NONE", ICON_COMPASS));
    return PANEL(.flow = FLOW_ROW, .grow = 13, .gap = SPACE_L, .padding = PANEL_PADDING,
                 HOLDING(COLUMN(.grow = 4, .gap = SPACE_S,
                                HOLDING(heading("Nearby"),
                                        STACK(AS(NEARBY_RADAR), .kind = ELEMENT_BUTTON, .grow = 1,
                                              .skips_focus = true),
                                        LABEL(AS(NEARBY_ACTIVITY), .style = &STYLE_SMALL,
                                              .height = CONTROL_HEIGHT, .look.horizontal = PLACE_CENTER))),
                         COLUMN(.grow = 5, .gap = SPACE_S,
                                HOLDING(list, BUTTON(AS(NEARBY_USE), .style = &STYLE_PRIMARY,
                                                     .tooltip = "Or double-click its row (U)")))));
}

static element *inventory_panel(void) {
    return PANEL(.grow = 7, .gap = SPACE_S, .padding = PANEL_PADDING,
                 HOLDING(
                     heading("Inventory"),
                     object_list((element_desc){AS(INVENTORY_LIST)},
                                 modern_empty_state(INVENTORY_NONE, "INVENTORY_NONE", ICON_BAG)),
                     ROW(.gap = SPACE_S, HOLDING(BUTTON(AS(INVENTORY_USE), .text = "Use", .grow = 1),
                                                 BUTTON(AS(INVENTORY_GIVE), .text = "Give", .grow = 1)))));
}

static element *chat_panel(void) {
    return PANEL(.grow = 2, .gap = SPACE_S, .padding = PANEL_PADDING,
                 HOLDING(STACK(.grow = 1, HOLDING(PARAGRAPH(AS(CHAT_LOG), .grow = 1, .follows_end = true,
                                                            .look.vertical = PLACE_END),
                                                  modern_empty_state(CHAT_NONE, "CHAT_NONE", ICON_CHAT))),
                         ENTRY(AS(CHAT_ENTRY), .icon = ICON_CHAT,
                               .placeholder = "Press Enter to speak, or @tell NAME, MESSAGE")));
}

element *modern_world(void) {
    element *body =
        ROW(.gap = SPACE_M, .padding = PAD(SPACE_M, SPACE_M),
            HOLDING(COLUMN(.grow = 1, .gap = SPACE_M,
                           HOLDING(ROW(.grow = 3, .gap = SPACE_M, HOLDING(nearby_panel(), inventory_panel())),
                                   chat_panel())),
                    COLUMN(AS(WORLD_CONTRACTS_SLOT))));
    return modern_screen(WORLD_ROOT, top_bar(), body);
}
