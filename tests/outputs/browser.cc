#include "browser.h"

#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "sandbox.h"

namespace fluid2phi::test {
namespace {

// In a frame, the page stays as it is, and can be narrower than any window.
constexpr char kHarness[] = R"(<!DOCTYPE html><meta charset="utf-8">
<script>
function test({document, getComputedStyle}) {
  const one = (selector) => document.querySelector(selector);
  const texts = (selector) =>
      [...document.querySelectorAll(selector)].map((node) => node.textContent);
  function enter(selector, value) {
    one(selector).value = value;
    for (const type of ['input', 'change']) one(selector).dispatchEvent(new Event(type));
  }
  $0
}
function run(frame) {
  let result;
  try { result = test(frame.contentWindow); } catch (error) { result = error.stack; }
  document.documentElement.textContent = JSON.stringify(result);
}
</script>
<iframe width="$1" height="800" onload="run(this);" srcdoc="$2"></iframe>)";

}  // namespace

llvm::json::Value RunInBrowser(const std::string& page,
                               const std::string& script, Screen screen) {
  const ScratchFolder folder;
  Put(folder.path() / "harness.html",
      absl::Substitute(
          kHarness, script, screen.width,
          absl::StrReplaceAll(page, {{"&", "&amp;"}, {"\"", "&quot;"}})));
  // Chromium's own sandbox does not start for root, or in most containers.
  const std::string dump = Shell(absl::Substitute(
      "HOME=$0 timeout 120 chromium --headless --no-sandbox --disable-gpu "
      "--disable-background-networking --no-proxy-server "
      "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=$0/profile "
      "--blink-settings=preferredColorScheme=$1 --dump-dom $0/harness.html",
      folder.path().string(), screen.is_dark ? 0 : 1));
  const llvm::StringRef result =
      llvm::StringRef(dump).split("<html>").second.split("</html>").first;
  return ParseJson(absl::StrReplaceAll(
      result.str(), {{"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}}));
}

}  // namespace fluid2phi::test
