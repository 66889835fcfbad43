// Pictures made with no display.
#pragma once

#include "uiproc/options.h"

bool screenshot_save(const options *given, failure *why);
bool screenshot_save_figure(const options *given, failure *why);
