// The board's dialogs in the modern skin.
#include "uiproc/skin/modern_board.h"

#define TITLE(...) LABEL(.style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT, __VA_ARGS__)
#define FIELD(constant, caption, control) STACK(AS(constant), CHILDREN(modern_field(caption, control)))

element *modern_board_picker(void) {
    element *close =
        SMALL_BUTTON(AS(PICKER_CLOSE), .icon = ICON_CLOSE, .style = &STYLE_QUIET, .tooltip = "Close (Esc)");
    element *choices = STACK(CHILDREN(SCROLL_LIST(AS(PICKER_LIST), TEMPLATES(modern_item_row())),
                                      EMPTY_STATE(PICKER_NONE, ICON_SEARCH)));
    return modern_dialog_layer(
        PICKER_DIALOG, 460,
        COLUMN(.gap = SPACE_M, CHILDREN(ROW(CHILDREN(TITLE(AS(PICKER_TITLE), .grow = 1), close)),
                                        SEARCH_ENTRY(AS(PICKER_SEARCH)), choices)));
}

element *modern_board_form(void) {
    enum { ANSWER_WIDTH = 112 };
    element *name = FIELD(FORM_NAME_FIELD, "Name", ENTRY(AS(FORM_NAME)));
    element *wait =
        FIELD(FORM_WAIT_FIELD, "Ready in", ENTRY(AS(FORM_WAIT), .placeholder = "Such as 20h, or 6d 12h"));
    element *owners = ROW(.style = &STYLE_WELL, .gap = 2, .padding = PAD(3, 3),
                          CHILDREN(SMALL_BUTTON(AS(FORM_FOR_CHARACTER), .style = &STYLE_TAB, .grow = 1),
                                   SMALL_BUTTON(AS(FORM_FOR_NOBODY), .text = "No character",
                                                .style = &STYLE_TAB, .grow = 1)));
    element *path =
        FIELD(FORM_PATH_FIELD, "File", ENTRY(AS(FORM_PATH), .placeholder = "~/Downloads/quests.csv"));
    element *problem = PARAGRAPH(AS(FORM_PROBLEM), .style = &STYLE_ERROR_NOTE, .icon = ICON_WARNING);
    element *answers = ROW(.gap = SPACE_S, .pack = PLACE_END, .padding.top = SPACE_S,
                           CHILDREN(BUTTON(AS(FORM_CANCEL), .text = "Cancel", .width = ANSWER_WIDTH),
                                    BUTTON(AS(FORM_ACCEPT), .style = &STYLE_PRIMARY, .width = ANSWER_WIDTH)));
    return modern_dialog_layer(
        FORM_DIALOG, 480,
        COLUMN(.gap = SPACE_M, CHILDREN(TITLE(AS(FORM_TITLE)), PARAGRAPH(AS(FORM_TEXT)), name, wait,
                                        FIELD(FORM_OWNER_FIELD, "For", owners), path, problem, answers)));
}
