// A panel of the world screen: its controller, and where it stands until the state says otherwise.
#pragma once

#include "uiproc/screens/controller/present.h"

typedef struct {
    controller controller;
    uint32_t column; // from 1 at the left, up to PANEL_COLUMNS
    uint32_t order;  // from 1 at the top, up to PANEL_ORDERS; panels with the same order share a row
    float width;     // its share of the row, where a full row is about 20; 0 keeps its layout's width
    float height;    // its row's share of the column, where a full column is about 5
    bool starts_closed;
    bool (*is_open)(const app_state *s); // NULL, unless another part of the state decides this
} panel_desc;

#define DECLARE_SCREEN(...)
#define DECLARE_PANEL(NAME, name, ...) extern const panel_desc name##_panel;
#include "uiproc/skin/ids/screens.def"
