// Pictures made with no display.
#pragma once

#include "uiproc/options.h"

bool save_screenshot(const options *given, failure *why);
bool save_figure(const options *given, failure *why);
