#include "tests/source/samples.h"

#include "loader/source/class_outline.h"
#include "verifier/base/text.h"

#include <llvm/Support/FileSystem.h>

#include <map>

namespace classlint::testing {

std::string utf8_constant(StringRef text) {
  return "\1" + big_endian(text.size(), 2) + text.str();
}

namespace {

class SamplePool {
public:
  /// These give the constant's index, in two bytes.
  std::string text(StringRef value) { return add(utf8_constant(value)); }
  std::string named(char tag, StringRef name) { return add(tag + text(name)); }

  std::string class_file(unsigned major_version, const std::string &body) const {
    // A Long comes last, so that readers meet a constant that takes two indexes.
    return "\xCA\xFE\xBA\xBE" + big_endian(major_version, 4) + big_endian(count_ + 3, 2) + bytes_ + "\5" +
           big_endian(0, 8) + body;
  }

private:
  std::string add(const std::string &constant) {
    bytes_ += constant;
    return big_endian(++count_, 2);
  }

  std::string bytes_;
  unsigned count_ = 0;
};

constexpr char class_tag = 7, module_tag = 19, package_tag = 20;

std::string native_u4(uint32_t value) {
  return {reinterpret_cast<const char *>(&value), sizeof value};
}

std::string native_u8(uint64_t value) {
  return {reinterpret_cast<const char *>(&value), sizeof value};
}

uint32_t sample_hash(StringRef name, uint32_t seed = 0x01000193) {
  for (uint8_t byte : name.bytes())
    seed = seed * 0x01000193 ^ byte;
  return seed & INT32_MAX;
}

} // namespace

std::string class_named(StringRef name, StringRef mark, unsigned major_version) {
  SamplePool pool;
  pool.text(mark);
  std::string body = big_endian(0x21, 2) + pool.named(class_tag, name);
  body += pool.named(class_tag, "java/lang/Object") + big_endian(0, 8);
  return pool.class_file(major_version, body);
}

std::string mark_of(const Entry *entry) {
  if (!entry)
    return "absent";
  ReadBuffer buffer;
  Result<Bytes> bytes = read(*entry, buffer);
  if (!bytes)
    return bytes.error().message;
  std::optional<ClassOutline> file = ClassOutline::read(*bytes);
  return file ? file->text(1).str() : "no class";
}

std::string jar_of(StringRef name, StringRef mark) {
  return JarBuilder().add(name.str() + ".class", class_named(name, mark)).build();
}

std::string module_info(const ModuleSample &module, unsigned release) {
  SamplePool pool;
  auto u2 = [](size_t value) { return big_endian(value, 2); };
  auto rows = [&](char tag, const Texts &names, const std::string &rest) {
    std::string bytes;
    for (const std::string &name : names)
      bytes += pool.named(tag, name) + rest;
    return bytes;
  };
  auto attribute = [&](StringRef name, const std::string &body) {
    return pool.text(name) + big_endian(body.size(), 4) + body;
  };
  std::string self = pool.named(module_tag, module.name);
  std::string provider =
      module.concealed.empty() ? u2(0) : u2(1) + pool.named(class_tag, module.concealed.front() + "/A");
  std::string body = self + u2(0) + u2(0);
  body += u2(module.required.size() + module.required_statically.size());
  body += rows(module_tag, module.required, u2(0) + u2(0));
  body += rows(module_tag, module.required_statically, u2(0x40) + u2(0));
  body += u2(module.exported.size() + module.exported_to_friends.size());
  body += rows(package_tag, module.exported, u2(0) + u2(0));
  body += rows(package_tag, module.exported_to_friends, u2(0) + u2(1) + self) + u2(0);
  body += u2(module.used.size()) + rows(class_tag, module.used, "");
  body += u2(module.provided.size()) + rows(class_tag, module.provided, provider);

  std::string attributes = u2(3) + attribute("Module", body);
  attributes +=
      attribute("ModulePackages", u2(module.concealed.size()) + rows(package_tag, module.concealed, ""));
  attributes += attribute("ModuleResolution", u2(module.is_incubator));
  return pool.class_file(release + 44, u2(0x8000) + std::string(10, '\0') + attributes);
}

uint32_t ImageBuilder::string(StringRef text) {
  size_t known = strings_.find(text.str() + '\0');
  if (known != std::string::npos)
    return known;
  strings_ += text.str() + '\0';
  return strings_.size() - text.size() - 1;
}

std::string ImageBuilder::packed(StringRef method, StringRef stream, uint64_t unpacked_size) {
  return native_u4(0xCAFEFAFA) + native_u8(stream.size()) + native_u8(unpacked_size) +
         native_u4(string(method)) + native_u4(0) + "\1" + stream.str();
}

ImageBuilder &ImageBuilder::add(const ModuleSample &module, unsigned release) {
  modules_.push_back(module.name);
  add(module.name, "module-info.class", module_info(module, release));
  for (const Texts *packages : {&module.exported, &module.concealed, &module.exported_to_friends})
    for (const std::string &package : *packages)
      add(module.name, package + "/A.class", class_named(package + "/A", "image"));
  return *this;
}

ImageBuilder &ImageBuilder::add(StringRef module, StringRef path, StringRef contents, bool is_packed) {
  StringRef parent = package_of(path);
  auto [base, extension] = path.drop_front(parent.size()).ltrim('/').rsplit('.');
  locate(module, parent, base, extension, contents, is_packed);
  for (; !parent.empty(); parent = package_of(parent)) {
    std::string dotted = parent.str();
    std::replace(dotted.begin(), dotted.end(), '/', '.');
    folders_.emplace_back(dotted, module);
  }
  return *this;
}

uint32_t ImageBuilder::locate(StringRef module, StringRef parent, StringRef base, StringRef extension,
                              StringRef contents, bool is_packed) {
  auto part = [](const char *before, StringRef text, const char *after) {
    return text.empty() ? "" : before + text.str() + after;
  };
  uint32_t location = locations_.size();
  names_.emplace_back(part("/", module, "/") + part("", parent, "/") + base.str() + part(".", extension, ""),
                      location);
  size_t values[] = {string(module),    string(parent), string(base),
                     string(extension), data_.size(),   is_packed ? contents.size() : 0,
                     contents.size()};
  for (size_t kind = 1; kind <= std::size(values); ++kind)
    locations_ += static_cast<char>(kind << 3 | 3) + big_endian(values[kind - 1], 4);
  locations_ += '\0';
  data_ += contents;
  return location;
}

std::string ImageBuilder::hash_table() const {
  size_t length = 2 * names_.size() + 1;
  std::map<uint32_t, decltype(names_)> buckets;
  for (const auto &name : names_)
    buckets[sample_hash(name.first) % length].push_back(name);
  std::vector<uint32_t> redirects(length), offsets(length);
  for (const auto &[bucket, names] : buckets) {
    for (uint32_t seed = 1; redirects[bucket] == 0; ++seed) {
      std::vector<uint32_t> tried = offsets;
      size_t slot = 0, placed = 0;
      for (const auto &[name, location] : names)
        placed += std::exchange(tried[slot = sample_hash(name, seed) % length], location) == 0;
      if (placed < names.size())
        continue;
      offsets = tried;
      redirects[bucket] = names.size() == 1 ? ~slot : seed;
    }
  }
  std::string table;
  for (uint32_t value : llvm::concat<uint32_t>(redirects, offsets))
    table += native_u4(value);
  return table;
}

std::string ImageBuilder::build() {
  std::string children;
  for (const std::string &module : modules_)
    children += native_u4(locate("modules", "", module, "", ""));
  locate("", "", "/modules", "", children);
  std::map<std::string, std::string> packages;
  for (const auto &[package, module] : folders_)
    packages[package] += native_u4(0) + native_u4(string(module));
  for (const auto &[package, pairs] : packages)
    locate("packages", "", package, "", pairs);

  std::string table = hash_table();
  return native_u4(0xCAFEDADA) + native_u4(0x10000) + native_u4(0) + native_u4(names_.size()) +
         native_u4(table.size() / 8) + native_u4(locations_.size()) + native_u4(strings_.size()) + table +
         locations_ + strings_ + data_;
}

void PathFixture::open(const Texts &inputs, const Texts &dependencies) {
  ClassPathOptions options{.release = release, .isolate = isolate};
  for (const std::string &input : inputs)
    options.inputs.push_back(path_of(input));
  for (const std::string &dependency : dependencies)
    options.dependencies.push_back(path_of(dependency));
  class_path.emplace(options, Workers(threads));
}

void PathFixture::write_class(StringRef root, StringRef name, StringRef mark) const {
  write((root + "/" + name + ".class").str(), class_named(name, mark));
}

void PathFixture::link(StringRef relative_path, StringRef target) const {
  REQUIRE_FALSE(llvm::sys::fs::create_link(target, path_of(relative_path)));
}

std::string PathFixture::relative(StringRef file) const {
  file.consume_front(path() + "/");
  return file.str();
}

Texts PathFixture::files() const {
  Texts list;
  for (const Entry *entry : class_path->inputs()) {
    REQUIRE(entry->input == list.size());
    list.push_back(relative(file_of(*entry)));
  }
  return list;
}

Texts PathFixture::names() const {
  Texts list;
  for (const Entry *entry : class_path->inputs())
    list.push_back(entry->name.str());
  return list;
}

Texts PathFixture::describe(ArrayRef<Problem> list) const {
  Texts lines;
  for (const Problem &one : list)
    lines.push_back(relative(one.file) + ": " + one.message);
  return lines;
}

} // namespace classlint::testing
