//! The loop that runs LALRPOP's tables. It stands in for the one in `lalrpop_util`, whose stacks start empty and
//! which pays at each token for a kind of error recovery that this grammar does not use.

use lalrpop_util::ParseError;
use lalrpop_util::state_machine::{self, ParseResult, ParserAction, ParserDefinition, TokenTriple};

/// Few shaders nest deeply enough to need more.
const STACK: usize = 24;

pub fn drive<D: ParserDefinition>(
    mut parser: D,
    mut tokens: impl Iterator<Item = Result<TokenTriple<D>, state_machine::ParseError<D>>>,
) -> ParseResult<D> {
    let (mut states, mut symbols) = (Vec::with_capacity(STACK), Vec::with_capacity(STACK));
    let mut state = parser.start_state();
    states.push(state);
    while let Some(Ok((start, token, end))) = tokens.next() {
        let Some(terminal) = parser.token_to_index(&token) else {
            return Err(ParseError::InvalidToken { location: start });
        };
        let mut action = parser.action(state, terminal);
        // Only the end of the input can complete the parse, so no reduction here gives a result.
        while let Some(rule) = action.as_reduce() {
            parser.reduce(rule, Some(&start), &mut states, &mut symbols);
            action = parser.action(states[states.len() - 1], terminal);
        }
        let Some(next) = action.as_shift() else {
            let expected = parser.expected_tokens_from_states(&states);
            return Err(ParseError::UnrecognizedToken { token: (start, token, end), expected });
        };
        state = next;
        states.push(state);
        symbols.push((start, parser.token_to_symbol(terminal, token), end));
    }
    while let Some(rule) = parser.eof_action(states[states.len() - 1]).as_reduce() {
        if let Some(result) = parser.reduce(rule, None, &mut states, &mut symbols) {
            return result;
        }
    }
    let location = symbols.pop().map_or_else(|| parser.start_location(), |symbol| symbol.2);
    Err(ParseError::UnrecognizedEof { location, expected: parser.expected_tokens_from_states(&states) })
}
