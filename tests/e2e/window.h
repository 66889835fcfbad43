// Plays in a real window, under Xvfb, with xdotool's mouse and keys. Element ids are in uiproc/skin/ids.
#pragma once

#include "tests/e2e/harness.h"
#include "tests/support/element_query.h"
#include "uiproc/skin/ids/screens.h"

// Starts this test's display, unless it has one, and sets DISPLAY. Its pixels are in in_home("Xvfb_screen0").
void open_display(void);

void start_window_manager(void); // Openbox, on that display

// Opens a window on the running instance, on that display. `options` are uiproc's, or NULL.
process open_window(const char *const *options);

// Each waits for the element to be on screen: click_on(.id = CONTRACTS_ROW_NAME, .text = "Rats");
// Those that use the mouse also wait for it to be enabled.
#define see(...) await_element((element_query){__VA_ARGS__})
#define click_on(...) click_element((element_query){__VA_ARGS__}, 1, 0.5, 0.5)
#define double_click_on(...) click_element((element_query){__VA_ARGS__}, 2, 0.5, 0.5)
#define on_screen(...) is_on_screen((element_query){__VA_ARGS__}) // does not wait
#define see_no(...) eventually(!on_screen(__VA_ARGS__))

json_t *await_element(element_query s); // as uiproc lists it
bool is_on_screen(element_query s);
void click_element(element_query s, int clicks, double across, double down); // at those fractions of its box

void use_nearby_row(const char *name); // selects it in Nearby, where it must be in view, and clicks Use
void use_inventory_row(const char *name);

#define xdotool(...) output_of(start_program(WORDS("xdotool", __VA_ARGS__), NULL))
void type_text(const char *text);
#define press_keys(...) press_each(WORDS(__VA_ARGS__)) // by xdotool's names: "Tab", "Return", "ctrl+a"
void press_each(const char *const *keys);
