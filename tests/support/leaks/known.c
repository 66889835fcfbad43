// Linked into every program of a sanitized build: the leaks that are not ours, and the options.
//
// nng 1.5 loses the messages still queued when a pipe closes, and the pipes of a stuck listener.
// Mesa 25's lavapipe loses memory with each device, as do libraries that Vulkan and GLFW load and unload
// again.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libnng.so\nleak:libvulkan_lvp.so\nleak:<unknown module>\n";
}

const char *__lsan_default_options(void);
const char *__lsan_default_options(void) { return "print_suppressions=0"; }

// Holding back the usual 256 MB of freed memory costs page faults. The fuzz targets have their own options.
const char *__asan_default_options(void);
__attribute__((weak)) const char *__asan_default_options(void) { return "quarantine_size_mb=16"; }
