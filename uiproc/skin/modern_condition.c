// The character's condition on the world screen, in the modern skin: its vitals, and the banner of an attack.
#include "uiproc/skin/modern.h"

static element *vital_bar(uint32_t id, const char *name, color bar) {
    element *meter = METER(AS(VITAL_METER), .grow = 1, .align_y = PLACE_CENTER, .look.accent = bar);
    element *figure = SMALL_LABEL(AS(VITAL_FIGURE), .width = 54, .look.horizontal = PLACE_END);
    return ROW(.id = id, .name = name, .height = 14, .gap = SPACE_XS, CHILDREN(meter, figure));
}
#define VITAL_BAR(id, bar) vital_bar(id, #id, bar)

element *modern_vitals(void) {
    return COLUMN(AS(VITALS), .kind = ELEMENT_BUTTON, .style = &STYLE_QUIET, .width = 136,
                  .align_y = PLACE_CENTER, .padding = PAD(SPACE_S, 2),
                  .tooltip = "Health, stamina and mana. Click for the character panel (C)",
                  CHILDREN(VITAL_BAR(VITALS_HEALTH, COLOR_HEALTH), VITAL_BAR(VITALS_STAMINA, COLOR_GOLD),
                           VITAL_BAR(VITALS_MANA, COLOR_INFO)));
}

element *modern_alarm(void) {
    element *title = LABEL(AS(ALARM_TITLE), .style = &STYLE_HEADING, .icon = ICON_WARNING);
    element *note = LABEL(AS(ALARM_NOTE), .grow = 1);
    element *recall =
        BUTTON(AS(ALARM_RECALL), .text = "Recall", .icon = ICON_PORTAL, .style = &STYLE_PRIMARY,
               .align_y = PLACE_CENTER, .tooltip = "Return to your lifestone. It takes some seconds");
    element *log_off = BUTTON(AS(ALARM_LOG_OFF), .text = "Log off", .icon = ICON_EXIT,
                              .align_y = PLACE_CENTER, .tooltip = "Leave the world. It takes some seconds");
    return ROW(AS(ALARM), .style = &STYLE_ALARM, .height = ALARM_HEIGHT, .gap = SPACE_M,
               .padding = PAD(SPACE_L + SPACE_M, 0), CHILDREN(title, note, recall, log_off));
}
