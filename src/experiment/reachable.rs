//! Whether a goal can be reached among obstacles, by a flood fill of 8×8 cells at a time.
//!
//! A block is a bitboard: a byte for each row, with the north-west cell in the lowest bit.

use crate::maze::{Maze, Pos};

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// The free cells of the block in this row and column of blocks.
fn free_cells(maze: &Maze, [row, col]: [usize; 2]) -> u64 {
    let (tiles, cols) = (maze.layout().tiles(), maze.size().cols() as usize);
    let lines = tiles[8 * row * cols..].chunks(cols).take(8).rev();
    lines.fold(0, |block, line| {
        let line = &line[8 * col..];
        let is_free: [u8; 8] = match line.first_chunk() {
            Some(whole) => whole.map(|tile| tile.is_free().into()),
            None => std::array::from_fn(|at| line.get(at).is_some_and(|tile| tile.is_free()).into()),
        };
        // The multiplication gathers the low bit of each byte in the top byte.
        block << 8 | u64::from_le_bytes(is_free).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The cells of `free` that are joined to `cells`.
fn fill(mut cells: u64, free: u64) -> u64 {
    loop {
        let grown = (cells | cells << 8 | cells >> 8 | (cells & !EAST_EDGE) << 1 | (cells & !WEST_EDGE) >> 1) & free;
        if grown == std::mem::replace(&mut cells, grown) {
            return cells;
        }
    }
}

/// Whether any goal can be reached from the start. The maze must have no thin walls.
pub(super) fn is_reachable(maze: &Maze) -> bool {
    maze.goals().iter().any(|&goal| are_joined(maze, maze.start(), goal))
}

/// Fills from each end in turn, toward the other, so that it soon ends if either is shut in or the ground is open.
fn are_joined(maze: &Maze, start: Pos, goal: Pos) -> bool {
    let [rows, cols] = [maze.size().rows(), maze.size().cols()].map(|cells| cells.div_ceil(8) as usize);
    let ends =
        [start, goal].map(|Pos { row, col }| ([row as usize / 8, col as usize / 8], 1 << (row % 8 * 8 + col % 8)));
    // Each block's free cells once they are needed, and those that each fill has reached.
    let mut blocks = vec![(None, [0u64; 2]); rows * cols];
    let mut waiting = ends.map(|end| vec![end]);
    for side in [0, 1].into_iter().cycle() {
        let Some(([row, col], entered)) = waiting[side].pop() else { break };
        let (free, reached) = &mut blocks[row * cols + col];
        let unreached = *free.get_or_insert_with(|| free_cells(maze, [row, col])) & !reached[side];
        let new = fill(entered & unreached, unreached);
        if new & reached[1 - side] != 0 {
            return true;
        }
        reached[side] |= new;

        let [target_row, target_col] = ends[1 - side].0;
        let mut vertical = [([row.wrapping_sub(1), col], new << 56), ([row + 1, col], new >> 56)];
        let mut horizontal =
            [([row, col.wrapping_sub(1)], (new & WEST_EDGE) << 7), ([row, col + 1], (new & EAST_EDGE) >> 7)];
        // The way that leads most toward the other end goes on the stack last.
        if target_row < row {
            vertical.reverse();
        }
        if target_col < col {
            horizontal.reverse();
        }
        let is_steep = target_row.abs_diff(row) > target_col.abs_diff(col);
        let (best, other) = if is_steep { (vertical, horizontal) } else { (horizontal, vertical) };
        for way @ ([row, col], entered) in [best[0], other[0], other[1], best[1]] {
            if row < rows && col < cols && entered & !blocks[row * cols + col].1[side] != 0 {
                waiting[side].push(way);
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{
        Grid, Size,
        generate::{Recipe, Share},
    };

    #[test]
    fn it_agrees_with_a_search_cell_by_cell() {
        let mut verdicts = [0; 2];
        for seed in 0..3000 {
            let size = Size::clamped(1 + seed % 37, 1 + seed % 43);
            let density = Share::clamped(f64::from(seed % 11) * 0.06);
            let Ok(maze) = (Recipe { size, density, seed: seed.into(), ..Recipe::default() }).generate() else {
                continue;
            };
            assert_eq!(is_reachable(&maze), Grid::new(&maze).is_solvable(), "seed {seed}");
            verdicts[usize::from(is_reachable(&maze))] += 1;
        }
        assert!(verdicts.iter().all(|&mazes| mazes > 1000), "{verdicts:?}");
    }
}
