arwic_library(bus bus_messages nng::nng Threads::Threads)
