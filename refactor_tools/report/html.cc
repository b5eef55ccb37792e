#include "base/files.h"
#include "base/quoting.h"
#include "base/source_kinds.h"
#include "llvm/Support/FormatVariadic.h"
#include "page_text.h"
#include "report/formats.h"
#include "report/report_reader.h"

namespace fluid2phi {

json::Value WithSources(json::Value report) {
  json::Object sources;
  const auto add = [&sources](const json::Value& entry) {
    const std::string file = TextMember(entry, "file");
    std::error_code error;
    if ((IsSource(file) || IsHeader(file)) && sources.get(file) == nullptr &&
        fs::is_regular_file(file, error))
      sources[file] = ValidUtf8(ReadFile(file));
  };
  for (const json::Value& op : ListMember(report, "operators")) {
    for (const char* backend : NamesOf(Backend())) {
      const json::Value& result = Member(Member(op, "backends"), backend);
      llvm::for_each(ListMember(result, "original_files"), add);
      llvm::for_each(ListMember(result, "port_files"), add);
    }
  }
  (*report.getAsObject())["sources"] = std::move(sources);
  return report;
}

std::string HtmlReport(const json::Value& report) {
  // Without '<', no text can end the element that holds the data.
  const std::string data =
      StrReplaceAll(llvm::formatv("{0}", report).str(), {{"<", "\\u003c"}});
  return StrReplaceAll(kPageHtml, {{"{{style}}", kPageStyle},
                                   {"{{script}}", kPageScript},
                                   {"{{report}}", data}});
}

}  // namespace fluid2phi
