// The inspector's elements.
#pragma once

#include "uiproc/skin/modern.h"
#include "uiproc/widgets/widget.h"

enum {
    TIMELINE_NAME = FIRST_MODERN_ID + 0x8000, // past those of the screens
    TIMELINE_NOTE,
    TIMELINE_RELOAD,
    TIMELINE_NOTICE,

    ENTRIES_SEARCH,
    ENTRIES_ALL, // these four are in the order of filter_group
    ENTRIES_CHANGES,
    ENTRIES_COMMANDS,
    ENTRIES_PROBLEMS,
    ENTRIES_COUNT,
    ENTRIES_LIST,
    ENTRIES_NONE,
    ENTRY_RANGE_MARK,
    ENTRY_LINE,
    ENTRY_TIME,
    ENTRY_TEXT,
    ENTRY_ICON,

    MOMENT_COLUMN,
    MOMENT_VIEW,
    MOMENT_NOTE,

    FIELDS_PANEL,
    FIELDS_TITLE,
    FIELDS_KIND,
    FIELDS_DESCRIPTION,
    FIELDS_OUTCOME,
    FIELDS_LIST,
    FIELD_NAME,
    FIELD_VALUE,

    CHANGES_PANEL,
    CHANGES_COUNT,
    CHANGES_LIST,
    CHANGES_NONE,
    CHANGE_PATH,
    CHANGE_BEFORE,
    CHANGE_ARROW,
    CHANGE_AFTER,
    CHANGE_EXPECT,

    GO_FIRST,
    GO_BACK,
    GO_PLAY,
    GO_FORWARD,
    GO_LAST,
    GO_TIME,
    GO_LINE,
    SCRUBBER,
    MOMENT_ENLARGE,

    RANGE_START,
    RANGE_END,
    RANGE_TEXT,
    RANGE_CLEAR,
    RANGE_SAVE,

    SAVE_DIALOG,
    SAVE_SUMMARY,
    SAVE_PRIVACY,
    SAVE_PATH,
    SAVE_ERROR,
    SAVE_CANCEL,
    SAVE_CONFIRM,
};

enum { ENTRY_ROW_HEIGHT = 24 }; // a multiple of 8, so that floats place five million rows exactly

element *inspector_layout(void);
