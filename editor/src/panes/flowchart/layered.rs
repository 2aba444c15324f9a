//! Lays out a directed graph in layers from the top down, in the manner of Sugiyama.
//!
//! An edge that spans layers gets a waypoint in each, which takes room as a box does, so no edge
//! passes behind a box. Edges to one box share their waypoints, and so join into one line.

use std::collections::BTreeMap;

use egui::{Pos2, Rect, Vec2, pos2};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, DfsPostOrder, Walker};

/// The most layers that all edges together may cross, which keeps any layout within a moment.
const MOST_CROSSINGS: usize = 50_000;
const BOX_GAP: f32 = 22.0;
const LINE_GAP: f32 = 14.0;
const LAYER_GAP: f32 = 34.0;

pub(super) struct Layout {
    /// For each node.
    pub(super) boxes: Vec<Rect>,
    /// For each edge, from its source to its target. Each stretch leaves and arrives vertically.
    pub(super) routes: Vec<Vec<Pos2>>,
}

/// A box or a waypoint.
#[derive(Default)]
struct Slot {
    size: Vec2,
    layer: usize,
    /// Its middle: at first its rank in its layer, in the end a length.
    x: f32,
    above: Vec<usize>,
    below: Vec<usize>,
}

/// Places nodes of the given sizes, the first of which is the start. Gives `None` if the graph is
/// too tangled.
pub(super) fn layout(graph: &DiGraph<Vec2, ()>) -> Option<Layout> {
    let layers = assign_layers(graph);
    let slot = |(&size, &layer)| Slot {
        size,
        layer,
        ..Slot::default()
    };
    let mut slots: Vec<_> = graph.node_weights().zip(&layers).map(slot).collect();
    let chains = thread_edges(graph, &mut slots)?;

    let mut rows = vec![Vec::new(); layers.iter().max().map_or(0, |last| last + 1)];
    for (index, slot) in slots.iter().enumerate() {
        rows[slot.layer].push(index);
    }
    order_rows(&mut rows, &mut slots);
    place_rows(&rows, &mut slots);

    let bands = bands(&rows, &slots);
    let to_box = |slot: &Slot| {
        Rect::from_min_size(
            pos2(slot.x - slot.size.x / 2.0, bands[slot.layer].0),
            slot.size,
        )
    };
    let boxes: Vec<_> = slots[..graph.node_count()].iter().map(to_box).collect();
    let routes = chains
        .iter()
        .map(|chain| route(chain, &slots, &boxes, &bands))
        .collect();
    Some(Layout { boxes, routes })
}

/// Puts each node just under the lowest that leads to it, leaving aside edges that close a loop.
fn assign_layers(graph: &DiGraph<Vec2, ()>) -> Vec<usize> {
    // In reverse post-order, only an edge that closes a loop points backward.
    let mut order = Vec::new();
    let mut search = DfsPostOrder::empty(graph);
    for root in graph.node_indices() {
        search.move_to(root);
        order.extend((&mut search).iter(graph));
    }
    order.reverse();
    let mut ranks = vec![0; order.len()];
    for (rank, node) in order.iter().enumerate() {
        ranks[node.index()] = rank;
    }
    let onward = |node: NodeIndex| {
        let ranks = &ranks;
        graph
            .neighbors(node)
            .map(NodeIndex::index)
            .filter(move |&next| ranks[next] > ranks[node.index()])
    };

    let mut layers = vec![0; order.len()];
    for &node in &order {
        for next in onward(node) {
            layers[next] = layers[next].max(layers[node.index()] + 1);
        }
    }
    // What the start does not lead to sinks to where it joins the rest.
    let mut reached = Dfs::new(graph, NodeIndex::new(0));
    while reached.next(graph).is_some() {}
    for node in order
        .iter()
        .rev()
        .filter(|node| !reached.discovered[node.index()])
    {
        if let Some(highest) = onward(*node).map(|next| layers[next]).min() {
            layers[node.index()] = highest - 1;
        }
    }
    layers
}

/// Gives the slots that each edge passes, from its source to its target, and links them.
fn thread_edges(graph: &DiGraph<Vec2, ()>, slots: &mut Vec<Slot>) -> Option<Vec<Vec<usize>>> {
    let mut waypoints = BTreeMap::new();
    let (mut chains, mut crossings) = (Vec::new(), 0);
    for edge in graph.raw_edges() {
        let (source, target) = (edge.source().index(), edge.target().index());
        let (from, to) = (slots[source].layer, slots[target].layer);
        let mut chain = vec![source];
        for distance in 1..from.abs_diff(to) {
            let layer = if from < to {
                from + distance
            } else {
                from - distance
            };
            chain.push(*waypoints.entry((target, layer)).or_insert_with(|| {
                slots.push(Slot {
                    layer,
                    ..Slot::default()
                });
                slots.len() - 1
            }));
        }
        chain.push(target);
        crossings += chain.len() - 2;
        if crossings > MOST_CROSSINGS {
            return None;
        }
        for &[a, b] in chain.array_windows().filter(|_| from != to) {
            let (upper, lower) = if from < to { (a, b) } else { (b, a) };
            if !slots[upper].below.contains(&lower) {
                slots[upper].below.push(lower);
                slots[lower].above.push(upper);
            }
        }
        chains.push(chain);
    }
    Some(chains)
}

/// Sorts each row by where its neighbours are, which undoes most crossings.
fn order_rows(rows: &mut [Vec<usize>], slots: &mut [Slot]) {
    // The last sweep goes down, so that siblings end in the order in which they were written.
    for is_downward in [true, false, true, false, true] {
        for row in sweep(rows.len(), is_downward) {
            let key = |&index: &usize| {
                let slot = &slots[index];
                let neighbours = if is_downward {
                    &slot.above
                } else {
                    &slot.below
                };
                (mean_x(neighbours, slots).unwrap_or(slot.x), index)
            };
            let mut keyed: Vec<_> = rows[row].iter().map(key).collect();
            keyed.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (rank, (_, index)) in keyed.into_iter().enumerate() {
                (rows[row][rank], slots[index].x) = (index, rank as f32);
            }
        }
    }
}

/// Moves each slot as near to its neighbours as its row allows.
fn place_rows(rows: &[Vec<usize>], slots: &mut [Slot]) {
    const SWEEPS: usize = 17;
    for pass in 0..SWEEPS {
        for row in sweep(rows.len(), pass % 2 == 0).map(|row| &rows[row]) {
            let wish = |&index: &usize| {
                let slot = &slots[index];
                let sides = [
                    mean_x(&slot.above, slots),
                    mean_x(&slot.below, slots).filter(|_| pass > 0),
                ];
                match sides {
                    // The last sweep hangs each slot under those above it, which straightens chains.
                    [Some(above), _] if pass == SWEEPS - 1 => above,
                    [Some(above), Some(below)] => above.midpoint(below),
                    [above, below] => above.or(below).unwrap_or(slot.x),
                }
            };
            let spacing = |&[left, right]: &[usize; 2]| {
                let widths = [slots[left].size.x, slots[right].size.x];
                widths[0].midpoint(widths[1])
                    + if widths.contains(&0.0) {
                        LINE_GAP
                    } else {
                        BOX_GAP
                    }
            };
            let wishes: Vec<_> = row.iter().map(wish).collect();
            let spacings: Vec<_> = row.array_windows().map(spacing).collect();
            for (&index, x) in row.iter().zip(spread(&wishes, &spacings)) {
                slots[index].x = x;
            }
        }
    }
}

/// The positions nearest to `wishes`, by least squares, that keep their order and `spacings`.
fn spread(wishes: &[f32], spacings: &[f32]) -> Vec<f32> {
    let mut offsets = vec![0.0];
    for (index, spacing) in spacings.iter().enumerate() {
        offsets.push(offsets[index] + spacing);
    }
    // Neighbours that are in each other's way form a block, which sits at the mean of its wishes.
    let mut blocks: Vec<(f32, usize)> = Vec::new();
    for (wish, offset) in wishes.iter().zip(&offsets) {
        let (mut sum, mut count) = (wish - offset, 1);
        while let Some((more, others)) =
            blocks.pop_if(|(more, others)| *more / *others as f32 > sum / count as f32)
        {
            (sum, count) = (sum + more, count + others);
        }
        blocks.push((sum, count));
    }
    let starts = blocks
        .into_iter()
        .flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f32, count));
    starts
        .zip(offsets)
        .map(|(start, offset)| start + offset)
        .collect()
}

/// The top and bottom of each row. Lines that run far sideways get more room under it.
fn bands(rows: &[Vec<usize>], slots: &[Slot]) -> Vec<(f32, f32)> {
    let mut top = 0.0;
    let band = |row: &Vec<usize>| {
        let members = || row.iter().map(|&index| &slots[index]);
        let height = members().map(|slot| slot.size.y).fold(0.0, f32::max);
        let runs = members().flat_map(|slot| {
            slot.below
                .iter()
                .map(|&next| (slots[next].x - slot.x).abs())
        });
        let band = (top, top + height);
        top += height + LAYER_GAP + (runs.fold(0.0, f32::max) * 0.07).min(80.0);
        band
    };
    rows.iter().map(band).collect()
}

fn route(chain: &[usize], slots: &[Slot], boxes: &[Rect], bands: &[(f32, f32)]) -> Vec<Pos2> {
    let (source, target) = (chain[0], chain[chain.len() - 1]);
    if source == target {
        let corner = boxes[source].right_bottom();
        let (right, left) = (corner.x - 6.0, corner.x - 22.0);
        return vec![
            pos2(right, corner.y),
            pos2(right.midpoint(left), corner.y + 14.0),
            pos2(left, corner.y),
        ];
    }
    let is_upward = slots[source].layer > slots[target].layer;
    let mut points = Vec::new();
    for &index in chain {
        let slot = &slots[index];
        // A way back keeps to one side, clear of the ways down.
        let x = slot.x + if is_upward { slot.size.x * 0.3 } else { 0.0 };
        let (top, bottom) = bands[slot.layer];
        let heights = match (index == source, index == target, is_upward) {
            (true, _, false) => [top + slot.size.y, bottom],
            (_, true, true) => [bottom, top + slot.size.y],
            (true, _, true) | (_, true, false) => [top, top],
            (_, _, false) => [top, bottom],
            (_, _, true) => [bottom, top],
        };
        points.extend(heights.map(|y| pos2(x, y)));
    }
    points.dedup();
    points
}

fn sweep(count: usize, is_downward: bool) -> impl Iterator<Item = usize> {
    (0..count).map(move |row| if is_downward { row } else { count - 1 - row })
}

fn mean_x(indices: &[usize], slots: &[Slot]) -> Option<f32> {
    (!indices.is_empty())
        .then(|| indices.iter().map(|&index| slots[index].x).sum::<f32>() / indices.len() as f32)
}

#[cfg(test)]
mod tests {
    use egui::vec2;
    use proptest::prelude::*;

    use super::*;

    fn graph(nodes: usize, edges: impl IntoIterator<Item = (u32, u32)>) -> DiGraph<Vec2, ()> {
        let mut graph = DiGraph::new();
        for node in 0..nodes {
            graph.add_node(vec2(
                60.0 + (node % 3 * 90) as f32,
                20.0 + (node % 4 * 25) as f32,
            ));
        }
        graph.extend_with_edges(edges);
        graph
    }

    #[test]
    fn siblings_stand_side_by_side_in_written_order_above_where_they_join() {
        let boxes = layout(&graph(5, [(0, 1), (0, 2), (0, 3), (1, 4), (3, 4), (4, 0)]))
            .unwrap()
            .boxes;
        assert!(boxes[1].right() < boxes[2].left() && boxes[2].right() < boxes[3].left());
        assert_eq!(boxes[1].top(), boxes[3].top());
        assert!(boxes[0].bottom() < boxes[1].top() && boxes[3].bottom() < boxes[4].top());
    }

    #[test]
    fn crowded_slots_share_the_shift() {
        assert_eq!(
            spread(&[0.0, 0.0, 100.0], &[10.0, 10.0]),
            [-5.0, 5.0, 100.0]
        );
    }

    #[test]
    fn a_graph_that_is_too_tangled_is_refused() {
        let edges = (1..400).flat_map(|node| [(node - 1, node), (node, 399)]);
        assert!(layout(&graph(400, edges)).is_none());
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]

        #[test]
        fn boxes_never_overlap_and_routes_join_them_without_entering_any(
            edges in prop::collection::vec((0..14_u32, 0..14_u32), 0..26),
        ) {
            let Layout { boxes, routes } = layout(&graph(14, edges.clone())).unwrap();
            for (index, rect) in boxes.iter().enumerate() {
                prop_assert!(boxes[..index].iter().all(|other| !other.intersects(*rect)));
                prop_assert!(routes.iter().flatten().all(|&point| !rect.shrink(0.5).contains(point)));
            }
            for ((source, target), route) in edges.into_iter().zip(routes) {
                prop_assert!(boxes[source as usize].expand(0.5).contains(route[0]));
                prop_assert!(boxes[target as usize].expand(0.5).contains(route[route.len() - 1]));
            }
        }
    }
}
