// What to do when a Vulkan call fails.
#pragma once

#include <vulkan/vulkan.h>

// Ends the process if the call failed.
#define GPU_CHECK(call) gpu_check(call, #call)
void gpu_check(VkResult result, const char *call);

const char *gpu_result_text(VkResult result); // the failure in a player's words
