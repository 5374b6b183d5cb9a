#include "loader/inspect/inspection.h"

#include "loader/inspect/class_reader.h"

namespace classlint::inspect {

/// JVMS 5.3.3: an array class has its element's loader. Creating it loads the element, and does no more.
Result<Inspection> inspect_class(Program &program, StringRef name, bool has_compact_headers) {
  Inspection result{name.str()};
  StringRef element = name.ltrim('[');
  if (result.is_array()) {
    result.layout = lay_out_array(name.drop_front(), has_compact_headers);
    if (!element.consume_front("L") || !element.consume_back(";")) {
      result.origin.loader = "bootstrap";
      return result;
    }
  }
  Linker &linker = program.worker(0).linker;
  const Class &found = linker.load(program.loaders.first_to_find(element), linker.interner().intern(element));
  result.origin = origin_of(program, found);
  TRY_LET(loading, trace_loading(program, found, /*links=*/!result.is_array()));
  result.loading = std::move(loading);
  if (!found.is_loaded)
    result.layout.reset();
  if (!found.is_loaded || result.is_array())
    return result;

  ClassReader reader(program);
  TRY_LET(file, reader.open(found));
  result.methods = method_table_of(found);
  result.initialization = trace_initialization(linker, found, *file);
  result.lacks_code = is_stand_in(program, found);
  if (!found.is_interface()) {
    TRY_LET(layout, lay_out_instance(program, found, has_compact_headers));
    result.layout = std::move(layout);
  }
  return result;
}

} // namespace classlint::inspect
