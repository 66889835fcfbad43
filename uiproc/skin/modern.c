// The pieces that the modern skin's screens are written in.
#include "uiproc/skin/modern.h"

#include "uiproc/widgets/widget.h"

enum { KNOB_SIZE = 16, METER_HEIGHT = 6 };

static bool is_unset(insets i) { return !i.left && !i.top && !i.right && !i.bottom; }

static element *styled(element_desc *desc, element_kind kind, const style *default_style,
                       float default_height) {
    desc->kind = kind;
    if (!desc->style) desc->style = default_style;
    if (!desc->height) desc->height = default_height;
    return element_new(desc);
}

static element *with_scrollbar(element *e) {
    element_desc *desc = element_edit(e);
    if (!desc->scrollbar) desc->scrollbar = DEFAULT_SCROLLBAR;
    element_add(e,
                STACK(.kind = ELEMENT_SLIDER, .id = desc->scrollbar, .vertical = true, .proportional = true,
                      .auto_hide = true, .width = SCROLLBAR_WIDTH, .align_x = PLACE_END, .padding = PAD(3, 0),
                      CHILDREN(STACK(.id = SLIDER_THUMB, .style = &STYLE_THUMB, .height = SPACE_XL))));
    return e;
}

element *modern_panel(element_desc desc) {
    if (!desc.flow) desc.flow = FLOW_COLUMN;
    if (is_unset(desc.padding)) desc.padding = (insets)PAD(SPACE_L, SPACE_L);
    return styled(&desc, ELEMENT_BOX, &STYLE_PANEL, 0);
}

element *modern_label(element_desc desc) { return styled(&desc, ELEMENT_BOX, &STYLE_BODY, 0); }

element *modern_paragraph(element_desc desc) {
    desc.wraps = true;
    if (!desc.look.vertical) desc.look.vertical = PLACE_START;
    if (!desc.grow) return modern_label(desc);
    if (!desc.look.margin.right) desc.look.margin.right = SCROLLBAR_WIDTH;
    return with_scrollbar(modern_label(desc));
}

element *modern_button(element_desc desc) {
    if (!desc.height) desc.height = CONTROL_HEIGHT;
    if (desc.icon && !desc.text && !desc.width && !desc.grow) desc.width = desc.height;
    return styled(&desc, ELEMENT_BUTTON, &STYLE_BUTTON, 0);
}

element *modern_choice(element_desc desc) {
    if (!desc.flow) desc.flow = FLOW_ROW;
    if (!desc.gap) desc.gap = SPACE_S;
    if (is_unset(desc.padding)) desc.padding = (insets)PAD(SPACE_M, 0);
    return styled(&desc, ELEMENT_BUTTON, &STYLE_CHOICE, ROW_HEIGHT);
}

element *modern_entry(element_desc desc) {
    return styled(&desc, ELEMENT_ENTRY, &STYLE_ENTRY, CONTROL_HEIGHT);
}

element *modern_list(element_desc desc) { return with_scrollbar(styled(&desc, ELEMENT_LIST, NULL, 0)); }

element *modern_slider(element_desc desc) {
    element *slider = styled(&desc, ELEMENT_SLIDER, NULL, SPACE_XL);
    element_add(slider, METER(.id = SLIDER_TRACK, .align_y = PLACE_CENTER));
    element_add(slider, STACK(.id = SLIDER_THUMB, .style = &STYLE_KNOB, .width = KNOB_SIZE,
                              .height = KNOB_SIZE, .align_y = PLACE_CENTER));
    return slider;
}

element *modern_meter(element_desc desc) { return styled(&desc, ELEMENT_METER, &STYLE_METER, METER_HEIGHT); }

element *modern_field(const char *caption, element *control) {
    return COLUMN(.gap = SPACE_XS, CHILDREN(LABEL(.text = caption, .style = &STYLE_LABEL), control));
}

element *modern_empty_state(uint32_t id, const char *name, icon which) {
    enum { PICTURE_SIZE = 28, MAX_WIDTH = 300 };
    return PARAGRAPH(.id = id, .name = name, .style = &STYLE_DIM, .max_width = MAX_WIDTH,
                     .align_y = PLACE_CENTER,
                     .look = {.ink = COLOR_FAINT,
                              .horizontal = PLACE_CENTER,
                              .margin = {SPACE_S, PICTURE_SIZE + SPACE_S, SPACE_S, 0}},
                     CHILDREN(STACK(.icon = which, .height = PICTURE_SIZE,
                                    .look = {.ink = COLOR_GHOST, .type.size = PICTURE_SIZE})));
}

element *modern_screen(uint32_t id, element *bar, element *body) {
    element_edit(body)->grow = 1;
    return COLUMN(.id = id, .style = &STYLE_GROUND,
                  CHILDREN(STACK(.style = &STYLE_BAR, .height = BAR_HEIGHT, .padding = PAD(SPACE_L, 0),
                                 CHILDREN(bar)),
                           body));
}

element *modern_dialog_layer(uint32_t id, float width, element *contents) {
    return STACK(.id = id, .style = &STYLE_SCRIM, .modal = true, .padding = PAD(SPACE_XL, SPACE_XL),
                 CHILDREN(STACK(.style = &STYLE_FLOATING, .width = width, .align_x = PLACE_CENTER,
                                .align_y = PLACE_CENTER, .padding = PAD(SPACE_XL, SPACE_XL),
                                CHILDREN(contents))));
}

element *modern_item_row(void) {
    element *kind = LABEL(AS(ITEM_ICON), .style = &STYLE_DIM);
    element *name = LABEL(AS(ITEM_NAME), .style = &STYLE_CELL, .grow = 1);
    element *note = LABEL(AS(ITEM_NOTE), .style = &STYLE_SMALL);
    return CHOICE_ROW(AS(ITEM_ROW), .height = SMALL_CONTROL_HEIGHT, .padding = PAD(SPACE_S, 0),
                      CHILDREN(kind, name, note));
}

element *modern_ledger_button(void) {
    return BUTTON(AS(OPEN_LEDGER), .text = "All characters", .icon = ICON_PEOPLE, .style = &STYLE_QUIET,
                  .tooltip = "Every character's contracts, and when each can be done again (Ctrl+L)");
}
