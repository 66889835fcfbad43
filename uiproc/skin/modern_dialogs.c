// The modern dialogs, and the toasts that go over everything.
#include "uiproc/skin/modern.h"

enum { DIALOG_WIDTH = 480, ANSWER_WIDTH = 112, TOAST_WIDTH = 560 };

static element *dialog(uint32_t id, element *answers) {
    return modern_dialog_layer(id, DIALOG_WIDTH, COLUMN(AS(DIALOG_FRAME), .gap = SPACE_M, HOLDING(
        LABEL(AS(DIALOG_TITLE), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT),
        PARAGRAPH(AS(DIALOG_TEXT), .grow = 1),
        ENTRY(AS(DIALOG_ENTRY), .hidden = true, .placeholder = "The character's name"),
        answers)));
}

#define ANSWERS(...) ROW(.gap = SPACE_S, .pack = PLACE_END, .padding = {.top = SPACE_S}, HOLDING(__VA_ARGS__))

element *modern_message(void) {
    return dialog(MESSAGE_ROOT, ANSWERS(BUTTON(AS(MESSAGE_OK), .style = &STYLE_PRIMARY, .width = ANSWER_WIDTH)));
}

element *modern_confirm(void) {
    return dialog(CONFIRM_ROOT, ANSWERS(BUTTON(AS(CONFIRM_NO), .width = ANSWER_WIDTH),
                                        BUTTON(AS(CONFIRM_YES), .style = &STYLE_PRIMARY, .width = ANSWER_WIDTH)));
}

#define TOAST(...) PARAGRAPH(.style = &STYLE_TOAST, .max_width = TOAST_WIDTH, .align_x = PLACE_CENTER, __VA_ARGS__)

element *modern_notices(void) {
    return COLUMN(.id = NOTICES_ROOT, .gap = SPACE_S, .pack = PLACE_END, .padding = {.bottom = BAR_HEIGHT + SPACE_L},
                  HOLDING(TOAST(AS(NOTICES_OLDEST_TOAST)), TOAST(AS(NOTICES_OLDER_TOAST)), TOAST(AS(NOTICES_NEWEST_TOAST))));
}

element *modern_banner(void) {
    return LABEL(AS(NOTICES_BANNER), .style = &STYLE_BANNER, .icon = ICON_WARNING, .height = BANNER_HEIGHT, .hidden = true);
}
