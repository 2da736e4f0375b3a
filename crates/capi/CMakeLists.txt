# add_subdirectory(path/to/navbake/crates/capi navbake), and then link navbake::static or
# navbake::shared. Building either runs cargo.
cmake_minimum_required(VERSION 3.20)
project(navbake LANGUAGES NONE)

find_program(NAVBAKE_CARGO cargo REQUIRED)
set(NAVBAKE_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds navbake")
set(built "${NAVBAKE_TARGET_DIR}/release")
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}navbake_capi${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}navbake_capi${CMAKE_SHARED_LIBRARY_SUFFIX}")

add_library(navbake::static STATIC IMPORTED GLOBAL)
add_library(navbake::shared SHARED IMPORTED GLOBAL)
set_target_properties(navbake::static PROPERTIES IMPORTED_LOCATION "${static}")
set_target_properties(navbake::shared PROPERTIES IMPORTED_LOCATION "${shared}" IMPORTED_NO_SONAME ON)
set(products "${static}" "${shared}")

# What Rust's standard library needs of the system.
if(WIN32)
  set_target_properties(navbake::shared PROPERTIES IMPORTED_IMPLIB "${shared}.lib")
  list(APPEND products "${shared}.lib")
  target_link_libraries(navbake::static INTERFACE ntdll userenv ws2_32 dbghelp)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(navbake::static INTERFACE ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
endif()

add_custom_target(navbake_cargo
  COMMAND "${NAVBAKE_CARGO}" build --release -p navbake-capi --target-dir "${NAVBAKE_TARGET_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS ${products}
  USES_TERMINAL VERBATIM)

foreach(library navbake::static navbake::shared)
  add_dependencies(${library} navbake_cargo)
  target_include_directories(${library} INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
endforeach()
