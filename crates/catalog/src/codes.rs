//! The stable codes of diagnostics. A code is never reused for another kind of mistake.

use source::Code;

/// The codes from this one on are those of lints.
const FIRST_LINT: u16 = 900;

/// Each lint's code, with its name for flags and pragmas.
pub fn lints() -> impl Iterator<Item = (Code, String)> {
    ALL.iter().filter(|row| row.0.0 >= FIRST_LINT).map(|row| (row.0, row.1.to_lowercase().replace('_', "-")))
}

/// The lint that switches a diagnostic. What is an error in other places keeps its code where it is only a lint.
pub fn lint_of(code: Code) -> Code {
    if code.0 >= FIRST_LINT { code } else { NONSTANDARD }
}

macro_rules! codes {
    ($($number:literal $name:ident $summary:literal,)*) => {
        $(#[doc = $summary] pub const $name: Code = Code($number);)*

        /// Every code, with its name and a line that says what it stands for.
        pub const ALL: &[(Code, &str, &str)] = &[$(($name, stringify!($name), $summary)),*];

        /// The same as plain numbers, for the public API.
        pub mod numbers {
            $(#[doc = $summary] pub const $name: u16 = $number;)*
        }
    };
}

codes! {
    1 OPTIONS "An option has a bad value, or does not fit the shader.",
    2 LIMIT "The shader is past one of the compiler's or SPIR-V's limits.",
    3 ENCODING "The file is not ASCII or UTF-8 text.",
    4 INTERNAL "The compiler has a fault.",
    5 UNKNOWN_STAGE "Neither the options, a pragma nor the file's name give the stage.",
    6 UNREADABLE "The shader's file cannot be read.",
    100 BAD_TOKEN "A character, comment, string or number is malformed.",
    101 BAD_DIRECTIVE "A preprocessor directive is unknown or malformed.",
    102 CONDITIONAL "`#if`, `#else` and `#endif` do not match, or a condition cannot be computed.",
    103 MACRO_DEFINITION "A macro's definition is malformed, reserved or conflicts with an earlier one.",
    104 MACRO_CALL "A macro's arguments do not fit, or `##` gives no token.",
    105 USER_ERROR "The shader has an `#error`.",
    106 INCLUDE "An included file cannot be read.",
    107 VERSION "`#version` is missing, misplaced or not supported.",
    108 UNKNOWN_EXTENSION "The extension is not supported.",
    109 PRAGMA "A `#pragma` is malformed.",
    200 SYNTAX "The tokens do not form a declaration or statement.",
    201 RESERVED "The name is reserved.",
    300 NEEDS_EXTENSION "The feature needs an `#extension`.",
    301 NEEDS_VERSION "The feature needs another `#version`.",
    302 WRONG_STAGE "The feature belongs to other stages.",
    303 NEEDS_TARGET "The feature needs another target environment.",
    304 EXTENSION_USED "An extension whose behaviour is `warn` is used.",
    305 NOT_SUPPORTED "The compiler lacks this feature of HLSL or Slang.",
    400 UNDECLARED "The name is not declared.",
    401 REDECLARED "The name is declared twice, or a redeclaration does not fit.",
    402 WRONG_KIND "A type, function or variable stands where another of these is needed.",
    403 NO_MEMBER "The member or swizzle does not exist.",
    404 NOT_VISIBLE "The declaration is private to its type or its module.",
    405 IMPORT "A module cannot be read, or modules import each other.",
    500 TYPE_MISMATCH "The value cannot be converted to the type that is needed.",
    501 OPERANDS "The operator does not take these types.",
    502 CONSTRUCTOR "The arguments do not make a value of this type.",
    503 NO_OVERLOAD "No overload of the function takes these arguments.",
    504 AMBIGUOUS_CALL "Several overloads fit equally well.",
    505 NOT_WRITABLE "The target of an assignment or output cannot be written.",
    506 NOT_READABLE "The value cannot be read.",
    507 NOT_CONSTANT "A constant expression is needed.",
    508 INDEX "The index is out of range, or the value cannot be indexed.",
    509 ARRAY_SIZE "An array's size is missing, invalid or inconsistent.",
    510 ARGUMENT "An argument of a builtin function breaks that function's rules.",
    511 MEMORY_SEMANTICS "The scope and semantics are not a legal combination.",
    512 BAD_TYPE "The type cannot be used here, or its parameters are invalid.",
    513 CONFORMANCE "A type lacks what an interface or a constraint asks of it.",
    514 UNRESOLVED_RESOURCE "The resource or the memory that code uses cannot be told before the shader runs.",
    600 QUALIFIER "The qualifier is repeated, conflicts with another, or does not apply here.",
    601 LAYOUT "The layout qualifier is unknown, has a bad value, or does not apply here.",
    602 MISSING_LAYOUT "A required layout qualifier is missing.",
    603 OVERLAP "Locations, offsets or ids overlap.",
    604 INTERFACE "An input, output or block breaks the rules of its stage.",
    605 PRECISION "A precision is missing, or does not apply to the type.",
    606 INITIALIZER "An initializer is missing or not allowed.",
    607 RESOURCE_LIMIT "A value is past one of the `gl_Max...` limits.",
    608 ATTRIBUTE "The attribute is unknown, or does not apply here.",
    700 CONTROL_FLOW "A jump, label or call is not allowed at this place.",
    701 RETURN "A `return` does not fit its function.",
    702 FUNCTION "A function's declaration is invalid, or its definition is missing.",
    703 RECURSION "Functions call each other in a cycle.",
    704 ENTRY_POINT "The entry point is missing or has the wrong signature.",
    800 STAGE_MISMATCH "What a stage reads does not fit what the stage before it writes.",
    801 UNFED_INPUT "No output of the stage before feeds the input.",
    802 LINK_MISMATCH "Two units or stages declare one thing differently, or cannot be linked.",
    900 UNUSED "A variable or function is never used.",
    901 UNINITIALIZED "A variable is read before anything is stored in it.",
    902 UNREACHABLE "The code can never run.",
    903 MISSING_RETURN "A function can end without returning a value.",
    904 NONSTANDARD "The specification or the target forbids this, although glslang accepts it.",
    905 DIVERGENT_BARRIER "Only some invocations of its scope may reach a barrier or a cooperative operation.",
    906 SHARED_RACE "Two invocations use one element of shared memory, and one writes it, with no barrier between.",
    907 DIVERGENT_INDEX "The index of a descriptor can differ between invocations, and is not marked as non-uniform.",
    908 DIVERGENT_LANE "The lane of a broadcast can differ between invocations.",
    909 DIVERGENT_DERIVATIVE "A derivative is taken of a value that was computed in divergent control flow.",
    910 STALE_SPIN "A loop waits for a change in memory that is neither coherent nor volatile.",
    911 NARROW_SCOPE "The scope or the storage semantics of a barrier or an atomic leave out the memory that it guards.",
}
