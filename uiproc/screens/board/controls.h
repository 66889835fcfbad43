// The board's controls above its pages: the tabs, the refresh, the search and the filters.
#pragma once

#include "uiproc/screens/board/page.h"
#include "uiproc/screens/board/picker.h"

// Whether the tab shows one character, and not all.
static inline bool controls_has_subject(board_tab tab) {
    return tab == BOARD_TAB_CATALOGUE || tab == BOARD_TAB_FLAGS;
}

void controls_run_bar(frame *f, element *root);
void controls_run_notifications(frame *f, const board_view *view, board_picker *picker,
                                notifications_setting setting);
void controls_run_search(frame *f, board_view *view);
void controls_run_filters(frame *f, const board_view *view, board_picker *picker);
