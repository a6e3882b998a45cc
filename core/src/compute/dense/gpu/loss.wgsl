// The twin of `loss` in `cpu/rows.rs`, with a workgroup for each row.

const COPY = 0u;
const PADDING = 0xffffffffu;

struct Arguments {
    logits: View,
    attention: View,
    attention_gradients: View,
    first_sampled: u32,
    boost: f32,
    scale: f32,
    // A target for each row, then the places as bytes.
    data: array<u32>,
}

@group(0) @binding(0) var<storage> given: Arguments;
@group(0) @binding(1) var<storage, read_write> logits: array<f32>;
@group(0) @binding(2) var<storage> attention: array<f32>;
@group(0) @binding(3) var<storage, read_write> attention_gradients: array<f32>;
@group(0) @binding(4) var<storage, read_write> losses: array<f32>;

fn logit(row: u32, column: u32) -> f32 {
    return logits[at(given.logits, row, column)] + select(0.0, given.boost, column >= given.first_sampled);
}

fn place(row: u32, column: u32) -> f32 {
    let index = row * given.attention.columns + column;
    return f32(byte_of(given.data[given.logits.rows + index / 4u], index));
}

@compute @workgroup_size(THREADS)
fn loss(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let row = number_of(workgroup);
    if row >= given.logits.rows {
        return;
    }
    // Padding is worked out as some target would be, and weighs nothing.
    let is_padding = given.data[row] == PADDING;
    let goal = select(given.data[row], COPY + 1u, is_padding);
    let scale = select(given.scale, 0.0, is_padding);

    var highest = -3e38;
    for (var column = local; column < given.logits.columns; column += THREADS) {
        highest = max(highest, logit(row, column));
    }
    highest = highest_of(local, highest);
    var sum = 0.0;
    for (var column = local; column < given.logits.columns; column += THREADS) {
        sum += bounded_exp(logit(row, column) - highest);
    }
    sum = sum_of(local, sum);
    var on_places = 0.0;
    for (var column = local; column < given.attention.columns; column += THREADS) {
        on_places += attention[at(given.attention, row, column)] * place(row, column);
    }
    let copying = bounded_exp(logit(row, COPY) - highest) / sum;
    let copied = copying * sum_of(local, on_places);
    let written = select(bounded_exp(logit(row, goal) - highest) / sum, 0.0, goal == COPY);
    let share = scale / (written + copied);
    storageBarrier();

    for (var column = local; column < given.logits.columns; column += THREADS) {
        let owed = select(0.0, written, column == goal) + select(0.0, copied, column == COPY);
        let probability = bounded_exp(logit(row, column) - highest) / sum;
        logits[at(given.logits, row, column)] = scale * probability - share * owed;
    }
    for (var column = local; column < given.attention.columns; column += THREADS) {
        attention_gradients[at(given.attention_gradients, row, column)] = -share * copying * place(row, column);
    }
    if local == 0u && !is_padding {
        losses[row] -= log(written + copied);
    }
}
