// The chat panel in the modern skin.
#include "uiproc/skin/modern.h"

element *modern_chat(void) {
    element *log = PARAGRAPH(AS(CHAT_LOG), .grow = 1, .follows_end = true, .selectable = true,
                             .look.vertical = PLACE_END);
    element *entry = ENTRY(AS(CHAT_ENTRY), .icon = ICON_CHAT,
                           .placeholder = "Press Enter to speak, or @tell NAME, MESSAGE");
    element *question = PARAGRAPH(AS(CHAT_QUESTION), .icon = ICON_HELP, .look.ink = COLOR_GOLD_LIGHT);
    element *lines = STACK(.style = &STYLE_WELL, .grow = 1, .padding = {10, SPACE_S, 2, SPACE_S},
                           CHILDREN(log, EMPTY_STATE(CHAT_NONE, ICON_CHAT)));
    return WORLD_PANEL(AS(CHAT_ROOT), .gap = SPACE_S, CHILDREN(PANEL_HEADER(), lines, question, entry));
}
