cmake_minimum_required(VERSION 3.20)
project(alike C)

find_package(akin 0.1 REQUIRED)

add_executable(alike alike.c)
target_link_libraries(alike PRIVATE akin::akin)

add_executable(alike-static alike.c)
target_link_libraries(alike-static PRIVATE akin::static)
