arwic_library(store rules PkgConfig::inih)
