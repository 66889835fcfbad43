// The ui_root that the widget tests share, and their simulated input.
#include "input_driver.h"

#include "common/base/text.h"

const style PLAIN = {{.type = {FONT_REGULAR, 14}, .ink = COLOR_BLACK}};

char clipboard_text[256];

static ui_root shared_root;
static draw_list canvas;

static const char *get_clipboard(void *user) { return user; }
static void set_clipboard(void *user, const char *text) { text_copy(user, sizeof clipboard_text, text); }

ui_root *test_root(void) { return &shared_root; }

int free_test_root(void **state) {
    (void)state;
    element_free(shared_root.root);
    font_library_close(shared_root.fonts);
    shared_root = (ui_root){0};
    return 0;
}

void lay_out(void) { ui_root_layout(&shared_root, 400, 300); }

element *mount(element *content) {
    failure why;
    font_library *fonts = shared_root.fonts ? shared_root.fonts : font_library_open(&why);
    require_ok(fonts, why);
    element_free(shared_root.root);
    shared_root = (ui_root){.root = BOX(CHILDREN(content)),
                            .fonts = fonts,
                            .clipboard = {clipboard_text, get_clipboard, set_clipboard},
                            .tooltip_style = &PLAIN};
    lay_out();
    return content;
}

const draw_list *drawn(seconds now) {
    lay_out();
    draw_begin(&canvas, 400, 300, 1);
    ui_root_draw(&shared_root, &canvas, now);
    return &canvas;
}

const draw_item *drawn_text(const draw_list *list, const char *text) {
    EACH (const draw_item, item, *list)
        if (item->kind == DRAW_TEXT && strcmp(item->text.text, text) == 0) return item;
    return NULL;
}

static bool send_input(input_event event) {
    ui_root_clear_results(&shared_root);
    bool taken = ui_root_input(&shared_root, &event);
    lay_out();
    return taken;
}

void mouse(input_kind kind, point at, int clicks) { send_input((input_event){kind, at, .clicks = clicks}); }

void click_at(point at) {
    mouse(INPUT_MOUSE_DOWN, at, 1);
    mouse(INPUT_MOUSE_UP, at, 0);
}

void wheel_at(point at, float notches) { send_input((input_event){INPUT_WHEEL, at, .wheel.y = notches}); }

bool press(int key, unsigned modifiers) {
    return send_input((input_event){INPUT_KEY, .key = key, .modifiers = modifiers});
}

void type(const char *text) {
    while (*text) {
        uint32_t code = text_next(&text);
        send_input((input_event){INPUT_TEXT, .character = code});
    }
}
