arwic_library(bus bus_messages nng::nng Threads::Threads)

# The same client for plugins: libarwic-bus, its headers and its pkg-config file.
add_library(arwic-bus SHARED $<TARGET_OBJECTS:bus> $<TARGET_OBJECTS:bus_messages>)
target_link_libraries(arwic-bus PRIVATE bus INTERFACE PkgConfig::jansson)
foreach(part base bus_messages bus)
  target_include_directories(arwic-bus INTERFACE "${PROJECT_BINARY_DIR}/include/${part}")
endforeach()
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(arwic-bus PRIVATE "LINKER:--version-script=${exports}")
set_target_properties(arwic-bus PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS "${exports}"
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
configure_file(arwic-bus.pc.in arwic-bus.pc @ONLY)

install(TARGETS arwic-bus LIBRARY DESTINATION lib)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/arwic-bus.pc" DESTINATION lib/pkgconfig)
install(FILES client.h DESTINATION include/arwic/common/bus)
install(FILES ../base/bytes.h ../base/clock.h ../base/failure.h ../base/memory.h ../base/vector.h
        DESTINATION include/arwic/common/base)
set(messages "${PROJECT_SOURCE_DIR}/proto/bus")
install(FILES ${messages}/message.h ${messages}/messages.h ${messages}/schema.h ${messages}/state.h
        DESTINATION include/arwic/proto/bus)
install(DIRECTORY ${messages}/declared DESTINATION include/arwic/proto/bus)
