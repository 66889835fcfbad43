arwic_library(bus_messages base msgpack PkgConfig::jansson PkgConfig::yajl Threads::Threads)
