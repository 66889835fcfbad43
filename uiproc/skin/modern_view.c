// The view panel in the modern skin.
#include "uiproc/skin/modern.h"

element *modern_view(void) {
    element *picture =
        VIEWPORT(AS(VIEW_PICTURE), .pans = true, .clips = true, CHILDREN(STACK(AS(VIEW_MARKS))));
    element *body = STACK(.grow = 1, CHILDREN(picture, EMPTY_STATE(VIEW_NONE, ICON_EYE)));
    return WORLD_PANEL(AS(VIEW_ROOT), .gap = SPACE_S, CHILDREN(PANEL_HEADER(), body));
}
