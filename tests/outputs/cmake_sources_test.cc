#include "port/in_place/cmake_sources.h"

#include <gtest/gtest.h>

#include "absl/strings/str_replace.h"

namespace fluid2phi::test {
namespace {

// In `marked`, the text between « and » is what has to be added.
void ExpectAdded(const std::string& marked,
                 const std::vector<std::string>& sources = {"k.cc"}) {
  std::string before = marked;
  for (size_t at; (at = before.find("«")) != std::string::npos;)
    before.erase(at, before.find("»") + std::string("»").size() - at);
  const std::string after = absl::StrReplaceAll(marked, {{"«", ""}, {"»", ""}});
  EXPECT_EQ(AddBesideSource(before, "op.cc", sources), after);
  EXPECT_EQ(AddBesideSource(after, "op.cc", sources), after);
}

TEST(CMakeSources, EveryKindOfListIsExtended) {
  ExpectAdded(
      "\xEF\xBB\xBF"
      "ADD_LIBRARY (x SHARED op.cc« k.cc» z.cc)\n"
      "add_executable(x op.cc« k.cc»)\ntarget_sources(x PRIVATE op.cc« k.cc»)\n"
      "if((A) OR B)\n  set(S op.cc« k.cc»)\nendif()\n"
      "list(APPEND S op.cc« k.cc»)\ncc_library(x SRCS op.cc« k.cc» DEPS y)\n"
      "nv_library(x SRCS op.cc« k.cc»)\ncc_test(x SRCS op.cc« k.cc»)");
}

TEST(CMakeSources, TheLayoutIsKept) {
  ExpectAdded("set(S\n  op.cc«\n  k.cc\n  l.cc»\n  z.cc)", {"k.cc", "l.cc"});
  ExpectAdded("set(S\r\n\top.cc«\r\n\tk.cc»)\r\n");
  ExpectAdded("set(S\r\n  op.cc  # why (\xD6\xD0)«\r\n  k.cc»\r\n)");
  ExpectAdded("set(S op.cc«\n      k.cc»\n      z.cc)");
  ExpectAdded("set(S\n  a.cc op.cc« k.cc»\n  y.cc z.cc)");
  ExpectAdded("set(S\n  op.cc«\n  k.cc» #[[ long\n comment ]]\n)");
}

TEST(CMakeSources, TheSpellingIsKept) {
  ExpectAdded(R"(set(S "op.cc"« "k.cc"»))");
  ExpectAdded("set(S ./op.cc« ./k.cc»)");
  ExpectAdded(
      R"(set(S ${CMAKE_CURRENT_SOURCE_DIR}/op.cc« "${CMAKE_CURRENT_SOURCE_DIR}/a b.cc"»))",
      {"a b.cc"});
  ExpectAdded(R"(set(S op.cc« "\$a#(.cc"»))", {"$a#(.cc"});
  ExpectAdded("set(S ./k.cc op.cc« l.cc» op.cc)", {"k.cc", "l.cc", "l.cc"});
}

TEST(CMakeSources, OtherMentionsAreNoList) {
  for (const char* text :
       {"", "set()", "# set(S op.cc)", "#[=[ ]]\nset(S op.cc)\n]=]",
        "set(S a.cc # op.cc\n)", "set(S my_op.cc sub/op.cc ${DIR}/op.cc)",
        "set(S \"a.cc op.cc\")", "set(S [[ op.cc ]])", "set(op.cc 1)",
        "message(\"\\\" set(S op.cc)\")", "list(REMOVE_ITEM S op.cc)",
        "set_source_files_properties(op.cc PROPERTIES A 1)", "set(S op.cc"}) {
    EXPECT_EQ(AddBesideSource(text, "op.cc", {"k.cc"}), std::nullopt) << text;
  }
}

TEST(CMakeSources, ALibraryIsLinkedOnceBesideAnother) {
  EXPECT_EQ(LinkBeside("target_link_libraries(a PRIVATE f::legacy m)\n"
                       "target_link_libraries(b f::bridge f::legacy)\n"
                       "target_link_libraries(c\n  f::legacy)\n",
                       "f::legacy", "f::bridge"),
            "target_link_libraries(a PRIVATE f::legacy f::bridge m)\n"
            "target_link_libraries(b f::bridge f::legacy)\n"
            "target_link_libraries(c\n  f::legacy\n  f::bridge)\n");
  EXPECT_EQ(LinkBeside("target_link_libraries(old m)\nset(L old)", "old", "x"),
            std::nullopt);
}

}  // namespace
}  // namespace fluid2phi::test
