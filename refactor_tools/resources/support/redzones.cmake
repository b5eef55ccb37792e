# Makes every library of the project check its accesses to memory: see redzones.cc.
set(shadow_offset 0x100000000000)
# Before any flags are added, so that it does not check itself.
add_library(redzones OBJECT "${CMAKE_CURRENT_LIST_DIR}/redzones.cc")
set_target_properties(redzones PROPERTIES COMPILE_OPTIONS -O2 CXX_STANDARD 17)
target_compile_definitions(redzones PRIVATE SHADOW_OFFSET=${shadow_offset})
link_libraries(redzones ${CMAKE_DL_LIBS})

# The kernel's flavour of AddressSanitizer needs no library, and leaves malloc and signals alone.
add_compile_options(-fsanitize=kernel-address -fno-sanitize-address-use-after-scope -U_FORTIFY_SOURCE)
foreach(setting stack=1 globals=1 instrumentation-with-call-threshold=0)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_compile_options(--param=asan-${setting})
  else()
    add_compile_options("SHELL:-mllvm -asan-${setting}")
  endif()
endforeach()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-fasan-shadow-offset=${shadow_offset} --param=asan-instrument-allocas=1)
else()
  add_compile_options("SHELL:-mllvm -asan-mapping-offset=${shadow_offset}")
endif()
add_link_options(LINKER:--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=__cxa_begin_catch)

# The compiler puts no redzone behind a static variable of a template or of an inline function, nor
# behind an inline variable. So the linker gives each variable a page of its own.
file(CONFIGURE OUTPUT spread.ld CONTENT "SECTIONS {
  .spread : SUBALIGN(4096) { *(.rodata._Z* .data._Z* .bss._Z*) . = ALIGN(4096); }
} INSERT AFTER .data;
")
add_link_options(LINKER:-T,spread.ld)
