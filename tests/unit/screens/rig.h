// The interface with no window and no bus: a test changes the state, works the mouse and keys, and reads the
// screen and the commands that were sent.
#pragma once

#include "tests/support/element_query.h"
#include "tests/support/support.h"
#include "uiproc/screens/ui.h"
#include "uiproc/skin/ids/screens.h"

typedef struct {
    app_state *state; // on the login screen at first, with the sample data
    ui_input input;   // 1280 by 720, and connected
    ui_output output; // of the last frame
    ui *ui;
    file_path clipboard; // what was last copied
} test_rig;

extern test_rig rig;

int rig_setup(void **state);
int rig_teardown(void **state);
#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

void go_to(phase to);
void use_retail_skin(const char *data_folder);
void hold_contract(uint32_t id, uint32_t stage, seconds repeats_in);

// Each of these draws a frame first.
#define shown(...) shown_element((element_query){__VA_ARGS__})      // or NULL; lasts until the next frame
#define shown_text(...) text_of_shown((element_query){__VA_ARGS__}) // fails the test if it is not on screen
#define click_on(...) click_element((element_query){__VA_ARGS__}, 1)
#define double_click_on(...) click_element((element_query){__VA_ARGS__}, 2)

json_t *draw_frame(void); // returns the listing
json_t *shown_element(element_query s);
const char *text_of_shown(element_query s);
void click_element(element_query s, int clicks);
void click_at(point pixel, int clicks);
void move_mouse(input_kind kind, point pixel); // and then press or release its button, if `kind` says so
void press_key(int key, unsigned modifiers);
void type_text(const char *text);
point where_drawn(const char *text); // the middle of that line of text, in pixels

// The last command, which must be of this type and is then forgotten: sent(use)->id.
#define sent(name) ((const name##_command *)take_sent(COMMAND_##name))
const void *take_sent(message_type type);
void assert_nothing_sent(void);
