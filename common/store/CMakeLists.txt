arwic_library(store rules PkgConfig::expat PkgConfig::inih PkgConfig::sqlite3)
