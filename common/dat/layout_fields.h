// Inside the DAT reader: what the layouts' decoder and their inheritance both know.
#pragma once

#include "common/dat/layout.h"

enum { STORED_X = 0x2, STORED_Y = 0x4, STORED_WIDTH = 0x8, STORED_HEIGHT = 0x10, STORED_Z = 0x20 };

// Limits a coordinate to a range that is far larger than any screen, yet safe to add and multiply.
int32_t layout_clamp_coordinate(int64_t value);

void layout_sort_by_read_order(const dat_element *items, size_t count);
