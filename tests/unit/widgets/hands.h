// A desk of 400 by 300 for one test's elements, and a mouse and keyboard to work it with.
#pragma once

#include "tests/support/support.h"
#include "uiproc/widgets/ui_root.h"

extern const style PLAIN; // black text of 14 units

#define BOX(...) element_new(&(element_desc){__VA_ARGS__})

// Lays `content` out as the desk's only element. It is freed at the next call or by clear_desk.
element *put_on_desk(element *content);
int clear_desk(void **state);
#define desk_test(test) cmocka_unit_test_teardown(test, clear_desk)

ui_root *the_desk(void);
void lay_out(void);
const draw_list *drawn(seconds now);
const draw_item *drawn_text(const draw_list *list, const char *text); // or NULL

// What each does can be asked of the elements until the next. Keys say whether an element wanted them.
void mouse(input_kind kind, point at, int clicks);
void click_at(point at);
void wheel_at(point at, float notches);
bool press(int key, unsigned modifiers);
void type(const char *text);

extern char clipboard_text[256];
