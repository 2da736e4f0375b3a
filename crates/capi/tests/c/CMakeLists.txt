# Uses the library as a game would. .ci/c builds and runs this.
cmake_minimum_required(VERSION 3.20)
project(navbake_c_tests LANGUAGES C CXX)

add_subdirectory(../.. navbake)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-g -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)

configure_file(../../examples/path.c path.cpp COPYONLY)
add_executable(path_cpp "${CMAKE_CURRENT_BINARY_DIR}/path.cpp")
target_link_libraries(path_cpp navbake::static)

foreach(test answers baking contract crowds gatherers surroundings worlds)
  add_executable(${test} ${test}.c)
  target_link_libraries(${test} navbake::shared m)
endforeach()
