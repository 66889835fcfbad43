// The desk that the widget tests share.
#include "hands.h"

#include "common/base/text.h"

const style PLAIN = {{.type = {FONT_REGULAR, 14}, .ink = COLOR_BLACK}};

char clipboard_text[256];

static ui_root shared_desk;
static draw_list canvas;

static const char *get_clipboard(void *user) { return user; }
static void set_clipboard(void *user, const char *text) { text_copy(user, sizeof clipboard_text, text); }

ui_root *the_desk(void) { return &shared_desk; }

int clear_desk(void **state) {
    (void)state;
    element_free(shared_desk.root);
    font_library_close(shared_desk.fonts);
    shared_desk = (ui_root){0};
    return 0;
}

void lay_out(void) { ui_root_layout(&shared_desk, 400, 300); }

element *put_on_desk(element *content) {
    failure why;
    font_library *fonts = shared_desk.fonts ? shared_desk.fonts : font_library_open(&why);
    require_ok(fonts, why);
    element_free(shared_desk.root);
    shared_desk = (ui_root){.root = BOX(HOLDING(content)),
                            .fonts = fonts,
                            .clipboard = {clipboard_text, get_clipboard, set_clipboard},
                            .tooltip_style = &PLAIN};
    lay_out();
    return content;
}

const draw_list *drawn(seconds now) {
    lay_out();
    draw_begin(&canvas, 400, 300, 1);
    ui_root_draw(&shared_desk, &canvas, now);
    return &canvas;
}

const draw_item *drawn_text(const draw_list *list, const char *text) {
    EACH (const draw_item, item, *list)
        if (item->kind == DRAW_TEXT && strcmp(item->text.text, text) == 0) return item;
    return NULL;
}

static bool give(input_event event) {
    ui_root_forget(&shared_desk);
    bool wanted = ui_root_input(&shared_desk, &event);
    lay_out();
    return wanted;
}

void mouse(input_kind kind, point at, int clicks) { give((input_event){kind, at, .clicks = clicks}); }

void click_at(point at) {
    mouse(INPUT_MOUSE_DOWN, at, 1);
    mouse(INPUT_MOUSE_UP, at, 0);
}

void wheel_at(point at, float notches) { give((input_event){INPUT_WHEEL, at, .wheel.y = notches}); }

bool press(int key, unsigned modifiers) {
    return give((input_event){INPUT_KEY, .key = key, .modifiers = modifiers});
}

void type(const char *text) {
    for (uint32_t code; (code = text_next(&text));) give((input_event){INPUT_TEXT, .character = code});
}
