// A panel of the world screen: its controller, its tab, and where it stands until the state says otherwise.
#pragma once

#include "uiproc/screens/controller/present.h"

typedef struct {
    controller controller;
    const char *title;
    icon icon;
    int key; // opens, raises or closes it, alone or with Ctrl; 0 for none

    uint32_t column;   // from 1 at the left
    uint32_t order;    // from 1 at the top; panels with the same column and order are tabs
    float width;       // its column's share of the window, where the whole is about 100
    float height;      // its share of the column, likewise
    float least_width; // that its column keeps, if the window has room; 0 is the dock's own limit
    bool starts_closed;
    bool closed_as_companion; // it starts closed beside a game, which shows the same

    // For a panel that comes and goes with something in the game, such as a shop. It is open while
    // `opened_at` is not 0, and comes to the front whenever that changes. `dismiss` ends that something.
    seconds (*opened_at)(const app_state *s);
    void (*dismiss)(frame *f);

    bool (*is_open)(const app_state *s); // NULL, unless another part of the state decides this
} panel_desc;

#define DECLARE_SCREEN(...)
#define DECLARE_PANEL(NAME, name, ...) extern const panel_desc name##_panel;
#include "uiproc/skin/ids/screens.def"

// The three usual columns.
#define AT_THE_LEFT .column = 1, .width = 20
#define IN_THE_MIDDLE .column = 2, .width = 43
#define AT_THE_RIGHT .column = 3, .width = 37, .order = 1, .height = 100
