//! Placing each op in a stream, from the last to the first.

use smallvec::SmallVec;

use super::{ENTRY, Node, StreamOptions};
use crate::prelude::*;

type Ids = SmallVec<[usize; 2]>;

/// Which stream each node is in, and which streams it launches. Streams go by their ids.
pub(super) struct Placement {
    streams: Vec<Draft>,
    /// The stream that each node joined, which may since have been merged into another.
    joined: Vec<usize>,
    children: Vec<Ids>,
    threshold: u64,
    is_automatic: bool,
}

struct Draft {
    /// The stream that this one was merged into, or else its own id.
    receiver: usize,
    cost: u64,
    first_node: usize,
    /// The far ends of the data edges, other than trigger edges, of its nodes.
    links: Vec<usize>,
}

impl Placement {
    pub fn new(nodes: &[Node], options: StreamOptions) -> Self {
        let longest_path = || nodes.iter().map(|node| node.path_cost).max().unwrap_or(1);
        let mut placement = Self {
            streams: Vec::new(),
            joined: vec![0; nodes.len()],
            children: vec![Ids::new(); nodes.len()],
            threshold: options.threshold.unwrap_or_else(longest_path),
            is_automatic: options.threshold.is_none(),
        };
        let mut triggered = vec![Ids::new(); nodes.len()];
        let mut links = vec![Ids::new(); if options.merges_interdependent { nodes.len() } else { 0 }];
        for (number, node) in nodes.iter().enumerate().skip(1) {
            triggered[node.trigger].push(number);
            let others =
                node.producers.iter().filter(|&&producer| producer != node.trigger && producer != ENTRY);
            for &producer in others.filter(|_| options.merges_interdependent) {
                links[number].push(producer);
                links[producer].push(number);
            }
        }
        for (number, node) in nodes.iter().enumerate().rev() {
            let mut candidates: Ids =
                triggered[number].iter().map(|&next| placement.stream_of(next)).collect();
            let head_start = if placement.is_automatic { node.path_cost } else { 0 };
            if options.merges_interdependent && candidates.len() > 1 {
                placement.merge_linked(number, &mut candidates, head_start);
            }
            let id = placement.choose(&candidates, head_start).unwrap_or_else(|| placement.open());
            candidates.retain(|&mut child| child != id && placement.streams[child].receiver == child);
            candidates.sort_by_key(|&child| placement.streams[child].first_node);
            (placement.joined[number], placement.children[number]) = (id, candidates);
            let stream = &mut placement.streams[id];
            (stream.cost, stream.first_node) = (stream.cost.saturating_add(node.cost), number);
            stream.links.extend(links.get(number).into_iter().flatten());
        }
        placement
    }

    pub fn stream_of(&mut self, node: usize) -> usize {
        self.survivor(self.joined[node])
    }

    pub fn cost(&self, id: usize) -> u64 {
        self.streams[id].cost
    }

    pub fn children(&self, node: usize) -> &[usize] {
        &self.children[node]
    }

    fn open(&mut self) -> usize {
        let id = self.streams.len();
        self.streams.push(Draft { receiver: id, cost: 0, first_node: 0, links: Vec::new() });
        id
    }

    fn survivor(&mut self, mut id: usize) -> usize {
        while let receiver = self.streams[id].receiver
            && receiver != id
        {
            self.streams[id].receiver = self.streams[receiver].receiver;
            id = self.streams[id].receiver;
        }
        id
    }

    fn merge(&mut self, absorbed: usize, receiver: usize) {
        let [from, into] = self.streams.get_disjoint_mut([absorbed, receiver]).expect("the streams differ");
        from.receiver = receiver;
        into.cost = into.cost.saturating_add(from.cost);
        into.first_node = into.first_node.min(from.first_node);
        if into.links.len() < from.links.len() {
            std::mem::swap(&mut into.links, &mut from.links);
        }
        into.links.extend(std::mem::take(&mut from.links));
    }

    fn is_cheap(&self, id: usize, extra: u64) -> bool {
        self.cost(id).saturating_add(extra) < self.threshold
    }

    /// Gathers the cheap `candidates` into bins, and picks the stream that the op which triggers them joins.
    fn choose(&mut self, candidates: &[usize], head_start: u64) -> Option<usize> {
        let (mut bin, mut costliest) = (None::<usize>, None::<(usize, u64)>);
        for &candidate in candidates {
            let mut grown = candidate;
            if self.is_cheap(candidate, head_start) {
                let extra =
                    if self.is_automatic { head_start.saturating_add(self.cost(candidate)) } else { 0 };
                if let Some(bin) = bin.filter(|&bin| self.is_cheap(bin, extra)) {
                    self.merge(candidate, bin);
                    grown = bin;
                }
                bin = Some(grown);
            }
            if costliest.is_none_or(|(_, cost)| self.cost(grown) > cost) {
                costliest = Some((grown, self.cost(grown)));
            }
        }
        let costliest = costliest?.0;
        let returning = self.stream_of(self.joined.len() - 1);
        let chosen = if candidates.contains(&returning) { returning } else { costliest };
        if let Some(bin) = bin.filter(|&bin| !self.is_automatic && bin != chosen && self.is_cheap(bin, 0)) {
            self.merge(bin, chosen);
        }
        Some(chosen)
    }

    /// Lets each of the `candidates` of `node` take in the cheap ones that it exchanges values with.
    fn merge_linked(&mut self, node: usize, candidates: &mut Ids, head_start: u64) {
        let linked = self.links_among(node, candidates);
        for (&candidate, others) in candidates.iter().zip(linked) {
            if self.streams[candidate].receiver != candidate {
                continue;
            }
            for other in others {
                let other = self.survivor(candidates[other]);
                if other != candidate && self.is_cheap(other, 0) {
                    self.merge(other, candidate);
                    if !self.is_cheap(candidate, head_start) {
                        break;
                    }
                }
            }
        }
        candidates.retain(|&mut id| self.streams[id].receiver == id);
    }

    /// For each of `candidates`, the positions of those that it is linked to, in order.
    fn links_among(&mut self, node: usize, candidates: &[usize]) -> Vec<Ids> {
        let positions: Map<usize, usize> = candidates.iter().copied().zip(0..).collect();
        // Both ends know each link. Leaving out the longest list keeps the total time near linear.
        let longest = candidates.iter().copied().max_by_key(|&id| self.streams[id].links.len());
        let mut linked = vec![Ids::new(); candidates.len()];
        for (position, &id) in candidates.iter().enumerate().filter(|&(_, &id)| Some(id) != longest) {
            let links = std::mem::take(&mut self.streams[id].links);
            for &placed in links.iter().filter(|&&far_end| far_end > node) {
                if let Some(&other) =
                    positions.get(&self.stream_of(placed)).filter(|&&other| other != position)
                {
                    linked[position].push(other);
                    linked[other].push(position);
                }
            }
            self.streams[id].links = links;
        }
        for others in &mut linked {
            others.sort_unstable();
            others.dedup();
        }
        linked
    }
}
