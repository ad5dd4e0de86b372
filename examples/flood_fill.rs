//! A small solver for Legwork's mms host. It floods the maze from the goal, taking unseen walls to
//! be open, and drives there and back until its route holds no surprises. Then it runs that route.
//!
//! ```text
//! cargo build --release --no-default-features --example flood_fill
//! legwork mouse mazes/*.txt -- target/release/examples/flood_fill
//! ```
//!
//! It needs only the standard library. With `--centre` it asks nothing that mms does not know, and
//! so runs there too.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    io,
};

type Cell = (i32, i32);

/// North, east, south and west, with x growing eastward and y northward.
const STEPS: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn ask(command: &str) -> String {
    println!("{command}");
    io::stdin().lines().next().and_then(Result::ok).expect("the host replies")
}

fn number(command: &str) -> i32 {
    ask(command).parse().expect("the reply is a number")
}

fn beside((x, y): Cell, side: usize) -> Cell {
    (x + STEPS[side].0, y + STEPS[side].1)
}

struct Mouse {
    size: Cell,
    cell: Cell,
    heading: usize,
    visited: HashSet<Cell>,
    walls: HashSet<(Cell, usize)>,
}

impl Mouse {
    /// Looks round a cell that is new, and says whether it was.
    fn sense(&mut self) -> bool {
        if !self.visited.insert(self.cell) {
            return false;
        }
        let (x, y) = self.cell;
        println!("setColor {x} {y} C");
        for (turn, probe) in ["wallFront", "wallRight", "wallBack", "wallLeft"].into_iter().enumerate() {
            let side = (self.heading + turn) % 4;
            if ask(probe) == "true" {
                self.walls.extend([(self.cell, side), (beside(self.cell, side), (side + 2) % 4)]);
                println!("setWall {x} {y} {}", ["n", "e", "s", "w"][side]);
            }
        }
        true
    }

    fn is_open(&self, cell: Cell, side: usize) -> bool {
        let (x, y) = beside(cell, side);
        (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y) && !self.walls.contains(&(cell, side))
    }

    /// The moves to the nearest target from every cell that may have a way there.
    fn flood(&self, targets: &[Cell]) -> HashMap<Cell, u32> {
        let mut moves: HashMap<Cell, u32> = targets.iter().map(|&target| (target, 0)).collect();
        let mut waiting: VecDeque<Cell> = targets.iter().copied().collect();
        while let Some(cell) = waiting.pop_front() {
            let further = moves[&cell] + 1;
            for next in (0..4).filter(|&side| self.is_open(cell, side)).map(|side| beside(cell, side)) {
                moves.entry(next).or_insert_with(|| {
                    waiting.push_back(next);
                    further
                });
            }
        }
        moves
    }

    /// Drives to a target and says whether it saw a new cell; `None` if there is no way.
    fn drive_to(&mut self, targets: &[Cell]) -> Option<bool> {
        let (mut explored, mut moves) = (self.sense(), self.flood(targets));
        while *moves.get(&self.cell)? > 0 {
            let downhill = |mouse: &Self, side| {
                mouse.is_open(mouse.cell, side) && moves[&beside(mouse.cell, side)] < moves[&mouse.cell]
            };
            let Some(turn) = [0, 1, 3, 2].into_iter().find(|turn| downhill(self, (self.heading + turn) % 4)) else {
                moves = self.flood(targets);
                continue;
            };
            for command in [&[][..], &["turnRight"], &["turnRight", "turnRight"], &["turnLeft"]][turn] {
                ask(command);
            }
            self.heading = (self.heading + turn) % 4;

            // One long move scores better than several short ones, but only known cells are safe.
            let mut cells = 0;
            while self.visited.contains(&self.cell) && downhill(self, self.heading) {
                println!("setText {} {} {}", self.cell.0, self.cell.1, moves[&self.cell]);
                self.cell = beside(self.cell, self.heading);
                cells += 1;
            }
            ask(&format!("moveForward {cells}"));
            explored |= self.sense();
        }
        Some(explored)
    }
}

fn main() {
    let (width, height) = (number("mazeWidth"), number("mazeHeight"));
    let (start, goals): (Cell, Vec<Cell>) = if std::env::args().any(|argument| argument == "--centre") {
        let middle = |side| (side - 1) / 2..=side / 2;
        ((0, 0), middle(width).flat_map(|x| middle(height).map(move |y| (x, y))).collect())
    } else {
        let goal = |index| (number(&format!("goalX {index}")), number(&format!("goalY {index}")));
        ((number("startX"), number("startY")), (0..number("goalCount")).map(goal).collect())
    };
    let mut mouse =
        Mouse { size: (width, height), cell: start, heading: 0, visited: HashSet::new(), walls: HashSet::new() };
    while let Some(explored) = mouse.drive_to(&goals) {
        if !explored {
            return eprintln!("score {}", ask("getStat score"));
        }
        mouse.drive_to(&[start]);
    }
    eprintln!("no way to the goal");
}
