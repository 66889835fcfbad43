// A ui_root of 400 by 300 for one test's elements, and a simulated mouse and keyboard.
#pragma once

#include "tests/support/support.h"
#include "uiproc/widgets/ui_root.h"

extern const style PLAIN; // black text of 14 units

#define BOX(...) element_new(&(element_desc){__VA_ARGS__})

// Lays `content` out as the root's only element. It is freed at the next call or by free_test_root.
element *mount(element *content);
int free_test_root(void **state);
#define widget_test(test) cmocka_unit_test_teardown(test, free_test_root)

ui_root *test_root(void);
void lay_out(void);
const draw_list *drawn(seconds now);
const draw_item *drawn_text(const draw_list *list, const char *text); // or NULL

// Each event's result stays on the elements until the next event. press is true if an element took the key.
void mouse(input_kind kind, point at, int clicks);
void click_at(point at);
void wheel_at(point at, float notches);
bool press(int key, unsigned modifiers);
void type(const char *text);

extern char clipboard_text[256];
