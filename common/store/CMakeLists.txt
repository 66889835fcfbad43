arwic_library(store rules csv PkgConfig::expat PkgConfig::inih PkgConfig::sqlite3)
