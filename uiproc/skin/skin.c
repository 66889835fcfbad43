// Builds each screen from the skin in use, or else from the modern one.
#include "uiproc/skin/skin.h"

#include <stdlib.h>

#include "common/base/log.h"
#include "uiproc/skin/modern.h"
#include "uiproc/skin/retail.h"

struct skin {
    dat_set *data;
    retail_skin *retail;     // NULL for the modern skin, and while there is no game data
    bool fell_back[SCREENS]; // and said so
};

static element *(*const MODERN_SCREENS[SCREENS])(void) = {
    [SCREEN_LOGIN] = modern_login,     [SCREEN_WAIT] = modern_wait,
    [SCREEN_SELECT] = modern_select,   [SCREEN_CREATION] = modern_creation,
    [SCREEN_WORLD] = modern_world,     [SCREEN_CONTRACTS] = modern_contracts,
    [SCREEN_LEDGER] = modern_ledger,   [SCREEN_MESSAGE] = modern_message,
    [SCREEN_CONFIRM] = modern_confirm, [SCREEN_TYPE_TO_CONFIRM] = modern_confirm,
    [SCREEN_NOTICES] = modern_notices,
};

skin *skin_new(skin_kind kind, dat_set *data, font_library *fonts) {
    skin *s = memory_allocate(1, sizeof *s);
    s->data = data;
    if (kind == SKIN_RETAIL && data) s->retail = retail_skin_open(data, fonts);
    return s;
}

void skin_free(skin *s) {
    if (s && s->retail) retail_skin_close(s->retail);
    free(s);
}

dat_set *skin_data(const skin *s) { return s->data; }

element *skin_build(skin *s, screen_kind screen) {
    const screen_layout *layout = screen_layout_of(screen);
    if (s->retail && layout->layout && !s->fell_back[screen]) {
        failure why;
        element *root = retail_skin_mount(s->retail, screen, &why);
        if (root) return root;
        log_line("showing %s in the modern skin: %s", layout->name, why.text);
        s->fell_back[screen] = true;
    }
    return MODERN_SCREENS[screen]();
}
