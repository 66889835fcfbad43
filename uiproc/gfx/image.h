// Images on the device.
#pragma once

#include "uiproc/gfx/gpu.h"

typedef struct {
    uint32_t width, height;
    VkFormat format;
    VkImageUsageFlags usage;
    uint32_t levels;               // 0 means 1
    VkSampleCountFlagBits samples; // 0 means 1
} gpu_image_desc;

typedef struct {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkImageAspectFlags aspect;
    VkImageLayout layout;
    uint32_t width, height;
} gpu_image;

// An image of one channel reads as that value in all four: premultiplied white.
gpu_image gpu_image_new(gpu *g, gpu_image_desc desc);
void gpu_image_free(gpu *g, gpu_image *image); // accepts a zeroed image

// Moves the image to `layout`, with a barrier between all earlier and all later use.
void gpu_image_use(gpu *g, gpu_image *image, VkImageLayout layout);

// Waits for the device, and copies a colour image out. The bytes last until the next frame starts.
const uint8_t *gpu_image_read(gpu *g, gpu_image *image);
