# A user's project. With -DURL it fetches Moray, and otherwise finds it, in version WANTED if given.
cmake_minimum_required(VERSION 3.16)
project(consumer C)

if(URL)
    include(FetchContent)
    FetchContent_Declare(moray GIT_REPOSITORY "${URL}" GIT_TAG main)
    FetchContent_MakeAvailable(moray)
else()
    find_package(moray ${WANTED} REQUIRED)
endif()

foreach(kind moray shared static)
    add_executable(with-${kind} main.c)
    target_link_libraries(with-${kind} PRIVATE moray::${kind})
endforeach()
