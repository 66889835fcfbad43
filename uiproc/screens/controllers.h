// The screens' controllers. Those of the world screen's panels are in uiproc/panels.
#pragma once

#include "uiproc/screens/controller/frame.h"

extern const controller companion_setup_controller, companion_wait_controller;
extern const controller login_controller, wait_controller, select_controller, creation_controller;
extern const controller world_controller, board_controller, dialog_controller, question_controller;
extern const controller plan_controller;
extern const controller refresh_controller, refresh_question_controller;
extern const controller notices_controller, switcher_controller, overlay_controller;

// Takes the keys that change the session. Call it ahead of the controllers, so that no dialog keeps them.
void switcher_take_keys(frame *f);

// The screen that dialog_controller needs for the state's dialog.
screen_kind dialog_screen(const app_state *s);

// Saves the server and account of a login sent from this window, once it has worked. Call it on every frame,
// because the login screen is gone by then.
void login_remember_server(frame *f);

// Shows the banner that says when the state cannot be trusted. `has_connected` is whether there has ever been
// a state to show.
void notices_show_banner(const frame *f, element *banner, bool has_connected);
