// What word processors and web pages put in place of plain characters.
#pragma once

#include <string>
#include <string_view>

namespace lyceum {

// No-break and zero-width spaces become plain ones, except within a number such as 12 345. Byte
// order marks go, since files that were joined have them anywhere, and so does a last Ctrl-Z.
void RemoveInvisibleCharacters(std::string& text);

// The likely fix for `text` that could not be read, if it has curly quotes; otherwise empty.
std::string_view CurlyQuoteHint(std::string_view text);

// "not JSON: ...", from the parser's `complaint` about `text`.
std::string NotJson(std::string_view complaint, std::string_view text);

}  // namespace lyceum
