// The modern dialogs, and the toasts and banner that go over everything.
#include "uiproc/skin/modern.h"

enum { DIALOG_WIDTH = 480, ANSWER_WIDTH = 112, TOAST_WIDTH = 560 };

#define ANSWER(...) BUTTON(.width = ANSWER_WIDTH, __VA_ARGS__)
#define TOAST(...)                                                                                           \
    PARAGRAPH(.style = &STYLE_TOAST, .max_width = TOAST_WIDTH, .align_x = PLACE_CENTER, __VA_ARGS__)

// `entry` and `second` may be NULL.
static element *dialog(uint32_t id, element *entry, element *first, element *second) {
    element *title = LABEL(AS(DIALOG_TITLE), .style = &STYLE_HEADING, .look.ink = COLOR_GOLD_LIGHT);
    element *text = PARAGRAPH(AS(DIALOG_TEXT), .grow = 1);
    element *contents = COLUMN(AS(DIALOG_FRAME), .gap = SPACE_M, CHILDREN(title, text, entry));
    element_add(contents,
                ROW(.gap = SPACE_S, .pack = PLACE_END, .padding.top = SPACE_S, CHILDREN(first, second)));
    return modern_dialog_layer(id, DIALOG_WIDTH, contents);
}

static element *yes_or_no(uint32_t id, element *entry) {
    return dialog(id, entry, ANSWER(AS(CONFIRM_NO)), ANSWER(AS(CONFIRM_YES), .style = &STYLE_PRIMARY));
}

element *modern_message(void) {
    return dialog(MESSAGE_ROOT, NULL, ANSWER(AS(MESSAGE_OK), .style = &STYLE_PRIMARY), NULL);
}

element *modern_confirm(void) { return yes_or_no(CONFIRM_ROOT, NULL); }

element *modern_prompt(void) {
    return yes_or_no(PROMPT_ROOT, ENTRY(AS(DIALOG_ENTRY), .placeholder = "The character's name"));
}

element *modern_notices(void) {
    return COLUMN(AS(NOTICES_ROOT), .gap = SPACE_S, .padding.top = BAR_HEIGHT + SPACE_XS,
                  CHILDREN(STACK(AS(NOTICES_ALARM_GAP), .height = ALARM_HEIGHT - SPACE_S),
                           TOAST(AS(NOTICES_NEWEST_TOAST)), TOAST(AS(NOTICES_OLDER_TOAST)),
                           TOAST(AS(NOTICES_OLDEST_TOAST))));
}

element *modern_banner(void) {
    return LABEL(AS(NOTICES_BANNER), .style = &STYLE_BANNER, .icon = ICON_WARNING, .height = BANNER_HEIGHT,
                 .hidden = true);
}
