#include "uiproc/stage/input_steps.h"

#include <ctype.h>
#include <strings.h>

#include "common/base/text.h"
#include "uiproc/stage/elements.h"

typedef struct {
    const char *name;
    int value;
} named_key;

static const named_key MODIFIERS[] = {
    {"ctrl", MODIFIER_CONTROL}, {"shift", MODIFIER_SHIFT}, {"alt", MODIFIER_ALT}};

static const named_key KEYS[] = {
    {"enter", KEY_ENTER},   {"escape", KEY_ESCAPE},       {"tab", KEY_TAB},
    {"space", KEY_SPACE},   {"backspace", KEY_BACKSPACE}, {"delete", KEY_DELETE},
    {"insert", KEY_INSERT}, {"left", KEY_LEFT},           {"right", KEY_RIGHT},
    {"up", KEY_UP},         {"down", KEY_DOWN},           {"home", KEY_HOME},
    {"end", KEY_END},       {"page_up", KEY_PAGE_UP},     {"page_down", KEY_PAGE_DOWN}};

enum { FUNCTION_KEYS = 12 };

// Takes "ctrl+" and the like off the front of `*text`.
static unsigned take_modifiers(const char **text) {
    for (size_t i = 0; i < COUNT_OF(MODIFIERS); i++) {
        size_t length = strlen(MODIFIERS[i].name);
        const char *rest = *text + length;
        if (strncasecmp(*text, MODIFIERS[i].name, length) != 0 || (*rest && *rest != '+')) continue;
        *text = *rest ? rest + 1 : rest;
        return (unsigned)MODIFIERS[i].value | take_modifiers(text);
    }
    return 0;
}

static bool find_key(const char *name, int *key, failure *why) {
    uint32_t number;
    *key = KEY_NONE;
    if (isgraph((unsigned char)name[0]) && !name[1]) *key = toupper((unsigned char)name[0]);
    if (toupper((unsigned char)name[0]) == 'F' && text_to_u32(name + 1, &number) && number >= 1 &&
        number <= FUNCTION_KEYS)
        *key = KEY_F1 + (int)number - 1;
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (strcasecmp(name, KEYS[i].name) == 0) *key = KEYS[i].value;
    if (*key != KEY_NONE) return true;
    failure_set(
        why,
        "press: no key is called '%.40s'; after any of ctrl+, shift+ and alt+ comes a character, f1 to f12",
        name);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) failure_set(why, "%s, %s", why->text, KEYS[i].name);
    return false;
}

// As in a window, a key that makes a character is followed by it.
static void press_key(stage *s, int key, unsigned modifiers) {
    stage_give(s, (input_event){.kind = INPUT_KEY, .key = key, .modifiers = modifiers});
    if (key >= KEY_ENTER || modifiers & (MODIFIER_CONTROL | MODIFIER_ALT)) return;
    int code = modifiers & MODIFIER_SHIFT ? key : tolower(key);
    stage_give(s, (input_event){.kind = INPUT_TEXT, .character = (uint32_t)code, .modifiers = modifiers});
}

static bool press(stage *s, const step *given, failure *why) {
    const char *name = given->text;
    unsigned modifiers = take_modifiers(&name);
    int key;
    if (!find_key(name, &key, why)) return false;
    for (int i = 0; i < (int)step_number(given, "times", 1); i++) press_key(s, key, modifiers);
    return true;
}

// Text that is no element of its own, such as a link in the chat or a label on the map.
static bool find_drawn_text(stage *s, const char *text, rect *area) {
    const draw_list *list = stage_screen(s)->list;
    size_t found = 0;
    EACH (const draw_item, item, *list) {
        if (item->kind != DRAW_TEXT || strcmp(item->text.text, text) != 0) continue;
        *area = rect_snap(item->area, list->scale);
        found++;
    }
    return found == 1;
}

// `part` is a fraction of the element's width and height.
static bool point_at(stage *s, element_choice choice, point part, unsigned modifiers, failure *why) {
    const json_t *listed = elements_find_one(s, choice, why);
    rect area = {0};
    if (listed)
        area = element_listed_area(listed);
    else if (choice.in || choice.row || !find_drawn_text(s, choice.name, &area))
        return false;
    s->pointer = (point){.x = (area.x + fminf(area.w * part.x, area.w - 1)) / s->scale,
                         .y = (area.y + fminf(area.h * part.y, area.h - 1)) / s->scale};
    stage_give(s, (input_event){.kind = INPUT_MOUSE_MOVE, .modifiers = modifiers});
    return true;
}

static void click(stage *s, mouse_button button, int clicks, unsigned modifiers) {
    for (int i = 1; i <= clicks; i++) {
        stage_give(s, (input_event){
                          .kind = INPUT_MOUSE_DOWN, .button = button, .clicks = i, .modifiers = modifiers});
        stage_give(s, (input_event){.kind = INPUT_MOUSE_UP, .button = button, .modifiers = modifiers});
    }
}

static const point MIDDLE = {0.5f, 0.5f};

static bool drag(stage *s, const step *given, unsigned modifiers, failure *why) {
    stage_give(s, (input_event){.kind = INPUT_MOUSE_DOWN, .clicks = 1, .modifiers = modifiers});
    if (!point_at(s, (element_choice){.name = step_text(given, "to")}, MIDDLE, modifiers, why)) return false;
    stage_give(s, (input_event){.kind = INPUT_MOUSE_UP, .modifiers = modifiers});
    return true;
}

static bool use_mouse(stage *s, const step *given, failure *why) {
    const char *held = step_text(given, "holding") ? step_text(given, "holding") : "";
    unsigned modifiers = take_modifiers(&held);
    if (held[0]) return failed(why, "holding: expected ctrl, shift or alt, or several joined by +");
    point part = {.x = (float)step_number(given, "x", MIDDLE.x),
                  .y = (float)step_number(given, "y", MIDDLE.y)};
    if (!point_at(s, element_choice_of(given, given->text), part, modifiers, why)) return false;
    switch (given->verb) {
    case STEP_CLICK: click(s, MOUSE_LEFT, 1, modifiers); break;
    case STEP_DOUBLE_CLICK: click(s, MOUSE_LEFT, 2, modifiers); break;
    case STEP_RIGHT_CLICK: click(s, MOUSE_RIGHT, 1, modifiers); break;
    case STEP_DRAG: return drag(s, given, modifiers, why);
    case STEP_SCROLL:
        stage_give(s, (input_event){.kind = INPUT_WHEEL,
                                    .wheel.y = (float)-step_number(given, "by", 0),
                                    .modifiers = modifiers});
        break;
    default: break;
    }
    return true;
}

static bool write_text(stage *s, const step *given, failure *why) {
    const char *entry = step_text(given, "into");
    if (entry) {
        if (!point_at(s, element_choice_of(given, entry), MIDDLE, 0, why)) return false;
        click(s, MOUSE_LEFT, 1, 0);
        press_key(s, 'A', MODIFIER_CONTROL);
        if (!given->text[0]) press_key(s, KEY_BACKSPACE, 0);
    }
    for (const char *rest = given->text; *rest;)
        stage_give(s, (input_event){.kind = INPUT_TEXT, .character = text_next(&rest)});
    return true;
}

static void resize(stage *s, const step *given) {
    s->width = given->width;
    s->height = given->height;
    s->scale = (float)step_number(given, "scale", 1);
    s->shows_state = false;
}

bool input_step_take(stage *s, const step *given, failure *why) {
    switch (given->verb) {
    case STEP_PRESS: return press(s, given, why);
    case STEP_WRITE: return write_text(s, given, why);
    case STEP_WINDOW: resize(s, given); return true;
    default: return use_mouse(s, given, why);
    }
}
