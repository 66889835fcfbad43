// The examination in the modern skin: prose on the left, and figures on the right.
#include "uiproc/skin/modern_objects.h"

element *modern_examination(void) {
    element *title = modern_object_title(LABEL(AS(EXAMINATION_NAME)), SMALL_LABEL(AS(EXAMINATION_KIND)));
    element *prose = PARAGRAPH(AS(EXAMINATION_PROSE), .style = &STYLE_DIM, .selectable = true, .grow = 1);
    element *fact = ROW(AS(FACT_ROW), .height = 22, .gap = SPACE_S,
                        CHILDREN(SMALL_LABEL(AS(FACT_LABEL)),
                                 LABEL(AS(FACT_VALUE), .grow = 1, .look.horizontal = PLACE_END)));
    element *facts = TABLE_ROWS(AS(EXAMINATION_FACTS), .grow = 1, .max_width = 320, TEMPLATES(fact));
    return WORLD_PANEL(
        AS(EXAMINATION_ROOT), .gap = SPACE_S,
        CHILDREN(PANEL_HEADER(), title, RULE, ROW(.grow = 1, .gap = SPACE_S, CHILDREN(prose, facts))));
}
