// The modern skin's screens, and the pieces that they are written in:
//
//     PANEL(.gap = SPACE_M, HOLDING(
//         LABEL(.text = "Skills", .style = &STYLE_HEADING),
//         SCROLL_LIST(AS(SKILL_LIST), .grow = 1, TEMPLATES(heading_row(), skill_row())),
//         ROW(.pack = PLACE_END, HOLDING(BUTTON(AS(SKILL_RESET), .text = "Reset")))))
//
// Each piece takes an element_desc's fields, and fills in its usual style and size where they are left out.
#pragma once

#include "uiproc/skin/ids/screens.h"
#include "uiproc/skin/theme.h"
#include "uiproc/widgets/element.h"

#define STACK(...) element_new(&(element_desc){.flow = FLOW_STACK, __VA_ARGS__})
#define ROW(...) element_new(&(element_desc){.flow = FLOW_ROW, __VA_ARGS__})
#define COLUMN(...) element_new(&(element_desc){.flow = FLOW_COLUMN, __VA_ARGS__})
#define SPACER element_new(&(element_desc){.grow = 1}) // takes up the room left over
#define RULE element_new(&(element_desc){.style = &STYLE_RULE})

#define PANEL(...) modern_panel((element_desc){__VA_ARGS__})          // a padded column on a raised surface
#define WORLD_PANEL(...) PANEL(.padding = PANEL_PADDING, __VA_ARGS__) // the root of a world panel
// Its first row: the dock's tabs, which give the title, then its own CHILDREN if it has any, then Close.
#define PANEL_HEADER(...) modern_panel_header((element_desc){.flow = FLOW_ROW, __VA_ARGS__})
#define LABEL(...) modern_label((element_desc){__VA_ARGS__})         // one line
#define PARAGRAPH(...) modern_paragraph((element_desc){__VA_ARGS__}) // wrapped; scrolls if it has `grow`
#define BUTTON(...) modern_button((element_desc){__VA_ARGS__})       // square if it has only an icon
#define CHOICE_ROW(...) modern_choice((element_desc){__VA_ARGS__})   // a button or list row that holds a row
#define ENTRY(...) modern_entry((element_desc){__VA_ARGS__})
#define SCROLL_LIST(...) modern_list((element_desc){__VA_ARGS__}) // with a scrollbar, whose id is `scrollbar`
#define SLIDER(...) modern_slider((element_desc){__VA_ARGS__})
#define METER(...) modern_meter((element_desc){__VA_ARGS__})
#define VIEWPORT(...) element_new(&(element_desc){.kind = ELEMENT_VIEWPORT, __VA_ARGS__})

element *modern_panel(element_desc desc);
element *modern_panel_header(element_desc desc);
element *modern_label(element_desc desc);
element *modern_paragraph(element_desc desc);
element *modern_button(element_desc desc);
element *modern_choice(element_desc desc);
element *modern_entry(element_desc desc);
element *modern_list(element_desc desc);
element *modern_slider(element_desc desc);
element *modern_meter(element_desc desc);

#define SMALL_BUTTON(...) BUTTON(.height = SMALL_CONTROL_HEIGHT, __VA_ARGS__)
// Small enough to stand in a line of text.
#define LINE_BUTTON(...)                                                                                     \
    BUTTON(.height = 19, .align_y = PLACE_CENTER, .look.margin = PAD(SPACE_S, 0), __VA_ARGS__)
#define SMALL_LABEL(...) LABEL(.style = &STYLE_SMALL, __VA_ARGS__)
#define SEARCH_ENTRY(...) ENTRY(.icon = ICON_SEARCH, .placeholder = "Search", __VA_ARGS__)
// A list whose scrollbar hangs in the margin, so that its rows stay under their headers.
#define TABLE_ROWS(...) SCROLL_LIST(.padding.right = -SCROLLBAR_WIDTH, __VA_ARGS__)

// A control under its caption.
element *modern_field(const char *caption, element *control);

// What an empty list shows: an icon over a wrapped line that says what to do. The line has this id.
#define EMPTY_STATE(id, which) modern_empty_state(id, #id, which)
element *modern_empty_state(uint32_t id, const char *name, icon which);

#define ERROR_PARAGRAPH(...)                                                                                 \
    PARAGRAPH(AS(ERROR_NOTE), .style = &STYLE_ERROR_NOTE, .icon = ICON_WARNING, __VA_ARGS__)

element *modern_ledger_button(void);

// A list whose rows hold an ITEM_ICON, an ITEM_NAME and an ITEM_NOTE.
#define ITEM_LIST(...) TABLE_ROWS(TEMPLATES(modern_item_row()), __VA_ARGS__)
element *modern_item_row(void);

// A whole screen: the ground, a bar along the top that holds `bar` (a row), and `body` below.
element *modern_screen(uint32_t id, element *bar, element *body);

// A dialog: a dimmed, modal layer with `contents` on a card in the middle.
element *modern_dialog_layer(uint32_t id, float width, element *contents);

// The picture behind the screens before the world.
void modern_paint_landscape(draw_list *list, rect area, font_library *fonts, const void *unused);

element *modern_dock(void);
element *modern_panel_menu(void);

element *modern_vitals(void);
element *modern_alarm(void); // a strip below the world screen's bar

element *modern_banner(void); // a strip across the window

// The layout of each screen and panel: modern_login, modern_chat and so on.
#define DECLARE_SCREEN(NAME, name, ...) element *modern_##name(void);
#include "uiproc/skin/ids/screens.def"
