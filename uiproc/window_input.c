// GLFW's callbacks, turned into input events.
#include "uiproc/window_input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>

#include "uiproc/options.h"

static const seconds DOUBLE_CLICK_TIME = 0.4;
static const float DOUBLE_CLICK_DISTANCE = 4;

static window *window_of(GLFWwindow *handle) { return glfwGetWindowUserPointer(handle); }

static unsigned modifiers_from(int mods) {
    return (mods & GLFW_MOD_SHIFT ? MODIFIER_SHIFT : 0) | (mods & GLFW_MOD_CONTROL ? MODIFIER_CONTROL : 0) |
           (mods & GLFW_MOD_ALT ? MODIFIER_ALT : 0);
}

// The modifiers that are down, for the events that GLFW reports without them.
static unsigned modifiers_held(GLFWwindow *handle) {
    bool shift = glfwGetKey(handle, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(handle, GLFW_KEY_RIGHT_SHIFT);
    bool control = glfwGetKey(handle, GLFW_KEY_LEFT_CONTROL) || glfwGetKey(handle, GLFW_KEY_RIGHT_CONTROL);
    return (shift ? MODIFIER_SHIFT : 0) | (control ? MODIFIER_CONTROL : 0) |
           (glfwGetKey(handle, GLFW_KEY_LEFT_ALT) ? MODIFIER_ALT : 0);
}

// Only the last of a run of moves matters.
static void add_event(window *w, input_event event) {
    event.at = w->pointer;
    size_t count = w->events.count;
    if (event.kind == INPUT_MOUSE_MOVE && count && w->events.items[count - 1].kind == INPUT_MOUSE_MOVE)
        w->events.count--;
    vector_push(&w->events, event);
}

static void on_move(GLFWwindow *handle, double x, double y) {
    window *w = window_of(handle);
    float factor = w->pixels_per_coordinate / w->scale;
    w->pointer = (point){(float)x * factor, (float)y * factor};
    add_event(w, (input_event){INPUT_MOUSE_MOVE, .modifiers = modifiers_held(handle)});
}

static void on_enter(GLFWwindow *handle, int entered) {
    if (!entered) add_event(window_of(handle), (input_event){INPUT_MOUSE_LEAVE});
}

static int count_clicks(window *w, mouse_button button) {
    const input_event *last = &w->last_press;
    seconds now = clock_now();
    bool again = last->button == button && now - w->last_press_at < DOUBLE_CLICK_TIME &&
                 hypotf(last->at.x - w->pointer.x, last->at.y - w->pointer.y) < DOUBLE_CLICK_DISTANCE;
    w->last_press =
        (input_event){.at = w->pointer, .button = button, .clicks = again ? last->clicks % 3 + 1 : 1};
    w->last_press_at = now;
    return w->last_press.clicks;
}

static void on_button(GLFWwindow *handle, int button, int action, int mods) {
    static const mouse_button buttons[] = {[GLFW_MOUSE_BUTTON_LEFT] = MOUSE_LEFT,
                                           [GLFW_MOUSE_BUTTON_RIGHT] = MOUSE_RIGHT,
                                           [GLFW_MOUSE_BUTTON_MIDDLE] = MOUSE_MIDDLE};
    if (button < 0 || (size_t)button >= COUNT_OF(buttons)) return;
    window *w = window_of(handle);
    bool down = action == GLFW_PRESS;
    int clicks = 0;
    if (down) clicks = count_clicks(w, buttons[button]);
    add_event(w, (input_event){down ? INPUT_MOUSE_DOWN : INPUT_MOUSE_UP, .modifiers = modifiers_from(mods),
                               .button = buttons[button], .clicks = clicks});
}

static void on_wheel(GLFWwindow *handle, double x, double y) {
    add_event(window_of(handle),
              (input_event){INPUT_WHEEL, .modifiers = modifiers_held(handle), .wheel = {(float)x, (float)y}});
}

// GLFW numbers keys by their place on a US keyboard, so this asks for the player's layout. A layout that
// is not Latin keeps the US letter.
static int printed_key(int key) {
    if (key < GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT) return KEY_NONE;
    const char *name = glfwGetKeyName(key, 0);
    return name && name[0] && !name[1] ? toupper((unsigned char)name[0]) : key;
}

static int translate_key(int key) {
    switch (key) {
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return KEY_ENTER;
    case GLFW_KEY_ESCAPE: return KEY_ESCAPE;
    case GLFW_KEY_TAB: return KEY_TAB;
    case GLFW_KEY_BACKSPACE: return KEY_BACKSPACE;
    case GLFW_KEY_DELETE: return KEY_DELETE;
    case GLFW_KEY_INSERT: return KEY_INSERT;
    case GLFW_KEY_LEFT: return KEY_LEFT;
    case GLFW_KEY_RIGHT: return KEY_RIGHT;
    case GLFW_KEY_UP: return KEY_UP;
    case GLFW_KEY_DOWN: return KEY_DOWN;
    case GLFW_KEY_HOME: return KEY_HOME;
    case GLFW_KEY_END: return KEY_END;
    case GLFW_KEY_PAGE_UP: return KEY_PAGE_UP;
    case GLFW_KEY_PAGE_DOWN: return KEY_PAGE_DOWN;
    default: return key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12 ? KEY_F1 + key - GLFW_KEY_F1 : printed_key(key);
    }
}

// GLFW releases every key when the window loses the focus.
static void note_keys_down(GLFWwindow *handle, int key, bool down) {
    window *w = window_of(handle);
    uint32_t others = w->keys_down.letters & ~input_letter_bit(key);
    input_keys_down now = {.letters = down ? others | input_letter_bit(key) : others,
                           .shift = modifiers_held(handle) & MODIFIER_SHIFT};
    if (now.letters != w->keys_down.letters || now.shift != w->keys_down.shift) w->needs_showing = true;
    w->keys_down = now;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int mods) {
    (void)scancode;
    note_keys_down(handle, key, action != GLFW_RELEASE);
    int translated = action == GLFW_RELEASE ? KEY_NONE : translate_key(key);
    if (translated != KEY_NONE)
        add_event(window_of(handle), (input_event){INPUT_KEY, .modifiers = modifiers_from(mods),
                                                   .key = translated, .repeat = action == GLFW_REPEAT,
                                                   .position = input_letter_bit(key) ? key : 0});
}

static void on_text(GLFWwindow *handle, unsigned code) {
    add_event(window_of(handle),
              (input_event){INPUT_TEXT, .modifiers = modifiers_held(handle), .character = code});
}

static void on_focus(GLFWwindow *handle, int focused) {
    window_of(handle)->unfocused = !focused;
    if (focused) window_of(handle)->needs_showing = true; // animation picks up its pace
    if (!focused) add_event(window_of(handle), (input_event){INPUT_BLUR});
}

static void on_uncover(GLFWwindow *handle) {
    window *w = window_of(handle);
    w->needs_showing = true;
    w->frames_paused = false;
}

static void on_iconify(GLFWwindow *handle, int iconified) {
    window_of(handle)->minimised = iconified;
    on_uncover(handle);
}

static void on_resize(GLFWwindow *handle, int width, int height) {
    window *w = window_of(handle);
    int desktop_width;
    glfwGetWindowSize(handle, &desktop_width, NULL);
    w->width = (uint32_t)width;
    w->height = (uint32_t)height;
    w->pixels_per_coordinate = width > 0 && desktop_width > 0 ? (float)width / (float)desktop_width : 1;
    on_uncover(handle);
}

static void on_rescale(GLFWwindow *handle, float x, float y) {
    (void)y;
    window *w = window_of(handle);
    w->scale = fminf(fmaxf(w->fixed_scale ? w->fixed_scale : x, LEAST_SCALE), GREATEST_SCALE);
    on_uncover(handle);
}

void window_input_start(window *w) {
    GLFWwindow *handle = w->handle;
    glfwSetWindowUserPointer(handle, w);
    glfwSetCursorPosCallback(handle, on_move);
    glfwSetCursorEnterCallback(handle, on_enter);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_wheel);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_text);
    glfwSetWindowFocusCallback(handle, on_focus);
    glfwSetWindowRefreshCallback(handle, on_uncover);
    glfwSetWindowIconifyCallback(handle, on_iconify);
    glfwSetFramebufferSizeCallback(handle, on_resize);
    glfwSetWindowContentScaleCallback(handle, on_rescale);

    int width, height;
    glfwGetFramebufferSize(handle, &width, &height);
    on_resize(handle, width, height);
    float x, y;
    glfwGetWindowContentScale(handle, &x, &y);
    on_rescale(handle, x, y);
}
