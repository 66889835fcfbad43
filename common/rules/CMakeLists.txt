arwic_library(rules bus_messages dat world)
