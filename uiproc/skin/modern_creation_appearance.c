// The Appearance page in the modern skin.
#include "common/rules/creation.h"
#include "uiproc/skin/modern_creation.h"

enum { ROUND = 999, WHEEL_SIDE = 264, SWATCH_SIDE = 46, MARKER_SIDE = 58, DISC_SIDE = 104 };

static const style STYLE_CHIP = {
    .base.box = {.fill = COLOR_WELL, .border = COLOR_LINE_STRONG, .radius = ROUND}};
static const style STYLE_MARKER = {.base.box = {.border = COLOR_GOLD, .border_width = 2, .radius = ROUND}};
static const style STYLE_DISC = {.base.box = {.fill = COLOR_GROUND,
                                              .border = COLOR_LINE_STRONG,
                                              .radius = ROUND,
                                              .shadow = COLOR_SHADOW,
                                              .shadow_blur = SPACE_L,
                                              .shadow_drop = SPACE_XS}};

static element *arrow(uint32_t id, const char *name, icon which) {
    return BUTTON(.id = id, .name = name, .icon = which, .width = SMALL_CONTROL_HEIGHT,
                  .height = SMALL_CONTROL_HEIGHT, .skips_focus = true);
}

// The spins' ids follow their group's.
static element *spins(uint32_t id, const char *name, uint32_t count) {
    enum { SPIN_HEIGHT = 64, CHIP_SIDE = 22 };
    element *group = COLUMN(.id = id, .name = name, .gap = SPACE_XS);
    for (uint32_t i = 1; i <= count; i++)
        element_add(group,
                    CHOICE_ROW(.id = id + i, .name = "SPIN", .height = SPIN_HEIGHT, .gap = SPACE_XS,
                               CHILDREN(STACK(AS(CHOICE_VALUE), .style = &STYLE_CHIP, .width = CHIP_SIDE,
                                              .height = CHIP_SIDE),
                                        COLUMN(.grow = 1, .pack = PLACE_CENTER, .padding.left = SPACE_S,
                                               CHILDREN(LABEL(AS(CHOICE_NAME), .style = &STYLE_CELL),
                                                        LABEL(AS(CHOICE_NOTE), .style = &STYLE_CHOICE_NOTE))),
                                        arrow(SPIN_BACK, "SPIN_BACK", ICON_LEFT),
                                        arrow(SPIN_FORWARD, "SPIN_FORWARD", ICON_RIGHT))));
    return group;
}

static element *choices_panel(void) {
    return PANEL(.width = SIDE_WIDTH, .gap = SPACE_M,
                 CHILDREN(LABEL(.text = "Appearance", .style = &STYLE_HEADING),
                          modern_toggle_pair(APPEARANCE_FEMALE, "Female", APPEARANCE_MALE, "Male"),
                          STACK(AS(APPEARANCE_TABS),
                                CHILDREN(modern_toggle_pair(APPEARANCE_FACE_TAB, "Face",
                                                            APPEARANCE_CLOTHES_TAB, "Clothes"))),
                          spins(APPEARANCE_FACE, "APPEARANCE_FACE", SPIN_HEADGEAR),
                          spins(APPEARANCE_CLOTHES, "APPEARANCE_CLOTHES", SPIN_COUNT - SPIN_HEADGEAR)));
}

// A square centred `radius` from the wheel's middle, and `turns` of a full turn clockwise from the top.
static rect on_wheel(float turns, float radius, float side) {
    float angle = turns * 2 * (float)M_PI, middle = (WHEEL_SIDE - side) / 2;
    return (rect){roundf(middle + radius * sinf(angle)), roundf(middle - radius * cosf(angle)), side, side};
}

void modern_wheel_spread(element *wheel, uint32_t count) {
    const float radius = (WHEEL_SIDE - MARKER_SIDE) / 2.0f;
    for (uint32_t i = 0; i < WHEEL_SWATCHES; i++) {
        element_desc *swatch = element_edit(element_find(wheel, WHEEL_FIRST_SWATCH + i));
        element_desc *marker = element_edit(element_find(wheel, WHEEL_FIRST_MARKER + i));
        swatch->hidden = i >= count || count == 1;
        marker->hidden |= swatch->hidden;
        if (swatch->hidden) continue;
        swatch->frame = on_wheel((float)i / count, radius, SWATCH_SIDE);
        marker->frame = on_wheel((float)i / count, radius, MARKER_SIDE);
    }
}

static element *swatch_ring(void) {
    element *ring = element_new(&(element_desc){
        AS(WHEEL_RING), .flow = FLOW_ANCHORED, .frame = {0, 0, WHEEL_SIDE, WHEEL_SIDE},
        .align_x = PLACE_CENTER,
        CHILDREN(STACK(AS(WHEEL_DISC), .style = &STYLE_DISC, .frame = on_wheel(0, 0, DISC_SIDE)))});
    for (uint32_t i = 0; i < WHEEL_SWATCHES; i++) {
        element_add(ring,
                    STACK(.id = WHEEL_FIRST_MARKER + i, .name = "WHEEL_MARKER", .style = &STYLE_MARKER));
        element_add(ring, STACK(.kind = ELEMENT_BUTTON, .id = WHEEL_FIRST_SWATCH + i, .name = "WHEEL_SWATCH",
                                .style = &STYLE_SWATCH,
                                .look = {.type = TYPE_STRONG,
                                         .ink = COLOR_DIM,
                                         .horizontal = PLACE_CENTER,
                                         .vertical = PLACE_CENTER}));
    }
    return ring;
}

// A slider whose track shows the shades.
static element *shade_slider(void) {
    enum { KNOB_WIDTH = 12 };
    return STACK(.kind = ELEMENT_SLIDER, AS(WHEEL_SHADE), .height = CONTROL_HEIGHT,
                 CHILDREN(
                     STACK(AS(WHEEL_RAMP), .style = &STYLE_WELL, .height = SPACE_XL, .align_y = PLACE_CENTER),
                     STACK(.id = SLIDER_THUMB, .style = &STYLE_KNOB, .width = KNOB_WIDTH)));
}

static element *colors_panel(void) {
    enum { WIDTH = WHEEL_SIDE + 2 * SPACE_XL, SHADING_HEIGHT = 64 };
    return PANEL(
        AS(APPEARANCE_WHEEL), .width = WIDTH, .gap = SPACE_XS,
        CHILDREN(ROW(CHILDREN(COLUMN(.grow = 1, .gap = SPACE_XS,
                                     CHILDREN(LABEL(AS(WHEEL_TITLE), .style = &STYLE_HEADING),
                                              LABEL(AS(WHEEL_NOTE), .style = &STYLE_SMALL))),
                              BUTTON(AS(WHEEL_MORE), .text = "More", .tooltip = "The next nine colours"))),
                 SPACER, swatch_ring(), EMPTY_STATE(WHEEL_NONE, ICON_PERSON), SPACER,
                 STACK(.height = SHADING_HEIGHT,
                       CHILDREN(COLUMN(
                           AS(WHEEL_SHADING), .gap = SPACE_S, .pack = PLACE_END,
                           CHILDREN(LABEL(.text = "Shade", .style = &STYLE_LABEL), shade_slider()))))));
}

#define CAMERA_BUTTON(id, which, tip) BUTTON(AS(id), .icon = which, .style = &STYLE_QUIET, .tooltip = tip)

element *modern_appearance_page(void) {
    element *camera =
        COLUMN(AS(APPEARANCE_CAMERA), .style = &STYLE_FLOATING, .padding = PAD(SPACE_XS, SPACE_XS), .gap = 2,
               .blocks = true, .align_x = PLACE_END, .align_y = PLACE_END,
               CHILDREN(CAMERA_BUTTON(CAMERA_CLOCKWISE, ICON_TURN_LEFT,
                                      "Keep turning. You can also drag the figure"),
                        CAMERA_BUTTON(CAMERA_ANTICLOCKWISE, ICON_TURN_RIGHT, "Keep turning the other way"),
                        RULE, CAMERA_BUTTON(CAMERA_ZOOM_IN, ICON_ZOOM_IN, "The face. The wheel zooms too"),
                        CAMERA_BUTTON(CAMERA_ZOOM_OUT, ICON_ZOOM_OUT, "The whole figure")));
    return ROW(AS(APPEARANCE_PAGE), .gap = SPACE_L,
               CHILDREN(choices_panel(),
                        modern_figure(APPEARANCE_VIEWPORT, "APPEARANCE_VIEWPORT",
                                      STACK(.padding = PAD(SPACE_M, SPACE_M), CHILDREN(camera))),
                        colors_panel()));
}
