// The twin of `Matrix::times`. Neighbouring invocations share a row, so that their reads coalesce.

const LANES = 16u;

@group(0) @binding(0) var<storage> matrix: array<f32>;
@group(0) @binding(1) var<storage> vector: array<f32>;
@group(0) @binding(2) var<storage, read_write> products: array<f32>;

var<workgroup> partial_sums: array<f32, WORKGROUP>;

@compute @workgroup_size(WORKGROUP)
fn times(grid: Grid, @builtin(local_invocation_index) local: u32) {
    let columns = arrayLength(&vector);
    let row = invocation(grid) / LANES;
    let lane = local % LANES;
    let is_row = row < arrayLength(&products);

    var sum = 0.0;
    for (var column = lane; is_row && column < columns; column += LANES) {
        sum += matrix[row * columns + column] * vector[column];
    }
    partial_sums[local] = sum;
    workgroupBarrier();

    if is_row && lane == 0u {
        for (var other = 1u; other < LANES; other++) {
            sum += partial_sums[local + other];
        }
        products[row] = sum;
    }
}
