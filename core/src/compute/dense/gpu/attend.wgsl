// The twins of `attend` and `attend_back` in `cpu/rows.rs`, with a workgroup for each row.

struct Arguments {
    scores: View,
    biases: View,
    groups: u32,
    // A length for each group, then the kinds as bytes.
    data: array<u32>,
}

@group(0) @binding(0) var<storage> given: Arguments;
// On the way back, these two hold gradients.
@group(0) @binding(1) var<storage, read_write> scores: array<f32>;
@group(0) @binding(2) var<storage, read_write> biases: array<f32>;
@group(0) @binding(3) var<storage> weights: array<f32>;

fn kind(row: u32, column: u32) -> u32 {
    let index = row * given.scores.columns + column;
    return byte_of(given.data[given.groups + index / 4u], index);
}

fn biased(row: u32, column: u32) -> f32 {
    return scores[at(given.scores, row, column)] + biases[at(given.biases, row, kind(row, column))];
}

@compute @workgroup_size(THREADS)
fn attend(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let row = number_of(workgroup);
    if row >= given.scores.rows {
        return;
    }
    let places = given.data[row / (given.scores.rows / given.groups)];
    var highest = -3e38;
    for (var column = local; column < places; column += THREADS) {
        highest = max(highest, biased(row, column));
    }
    highest = highest_of(local, highest);
    var sum = 0.0;
    for (var column = local; column < places; column += THREADS) {
        sum += bounded_exp(biased(row, column) - highest);
    }
    sum = sum_of(local, sum);
    for (var column = local; column < given.scores.columns; column += THREADS) {
        let weight = bounded_exp(biased(row, column) - highest) / sum;
        scores[at(given.scores, row, column)] = select(0.0, weight, column < places);
    }
}

@compute @workgroup_size(THREADS)
fn attend_back(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let row = number_of(workgroup);
    if row >= given.scores.rows {
        return;
    }
    let first = at(given.scores, row, 0u);
    let end = first + given.scores.columns;
    var mean = 0.0;
    for (var index = first + local; index < end; index += THREADS) {
        mean += weights[index] * scores[index];
    }
    mean = sum_of(local, mean);
    for (var index = first + local; index < end; index += THREADS) {
        scores[index] = weights[index] * (scores[index] - mean);
    }
    storageBarrier();
    if local < given.biases.columns {
        var sum = 0.0;
        for (var column = 0u; column < given.scores.columns; column++) {
            sum += select(0.0, scores[first + column], kind(row, column) == local);
        }
        biases[at(given.biases, row, local)] = sum;
    }
}
