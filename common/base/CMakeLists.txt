arwic_library(base PkgConfig::libpng m)
