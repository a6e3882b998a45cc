// The direction that most rows of a table share. It follows update.wgsl in one module.
//
// The loss curves far more sharply along it than across it. So `apply` damps that part of a row's
// change by `COMMON_LOAD`, and the rest, which is what tells words apart, can keep its pace.
// Sharply divided subjects make other directions steep too, where a row would swing to and fro.
// A limit on the length of that rest keeps such swings small.

const COMMON_LOAD = 10.0;
const LONGEST_STRIDE = 0.25;
const COMMON_SAMPLES = 256u;

// By touched row, the products change × direction, direction × direction and change × change.
@group(0) @binding(11) var<storage, read_write> shadows: array<vec3f>;

// The last two rows hold the common direction of inputs' partners, and of targets'.
fn common_row(row: u32) -> u32 {
    return batch.first_common + u32(row >= batch.first_output);
}

// One invocation for each quad of each of those two rows.
@compute @workgroup_size(WORKGROUP)
fn find_common(grid: Grid) {
    let side = invocation(grid) / shard.quads;
    let quad = invocation(grid) % shard.quads;
    if side > 1u {
        return;
    }
    var sum = vec4f();
    for (var sample = 0u; sample < COMMON_SAMPLES; sample++) {
        let example = sample * batch.examples / COMMON_SAMPLES;
        let row = select(target_row(example, 1u), input_row(example, 0u), side == 1u);
        sum += new_weights[row * shard.quads + quad];
    }
    new_weights[(batch.first_common + side) * shard.quads + quad] = sum;
}

// One invocation for each touched row.
@compute @workgroup_size(WORKGROUP)
fn project(grid: Grid) {
    let index = invocation(grid);
    if index >= tallied.touched_rows {
        return;
    }
    let row = touched[index];
    var shadow = select(shadows[index], vec3f(), shard.is_first == 1u);
    for (var quad = 0u; quad < shard.quads && common_damping(row) < 1.0; quad++) {
        let direction = weights[common_row(row) * shard.quads + quad];
        let change = summed_change(row, quad);
        shadow += vec3(dot(change, direction), dot(direction, direction), dot(change, change));
    }
    shadows[index] = shadow;
}

fn common_damping(row: u32) -> f32 {
    return damping_to(COMMON_LOAD, row) / damping(row);
}

// A touched row's change, damped further along the common direction and limited across it.
fn steady_change(index: u32, quad: u32) -> vec4f {
    let row = touched[index];
    let shadow = shadows[index];
    let along = shadow.x / max(shadow.y, 1e-20);
    let across = sqrt(max(shadow.z - along * shadow.x, 1.0)) / FIXED_POINT;
    let kept = max(min(LONGEST_STRIDE / across, 1.0), common_damping(row));
    let direction = new_weights[common_row(row) * shard.quads + quad];
    return kept * summed_change(row, quad) + (common_damping(row) - kept) * along * direction;
}
