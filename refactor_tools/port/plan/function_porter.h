// Ports one function that took a context: works out its new parameters, and the
// edits that make its body use them.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "port/plan/signature.h"

namespace fluid2phi {

class FunctionPorter {
 public:
  // A helper gets just the values that it needs.
  static FunctionPorter ForHelper(const Program& program,
                                  const std::string& file,
                                  const ContextFunction& function);
  // A kernel function or an InferMeta gets `parameters` of the operator's
  // signature.
  static FunctionPorter ForEntry(const Program& program,
                                 const std::string& file,
                                 const ContextFunction& function,
                                 const std::string& op,
                                 const Signature& signature,
                                 std::vector<Parameter> parameters);

  // With names that nothing in the body hides.
  const std::vector<Parameter>& parameters() const { return parameters_; }
  std::string ParameterList(const std::string& context_type,
                            std::set<std::string>* includes = nullptr) const;
  std::vector<Edit> BodyEdits() const;
  // The arguments that take the place of the context in a call of that helper.
  Edit CallOf(const std::string& key) const;
  const Parameter* Find(const Argument& argument) const;
  bool takes_config() const { return takes_config_; }
  bool takes_tag() const { return takes_tag_; }
  // The attributes that a kernel passes to a helper as kListedAttributes.
  void set_listed_attributes(std::vector<std::string> names) {
    listed_attributes_ = std::move(names);
  }
  // The kernel's checks that an input and an output are one tensor.
  void set_sameness_checks(std::set<SamenessCheck> checks) {
    sameness_checks_ = std::move(checks);
  }

 private:
  FunctionPorter(const Program& program, const std::string& file,
                 const ContextFunction& function);
  std::vector<Range> SurvivingIdentifiers() const;
  void ChooseNames();
  std::optional<Edit> EditFor(const Site& site) const;
  std::string ArgumentFor(const Parameter& wanted, const Need& need,
                          bool infers_shape, Annotations* annotations) const;
  std::string DeviceContextFor(bool wants_exact,
                               Annotations* annotations) const;
  std::optional<Edit> EditWithoutSlot(const Site& site) const;
  // For all the sites of a chosen slot at once.
  Edit ChoiceOfSlot(const Site& site) const;
  std::string ChoiceOfAttribute(const Site& site,
                                Annotations* annotations) const;
  std::string ValueOf(const Site& site, const Parameter& parameter,
                      Annotations* annotations) const;
  std::string AttributeOf(const Site& site, const Parameter& parameter,
                          Annotations* annotations) const;
  std::string TensorOf(const Site& site, const Parameter& parameter,
                       Annotations* annotations) const;
  std::string PresenceOf(const Site& site, const Parameter& parameter,
                         Annotations* annotations) const;
  bool IsTested(const Argument& slot) const;
  std::string AsList(const Parameter& parameter,
                     Annotations* annotations) const;
  std::string ShapeStatement(const Site& site, const Parameter& output,
                             Annotations* annotations) const;
  std::string PointerTo(const Parameter& parameter,
                        Annotations* annotations) const;
  // For an optional input, the output that may be the same tensor, or null.
  const Parameter* OutputSameAs(const Parameter& input) const;
  bool IsPointer(const Parameter& parameter) const;

  // These add an annotation, and return the text to write.
  static std::string Using(const char* header, std::string text,
                           Annotations* annotations);
  static std::string Refuse(Diag id, const std::string& message,
                            Annotations* annotations);
  static std::string RefuseListness(const Parameter& parameter,
                                    Annotations* annotations);

  const Program& program_;
  const SourceText& text_;
  const ContextFunction& function_;
  Flavour flavour_ = Flavour::kKernel;
  std::vector<Parameter> parameters_;
  bool takes_config_ = false;
  bool takes_tag_ = false;
  // Null and empty in a helper.
  const Signature* signature_ = nullptr;
  std::string op_;
  std::vector<std::string> listed_attributes_;
  std::set<SamenessCheck> sameness_checks_;
};

}  // namespace fluid2phi
