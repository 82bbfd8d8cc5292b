//! The loop that runs LALRPOP's tables. It stands in for the one in `lalrpop_util`, whose stacks start empty and
//! which pays at each token for a kind of error recovery that this grammar does not use.

use lalrpop_util::ParseError;
use lalrpop_util::state_machine::{self, ParseResult, ParserAction, ParserDefinition, TokenTriple};

/// Few shaders nest deeply enough to need more.
const STACK: usize = 24;

/// A terminal whose variants are in the order of the grammar's list. LALRPOP's `match` on them costs a jump that
/// no processor can predict.
pub trait Numbered {
    /// None if the grammar lacks it.
    fn number(&self) -> Option<usize>;
}

pub fn drive<D: ParserDefinition<Token: Numbered, TokenIndex = usize>>(
    mut parser: D,
    mut tokens: impl Iterator<Item = Result<TokenTriple<D>, state_machine::ParseError<D>>>,
) -> ParseResult<D> {
    let (mut states, mut symbols) = (Vec::with_capacity(STACK), Vec::with_capacity(STACK));
    states.push(parser.start_state());
    loop {
        let next = tokens.next().transpose()?;
        let terminal = next.as_ref().and_then(|(_, token, _)| token.number());
        debug_assert_eq!(terminal, next.as_ref().and_then(|(_, token, _)| parser.token_to_index(token)));
        let start = next.as_ref().map(|(start, ..)| start.clone());
        let shift = loop {
            let state = states[states.len() - 1];
            let action = terminal.map_or_else(|| parser.eof_action(state), |terminal| parser.action(state, terminal));
            let Some(rule) = action.as_reduce() else { break action.as_shift() };
            if let Some(result) = parser.reduce(rule, start.as_ref(), &mut states, &mut symbols) {
                return result;
            }
        };
        match (shift.zip(terminal), next) {
            (Some((state, terminal)), Some((start, token, end))) => {
                states.push(state);
                symbols.push((start, parser.token_to_symbol(terminal, token), end));
            }
            (_, next) => return Err(unexpected(&parser, &states, next)),
        }
    }
}

#[cold]
fn unexpected<D: ParserDefinition>(
    parser: &D,
    states: &[D::StateIndex],
    found: Option<TokenTriple<D>>,
) -> state_machine::ParseError<D> {
    let expected = parser.expected_tokens_from_states(states);
    match found {
        Some(token) => ParseError::UnrecognizedToken { token, expected },
        None => ParseError::UnrecognizedEof { location: parser.start_location(), expected },
    }
}
