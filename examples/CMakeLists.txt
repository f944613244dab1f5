# A project of a user's, built against an installed or fetched torus. The last two need SystemC.
cmake_minimum_required(VERSION 3.25)
project(torus_examples LANGUAGES C CXX)

if(NOT TARGET torus::torus)
  find_package(torus REQUIRED)
endif()

add_executable(message message.c)
target_link_libraries(message PRIVATE torus::torus)

add_executable(halo_exchange halo_exchange.cpp)
torus_use_systemc(halo_exchange)

add_executable(mixed_ring mixed_ring.cpp)
torus_use_systemc(mixed_ring RTL InjectFifos=1 ReceiveFifos=1 Transfers=1 Counters=0 Deposit=0
                                 Zones=0 Guard=0)
