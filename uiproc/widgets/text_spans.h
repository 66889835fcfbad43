// Stores an element's text, plain or in coloured spans.
#pragma once

#include "uiproc/widgets/element_state.h"

void text_spans_replace(element *e, char *text); // takes ownership of the text, and drops the runs
void text_spans_free(text_layout *layout);

// The index of the first run that ends after `offset`, or the count of runs.
size_t text_spans_run_at(const text_layout *layout, size_t offset);
