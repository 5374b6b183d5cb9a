// The input is a JDK image. Its modules are resolved, and their packages and classes looked up and read.
#include "loader/source/image.h"
#include "loader/source/module_graph.h"
#include "verifier/base/hash.h"
#include "verifier/base/release.h"

using namespace classlint;

namespace {

class FuzzedImage final : public ModuleFinder {
public:
  explicit FuzzedImage(const Image &image) : image_(image) {}

  SmallVector<StringRef> module_names() const override { return image_.modules(); }
  Bytes read_descriptor(StringRef module, ReadBuffer &buffer) const override {
    return read(module, "module-info", buffer);
  }

  Bytes read(StringRef module, StringRef name, ReadBuffer &buffer) const {
    std::optional<Image::Location> location = image_.find(("/" + module + "/" + name + ".class").str());
    Bytes bytes = location ? image_.read(*location, buffer).value_or(Bytes()) : Bytes();
    // Hashing touches every byte, which lets the sanitizer judge the bounds.
    hash_text(as_text(bytes));
    return bytes;
  }

private:
  const Image &image_;
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Result<Image> image = Image::open(Bytes(data, size), "modules");
  if (!image)
    return 0;
  FuzzedImage finder(*image);
  ModuleGraph graph(finder, Release::newest_known);
  ReadBuffer buffer;
  for (StringRef name : finder.module_names()) {
    const ModuleDescriptor *module = graph.find(name);
    if (!module)
      continue;
    graph.is_resolved(*module);
    for (StringRef package : module->packages)
      for (StringRef holder : image->modules_with_folder(package))
        (void)finder.read(holder, (package + "/A").str(), buffer);
  }
  return 0;
}
