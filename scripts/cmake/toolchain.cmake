# Language level, warnings, sanitizers, and a build tree laid out like an installed one.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_DEBUG "-Og -g")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE ARWIC_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
                    -Wno-missing-field-initializers -fno-semantic-interposition -ffunction-sections)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-format-truncation) # snprintf is how we truncate on purpose
endif()
add_link_options(LINKER:--as-needed LINKER:--gc-sections)

# Every change is checked with GCC 12.2, so a warning from it is the change's. Other compilers know other warnings.
if(ARWIC_WERROR OR (ARWIC_TESTS AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND
                    CMAKE_C_COMPILER_VERSION VERSION_EQUAL 12.2))
  add_compile_options(-Werror)
endif()
if(ARWIC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  add_library(known_leaks OBJECT tests/support/leaks/known.c)
  link_libraries($<TARGET_OBJECTS:known_leaks>)
endif()
if(ARWIC_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# Programs find each other and the sample data from their own path (common/base/paths.h).
set(ARWIC_LIBEXEC libexec/arwic)
set(ARWIC_SAMPLE share/arwic/sample)
