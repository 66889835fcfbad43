// A window's surface and swapchain, remade whenever they stop fitting it.
#pragma once

#include "uiproc/gfx/image.h"

typedef struct {
    gpu *gpu;
    struct GLFWwindow *window;
    VkSurfaceKHR surface;
    VkSwapchainKHR handle;
    VkFormat format;
    VkExtent2D extent, made_for;
    bool stale;
    VkSemaphore acquired;
    uint32_t image_count;
    VkImage *images;
    VkSemaphore
        *copied; // one for each image, since Vulkan does not report when a present has finished with one
} swapchain;

// Makes the surface, which is needed to pick a device.
bool swapchain_open(swapchain *s, gpu *g, struct GLFWwindow *window, failure *why);
void swapchain_close(swapchain *s); // accepts a zeroed swapchain

// Submits the frame's commands, with a copy of `picture` to the window if it can take one.
bool swapchain_present(swapchain *s, gpu_image *picture);
