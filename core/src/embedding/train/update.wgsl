// The update kernel on a GPU; update.rs is its twin, and gpu/mod.rs explains the scheme.
//
// A batch takes three main passes over each shard of the columns: `score`, `accumulate`, `apply`.
// INPUTS, TARGETS, LOSS_SAMPLING and LOSS_UNIT come from the Rust side.

// A row's load is the sum, over its pairs, of `BASE_LOAD + |partner|²`, which bounds how sharply
// the loss curves. It takes whole steps until `rate × load` reaches `batch.stable_load`.
const BASE_LOAD = 1.5;
const LOAD_UNIT = 0.125;
const MOST_MOMENTUM = 0.8;
// Changes are whole numbers of this. Damping bounds them, far within the ±256 that fit.
const FIXED_POINT = 8388608.0;

struct Example {
    inputs: array<u32, INPUTS>,
    targets: array<u32, TARGETS>,
    // From the low bits: 16 of inputs, 8 of targets, 8 of true targets.
    counts: u32,
}

struct Batch {
    examples: u32,
    bags: u32,
    // 0, or with bags the row of the first.
    first_input: u32,
    first_output: u32,
    first_common: u32,
    rate: f32,
    stable_load: f32,
}

struct Shard {
    // Its columns, in fours.
    quads: u32,
    is_first: u32,
    is_last: u32,
}

// One input's number for each of the six targets.
alias ByTarget = mat2x3f;

struct Tally {
    touched_rows: atomic<u32>,
    loads: array<atomic<u32>>,
}

// `Tally` as later passes read it.
struct Tallied {
    touched_rows: u32,
    loads: array<u32>,
}

struct Loss {
    sum: atomic<u32>,
    pairs: atomic<u32>,
}

@group(0) @binding(0) var<uniform> batch: Batch;
@group(0) @binding(1) var<uniform> shard: Shard;
@group(0) @binding(2) var<storage> examples: array<Example>;
@group(0) @binding(3) var<storage> weights: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> new_weights: array<vec4f>;
// Inner products until the last shard is scored, and then `rate × error`.
@group(0) @binding(4) var<storage, read_write> scores: array<ByTarget>;
@group(0) @binding(4) var<storage> steps: array<ByTarget>;
@group(0) @binding(5) var<storage, read_write> tally: Tally;
@group(0) @binding(5) var<storage> tallied: Tallied;
@group(0) @binding(6) var<storage, read_write> touched: array<u32>;
@group(0) @binding(7) var<storage, read_write> changes: array<atomic<i32>>;
@group(0) @binding(7) var<storage, read_write> summed_changes: array<i32>;
@group(0) @binding(8) var<storage, read_write> loss: Loss;

fn input_count(example: u32) -> u32 {
    return examples[example].counts & 0xffffu;
}

fn target_count(example: u32) -> u32 {
    return (examples[example].counts >> 16u) & 0xffu;
}

fn input_row(example: u32, slot: u32) -> u32 {
    return batch.first_input + examples[example].inputs[slot];
}

fn target_row(example: u32, slot: u32) -> u32 {
    return batch.first_output + examples[example].targets[slot];
}

fn target_rows(example: u32, first: u32) -> vec3u {
    return vec3(target_row(example, first), target_row(example, first + 1u), target_row(example, first + 2u));
}

fn quads_at(places: vec3u) -> mat3x4f {
    return mat3x4(weights[places.x], weights[places.y], weights[places.z]);
}

// One invocation for each input of each example.
@compute @workgroup_size(WORKGROUP)
fn score(grid: Grid) {
    let index = invocation(grid);
    let example = index / INPUTS;
    let slot = index % INPUTS;
    if example >= batch.examples || slot >= input_count(example) {
        return;
    }
    let input = input_row(example, slot) * shard.quads;
    let low = target_rows(example, 0u) * shard.quads;
    let high = target_rows(example, 3u) * shard.quads;
    var sums = ByTarget();
    if shard.is_first == 0u {
        sums = scores[index];
    }
    var input_squares = vec4f();
    var target_squares = vec4f();
    for (var quad = 0u; quad < shard.quads; quad++) {
        let x = weights[input + quad];
        let low_quads = quads_at(low + quad);
        let high_quads = quads_at(high + quad);
        sums += ByTarget(x * low_quads, x * high_quads);
        input_squares += x * x;
        target_squares += squares(low_quads) + squares(high_quads);
    }
    add_loads(example, slot, dot(input_squares, vec4(1.0)), dot(target_squares, vec4(1.0)) / f32(TARGETS));
    if shard.is_last == 1u {
        let errors = ByTarget(errors_of(example, 0u, sums[0]), errors_of(example, 3u, sums[1]));
        sample_loss(example, errors);
        sums = errors * batch.rate;
    }
    scores[index] = sums;
}

fn errors_of(example: u32, first: u32, products: vec3f) -> vec3f {
    let slots = first + vec3(0u, 1u, 2u);
    let labels = vec3f(slots < vec3(examples[example].counts >> 24u));
    let errors = labels - 1.0 / (1.0 + exp(-clamp(products, vec3(-16.0), vec3(16.0))));
    return select(vec3f(), errors, slots < vec3(target_count(example)));
}

fn squares(quads: mat3x4f) -> vec4f {
    return quads[0] * quads[0] + quads[1] * quads[1] + quads[2] * quads[2];
}

// For each target, one input's length stands for all the inputs', which saves most of the atomics.
fn add_loads(example: u32, slot: u32, input_square: f32, mean_target_square: f32) {
    add_load(input_row(example, slot), target_count(example), mean_target_square);
    for (var other = slot; other < target_count(example); other += input_count(example)) {
        add_load(target_row(example, other), input_count(example), input_square);
    }
}

// The order of `touched` varies from run to run, but no result depends on it.
fn add_load(row: u32, pairs: u32, partner_square: f32) {
    let load = f32(pairs) * (f32(shard.is_first) * BASE_LOAD + partner_square);
    if atomicAdd(&tally.loads[row], u32(round(load / LOAD_UNIT))) == 0u && shard.is_first == 1u {
        touched[atomicAdd(&tally.touched_rows, 1u)] = row;
    }
}

fn sample_loss(example: u32, errors: ByTarget) {
    if example % LOSS_SAMPLING == 0u {
        let least = vec3(1e-5);
        let losses = -log(max(1.0 - abs(errors[0]), least) * max(1.0 - abs(errors[1]), least));
        atomicAdd(&loss.sum, u32(round(dot(losses, vec3(1.0 / LOSS_UNIT)))));
        atomicAdd(&loss.pairs, target_count(example));
    }
}

fn damping_to(stable_load: f32, row: u32) -> f32 {
    return min(1.0, stable_load / (batch.rate * LOAD_UNIT * f32(tallied.loads[row])));
}

fn damping(row: u32) -> f32 {
    return damping_to(batch.stable_load, row);
}

// A row's changes lie by component and then by quad, so that neighbouring invocations' atomic
// additions fall in one cache line.
fn change_places(row: u32, quad: u32) -> vec4u {
    return (4u * row + vec4(0u, 1u, 2u, 3u)) * shard.quads + quad;
}

fn summed_change(row: u32, quad: u32) -> vec4f {
    let at = change_places(row, quad);
    return vec4f(vec4(summed_changes[at.x], summed_changes[at.y], summed_changes[at.z], summed_changes[at.w]));
}

fn add_change(row: u32, quad: u32, change: vec4f) {
    let fixed = vec4i(round(change * (damping(row) * FIXED_POINT)));
    let places = change_places(row, quad);
    atomicAdd(&changes[places.x], fixed.x);
    atomicAdd(&changes[places.y], fixed.y);
    atomicAdd(&changes[places.z], fixed.z);
    atomicAdd(&changes[places.w], fixed.w);
}

fn outer_product(x: vec4f, by: vec3f) -> mat3x4f {
    return mat3x4(x * by.x, x * by.y, x * by.z);
}

fn add_target_changes(example: u32, first: u32, quad: u32, sums: mat3x4f) {
    let rows = target_rows(example, first);
    let is_used = first + vec3(0u, 1u, 2u) < vec3(target_count(example));
    if is_used.x {
        add_change(rows.x, quad, sums[0]);
    }
    if is_used.y {
        add_change(rows.y, quad, sums[1]);
    }
    if is_used.z {
        add_change(rows.z, quad, sums[2]);
    }
}

// One invocation for each quad of each example.
@compute @workgroup_size(WORKGROUP)
fn accumulate(grid: Grid) {
    let example = invocation(grid) / shard.quads;
    let quad = invocation(grid) % shard.quads;
    if example >= batch.examples {
        return;
    }
    let low = quads_at(target_rows(example, 0u) * shard.quads + quad);
    let high = quads_at(target_rows(example, 3u) * shard.quads + quad);
    var low_sums = mat3x4f();
    var high_sums = mat3x4f();
    let inputs = input_count(example);
    for (var slot = 0u; slot < inputs; slot++) {
        let row = input_row(example, slot);
        let x = weights[row * shard.quads + quad];
        let by = steps[example * INPUTS + slot];
        add_change(row, quad, low * by[0] + high * by[1]);
        low_sums += outer_product(x, by[0]);
        high_sums += outer_product(x, by[1]);
    }
    add_target_changes(example, 0u, quad, low_sums);
    add_target_changes(example, 3u, quad, high_sums);
}

// One invocation for each quad of each touched row.
@compute @workgroup_size(WORKGROUP)
fn apply(grid: Grid) {
    let index = invocation(grid) / shard.quads;
    let quad = invocation(grid) % shard.quads;
    if index >= tallied.touched_rows {
        return;
    }
    let row = touched[index];
    let places = change_places(row, quad);
    let momentum = min(1.0 - damping(row), MOST_MOMENTUM);
    let change = steady_change(index, quad);
    for (var component = 0u; component < 4u; component++) {
        summed_changes[places[component]] = i32(change[component] * momentum);
    }
    new_weights[row * shard.quads + quad] += change / FIXED_POINT;
}
