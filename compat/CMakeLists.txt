include(Targets.cmake)
