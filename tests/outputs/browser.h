// Headless Chromium, with no way to the network.
#pragma once

#include <string>

#include "llvm/Support/JSON.h"

namespace fluid2phi::test {

struct Screen {
  int width = 1200;
  bool is_dark = false;
};

// Loads `page`, and gives what the JavaScript function body `script` returns.
// That can call, with CSS selectors, one(s), texts(s) and enter(s, value).
llvm::json::Value RunInBrowser(const std::string& page,
                               const std::string& script, Screen screen = {});

}  // namespace fluid2phi::test
