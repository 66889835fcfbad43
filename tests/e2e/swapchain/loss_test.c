// A real swapchain, made to report the losses that Xvfb never causes.
#include <vulkan/vulkan.h>

#include "tests/e2e/window.h"
#include "uiproc/painter.h"
#include "uiproc/window.h"

static VkResult next_acquire, next_present;
static size_t presented;

// The linker sends the renderer's calls to the "wrap" names, and ours of the "real" names to Vulkan.
__typeof__(vkAcquireNextImageKHR) real_acquire __asm__("__real_vkAcquireNextImageKHR"), failing_acquire
    __asm__("__wrap_vkAcquireNextImageKHR");
__typeof__(vkQueuePresentKHR) real_present __asm__("__real_vkQueuePresentKHR"), failing_present
    __asm__("__wrap_vkQueuePresentKHR");

VkResult failing_acquire(VkDevice device, VkSwapchainKHR chain, uint64_t timeout, VkSemaphore semaphore,
                         VkFence fence, uint32_t *index) {
    return next_acquire ? next_acquire : real_acquire(device, chain, timeout, semaphore, fence, index);
}

VkResult failing_present(VkQueue queue, const VkPresentInfoKHR *info) {
    VkResult result = real_present(queue, info);
    presented += result == VK_SUCCESS;
    return next_present ? next_present : result;
}

static void the_frame_after_a_loss_is_shown(void **state) {
    (void)state;
    static const struct {
        VkResult acquire, present;
        bool shown;
    } losses[] = {
        {VK_ERROR_OUT_OF_DATE_KHR},
        {VK_ERROR_SURFACE_LOST_KHR},
        {VK_TIMEOUT},
        {VK_SUCCESS, VK_ERROR_OUT_OF_DATE_KHR},
        {VK_SUCCESS, VK_ERROR_SURFACE_LOST_KHR},
        {VK_SUCCESS, VK_SUBOPTIMAL_KHR, true},
    };
    open_display();
    window w;
    failure why;
    require_ok(window_open(&w, (window_place){.size = {64, 64}}, 1, &why), why);
    painter p = {renderer_load(true, &why)};
    require_ok(p.renderer && renderer_start(p.renderer, w.handle, &why), why);
    draw_list list = {0};
    for (size_t i = 0; i < COUNT_OF(losses); i++) {
        draw_begin(&list, 64, 64, 1);
        draw_rect(&list, (rect){(float)i, 0, 9, 9}, COLOR_WHITE);
        assert_true(painter_paint(&p, &list, "", 64, 64));
        next_acquire = losses[i].acquire;
        next_present = losses[i].present;
        assert_int_equal(renderer_present(p.renderer), losses[i].shown);

        next_acquire = VK_SUCCESS;
        next_present = VK_SUCCESS;
        presented = 0;
        assert_true(renderer_present(p.renderer));
        assert_int_equal(presented, 1);
    }
    draw_list_free(&list);
    painter_close(&p);
    window_close(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {e2e_test(the_frame_after_a_loss_is_shown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
