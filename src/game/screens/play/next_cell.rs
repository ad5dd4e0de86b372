//! Which waiting cell a search expands next, and why.

use std::collections::BTreeSet;

use crate::{
    game::sim::Race,
    maze::{Cost, Pos},
    picture::Cells,
    race::{Algorithm, LaneSettings, Mark},
    search::{Event, Rank, Structure, Ties},
    text::{count, readable},
};

/// A cell in the frontier.
#[derive(Clone, Copy)]
pub(super) struct WaitingCell {
    pub pos: Pos,
    pub rank: Option<Rank>,
    /// Whether the last expansion added it.
    pub is_new: bool,
}

/// The waiting cells, the answer first. Those of a stack or queue follow in the order that they would leave it.
pub(super) fn waiting_cells(race: &Race) -> Vec<WaitingCell> {
    let (lane, grid) = (&race.frontier.lanes[0], &race.active.grid);
    let (driver, Some(Event::Taken(next)), Some(cells)) = (lane.guide.driver(), lane.last_step.last(), race.cells(0))
    else {
        return Vec::new();
    };
    let is_ranked = matches!(driver.structure(), Some(Structure::Heap { .. }));
    let slots = driver.structure().into_iter().flat_map(|it| it.slots_in_order(|slot| driver.slot(slot)?.next));
    let rank = next.rank(&lane.guide.settings().rules(), grid).filter(|_| is_ranked);
    let waiting = slots.filter_map(|slot| driver.slot(slot)).map(|entry| (entry.cell, entry.rank));
    let mut entries: Vec<_> = std::iter::once((next.cell, rank)).chain(waiting).collect();
    entries.sort_by_key(|(_, rank)| rank.map(|rank| rank.f));

    let mut listed = BTreeSet::new();
    entries.retain(|&(cell, _)| cells.cell(grid.pos(cell)).1.mark != Mark::Expanded && listed.insert(cell));
    let was_added = |cell| {
        let adds = |event: &Event| matches!(event, Event::Discovered(it) | Event::Repeated(it) | Event::Reparented(it) if it.cell == cell);
        lane.last_step.iter().any(adds)
    };
    entries.into_iter().map(|(cell, rank)| WaitingCell { pos: grid.pos(cell), rank, is_new: was_added(cell) }).collect()
}

fn tie_rule(ties: Ties) -> &'static str {
    match ties {
        Ties::Newest => "the one added last",
        Ties::Oldest => "the one that has waited longest",
        Ties::LowestH => "the one nearest the flag, then the one added last",
        Ties::Heap => "the one that the heap has on top",
    }
}

pub(super) fn rule(search: LaneSettings) -> String {
    let lowest =
        |what| format!("It takes the lowest number: {what}. If numbers are equal, it takes {}.", tie_rule(search.ties));
    match search.algo {
        Algorithm::Dfs => "It keeps a stack, and takes the cell that was added last.".into(),
        Algorithm::Bfs => "It keeps a queue, and takes the cell that has waited longest.".into(),
        Algorithm::Dijkstra => lowest("the path cost from the start"),
        Algorithm::Greedy => lowest("its estimate of the distance to the flag, as if there were no walls"),
        _ if search.weight != Default::default() => {
            lowest("the path cost from the start plus a weighted estimate of the rest")
        }
        _ => lowest("the path cost from the start plus an estimate of the rest"),
    }
}

/// Why the first of `waiting` comes before `guess`.
pub(super) fn explain(search: LaneSettings, waiting: &[WaitingCell], guess: Pos) -> String {
    let place = waiting.iter().position(|cell| cell.pos == guess).unwrap_or_default();
    let (others, f) = (count(place as f64, "cell"), |at: usize| Some(waiting.get(at)?.rank?.f));
    let number = |f: Cost| readable(f.moves(), 2);
    match f(0).zip(f(place)) {
        Some((best, own)) if best < own => format!("Yours has {}, but the lowest is {}.", number(own), number(best)),
        Some((best, _)) => format!("Both have {}, so it takes {}.", number(best), tie_rule(search.ties)),
        None if search.algo == Algorithm::Dfs => format!("The stack had {others} on top of yours, added after it."),
        None => format!("The queue had {others} in front of yours, added before it."),
    }
}
