// The twins of `cpu/pointwise.rs`.

struct Arguments {
    values: View,
    factor: f32,
    seed: u32,
    threshold: u32,
}

@group(0) @binding(0) var<storage> given: Arguments;
@group(0) @binding(1) var<storage, read_write> values: array<f32>;
@group(0) @binding(2) var<storage> results: array<f32>;

fn is_wanted(index: u32) -> bool {
    return index < given.values.rows * given.values.columns;
}

fn scramble(seed: u32) -> u32 {
    var bits = (seed ^ (seed >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

@compute @workgroup_size(THREADS)
fn dropout(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let index = number_of(workgroup) * THREADS + local;
    if is_wanted(index) {
        values[index] *= select(0.0, given.factor, scramble(given.seed + index) >= given.threshold);
    }
}

@compute @workgroup_size(THREADS)
fn apply_tanh(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let index = number_of(workgroup) * THREADS + local;
    if is_wanted(index) {
        values[index] = bounded_tanh(values[index]);
    }
}

@compute @workgroup_size(THREADS)
fn tanh_back(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let index = number_of(workgroup) * THREADS + local;
    if is_wanted(index) {
        let result = results[index] * given.factor;
        values[index] *= 1.0 - result * result;
    }
}
