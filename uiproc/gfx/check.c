// What to do when a Vulkan call fails.
#include "uiproc/gfx/check.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/log.h"

const char *gpu_result_text(VkResult result) {
    switch (result) {
    case VK_ERROR_DEVICE_LOST: return "the graphics device was lost";
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of graphics memory";
    default: return "the Vulkan driver failed";
    }
}

void gpu_check(VkResult result, const char *call) {
    if (result >= VK_SUCCESS) return;
    log_line("%s (error %d from %.*s)", gpu_result_text(result), result, (int)strcspn(call, "("), call);
    _exit(EXIT_FAILURE); // a failed driver's exit handlers may hang
}
