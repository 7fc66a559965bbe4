#include "rules/Tables.h"

#include "Snippets.h"

namespace tensorlift::codemod {
namespace {

/// The `text` of each copy of the rule, or else the error.
std::string expand(StringRef RuleKeys) {
  YamlReader In("tables: {sizes: [{bits: 8}, {bits: 16}], flat: [a], none: []}\nrule: {" +
                    RuleKeys.str() + "}",
                "p.yaml");
  std::string Texts;
  for (const YamlNode &Copy : expandRule(In, *In.root().find("rule"), In.root().find("tables"))) {
    EXPECT_FALSE(Copy.find("for_each"));
    for (const YamlNode &Entry : YamlReader::entries(Copy.find("text")))
      Texts += Entry.Value + ";";
  }
  Error Failed = In.takeError();
  return Failed ? toString(std::move(Failed)) : Texts;
}

TEST(Tables, MakesOneRuleForEachRow) {
  EXPECT_EQ(expand("for_each: sizes, text: 'int${bits}_t'"), "int8_t;int16_t;");
  EXPECT_EQ(expand("for_each: sizes, text: ['${bits}${bits}', b]"), "88;b;1616;b;");
  EXPECT_EQ(expand("for_each: [{a: x, b: ''}], text: '$t.${a}${b}($rest...)'"), "$t.x($rest...);");
}

TEST(Tables, LeavesOtherDollarsAlone) {
  EXPECT_EQ(expand("text: '${FLAGS}'"), "${FLAGS};");
  EXPECT_EQ(expand("for_each: [{a: '${FLAGS}'}], text: '${a}'"), "${FLAGS};");
}

TEST(Tables, NamesTheLineAndTheCause) {
  EXPECT_EQ(expand("for_each: size"),
            "p.yaml:2: the pack's 'tables' has no 'size'; did you mean 'sizes'?");
  EXPECT_TRUE(holds(expand("for_each: sizes, text: '${bit}'"), "did you mean 'bits'"));
  EXPECT_TRUE(holds(expand("for_each: sizes, text: '${bits'"), "is not closed"));
  EXPECT_TRUE(holds(expand("for_each: [{a: x}, {b: y}], text: '${a}'"), "has no text for 'a'"));
  EXPECT_TRUE(holds(expand("for_each: [{a: [x]}], text: '${a}'"), "has no text for 'a'"));
  for (StringRef Table : {"flat", "none", "{a: x}", ""})
    EXPECT_TRUE(holds(expand("for_each: " + Table.str()), "a table is a list of rows"));
}

} // namespace
} // namespace tensorlift::codemod
