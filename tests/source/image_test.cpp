#include "loader/source/image.h"
#include "loader/source/module_descriptor.h"
#include "tests/source/samples.h"

namespace classlint::testing {
namespace {

struct ImageFixture : ImageBuilder {
  const std::string head = "\xCA\xFE\xBA\xBE" + big_endian(52, 4) + big_endian(8, 2);
  const std::string tail = "\5" + big_endian(1, 8) + "\7" + big_endian(1, 2) + "the rest";
  const std::string plain = head + utf8_constant("own") + utf8_constant("shared") +
                            utf8_constant("(Lp/q/A;LB;)V") + utf8_constant("()I") + tail;

  /// `plain` under `compact-cp`, with numbers in each of their forms.
  std::string compact() {
    auto two_bytes = [&](StringRef text) { return big_endian(0xC000 | string(text), 2); };
    std::string names = two_bytes("p/q") + big_endian(0xE00000 | string("A"), 3) + "\xA0" + two_bytes("B");
    return head + utf8_constant("own") + "\x17" + big_endian(string("shared"), 4) + "\x19" +
           two_bytes("(L;L;)V") + big_endian(0xA0 | names.size(), 1) + names + "\x19" + two_bytes("()I") +
           "\xA0" + tail;
  }

  std::string zipped(const std::string &contents) {
    return packed("zip", zlib_stream(contents), contents.size());
  }

  /// What a packed resource unpacks to, or why it does not.
  std::string unpacked(const std::string &resource) {
    std::string bytes = add("m", "p/A.class", resource, /*is_packed=*/true).build();
    Image image = Image::open(as_bytes(bytes), "modules").value();
    ReadBuffer buffer;
    Result<Bytes> contents = image.read(image.find("/m/p/A.class").value(), buffer);
    return contents ? as_text(*contents).str() : contents.error().file + ": " + contents.error().message;
  }
};

const std::string corrupt_resource = "modules!/m/p/A.class: its compressed data is corrupt";

} // namespace

TEST_CASE("An image finds each resource by its hash, and nothing else") {
  ImageBuilder builder;
  for (int i = 0; i < 60; ++i)
    builder.add("m", "p/q/" + std::to_string(i) + ".txt", std::to_string(i));
  std::string bytes = builder.build();
  Image image = Image::open(as_bytes(bytes), "modules").value();
  ReadBuffer buffer;
  for (int i = 0; i < 120; ++i) {
    std::optional<Image::Location> location = image.find("/m/p/q/" + std::to_string(i) + ".txt");
    REQUIRE(location.has_value() == (i < 60));
    if (location)
      CHECK(as_text(image.read(*location, buffer).value()).str() == std::to_string(i));
  }
  CHECK(image.modules_with_folder("p/q").front().str() == "m");
  CHECK(image.modules_with_folder("p.q").empty());
}

TEST_CASE("A damaged image is refused with its cause") {
  std::string bytes = ImageBuilder().add("m", "p/A.class", std::string(1000, 'x')).build();
  auto cause = [](const std::string &damaged) {
    return Image::open(as_bytes(damaged), "modules").error().message;
  };
  CHECK(cause("") == "not a JDK image");
  CHECK(cause("X" + bytes) == "not a JDK image");
  CHECK(cause(bytes.substr(0, 40)) == "the JDK image is truncated");
  CHECK(cause(std::string(bytes).replace(4, 4, "\2\2\2\2")) ==
        "version 514 of the JDK image format is not known");
  CHECK(cause(std::string(bytes.rend() - 4, bytes.rend()) + bytes.substr(4)) ==
        "this JDK image is for a machine of the other byte order");

  Image cut = Image::open(as_bytes(bytes).drop_back(500), "modules").value();
  ReadBuffer buffer;
  CHECK(cut.read(cut.find("/m/p/A.class").value(), buffer).error().message == "the JDK image is truncated");
}

TEST_CASE_METHOD(ImageFixture, "Compressed resources are unpacked") {
  SECTION("zip") {
    CHECK(unpacked(zipped(plain)) == plain);
  }
  SECTION("compact-cp") {
    CHECK(unpacked(packed("compact-cp", compact(), plain.size())) == plain);
  }
  SECTION("both") {
    CHECK(unpacked(zipped(packed("compact-cp", compact(), plain.size()))) == plain);
  }
}

TEST_CASE_METHOD(ImageFixture, "A corrupt resource is a problem") {
  SECTION("zip") {
    CHECK(unpacked(packed("zip", "nonsense", 10)) == corrupt_resource);
  }
  SECTION("too large") {
    CHECK(unpacked(packed("zip", zlib_stream(plain), UINT64_MAX)) == corrupt_resource);
  }
  SECTION("too many layers") {
    CHECK(unpacked(zipped(zipped(zipped(zipped(zipped(plain)))))) == corrupt_resource);
  }
  SECTION("wrong size") {
    CHECK(unpacked(packed("compact-cp", compact(), plain.size() + GENERATE(-20, 1))) == corrupt_resource);
  }
  SECTION("unknown constant") {
    CHECK(unpacked(packed("compact-cp", head + "\x63", 11)) == corrupt_resource);
  }
  SECTION("unknown method") {
    CHECK(unpacked(packed("lz4", "", 0)) ==
          "modules!/m/p/A.class: it is compressed by the unknown method `lz4`");
  }
}

TEST_CASE("No part of a module descriptor passes for a whole one") {
  std::string bytes =
      module_info({.name = "m", .exported = {"p"}, .concealed = {"q"}, .provided = {"p/S"}}, 17);
  CHECK(ModuleDescriptor::parse(as_bytes(bytes)).value().has("q"));
  for (size_t size = 0; size < bytes.size(); ++size)
    CHECK_FALSE(ModuleDescriptor::parse(as_bytes(bytes).take_front(size)));
}

} // namespace classlint::testing
