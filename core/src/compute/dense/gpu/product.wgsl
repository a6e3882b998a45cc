// The twin of `Packed::multiply`.

const TILE = 64u;
const DEPTH = 16u;

struct Arguments {
    left: View,
    right: View,
    out: View,
    groups: u32,
    // 0 for zero, 1 for what `out` holds, 2 for the bias.
    start: u32,
}

@group(0) @binding(0) var<storage> given: Arguments;
@group(0) @binding(1) var<storage> left: array<f32>;
@group(0) @binding(2) var<storage> right: array<f32>;
@group(0) @binding(3) var<storage, read_write> out: array<f32>;
@group(0) @binding(4) var<storage> bias: array<f32>;

// DEPTH rows each, of a tile's rows and of its columns. The spare value spreads them over the banks.
const PITCH = TILE + 1u;
var<workgroup> left_slab: array<f32, DEPTH * PITCH>;
var<workgroup> right_slab: array<f32, DEPTH * PITCH>;

fn in_group(view: View, group: u32) -> View {
    var moved = view;
    moved.offset += group * view.group_step;
    return moved;
}

fn put(view: View, row: u32, column: u32, sum: f32) {
    if row < view.rows && column < view.columns {
        var start = 0.0;
        if given.start == 1u {
            start = out[at(view, row, column)];
        } else if given.start == 2u {
            start = bias[column];
        }
        out[at(view, row, column)] = start + sum;
    }
}

// A slab's value to fetch, as its depth and its place in the tile. Neighbours read neighbours.
fn fetched(index: u32, depth_step: u32) -> vec2u {
    return select(vec2u(index / TILE, index % TILE), vec2u(index % DEPTH, index / DEPTH), depth_step == 1u);
}

// A workgroup for each tile, and an invocation for 4 × 4 of its values, 16 apart.
@compute @workgroup_size(THREADS)
fn product(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let tiles = (vec2u(given.out.rows, given.out.columns) + TILE - 1u) / TILE;
    let tile = number_of(workgroup);
    let group = tile / (tiles.x * tiles.y);
    if group >= given.groups {
        return;
    }
    let corner = vec2u(tile / tiles.y % tiles.x, tile % tiles.y) * TILE;
    let a = in_group(given.left, group);
    let b = in_group(given.right, group);
    let own = vec2u(local / 16u, local % 16u);

    var sums = mat4x4f();
    for (var top = 0u; top < a.columns; top += DEPTH) {
        for (var index = local; index < DEPTH * TILE; index += THREADS) {
            let of_left = fetched(index, a.column_step);
            let of_right = fetched(index, b.row_step);
            var pair = vec2f();
            if top + of_left.x < a.columns && corner.x + of_left.y < a.rows {
                pair.x = left[at(a, corner.x + of_left.y, top + of_left.x)];
            }
            if top + of_right.x < b.rows && corner.y + of_right.y < b.columns {
                pair.y = right[at(b, top + of_right.x, corner.y + of_right.y)];
            }
            left_slab[of_left.x * PITCH + of_left.y] = pair.x;
            right_slab[of_right.x * PITCH + of_right.y] = pair.y;
        }
        workgroupBarrier();
        for (var k = 0u; k < DEPTH; k++) {
            let l = k * PITCH + own.x;
            let r = k * PITCH + own.y;
            let row = vec4f(right_slab[r], right_slab[r + 16u], right_slab[r + 32u], right_slab[r + 48u]);
            sums[0] += left_slab[l] * row;
            sums[1] += left_slab[l + 16u] * row;
            sums[2] += left_slab[l + 32u] * row;
            sums[3] += left_slab[l + 48u] * row;
        }
        workgroupBarrier();
    }
    let c = in_group(given.out, group);
    for (var row = 0u; row < 4u; row++) {
        for (var column = 0u; column < 4u; column++) {
            put(c, corner.x + own.x + 16u * row, corner.y + own.y + 16u * column, sums[row][column]);
        }
    }
}

// An invocation for each value. Neighbours share a column, and so its reads.
@compute @workgroup_size(THREADS)
fn product_of_few(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let index = number_of(workgroup) * THREADS + local;
    let row = index % given.out.rows;
    let column = index / given.out.rows % given.out.columns;
    let group = index / (given.out.rows * given.out.columns);
    if group >= given.groups {
        return;
    }
    let a = in_group(given.left, group);
    let b = in_group(given.right, group);
    var sum = 0.0;
    for (var k = 0u; k < a.columns; k++) {
        sum += left[at(a, row, k)] * right[at(b, k, column)];
    }
    put(in_group(given.out, group), row, column, sum);
}
