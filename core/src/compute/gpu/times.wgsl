// The twin of `Matrix::times`, for one vector after another. Neighbouring invocations share a row,
// so that their reads coalesce. COLUMNS is put before this.

const LANES = 16u;

@group(0) @binding(0) var<storage> matrix: array<f32>;
@group(0) @binding(1) var<storage> vectors: array<f32>;
@group(0) @binding(2) var<storage, read_write> products: array<f32>;

var<workgroup> partial_sums: array<f32, WORKGROUP>;

@compute @workgroup_size(WORKGROUP)
fn times(grid: Grid, @builtin(local_invocation_index) local: u32) {
    let rows = arrayLength(&matrix) / COLUMNS;
    let product = invocation(grid) / LANES;
    let row = product % rows;
    let vector = product / rows;
    let lane = local % LANES;
    let is_wanted = product < arrayLength(&products);

    var sum = 0.0;
    for (var column = lane; is_wanted && column < COLUMNS; column += LANES) {
        sum += matrix[row * COLUMNS + column] * vectors[vector * COLUMNS + column];
    }
    partial_sums[local] = sum;
    workgroupBarrier();

    if is_wanted && lane == 0u {
        for (var other = 1u; other < LANES; other++) {
            sum += partial_sums[local + other];
        }
        products[product] = sum;
    }
}
