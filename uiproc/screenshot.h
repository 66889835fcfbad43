// Pictures made with no display.
#pragma once

#include "uiproc/bus_ui.h"
#include "uiproc/options.h"

bool screenshot_save(const options *given, failure *why);
bool screenshot_save_figure(const options *given, failure *why);
bool screenshot_save_recording(const options *given, failure *why); // with nothing running

// Gets the state of the session that the options name. Close `s` even after a failure.
bool screenshot_connect(bus_ui *s, const options *given, failure *why);

bool screenshot_save_list(const char *path, const draw_list *list, const char *dat_dir, uint32_t width,
                          uint32_t height, failure *why);
