arwic_library(base PkgConfig::inih PkgConfig::libpng m)
