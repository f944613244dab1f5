# cmake -DROOT=DIR -DLAYERS=LIST -P check_includes.cmake
#
# Fails if a source in one of the folders of LAYERS includes a header of a later one. So no folder
# depends on one that depends on it. An include must name its folder for that to be seen.
cmake_minimum_required(VERSION 3.25)

set(allowed torus) # the public headers
foreach(layer IN LISTS LAYERS)
  list(APPEND allowed ${layer})
  file(GLOB sources RELATIVE ${ROOT} ${ROOT}/${layer}/*.[ch] ${ROOT}/${layer}/*.cpp)
  foreach(source IN LISTS sources)
    file(STRINGS ${ROOT}/${source} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
    foreach(header IN LISTS includes)
      cmake_path(GET header PARENT_PATH folder)
      if(folder STREQUAL "" AND EXISTS ${ROOT}/${layer}/${header})
        message(SEND_ERROR "${source} includes ${header} without its folder. Write ${layer}/${header}.")
      elseif(NOT folder STREQUAL "" AND NOT folder IN_LIST allowed)
        message(SEND_ERROR "${source} includes ${header}, but ${layer} may use only the folders "
                           "before it in CMakeLists.txt. Move what both need into one of those.")
      endif()
    endforeach()
  endforeach()
endforeach()
