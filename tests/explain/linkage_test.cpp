#include "tests/explain/explained.h"
#include "tests/support/catch.h"
#include "tests/support/class_builder.h"
#include "tests/support/scratch_folder.h"

using namespace classlint;

static CheckOptions near_miss(StringRef row) {
  return options_for("resolve/near-misses/" + row.str());
}

static void check_advises(const CheckOptions &options, std::initializer_list<std::string> parts) {
  std::string remarks = remarks_of(explained(options));
  INFO(options.inputs.front() << remarks);
  for (StringRef part : parts)
    CHECK(StringRef(remarks).contains(part));
}

TEST_CASE("The nearest member is named") {
  check_advises(near_miss("members/other-parameter"),
                {"there is `void Tool.polish(long)`; only parameter 1 differs", "the descriptor `(J)V`"});
  check_advises(near_miss("members/relocated-parameter"),
                {"`shaded.x.Key` in place of `x.Key`", "relocated in the same way"});
  check_advises(near_miss("members/other-spelling"), {"use `Polish`"});
  check_advises(near_miss("members/in-a-subclass"), {"its subtype `Sub` has it"});
  check_advises(near_miss("members/static-in-an-interface"), {"name `Face` as the method's owner"});
}

TEST_CASE("A signature-polymorphic method needs the right instruction, not another descriptor") {
  check_advises(options_for("resolve/methods/signature-polymorphic/as-static"),
                {"call it with `invokevirtual`"});
}

TEST_CASE("The owner's place on the class path is named") {
  CheckOptions options = near_miss("members/absent");
  check_advises(options, {"`lib.api.Tool` is loaded from `" + options.class_path[0] + "`"});
}

TEST_CASE("A shadowed copy is named only if it would serve") {
  std::string serving = near_miss("members/present").class_path[0];
  std::string other = near_miss("members/other-spelling").class_path[0];
  for (StringRef row : {"members/absent", "members/not-static"}) {
    CheckOptions options = near_miss(row);
    options.class_path.push_back(other);
    CHECK_FALSE(StringRef(remarks_of(explained(options))).contains(other));
    options.class_path.push_back(serving);
    check_advises(options, {"remove `" + options.class_path[0] + "`, or put `" + serving + "` before it"});
  }
}

TEST_CASE("A class under another name is found") {
  check_advises(near_miss("classes/relocated"),
                {"has `lib.api.Tool`, which may be the same class, relocated"});
  check_advises(near_miss("classes/nested"), {"write `java/util/Map$Entry`"});
  check_advises(near_miss("classes/same-package"), {"has other classes of that package"});
  CHECK(explained(near_miss("classes/namesake")).notes.empty());
}

TEST_CASE("The JDK's other releases and modules are searched") {
  check_advises(options_for("resolve/classes/modules/incubator"), {"`--add-modules jdk.incubator.vector`"});
  CheckOptions options = options_for("resolve/methods/lookup/covariant-since-9");
  options.release = 8;
  check_advises(options,
                {"`Buffer Buffer.flip()`; only the return type differs", "from Java 9 on", "`--release 8`"});
  check_advises(options_for("resolve/classes/missing/removed-jdk-class"),
                {"up to Java 10", "add a library that has `javax.xml.bind.JAXB`"});
}

TEST_CASE("The compiler's API is in tools.jar on Java 8") {
  testing::ScratchFolder folder;
  CheckOptions options;
  options.inputs = {
      folder.write("A.class", testing::ClassBuilder("A", "com/sun/source/util/TreeScanner").build())};
  options.release = 8;
  check_advises(options, {"put `tools.jar` on the class path"});
}

TEST_CASE("A class file by itself is not taken for its package's library") {
  testing::ScratchFolder folder;
  CheckOptions options;
  options.inputs = {folder.write("A.class", testing::ClassBuilder("p/A", "p/B").build())};
  CHECK_FALSE(StringRef(remarks_of(explained(options))).contains("A.class"));
}
