add_executable(watch_contracts watch_contracts.c)
target_link_libraries(watch_contracts PRIVATE arwic-bus)
set_target_properties(watch_contracts PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/examples")
install(FILES watch_contracts.c select_changed.py DESTINATION share/doc/arwic/examples)
