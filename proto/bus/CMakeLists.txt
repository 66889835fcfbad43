arwic_library(bus_messages base PkgConfig::msgpack PkgConfig::jansson PkgConfig::yajl)
