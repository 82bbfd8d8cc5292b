//! The loop that runs LALRPOP's tables. It stands in for the one in `lalrpop_util`, whose stacks start empty and
//! which pays at each token for a kind of error recovery that this grammar does not use.

use lalrpop_util::ParseError;
use lalrpop_util::state_machine::{self, ParseResult, ParserAction, ParserDefinition, TokenTriple};

/// Few shaders nest deeply enough to need more.
const STACK: usize = 24;

/// A terminal whose variants are in the order of the grammar's list. LALRPOP's `match` on them costs a jump that
/// no processor can predict.
pub trait Numbered {
    /// Past the list if the grammar lacks it.
    fn number(&self) -> usize;

    /// How many terminals the grammar has.
    const COUNT: usize;
}

pub fn drive<D: ParserDefinition<Token: Numbered, TokenIndex = usize>>(
    mut parser: D,
    mut tokens: impl Iterator<Item = Result<TokenTriple<D>, state_machine::ParseError<D>>>,
) -> ParseResult<D> {
    let (mut states, mut symbols) = (Vec::with_capacity(STACK), Vec::with_capacity(STACK));
    states.push(parser.start_state());
    loop {
        let next = tokens.next().transpose()?;
        let terminal = next.as_ref().map_or(usize::MAX, |(_, token, _)| token.number());
        let is_listed = terminal < D::Token::COUNT;
        debug_assert_eq!(is_listed.then_some(terminal), next.as_ref().and_then(|own| parser.token_to_index(&own.1)));
        let start = next.as_ref().map(|(start, ..)| start.clone());
        let shift = loop {
            let state = states[states.len() - 1];
            let action = if is_listed { parser.action(state, terminal) } else { at_end(&parser, state) };
            let Some(rule) = action.as_reduce() else { break action.as_shift() };
            if let Some(result) = parser.reduce(rule, start.as_ref(), &mut states, &mut symbols) {
                return result;
            }
        };
        match (shift.filter(|_| is_listed), next) {
            (Some(state), Some((start, token, end))) => {
                states.push(state);
                symbols.push((start, parser.token_to_symbol(terminal, token), end));
            }
            (_, next) => return Err(unexpected(&parser, &states, next)),
        }
    }
}

#[cold]
fn at_end<D: ParserDefinition>(parser: &D, state: D::StateIndex) -> D::Action {
    parser.eof_action(state)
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
