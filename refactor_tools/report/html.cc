#include "llvm/Support/FormatVariadic.h"
#include "page_text.h"
#include "report/formats.h"

namespace fluid2phi {

std::string HtmlReport(const json::Value& report) {
  // Without '<', no text can end the element that holds the data.
  const std::string data =
      StrReplaceAll(llvm::formatv("{0}", report).str(), {{"<", "\\u003c"}});
  return StrReplaceAll(kPageHtml, {{"{{style}}", kPageStyle},
                                   {"{{script}}", kPageScript},
                                   {"{{report}}", data}});
}

}  // namespace fluid2phi
