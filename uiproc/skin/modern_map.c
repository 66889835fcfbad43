// The map panel in the modern skin.
#include "uiproc/skin/modern.h"

enum { EDGE = SPACE_S, COMPASS_SIZE = 34, FIND_WIDTH = 190 };

static const style STYLE_TOOL_TRAY = {
    .base.box = {.fill = COLOR_PANEL, .border = COLOR_LINE_STRONG, .radius = RADIUS_CONTROL + 1}};

#define TOOL(...) SMALL_BUTTON(.style = &STYLE_QUIET, __VA_ARGS__)
#define TRAY(...) COLUMN(.style = &STYLE_TOOL_TRAY, .blocks = true, .padding = PAD(1, 1), __VA_ARGS__)

static element *tools(void) {
    element *zoom = TRAY(CHILDREN(TOOL(AS(MAP_ZOOM_IN), .icon = ICON_PLUS, .tooltip = "Zoom in (+)"),
                                  TOOL(AS(MAP_ZOOM_OUT), .icon = ICON_MINUS, .tooltip = "Zoom out (-)")));
    element *modes = TRAY(CHILDREN(
        TOOL(AS(MAP_FOLLOW), .icon = ICON_TARGET, .tooltip = "Follow the character (Home)"),
        TOOL(AS(MAP_WORLD), .icon = ICON_GLOBE, .tooltip = "The whole world (End)"),
        TOOL(AS(MAP_ALL_CHARACTERS), .icon = ICON_PEOPLE, .tooltip = "Show every character's contracts")));
    return COLUMN(AS(MAP_TOOLS), .align_x = PLACE_CENTER, .gap = SPACE_XS, CHILDREN(zoom, modes));
}

static element *levels(void) {
    return TRAY(
        AS(MAP_LEVELS), .align_x = PLACE_START, .hidden = true,
        CHILDREN(TOOL(AS(MAP_LEVEL_UP), .icon = ICON_UP, .tooltip = "The level above (Page Up)"),
                 SMALL_LABEL(AS(MAP_LEVEL), .look.horizontal = PLACE_CENTER),
                 TOOL(AS(MAP_LEVEL_DOWN), .icon = ICON_DOWN, .tooltip = "The level below (Page Down)")));
}

// The map draws its own compass, under the button.
element *modern_map(void) {
    element *find = ENTRY(AS(MAP_FIND), .icon = ICON_SEARCH, .placeholder = "Name or coordinates",
                          .width = FIND_WIDTH, .height = SMALL_CONTROL_HEIGHT);
    element *compass = STACK(AS(MAP_COMPASS), .kind = ELEMENT_BUTTON, .width = COMPASS_SIZE,
                             .height = COMPASS_SIZE, .tooltip = "North up, or heading up");
    element *controls = ROW(.padding = PAD(EDGE, EDGE), .align_y = PLACE_START,
                            CHILDREN(COLUMN(.gap = SPACE_S, CHILDREN(find, levels())), SPACER,
                                     COLUMN(.gap = SPACE_S, CHILDREN(compass, tools()))));
    element *body = STACK(.grow = 1, .clips = true, CHILDREN(VIEWPORT(AS(MAP_VIEW), .pans = true), controls));
    return WORLD_PANEL(AS(MAP_ROOT), .gap = SPACE_S, CHILDREN(PANEL_HEADER(), body));
}
