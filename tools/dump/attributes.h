// The attributes of JVMS 4.7 and those that the JDK's tools add, except for Code.
#pragma once

#include "tools/dump/page.h"

namespace classlint::dump {

/// Writes an attribute's name and then calls `contents`, which ends that line. Bytes that it leaves unread
/// are written as they are.
void write_framed(Page &page, const RawAttribute &attribute, function_ref<void(Cursor &)> contents);

void write_attribute(Page &page, const RawAttribute &attribute);

/// Ends the current line, and writes that many lines below it. It stops, and gives false, when `row` does.
bool write_rows(Page &page, Cursor &in, size_t count, function_ref<bool()> row);

// Each of these adds to the current line, and gives false if it meets a tag that has no meaning.
bool write_annotation(Page &page, Cursor &in);
bool write_type_annotation(Page &page, Cursor &in);
bool write_element_value(Page &page, Cursor &in);

void write_stack_map_table(Page &page, Cursor &in);
/// The `StackMap` of Java ME.
void write_full_stack_map(Page &page, Cursor &in);

} // namespace classlint::dump
