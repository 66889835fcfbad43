arwic_library(dat base PkgConfig::zlib PkgConfig::libturbojpeg)
