// Builds each screen from the skin in use, or else from the modern one.
#include "uiproc/skin/skin.h"

#include <stdlib.h>

#include "common/base/log.h"
#include "uiproc/skin/item_pictures.h"
#include "uiproc/skin/modern.h"
#include "uiproc/skin/retail.h"

struct skin {
    dat_set *data;
    retail_skin *retail;     // NULL for the modern skin, and while there is no game data
    bool fell_back[SCREENS]; // to the modern skin, which has been logged
    item_pictures pictures;
};

static element *(*const MODERN_SCREENS[SCREENS])(void) = {
#define DECLARE_SCREEN(NAME, name, ...) modern_##name,
#include "uiproc/skin/ids/screens.def"
};

static const skin_features MODERN_FEATURES = {.kind = SKIN_MODERN, .icons = true, .detailed_rows = true};
static const skin_features RETAIL_FEATURES = {
    .kind = SKIN_RETAIL, .fixed_size = true, .fixed_captions = true, .wheel_art = true};

skin *skin_new(skin_kind kind, dat_set *data, font_library *fonts) {
    skin *s = memory_allocate(1, sizeof *s);
    s->data = data;
    if (kind == SKIN_RETAIL && data) s->retail = retail_skin_open(data, fonts);
    return s;
}

void skin_free(skin *s) {
    if (!s) return;
    if (s->retail) retail_skin_close(s->retail);
    item_pictures_free(&s->pictures);
    free(s);
}

dat_set *skin_data(const skin *s) { return s->data; }

const draw_image *skin_item_picture(skin *s, dat_id id) {
    return item_pictures_get(&s->pictures, s->data, id);
}

skin_screen skin_build(skin *s, screen_kind screen) {
    const screen_layout *layout = screen_layout_of(screen);
    if (s->retail && layout->layout && !s->fell_back[screen]) {
        failure why;
        element *root = retail_skin_mount(s->retail, screen, &why);
        if (root) return (skin_screen){root, &RETAIL_FEATURES};
        log_line("showing %s in the modern skin: %s", layout->name, why.text);
        s->fell_back[screen] = true;
    }
    return (skin_screen){MODERN_SCREENS[screen](), &MODERN_FEATURES};
}

bool skin_has(const skin_features *features, const needed_element *need) {
    return features->kind == SKIN_RETAIL ? need_is_in_retail(need) : need_is_in_modern(need);
}
