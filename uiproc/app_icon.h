// The window's icon.
#pragma once

#include <stdint.h>

// A square of RGBA pixels, not premultiplied. Release it with free().
__attribute__((returns_nonnull)) uint8_t *app_icon_draw(int side);
