// The expectations on the state, the elements, and what was sent or refused.
#pragma once

#include "uiproc/tester/test_file.h"

// A comparison that fails also fills in the result's `expected` and `got`.
bool expect_values(stage *s, const step *given, test_result *result, failure *why);
