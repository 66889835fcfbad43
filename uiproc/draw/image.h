// Pixels for the draw list. An image never changes; the renderer uploads it once and knows it by its serial.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t serial; // never reused
    uint64_t series; // unless 0, it takes the place of the earlier images that have the same
    uint32_t width, height;
    bool opaque;
    uint8_t rgba[]; // premultiplied, top row first
} draw_image;

// Copies `rgba`: 8 bits a channel, not premultiplied, top row first. Release the image with free(), once no
// list that holds it is waiting to be rendered.
__attribute__((returns_nonnull)) draw_image *draw_image_new(uint32_t width, uint32_t height,
                                                            const uint8_t *rgba);

uint64_t draw_image_next_serial(void);

// The next smaller mipmap: the length of its side, and its pixels, each the mean of four.
static inline uint32_t draw_image_half(uint32_t side) { return side > 1 ? side / 2 : 1; }
void draw_image_halve(const uint32_t *from, uint32_t width, uint32_t height, uint32_t *to);
