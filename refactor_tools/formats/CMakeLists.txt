foreach(part html css js)
  file(READ page/report.${part} page_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/report.${part})
endforeach()
configure_file(page/page_text.h.in generated/page_text.h @ONLY)

add_library(fluid2phi_formats STATIC
  html.cc
  junit.cc
  report_reader.cc
  sarif.cc)
target_include_directories(fluid2phi_formats PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(fluid2phi_formats PUBLIC fluid2phi_text)
