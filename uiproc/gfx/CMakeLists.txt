arwic_library(gfx draw PkgConfig::vulkan PkgConfig::glfw3)

# shaders/canvas.vert becomes canvas_vert.h, which defines the array canvas_vert.
find_program(GLSLANG NAMES glslangValidator glslang REQUIRED)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag)
file(GLOB shader_includes CONFIGURE_DEPENDS shaders/*.glsl)
foreach(shader ${shaders})
  get_filename_component(file "${shader}" NAME)
  string(REPLACE "." "_" name "${file}")
  add_custom_command(OUTPUT ${name}.h COMMAND ${GLSLANG} --quiet -V --vn ${name} -o ${name}.h "${shader}"
                     DEPENDS "${shader}" ${shader_includes} COMMENT "Compiling ${file}" VERBATIM)
  target_sources(gfx PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}.h")
endforeach()
target_include_directories(gfx SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
