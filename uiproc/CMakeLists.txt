arwic_library(uiproc_core gfx scene screens bus store replayer PkgConfig::glfw3 PkgConfig::x11 PkgConfig::wayland-client Threads::Threads)
arwic_program(uiproc ${ARWIC_LIBEXEC} uiproc_core)
