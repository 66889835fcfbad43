arwic_tests(e2e_test_helpers uiproc_core)
if(ARWIC_TESTS)
  target_link_options(swapchain_loss_test PRIVATE LINKER:--wrap=vkAcquireNextImageKHR,--wrap=vkQueuePresentKHR)
endif()
