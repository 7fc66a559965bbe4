#include "Schema.h"

#include "CPython.h"
#include "Operator.h"

#include <algorithm>
#include <cctype>

namespace tensorlift::stable {
namespace {

/// Splits at each `separator` outside of brackets and strings.
std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  size_t begin = 0;
  int depth = 0;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote) {
      i += c == '\\';
      quote = c == quote ? '\0' : quote;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (depth == 0 && text.substr(i).starts_with(separator)) {
      parts.push_back(text.substr(begin, i - begin));
      begin = i + separator.size();
    } else {
      depth += (c == '(' || c == '[') - (c == ')' || c == ']');
    }
  }
  if (begin < text.size())
    parts.push_back(text.substr(begin));
  return parts;
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

/// The items of `(a, b)`, or the one that stands without parentheses.
std::vector<std::string_view> itemsOf(std::string_view list) {
  list = trim(list);
  return split(list.starts_with('(') ? trim(list.substr(1, list.size() - 2)) : list, ",");
}

/// Reads `Tensor(a!)? out=None`, and drops alias annotations and the lengths of lists.
Schema::Parameter parameterOf(std::string_view item, bool isKeywordOnly) {
  item = trim(split(item, "=").at(0));
  size_t end = std::min(item.find_first_of(" \t\n(!?["), item.size());
  std::string type(item.substr(0, end));
  type = type == "SymInt" || type == "DeviceIndex" ? "int" : type == "SymBool" ? "bool" : type;
  for (; end < item.size() && item[end] != '_' && !std::isalpha(item[end]); ++end) {
    if (item[end] == '(')
      end = std::min(item.find(')', end), item.size() - 1);
    else if (item[end] == '[' || item[end] == ']' || item[end] == '?')
      type += item[end];
  }
  return {type, std::string(item.substr(end)), isKeywordOnly, item.find('!') < end};
}

} // namespace

Schema Schema::parse(std::string_view text) {
  const std::vector<std::string_view> sides = split(text.substr(text.find('(')), "->");
  Schema schema;
  bool isKeywordOnly = false;
  for (const std::string_view item : itemsOf(sides.at(0))) {
    if (trim(item) == "*")
      isKeywordOnly = true;
    else
      schema.parameters.push_back(parameterOf(item, isKeywordOnly));
  }
  for (const std::string_view item : itemsOf(sides.at(1)))
    schema.results.push_back(parameterOf(item, false).type);
  return schema;
}

void verifySchema(Operator &op) {
  const int release = runningRelease();
  const bool isKnown = op.oldest <= release && release <= op.newest;
  // A nightly build has the number of a release and not its schemas, so ask where that is easy.
  if (!isKnown || python::Gil::isPythonThread()) {
    const std::string name = str(op.name, *op.overload ? "." : "", op.overload);
    const std::string version = str("PyTorch ", release / 100, '.', release % 100);
    const python::Gil gil(str("checking the schema of ", name, " in ", version).c_str());
    // A shim function that has failed may have left its exception behind.
    PyErr_Clear();
    const python::Object getSchema = python::torchAttr("_C._get_schema");
    std::string running;
    try {
      running = getSchema.call({python::toPython(op.name), python::toPython(op.overload)}).str();
    } catch (const Error &) {
      TENSORLIFT_THROW(NotImplementedError, "this extension calls ", name, ", which ", version,
                       " does not have");
    }
    TORCH_CHECK(Schema::parse(running) == Schema::parse(op.schema), "this extension calls ", name,
                op.schema, ", but ", version, " has changed that to ", running)
  }
  op.isVerified.store(true, std::memory_order_relaxed);
}

} // namespace tensorlift::stable
