# Linked into every program, which needs no call to use it.
add_library(crash OBJECT backtrace.c)
target_link_libraries(crash PUBLIC backtrace)
