// The expectation that the screen, or one element of it, looks like a PNG file.
#pragma once

#include "uiproc/tester/test_file.h"

bool expect_picture(test_bench *bench, stage *s, const step *given, failure *why);
