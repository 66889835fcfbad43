arwic_library(netd_core ace bus PkgConfig::libpcap Threads::Threads)
arwic_program(netd ${ARWIC_LIBEXEC} netd_core)
