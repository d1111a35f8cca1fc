// A reader for each format that has a file of its own.
#pragma once

#include "services/applications/handwriting/characters.h"

namespace lyceum::handwriting {

// "file:line: message", or for line 0 "file: message".
absl::Status Refusal(const SourceText& file, uint32_t line, std::string_view message);

absl::StatusOr<Characters> ReadPixelRows(const SourceText& file, const SourceText* idx_labels,
                                         Labels labels, Context& context);
absl::StatusOr<Characters> ReadStrokeLines(const SourceText& file, Labels labels, Context& context);
absl::StatusOr<Picture> ReadPng(const SourceText& file, Context& context);

}  // namespace lyceum::handwriting
