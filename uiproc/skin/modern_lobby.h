// The pieces that the modern screens before the world share.
#pragma once

#include "uiproc/skin/modern.h"

enum { TALL_CONTROL_HEIGHT = 42 };

#define LINK(...) BUTTON(.style = &STYLE_QUIET, __VA_ARGS__)
#define MAIN_BUTTON(...) BUTTON(.style = &STYLE_PRIMARY, .height = TALL_CONTROL_HEIGHT, __VA_ARGS__)
#define WELL(...)                                                                                            \
    STACK(.style = &STYLE_WELL, .grow = 1, .padding = PAD(SPACE_XS, SPACE_XS), CHILDREN(__VA_ARGS__))
// The first icon lines up with the title above.
#define LINKS(...) ROW(.gap = SPACE_XS, .padding.left = -SPACE_M, CHILDREN(__VA_ARGS__))

// On the left a landscape, with the titles and any error at its top and `links` at its foot. On the right
// `side`.
typedef struct {
    element *title, *subtitle, *links, *side;
    element *lead;    // below the titles; may be NULL
    element *picture; // in the room that is left; may be NULL
    float side_width; // 0 is the usual
} lobby_parts;

element *modern_lobby(const lobby_parts *parts);

// The field that names the game's data, and the dialog that its button opens.
element *modern_data_field(void);
element *modern_folder_dialog(void);
