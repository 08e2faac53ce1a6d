# Translates INPUT, a .layout.wgsl file of structs and typed constants, into the C++ header OUTPUT.
file(READ ${INPUT} source)
string(REGEX REPLACE " *//[^\n]*" "" source "${source}")
string(REGEX MATCHALL "#include [^\n]*" includes "${source}")
string(REGEX REPLACE "#include [^\n]*" "" source "${source}")
list(TRANSFORM includes REPLACE "\\.wgsl" ".h")
list(JOIN includes "\n" includes)
string(REGEX REPLACE "\n +([A-Za-z0-9_]+): ([^\n]+)," "\n  alignas(kAlignment<\\2>) \\2 \\1{};" source "${source}")
string(REGEX REPLACE "\n}" "\n};" source "${source}")
string(REGEX REPLACE "const ([A-Za-z0-9_]+): ([a-z0-9]+) =" "inline constexpr \\2 \\1 =" source "${source}")
file(WRITE ${OUTPUT}
  "#pragma once\n#include \"core/wgsl_types.h\"\n${includes}\nnamespace farfield::wgsl {\n${source}}\n")
