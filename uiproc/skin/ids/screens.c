// screens.def as a table: where each screen is in the game's layouts, and the elements that it needs.
#include "uiproc/skin/ids/screens.h"

#include "uiproc/skin/ids/creation_elements.h"

// clang-format off
#define ROOT(id) .root = (id)
#define RETAIL_ROOT(id, number, file) .root = (id), .layout_enum = (number), .layout = (file)
#define ELEMENTS(...) (const needed_element[]){__VA_ARGS__ {0}}
#define ELEMENTS_LISTED_IN(table) table
#define ELEMENT(id, container) NEED(id, container),
#define TEMPLATE(id, list) NEED_TEMPLATE(id, list),
#define REUSED ELEMENT
#define REUSED_TEMPLATE TEMPLATE
// clang-format on

static const screen_layout LAYOUTS[SCREENS] = {
#define DECLARE_SCREEN(NAME, function, title, root, elements) {.name = (title), root, .needs = (elements)},
#include "uiproc/skin/ids/screens.def"
};

const screen_layout *screen_layout_of(screen_kind screen) { return &LAYOUTS[screen]; }
