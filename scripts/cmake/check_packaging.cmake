# Run by cpack. Without dpkg-shlibdeps it would make a package that depends on no library.
find_program(dpkg_shlibdeps dpkg-shlibdeps)
if(NOT dpkg_shlibdeps)
  message(FATAL_ERROR "A .deb needs dpkg-shlibdeps: run `scripts/packages deb`.")
endif()
