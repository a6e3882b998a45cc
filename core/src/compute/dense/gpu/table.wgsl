// Rows copied out of a table, and added back into one.

struct Arguments {
    source: View,
    goal: View,
    numbers: array<u32>,
}

@group(0) @binding(0) var<storage> given: Arguments;
@group(0) @binding(1) var<storage> source: array<f32>;
@group(0) @binding(2) var<storage, read_write> goal: array<f32>;

@compute @workgroup_size(THREADS)
fn gather(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let index = number_of(workgroup) * THREADS + local;
    let row = index / given.goal.columns;
    let column = index % given.goal.columns;
    if row < given.goal.rows {
        goal[at(given.goal, row, column)] = source[at(given.source, given.numbers[row], column)];
    }
}

// `numbers` are sorted pairs of a row of the goal and one of the source.
@compute @workgroup_size(THREADS)
fn scatter(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let index = number_of(workgroup) * THREADS + local;
    let first = index / given.source.columns;
    let column = index % given.source.columns;
    if first >= given.source.rows {
        return;
    }
    let row = given.numbers[2u * first];
    if first > 0u && given.numbers[2u * first - 2u] == row {
        return;
    }
    var sum = 0.0;
    for (var pair = first; pair < given.source.rows && given.numbers[2u * pair] == row; pair++) {
        sum += source[at(given.source, given.numbers[2u * pair + 1u], column)];
    }
    goal[at(given.goal, row, column)] += sum;
}

// A workgroup for 16 columns, whose invocations take every sixteenth row.
@compute @workgroup_size(THREADS)
fn sum_rows(workgroup: Workgroup, @builtin(local_invocation_index) local: u32) {
    let column = number_of(workgroup) * 16u + local % 16u;
    let is_wanted = column < given.source.columns;
    var sum = 0.0;
    for (var row = local / 16u; is_wanted && row < given.source.rows; row += THREADS / 16u) {
        sum += source[at(given.source, row, column)];
    }
    partial[local] = sum;
    workgroupBarrier();
    if is_wanted && local < 16u {
        for (var other = local + 16u; other < THREADS; other += 16u) {
            sum += partial[other];
        }
        goal[column] += sum;
    }
}
