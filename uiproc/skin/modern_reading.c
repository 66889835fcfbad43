// A letter, a book or a sign in the modern skin.
#include "uiproc/skin/modern_objects.h"

static element *page_turner(void) {
    return ROW(
        AS(READING_PAGES), .gap = SPACE_S,
        CHILDREN(SMALL_BUTTON(AS(READING_BACK), .icon = ICON_LEFT, .tooltip = "The page before (Left)"),
                 SMALL_LABEL(AS(READING_NUMBER)),
                 SMALL_BUTTON(AS(READING_FORWARD), .icon = ICON_RIGHT, .tooltip = "The next page (Right)")));
}

element *modern_reading(void) {
    element *title = modern_object_title(LABEL(AS(READING_TITLE)), SMALL_LABEL(AS(READING_AUTHOR)));
    element_add(title, page_turner());
    element *text = PARAGRAPH(AS(READING_TEXT), .selectable = true, .grow = 1);
    element *page = STACK(.style = &STYLE_WELL, .grow = 1, .padding = {SPACE_L, SPACE_M, SPACE_XS, SPACE_M},
                          CHILDREN(text));
    return WORLD_PANEL(AS(READING_ROOT), .gap = SPACE_S, CHILDREN(PANEL_HEADER(), title, page));
}
