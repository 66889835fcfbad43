// The Vulkan device and its command buffers. Private to uiproc/gfx.
//
// One frame is in flight at a time. gpu_commands waits for the last one before it starts the next, so
// whatever only earlier frames used may be destroyed after calling it.
#pragma once

#include <vulkan/vulkan.h>

#include "common/base/failure.h"
#include "common/base/memory.h"
#include "uiproc/gfx/check.h"
#include "uiproc/gfx/memory.h"

typedef struct {
    VkInstance instance;
    bool for_window;
    uint32_t device_count; // to choose from
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    gpu_memory memory;
    VkDevice device;
    uint32_t family;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer command_buffers[2]; // a frame's commands before and after gpu_submit_early
    VkCommandBuffer commands;           // the one being recorded
    VkFence finished;
    bool recording, in_flight;
} gpu;

static const VkFormat GPU_COLOR_FORMAT = VK_FORMAT_B8G8R8A8_UNORM; // what windows take, on every device

bool gpu_load(gpu *g, bool for_window, failure *why);

// The surface may be VK_NULL_HANDLE. Called again, it only checks that the device can draw on the surface.
bool gpu_start(gpu *g, VkSurfaceKHR surface, failure *why);
void gpu_close(gpu *g);

static inline bool gpu_is_software(const gpu *g) {
    return g->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

VkCommandBuffer gpu_commands(gpu *g);
void gpu_submit_early(gpu *g); // lets the device start on what the frame has so far; once a frame
void gpu_submit(gpu *g, VkSemaphore before_transfers, VkSemaphore when_done); // either may be VK_NULL_HANDLE
void gpu_finish(gpu *g); // submits what is recorded, and waits for it

gpu_scratch gpu_take_scratch(gpu *g, size_t size); // valid until the next frame starts
