# Gives torus::torus (the library), torus::cli (the program) and torus_use_systemc().
cmake_policy(PUSH)
cmake_policy(VERSION 3.16...3.25)
include(${CMAKE_CURRENT_LIST_DIR}/torusTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/torusSystemC.cmake)
set_property(GLOBAL PROPERTY TORUS_RTL_FOLDER ${CMAKE_CURRENT_LIST_DIR}/../../../share/torus/rtl)
cmake_policy(POP)
