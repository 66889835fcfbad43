// Pictures as PNG files.
#pragma once

#include <stdint.h>

#include "common/base/failure.h"

// `rgba` is 8 bits a channel, top row first, with no padding.
bool picture_save(const char *path, uint32_t width, uint32_t height, const uint8_t *rgba, failure *why);

typedef struct {
    uint32_t width, height;
    uint8_t *rgba; // released with free()
} picture;

// Refuses one with a side longer than `most`.
bool picture_load(const char *path, uint32_t most, picture *out, failure *why);
